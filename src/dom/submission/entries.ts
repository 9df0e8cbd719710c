// The values of a form, whatever holds them.

import { SENSITIVE_FIELD, TOKEN_FIELD } from '../../lexicon/dom';
import { MASK } from '../../page/snapshot';
import { isShownInPart } from '../editing/drawn-lines';
import { checkedOf, isSensitive, rawValueOf, shownValueOf } from '../field-values';
import { isShownField } from '../form-info';
import { nameOf } from '../names';
import { isEditable, isField, roleOf } from '../roles';
import { holdsSecret } from '../secret-marks';
import { readableTextOf } from '../text-of';
import { attributeOf, closest, lineageOf, matches, parentOf, queryAll } from '../tree';
import { isRendered } from '../visibility';
import { editorTextsOf } from './editor-texts';
import { pickersAmong } from './pickers';

/** One value of a form. Naming and masking are slow, so they wait until it is listed. */
export interface Entry {
  element: Element;
  /** The name under which it is sent, if it has one. */
  name: string;
  /** Unmasked, and empty for a box that is not ticked. It must not leave the page. */
  raw: string;
  label(): string;
  /** As it may leave the page. */
  text(): string;
  kind: 'text' | 'toggle' | 'radio' | 'hidden' | 'partial';
}

const TICKED = 'checked';
const TOGGLES = /^(checkbox|switch|menuitemcheckbox)$/;

/** A token or an id, as opposed to a number, a date or words. */
export function looksLikeToken(value: string): boolean {
  return (
    (/^[\w+/=.:\\-]{10,}$/.test(value) && /\d[a-z]|[a-z]\d.*[a-z]|[a-z][A-Z].*[a-z][A-Z]/.test(value)) ||
    /^[\w+/=-]{20,}$/.test(value)
  );
}

function nameAttributeOf(field: Element): string {
  return attributeOf(field, 'name') ?? '';
}

function isToken(field: Element, value: string): boolean {
  const name = nameAttributeOf(field)
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[-_.[\]]/g, ' ');
  return looksLikeToken(value) || TOKEN_FIELD.test(name) || SENSITIVE_FIELD.test(name);
}

function groupNameOf(radio: Element): string {
  const group = closest(radio, 'fieldset,[role=radiogroup]');
  const legend = group && queryAll(group, 'legend')[0];
  const declared = group && matches(group, '[aria-label],[aria-labelledby]') ? nameOf(group) : '';
  return declared || (legend && readableTextOf(legend, 80)) || nameAttributeOf(radio);
}

/** The body of an editor that lives in a frame of the same origin. */
export function framedEditorOf(element: Element): HTMLElement | undefined {
  const body = element instanceof HTMLIFrameElement ? element.contentDocument?.body : undefined;
  return body?.isContentEditable ? body : undefined;
}

export function framedTextOf(body: HTMLElement): string {
  const standIn = body.ownerDocument.defaultView?.tabhandStandInFor?.(body);
  // biome-ignore lint/performance/useDomNodeTextContent: only what is drawn may leave the page.
  return standIn ?? body.innerText.trim();
}

