import type { ElementInfo } from '../page/element-info';
import { hashText, truncate } from '../text';
import { checkedOf, isSensitive, rawValueOf, shownValueOf } from './field-values';
import { randomKey } from './frame-links';
import { frameUrl } from './frame-url';
import { labelsOf } from './labels';
import { nameOf } from './names';
import { isEditable, isField, roleOf } from './roles';
import { attributeOf, closest, descendantsOf, lineageOf, matches, tagOf } from './tree';
import { isRendered } from './visibility';

type Form = NonNullable<ElementInfo['form']>;

interface Contents {
  fields: Form['fields'];
  submit: Element | undefined;
  hash: string;
}

/** What each box holds, for describing many controls at once. */
export type FormCache = Map<Element, Contents>;

const SALT = randomKey();
const LISTED_FIELDS = 40;
const LEVELS_WITHOUT_FORM = 6;
const ELEMENTS_WITHOUT_FORM = 400;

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

/** Changes when any value in the form does. It is salted, so that it gives no masked value away. */
function formHashOf(members: Element[]): string {
  const values = members
    .filter(isField)
    .map((field) => [attributeOf(field, 'name'), rawValueOf(field) ?? attributeOf(field, 'value'), checkedOf(field)]);
  return hashText(SALT + JSON.stringify(values));
}

function contentsOf(box: Element, cache: FormCache): Contents {
  const known = cache.get(box);
  if (known) return known;
  const isForm = box instanceof HTMLFormElement;
  const inside = descendantsOf(box, (inner) => tagOf(inner) !== 'option')
    .take(isForm ? 5000 : ELEMENTS_WITHOUT_FORM)
    .toArray();
  const listed: Iterable<Element> = isForm ? Reflect.get(HTMLFormElement.prototype, 'elements', box) : [];
  const members = [...new Set([...inside, ...listed])];
  const shown = (field: Element): boolean =>
    isRendered(field) || labelsOf(field).some((label) => isRendered(label)) || matches(field, '[type=file]');
  const fields = members.filter(
    (member) => isField(member) && shown(member) && !matches(member, '[type=radio]:not(:checked)'),
  );
  const buttons = members.filter((member) => roleOf(member) === 'button' && !isField(member) && isRendered(member));
  const submit = isForm
    ? (members.find(isSubmitter) ?? buttons.at(-1))
    : (buttons.find((button) => matches(button, '[type=submit]')) ?? buttons.at(-1));
  const contents = { fields: fields.slice(0, LISTED_FIELDS).map(fieldInfoOf), submit, hash: formHashOf(members) };
  cache.set(box, contents);
  return contents;
}

export function formInfoOf(control: Element, cache: FormCache): Form | undefined {
  const owner = (control as HTMLInputElement).form;
  const form = owner instanceof HTMLFormElement ? owner : closest(control, 'form');
  const holdsBoth = (box: Element): boolean => {
    const { fields, submit } = contentsOf(box, cache);
    return fields.length > 0 && submit !== undefined;
  };
  // A link to another page sends no fields.
  const isLink = matches(control, 'a[href]:not([href^="#"],[href^="javascript:"],[role=button])');
  const box = form ?? (isLink ? undefined : lineageOf(control).drop(1).take(LEVELS_WITHOUT_FORM).find(holdsBoth));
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
