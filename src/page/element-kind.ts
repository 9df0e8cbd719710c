import { SEARCH_BUTTON } from '../lexicon/routines';
import { isWebUrl } from '../url';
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

export function isInSearch({ role, attributes, context, form }: ElementInfo): boolean {
  return (
    role === 'searchbox' ||
    attributes.type === 'search' ||
    context.landmark === 'search' ||
    SEARCH_BUTTON.test(form?.submitName ?? '')
  );
}

export function isInLogin({ attributes, form }: ElementInfo): boolean {
  return attributes.type === 'password' || (form?.fields.some(({ type }) => type === 'password') ?? false);
}
