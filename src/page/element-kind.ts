import { COMMANDS, INTENTS, SAVE, SEARCH, SIGN_IN } from '../lexicon/risk';
import { foldIdentifier, foldLabel } from '../text/fold-label';
import { isWebUrl, pathnameOf } from '../url';
import type { ElementInfo } from './element-info';

export type ElementKind = 'text' | 'choice' | 'toggle' | 'press';

export function kindOf({ tag, role, editable, checked }: ElementInfo): ElementKind {
  if (editable) return 'text';
  if (tag === 'select' || role === 'combobox' || role === 'listbox') return 'choice';
  return checked === undefined ? 'press' : 'toggle';
}

/** Where a link leads, if it is one that only loads a page. */
export function destinationOf({ attributes: { href = '' } }: ElementInfo): string | undefined {
  return isWebUrl(href) && !/#!?$/.test(href) ? href : undefined;
}

function namesCommand(label: string): boolean {
  return COMMANDS.some(([, words]) => words.test(label));
}

/** Whether a folded label says to search, filter or sort, and no more: not "Save search" or "Find and replace". */
export function namesSearch(label: string): boolean {
  const [first, ...rest] = label.split(' ');
  const isAlone = /\p{sc=Han}/u.test(label) ? label.length <= 4 && !/替换|执行/.test(label) : rest.length <= 1;
  const leads = SEARCH.test(first ?? '') || /^(?:look up|(?:advanced|quick|new) search)$/.test(label);
  return isAlone && leads && !/replace|ersetzen/.test(label) && !SAVE.test(label) && !namesCommand(label);
}

/** Whether the control is a search box, or belongs to a form that searches. A placeholder proves neither. */
export function isInSearch({ role, attributes, behaviour, context, form }: ElementInfo): boolean {
  // A form that begins with a search may hold a whole list, with its editors and bulk actions.
  const hasOwnWork = role === 'button' && (behaviour?.form?.submitButtons ?? 0) > 2;
  return (
    role === 'searchbox' ||
    attributes.type === 'search' ||
    context.landmark === 'search' ||
    (!hasOwnWork && namesSearch(foldLabel(form?.submitName ?? '')))
  );
}

/** Looser than `isInLogin`, for where mistaking a form for a sign-in form is the safe error. */
export function isBesidePassword({ attributes, form }: ElementInfo): boolean {
  return attributes.type === 'password' || (form?.fields.some(({ type }) => type === 'password') ?? false);
}

const ACCOUNT_PATH = /settings|profile|preferences|register|sign ?up|join|users? \d|admin \w|account \w/;

/** Whether the control belongs to a sign-in form. One that wants the password again before it acts is none. */
export function isInLogin({ form, behaviour }: ElementInfo): boolean {
  if (!form) return false;
  const typed = form.fields.filter(({ type }) => !['checkbox', 'radio', 'select'].includes(type));
  const passwords = typed.filter(({ type }) => type === 'password').length;
  const button = foldLabel(form.submitName);
  if (passwords > 1 || typed.some(({ type }) => type === 'textarea') || namesCommand(button)) return false;
  const path = pathnameOf(form.action);
  const isAtLogin = SIGN_IN.test(foldIdentifier(path.split('/').findLast(Boolean) ?? ''));
  const hints = behaviour?.form?.hints ?? [];
  const saysMore = SAVE.test(button) || INTENTS.some(([, words]) => words.test(button) && button !== 'submit');
  if (saysMore && !SIGN_IN.test(button)) return false;
  // The first of two steps asks only who you are.
  if (passwords === 0) return typed.length === 1 && (isAtLogin || hints.includes('username'));
  if (isAtLogin || SIGN_IN.test(button)) return true;
  const isNameThenPassword = typed[1]?.type === 'password' && typed.length <= 3;
  return isNameThenPassword && !hints.includes('new-password') && !ACCOUNT_PATH.test(foldIdentifier(path));
}
