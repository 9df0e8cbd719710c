import { ACCESS_FIELD, CARD_FIELD, CREDENTIAL_FIELD } from '../../lexicon/risk';
import type { ElementInfo } from '../../page/element-info';
import { foldIdentifier } from '../../text/fold-label';
import type { RiskKind } from './kinds';

type Field = NonNullable<ElementInfo['form']>['fields'][number];

const CHOICES = ['checkbox', 'radio', 'select'];

export function fieldsOf({ form }: ElementInfo): Field[] {
  return form?.fields ?? [];
}

export function isLabelled(field: Field, pattern: RegExp): boolean {
  return pattern.test(foldIdentifier(field.label));
}

export function holdsText({ type, value }: Field): boolean {
  return value !== '' && type !== 'search' && !CHOICES.includes(type);
}

/** What submitting would do, going by the fields alone, whatever the button says. */
export function sensitiveFieldsRisk(target: ElementInfo): RiskKind | undefined {
  const fields = fieldsOf(target);
  const hints = target.behaviour?.form?.hints ?? [];
  if (hints.includes('cc-number') || fields.some((field) => isLabelled(field, CARD_FIELD))) return 'pay';
  // A page of settings may have password fields that are left empty.
  const filled = fields.filter(holdsText);
  const passwords = filled.filter(({ type }) => type === 'password');
  if (passwords.length > 1 || filled.some((field) => isLabelled(field, CREDENTIAL_FIELD))) return 'credentials';
  return filled.some(({ type }) => type === 'file') ? 'upload' : undefined;
}

export function choosesAccess(target: ElementInfo): boolean {
  return fieldsOf(target).some((field) => CHOICES.includes(field.type) && isLabelled(field, ACCESS_FIELD));
}
