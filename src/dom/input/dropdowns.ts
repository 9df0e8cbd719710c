import type { Dropdown } from '../../page/frame-acting';
import { failure, ok, type Result } from '../../result';
import { collapseSpaces } from '../../text';
import { overlaps } from '../geometry';
import { controlOf, referencedBy } from '../labels';
import { nameOf } from '../names';
import { isScrollRegion } from '../overflow';
import { afterScroll } from '../rendering';
import { isDisabled } from '../roles';
import { readableTextOf } from '../text-of';
import {
  attributeOf,
  childrenOf,
  closest,
  contains,
  descendantsOf,
  isConnected,
  lineageOf,
  matches,
  parentOf,
  rectOf,
} from '../tree';
import { isRendered, isVisible } from '../visibility';
import { exactMatch, matchOption } from './option-matching';
import { announceChange } from './typing';

const OPTIONS = '[role=option],[role^=menuitem],[role=treeitem]';
const POPUP_OWNERS = '[role=combobox],[aria-haspopup]:not([aria-haspopup=false]),[aria-expanded],[aria-autocomplete]';
const SCAN_MS = 4000;

export interface Option {
  element: Element;
  label: string;
  value?: string;
}

/** A click on the label of a scripted dropdown often only focuses it. */
export function dropdownBehind(element: Element): Element {
  if (!(element instanceof HTMLLabelElement)) return element;
  const beside = [...descendantsOf(parentOf(element) ?? element)].filter((at) => matches(at, '[role=combobox]'));
  return element.control ?? (beside.length === 1 ? beside[0] : undefined) ?? element;
}

export function nativeSelectOf(element: Element): HTMLSelectElement | undefined {
  const own = controlOf(element);
  return own instanceof HTMLSelectElement ? own : undefined;
}

function nativeOptions(list: HTMLSelectElement | HTMLDataListElement): Option[] {
  return [...list.options]
    .filter((option) => !option.hidden)
    .map((element) => ({ element, label: collapseSpaces(element.label || element.value), value: element.value }));
}

function isChosen(option: Element): boolean {
  return matches(option, ':checked,[aria-selected=true],[aria-checked=true]');
}

function labelled(options: Option[]): Dropdown {
  const state = (option: Element): string =>
    isDisabled(option) ? ' (disabled)' : isChosen(option) ? ' (selected)' : '';
  return { state: 'listed', labels: options.map(({ element, label }) => label + state(element)) };
}

export function listNative(list: HTMLSelectElement | HTMLDataListElement): Dropdown {
  return labelled(nativeOptions(list));
}

/** A list that takes several choices keeps those it has, and takes "A, B" for two. */
export function chooseNative(select: HTMLSelectElement, text: string): Result<Dropdown> {
  const options = nativeOptions(select);
  const wanted = select.multiple && !exactMatch(options, text) ? text.split(/[,;\n]/) : [text];
  const chosen: HTMLOptionElement[] = [];
  for (const one of wanted) {
    const match = matchOption(options, one);
    if (!match.ok) return match;
    if (isDisabled(match.value.element)) return failure('disabled', `The option "${match.value.label}" is disabled`);
    chosen.push(match.value.element as HTMLOptionElement);
  }
  select.focus({ preventScroll: true });
  const isNew = chosen.some((option) => !option.selected);
  for (const option of chosen) option.selected = true;
  if (isNew) announceChange(select);
  return ok({ state: 'chosen' });
}

/** Opening a dropdown takes a click, which must not be a way to press any button unasked. */
export function looksLikeDropdown(element: Element): boolean {
  if (closest(element, '[role=combobox]') || [...descendantsOf(element)].some((at) => matches(at, POPUP_OWNERS)))
    return true;
  const submits = element instanceof HTMLButtonElement && element.type === 'submit' && element.form !== null;
  if (submits || matches(element, 'a[href]:not([href^="#"]),input[type=submit]')) return false;
  const clues = [...lineageOf(element)]
    .slice(0, 3)
    .flatMap((at) => [attributeOf(at, 'class'), attributeOf(at, 'id'), at.localName]);
  return /select(?!ed)|drop-?down|combo|picker/i.test(clues.join(' '));
}

function optionsIn(containers: Element[], isOption: (element: Element) => boolean): Option[] {
  const elements = containers.filter(isConnected).flatMap((container) => [...descendantsOf(container, isRendered)]);
  return [...new Set(elements)]
    .filter((element) => isOption(element) && isVisible(element))
    .map((element) => ({ element, label: nameOf(element), value: attributeOf(element, 'data-value') ?? undefined }));
}

