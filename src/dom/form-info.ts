import type { ElementInfo } from '../page/element-info';
import { hashText, truncate } from '../text';
import { checkedOf, isSensitive, rawValueOf, shownValueOf } from './field-values';
import { randomKey } from './frame-links';
import { frameUrl } from './frame-url';
import { labelsOf } from './labels';
import { nameOf } from './names';
import { perTask } from './per-task';
import { isEditable, isField, roleOf } from './roles';
import { attributeOf, closest, descendantsOf, lineageOf, matches, queryAll, tagOf } from './tree';
import { isRendered } from './visibility';

type Form = NonNullable<ElementInfo['form']>;

interface Contents {
  fields: Form['fields'];
  members: Element[];
  submit: Element | undefined;
  hash: string;
}

/** What each box holds, for describing many controls at once. */
export type FormCache = Map<Element, Contents>;

const SALT = randomKey();
const LISTED_FIELDS = 40;
const LEVELS_WITHOUT_FORM = 6;
const ELEMENTS = 5000;
const ELEMENTS_WITHOUT_FORM = 400;

/** A control is described twice over, for its risk and for the card, and its form need be read only once. */
const sharedCache = perTask((_: Document): FormCache => new Map());

function isSubmitter(element: Element): boolean {
  return (
    (element instanceof HTMLButtonElement || element instanceof HTMLInputElement) &&
    /^(submit|image)$/.test(element.type)
  );
}

function fieldInfoOf(field: Element): Form['fields'][number] {
  const checked = checkedOf(field);
  const tag = tagOf(field);
  const plain = tag === 'select' || tag === 'textarea' ? tag : isEditable(field) ? 'contenteditable' : roleOf(field);
  return {
    label: nameOf(field),
    type: field instanceof HTMLInputElement ? field.type : plain,
    value: checked === undefined ? truncate(shownValueOf(field) ?? '', 2000) : checked ? 'checked' : '',
    sensitive: isSensitive(field),
  };
}

/** Of too many fields, unticked boxes are left out first, then ticked ones, then other empty fields. */
function mostTelling(fields: Element[]): Element[] {
  if (fields.length <= LISTED_FIELDS) return fields;
  const rankOf = (field: Element): number => {
    const checked = checkedOf(field);
    return checked === undefined ? (rawValueOf(field) ? 0 : 1) : checked ? 2 : 3;
  };
  const ranked = Map.groupBy(fields, rankOf);
  const kept = new Set([0, 1, 2, 3].flatMap((rank) => ranked.get(rank) ?? []).slice(0, LISTED_FIELDS));
  return fields.filter((field) => kept.has(field));
}

export function isShownField(field: Element): boolean {
  return isRendered(field) || labelsOf(field).some((label) => isRendered(label)) || matches(field, '[type=file]');
}

/** Changes when any value in the form does. It is salted, so that it gives no masked value away. */
function formHashOf(members: Element[]): string {
  const values = members
    .filter(isField)
    .map((field) => [attributeOf(field, 'name'), rawValueOf(field) ?? attributeOf(field, 'value'), checkedOf(field)]);
  return hashText(SALT + JSON.stringify(values));
}

function membersOf(box: Element, limit: number): Element[] {
  const inside = descendantsOf(box, (inner) => tagOf(inner) !== 'option').take(limit);
  const listed: Iterable<Element> =
    box instanceof HTMLFormElement ? Reflect.get(HTMLFormElement.prototype, 'elements', box) : [];
  return [...new Set([...inside, ...listed])];
}

function contentsOf(box: Element, cache: FormCache): Contents {
  const known = cache.get(box);
  if (known) return known;
  const isForm = box instanceof HTMLFormElement;
  const members = membersOf(box, isForm ? ELEMENTS : ELEMENTS_WITHOUT_FORM);
  const fields = members.filter(
    (member) => isField(member) && isShownField(member) && !matches(member, '[type=radio]:not(:checked)'),
  );
  const buttons = members.filter((member) => roleOf(member) === 'button' && !isField(member) && isRendered(member));
  const submit = isForm
    ? (members.find(isSubmitter) ?? buttons.at(-1))
    : (buttons.find((button) => matches(button, '[type=submit]')) ?? buttons.at(-1));
  const contents = { fields: mostTelling(fields).map(fieldInfoOf), members, submit, hash: formHashOf(members) };
  cache.set(box, contents);
  return contents;
}

/** The control's form, and the box that holds its fields, which is the form if there is one. */
function formAround(control: Element, cache: FormCache): { form?: Element; box?: Element } {
  const owner = (control as HTMLInputElement).form;
  const form = owner instanceof HTMLFormElement ? owner : closest(control, 'form');
  const holdsBoth = (box: Element): boolean => {
    const { fields, submit } = contentsOf(box, cache);
    return fields.length > 0 && submit !== undefined;
  };
  // A link to another page sends no fields.
  const isLink = matches(control, 'a[href]:not([href^="#"],[href^="javascript:"],[role=button])');
  const box = form ?? (isLink ? undefined : lineageOf(control).drop(1).take(LEVELS_WITHOUT_FORM).find(holdsBoth));
  return { form, box };
}

/** The elements of the control's form. A box that is no `<form>` is read further than it was to find it. */
export function formMembersOf(control: Element): Element[] {
  const cache = sharedCache(document);
  const { form, box } = formAround(control, cache);
  if (form) return contentsOf(form, cache).members;
  // A long list of fields can put the button beyond what was read.
  const isLong = (outer: Element): boolean =>
    (cache.get(outer)?.members.length ?? 0) >= ELEMENTS_WITHOUT_FORM && Boolean(cache.get(outer)?.fields.length);
  const holder = box ?? (roleOf(control) === 'button' ? lineageOf(control).find(isLong) : undefined);
  if (!holder) return [];
  const { members } = contentsOf(holder, cache);
  return isLong(holder)
    ? [...new Set([...members, ...queryAll(holder, 'input,select,textarea,[contenteditable]')])]
    : members;
}

export function formInfoOf(control: Element, cache = sharedCache(document)): Form | undefined {
  const { form, box } = formAround(control, cache);
  if (!box) return undefined;
  const { fields, submit, hash } = contentsOf(box, cache);
  const submitName = submit ? nameOf(submit) : '';
  if (!form) return { action: '', method: '', submitName, submits: control === submit, fields, seal: hash };
  const action = attributeOf(control, 'formaction') ?? attributeOf(form, 'action') ?? '';
  return {
    action: (action && URL.parse(action, document.baseURI)?.href) || frameUrl(),
    method: (attributeOf(control, 'formmethod') ?? attributeOf(form, 'method') ?? '').toLowerCase(),
    submitName,
    submits: isSubmitter(control),
    fields,
    seal: hash,
  };
}
