import {
  ACCESS_FIELD,
  ACCESS_PATH,
  ASSENT,
  CARD_FIELD,
  MESSAGE_BOX,
  NEW_CREDENTIAL_FIELD,
  SAVE,
  SEARCH,
} from '../../lexicon/risk';
import type { ElementInfo } from '../../page/element-info';
import { foldIdentifier, foldLabel } from '../../text/fold-label';
import { addressRisk } from './address';
import type { RiskKind } from './kinds';

type Field = NonNullable<ElementInfo['form']>['fields'][number];

export function fieldsOf({ form }: ElementInfo): Field[] {
  return form?.fields.filter(({ type }) => type !== 'hidden') ?? [];
}

function isLabelled(field: Field, pattern: RegExp): boolean {
  return pattern.test(foldIdentifier(field.label));
}

function isLongText({ type }: Field): boolean {
  return type === 'textarea' || type === 'contenteditable';
}

export function holdsText(field: Field): boolean {
  return field.value !== '' && !['checkbox', 'radio', 'select', 'search'].includes(field.type);
}

/** A form that only looks something up. */
export function isSearchForm(target: ElementInfo): boolean {
  if (target.context.landmark === 'search' || SEARCH.test(foldLabel(target.form?.submitName ?? ''))) return true;
  const typed = fieldsOf(target).filter(({ type }) => !['checkbox', 'radio', 'select'].includes(type));
  return typed.length > 0 && typed.every((field) => field.type === 'search' || isLabelled(field, SEARCH));
}

/** Whether a choice takes effect only when a button is pressed. Without a `<form>`, the button's label must say so. */
export function hasSaveButton({ form }: ElementInfo): boolean {
  const label = foldLabel(form?.submitName ?? '');
  return label !== '' && (form?.action !== '' || SAVE.test(label) || ASSENT.test(label) || SEARCH.test(label));
}

export function isSignInForm(target: ElementInfo): boolean {
  const fields = fieldsOf(target);
  return fields.length <= 4 && fields.filter(({ type }) => type === 'password').length === 1;
}

export function isPaymentForm(target: ElementInfo): boolean {
  return fieldsOf(target).some((field) => isLabelled(field, CARD_FIELD));
}

export function formAddressRisk({ attributes, form }: ElementInfo): RiskKind | undefined {
  return addressRisk(attributes.formaction ?? form?.action ?? '');
}

/** What submitting would do, going by the fields alone, whatever the button says. */
export function sensitiveFieldsRisk(target: ElementInfo): RiskKind | undefined {
  const fields = fieldsOf(target);
  if (isPaymentForm(target)) return 'pay';
  const passwords = fields.filter(({ type }) => type === 'password');
  if (passwords.length > 1 || fields.some((field) => isLabelled(field, NEW_CREDENTIAL_FIELD))) return 'credentials';
  return fields.some(({ type, value }) => type === 'file' && value) ? 'upload' : undefined;
}

/** What submitting would do, going by the form's address and its ordinary fields. */
export function contentRisk(target: ElementInfo): RiskKind | undefined {
  const fields = fieldsOf(target);
  const byAddress = formAddressRisk(target);
  if (byAddress) return byAddress;
  const choices = fields.filter(({ type }) => ['select', 'checkbox', 'radio'].includes(type));
  if (choices.some((field) => isLabelled(field, ACCESS_FIELD))) return 'permissions';
  if (fields.some((field) => holdsText(field) && isLabelled(field, MESSAGE_BOX))) return 'send';
  const isPosted = target.form?.method === 'post';
  if (isPosted && ACCESS_PATH.test(foldIdentifier(URL.parse(target.form?.action ?? '')?.pathname ?? '')))
    return 'permissions';
  return isPosted && fields.some((field) => isLongText(field) && holdsText(field)) ? 'post' : undefined;
}