const hasOwnText = (element: Element): boolean =>
  [...childrenOf(element)].some((node) => node instanceof Text && node.data.trim() !== '');

/** The options that a scripted dropdown shows. `appeared` is what the click on it brought up. */
export function shownOptions(owner: Element, appeared: Element[]): Option[] {
  const parts = [
    ...descendantsOf(owner),
    ...[...lineageOf(owner)].slice(1, 4).filter((at) => matches(at, POPUP_OWNERS)),
  ];
  const named = parts.flatMap((part) => [...referencedBy(part, 'aria-controls'), ...referencedBy(part, 'aria-owns')]);
  const expanded = parts.some((part) => matches(part, '[aria-expanded=true]'));
  const places = [
    [...named, closest(owner, '[role=listbox],[role=menu]') ?? owner],
    appeared,
    expanded ? [document.body] : [],
  ];
  for (const place of places) {
    const options = optionsIn(place, (element) => matches(element, OPTIONS));
    // What a shut dropdown shows of its choice may be marked as an option too.
    const isChoice = matches(owner, '[aria-expanded=false]') && options.every(({ element }) => isChosen(element));
    if (options.length > 0 && !isChoice) return options;
  }
  const popsOut = (element: Element): boolean => !overlaps(rectOf(element), rectOf(owner));
  const brought = optionsIn([...named, ...appeared], (element) => hasOwnText(element) && !contains(element, owner));
  // A list that a class reveals inside the dropdown is known only by hanging out of it.
  const plain =
    brought.length > 0 || !looksLikeDropdown(owner)
      ? brought
      : optionsIn([owner], (element) => hasOwnText(element) && popsOut(element));
  return plain.map((option) => ({ ...option, label: readableTextOf(closest(option.element, 'li') ?? option.element) }));
}

/** `built` is the height of the options that exist. */
function listAround(option: Element, built: number): Element | undefined {
  // A list that draws its own scroll bar hides its overflow, and still follows when it is scrolled.
  const hidesMore = (box: Element): boolean =>
    built > box.clientHeight / 2 && box.scrollHeight > built && getComputedStyle(box).overflowY === 'hidden';
  return lineageOf(parentOf(option))
    .take(6)
    .find((box) => isScrollRegion(box) || hidesMore(box));
}

/** Every option, scrolling through a list that builds only those in view. Stops at an exact match for `text`. */
async function scan(
  read: () => Option[],
  text: string | undefined,
): Promise<{ options: Option[]; tops: Map<string, number>; list?: Element }> {
  const seen = new Map(read().map((option) => [option.label, option]));
  const tops = new Map<string, number>();
  const [first] = seen.values();
  const built = [...seen.values()].reduce((sum, { element }) => sum + element.clientHeight, 0);
  const list = first && listAround(first.element, built);
  const isFound = (): boolean => text !== undefined && exactMatch([...seen.values()], text) !== undefined;
  if (list && built < list.scrollHeight * 0.7 && !isFound()) {
    seen.clear();
    const deadline = performance.now() + SCAN_MS;
    for (
      let top = 0;
      top < list.scrollHeight && !isFound() && performance.now() < deadline;
      top += list.clientHeight || 100
    ) {
      list.scrollTo({ top, behavior: 'instant' });
      await afterScroll();
      for (const option of read()) {
        seen.set(option.label, option);
        tops.set(option.label, top);
      }
    }
  }
  return { options: [...seen.values()], tops, list };
}

export async function listScripted(read: () => Option[]): Promise<Dropdown> {
  const { options, tops } = await scan(read, undefined);
  // A list that was scrolled through has reused its elements, so their states are those of other options.
  return tops.size > 0 ? { state: 'listed', labels: options.map(({ label }) => label) } : labelled(options);
}

export async function findScripted(read: () => Option[], text: string): Promise<Result<Option & { chosen: boolean }>> {
  const { options, tops, list } = await scan(read, text);
  let match = matchOption(options, text);
  const top = match.ok ? tops.get(match.value.label) : undefined;
  if (match.ok && top !== undefined) {
    list?.scrollTo({ top, behavior: 'instant' });
    await afterScroll();
    match = matchOption(read(), match.value.label);
  }
  if (!match.ok) return match;
  // Where several can be chosen, a second click would undo the choice.
  const { element } = match.value;
  return ok({
    ...match.value,
    chosen: isChosen(element) && closest(element, '[aria-multiselectable=true]') !== undefined,
  });
}