/** A field as a person sees it. */
export function entryOf(element: Element): Entry | undefined {
  const name = nameAttributeOf(element);
  const label = (): string => nameOf(element);
  const framed = framedEditorOf(element);
  if (framed) {
    const raw = framedTextOf(framed);
    return { element, name, raw, label, text: () => raw, kind: 'text' };
  }
  const checked = checkedOf(element);
  const role = checked === undefined ? '' : roleOf(element);
  if (role === 'radio') {
    const raw = checked ? `${attributeOf(element, 'value')} ${nameOf(element)}` : '';
    return {
      element,
      name,
      raw,
      label: () => groupNameOf(element),
      text: () => (checked ? label() : ''),
      kind: 'radio',
    };
  }
  if (TOGGLES.test(role)) {
    const raw = checked ? attributeOf(element, 'value') || TICKED : '';
    return { element, name, raw, label, text: () => (checked ? TICKED : ''), kind: 'toggle' };
  }
  if (!isField(element)) return undefined;
  const whole = editorTextsOf(element)?.last;
  if (whole !== undefined && isShownInPart(element) && !holdsSecret(element))
    return { element, name, raw: whole, label, text: () => whole, kind: 'text' };
  const kind =
    isEditable(element) && !(element instanceof HTMLInputElement) && isShownInPart(element) ? 'partial' : 'text';
  const text = (): string => shownValueOf(element) ?? '';
  if (element instanceof HTMLSelectElement) {
    const raw = [...element.selectedOptions].map(({ value, label }) => value + label).join('\n');
    return { element, name, raw, label, text, kind };
  }
  // An editor's raw value lacks its formatting, or the lines that it draws for a hidden field.
  const raw = `${rawValueOf(element) ?? ''}${element instanceof HTMLInputElement ? '' : text()}`;
  return { element, name, raw: /\S/.test(raw) || element instanceof HTMLInputElement ? raw : '', label, text, kind };
}

/** `secrets` are the values of the form's sensitive fields, which a script may have copied. */
function hiddenEntryOf(field: Element, secrets: string[]): Entry | undefined {
  const name = nameAttributeOf(field);
  const raw = matches(field, 'input[type=hidden]') ? (field as HTMLInputElement).value : undefined;
  const entry = raw === undefined ? entryOf(field) : { element: field, name, raw, text: () => raw };
  if (!entry || (!name && raw === undefined)) return undefined;
  const isMasked = (): boolean =>
    holdsSecret(field) ||
    isToken(field, raw ?? '') ||
    /^[\d -]{15,23}$/.test(entry.raw) ||
    secrets.some((secret) => entry.raw.replace(/[ -]/g, '').includes(secret));
  const text = (): string => (entry.raw && isMasked() ? MASK : entry.text());
  return { ...entry, label: () => name || (attributeOf(field, 'id') ?? ''), text, kind: 'hidden' };
}

/** A scripted dropdown or a styled box hides the native control that it stands for, right beside itself. */
function isBehindWidget(field: Element): boolean {
  const parent = parentOf(field);
  return matches(field, 'select,[type=checkbox],[type=radio]') && parent !== null && isRendered(parent);
}

/** `wasSeen` tells the fields that were on show earlier, as those of a form's earlier steps were. */
export function entriesOf(members: Element[], wasSeen: (field: Element) => boolean): Entry[] {
  const isInEditor = (member: Element): boolean =>
    lineageOf(parentOf(member)).some((box) => box instanceof HTMLElement && isEditable(box));
  const fields = members.filter(
    (member) => isField(member) || checkedOf(member) !== undefined || framedEditorOf(member),
  );
  const isShown = (field: Element): boolean =>
    !matches(field, '[type=hidden]') && (isShownField(field) || isBehindWidget(field) || wasSeen(field));
  const { shown = [], hidden = [] } = Object.groupBy(fields, (field) => (isShown(field) ? 'shown' : 'hidden'));
  const entries = shown.flatMap((field) =>
    field instanceof HTMLInputElement || !isInEditor(field) ? (entryOf(field) ?? []) : [],
  );
  const secrets = entries.flatMap(({ element, raw }) =>
    hidden.length > 0 &&
    raw.length > 2 &&
    element instanceof HTMLInputElement &&
    (isSensitive(element) || holdsSecret(element))
      ? raw.replace(/[ -]/g, '')
      : [],
  );
  const unseen = hidden.flatMap((field) => hiddenEntryOf(field, secrets) ?? []);
  const behind = unseen.filter(({ element, raw }) => raw && matches(element, '[type=hidden]') && !isToken(element, ''));
  const pickers = pickersAmong(
    members,
    behind.map(({ element }) => element),
  ).map(
    ({ element, label, text }): Entry => ({
      element,
      name: '',
      raw: text,
      label: () => label,
      text: () => text,
      kind: 'text',
    }),
  );
  return [...entries, ...pickers, ...unseen];
}
