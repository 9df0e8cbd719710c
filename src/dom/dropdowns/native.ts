import type { OptionMatch } from '../../page/browser';
import type { ChoiceReading } from '../../page/frame-acting';
import { failure, ok, type Result } from '../../result';
import { collapseSpaces, quote } from '../../text';
import { announceChange } from '../input/typing';
import { controlOf } from '../labels';
import { isDisabled } from '../roles';
import { isConnected } from '../tree';
import { matchOption, matchOptions, namesOf } from './matching';
import type { Option } from './options';

type NativeOption = Option & { element: HTMLOptionElement };

export function nativeSelectOf(element: Element): HTMLSelectElement | undefined {
  const own = controlOf(element);
  return own instanceof HTMLSelectElement ? own : undefined;
}

export function nativeOptions(list: HTMLSelectElement | HTMLDataListElement): NativeOption[] {
  const isOffered = (option: HTMLOptionElement): boolean =>
    !option.hidden && option.style.display !== 'none' && !option.closest('optgroup[hidden]');
  return [...list.options].filter(isOffered).map((element) => ({
    element,
    label: collapseSpaces(element.label || element.value),
    group: collapseSpaces(element.closest('optgroup')?.label ?? '') || undefined,
    value: element.getAttribute('value') ?? undefined,
  }));
}

function wantedIn(select: HTMLSelectElement, text: string, match?: OptionMatch): Result<NativeOption[]> {
  if (select.multiple) return text ? matchOptions(nativeOptions(select), text, match) : ok([]);
  const option = matchOption(nativeOptions(select), text, match);
  return option.ok ? ok([option.value]) : option;
}

/** A list that takes several choices keeps those it has, and no text clears it. Returns the way to read it back. */
export function chooseNative(
  select: HTMLSelectElement,
  text: string,
  match?: OptionMatch,
): Result<() => ChoiceReading> {
  const matched = wantedIn(select, text, match);
  if (!matched.ok) return matched;
  const wanted = matched.value;
  const disabled = wanted.find(({ element }) => isDisabled(element));
  if (disabled) return failure('disabled', `The option ${quote(disabled.label, 80)} is disabled`);
  select.focus({ preventScroll: true });
  const clears = wanted.length === 0;
  const changing = clears
    ? [...select.selectedOptions].filter((option) => !isDisabled(option))
    : wanted.map(({ element }) => element).filter((option) => !option.selected);
  for (const option of changing) option.selected = !clears;
  const values = wanted.map(({ element }) => element.value);
  if (changing.length > 0) announceChange(select);
  return ok(() => readBack(select, values));
}

/** Goes by values, since a page may draw its options anew. */
function readBack(select: HTMLSelectElement, values: string[]): ChoiceReading {
  if (!isConnected(select)) return { verdict: 'unknown' };
  const chosen = [...select.selectedOptions];
  const holds = (value: string): boolean => chosen.some((option) => option.value === value);
  const isTaken = values.length > 0 ? values.every(holds) : chosen.length === 0;
  const options = nativeOptions(select);
  const names = namesOf(options);
  const nameOf = (option: HTMLOptionElement): string => {
    const label = collapseSpaces(option.label);
    const isShared = options.filter((other) => other.label === label).length > 1;
    return (isShared && names[options.findIndex(({ element }) => element === option)]) || label;
  };
  return { verdict: isTaken ? 'taken' : 'refused', shown: chosen.map(nameOf).join(', ') };
}
