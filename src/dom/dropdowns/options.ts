// Finds the options that a scripted dropdown shows.

import { hasWords } from '../../text';
import { overlaps } from '../geometry';
import { referencedBy } from '../labels';
import { shownNameOf, titleOf } from '../names';
import { isEditable } from '../roles';
import { readableBlocksOf, readableTextOf } from '../text-of';
import {
  attributeOf,
  closest,
  contains,
  descendantsOf,
  hasOwnText,
  isConnected,
  lineageOf,
  matches,
  parentOf,
  previousOf,
  rectOf,
} from '../tree';
import { floats, isRendered, isVisible } from '../visibility';
import type { OptionText } from './matching';

export const LISTS = '[role=listbox],[role=menu]';
const OPTIONS = '[role=option],[role^=menuitem],[role=treeitem]';
export const POPUP_OWNERS =
  '[role=combobox],[aria-haspopup]:not([aria-haspopup=false]),[aria-expanded],[aria-autocomplete]';

export interface Option extends OptionText {
  /** What to click. */
  element: Element;
  /** The whole of an option that has no role, where `element` is its text. */
  row?: Element;
}

/** The dropdown that a title or a label stands for. A click on the label often only focuses it. */
export function dropdownBehind(element: Element): Element {
  if (!(element instanceof HTMLLabelElement)) {
    const around = closest(element, '[role=combobox]');
    return around && !isEditable(element) && !matches(element, 'select') && isOnFace(around, element)
      ? around
      : element;
  }
  const beside = [...descendantsOf(parentOf(element) ?? element)].filter((at) => matches(at, '[role=combobox]'));
  return element.control ?? (beside.length === 1 ? beside[0] : undefined) ?? element;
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

/** The elements that may carry a dropdown's ARIA attributes. */
function partsOf(owner: Element): Element[] {
  return [...descendantsOf(owner), ...[...lineageOf(owner)].slice(1, 4).filter((at) => matches(at, POPUP_OWNERS))];
}

/** The lists that a dropdown names as its own. */
export function namedLists(owner: Element): Element[] {
  return partsOf(owner).flatMap((part) => [...referencedBy(part, 'aria-controls'), ...referencedBy(part, 'aria-owns')]);
}

/** Undefined if the dropdown does not say. Some never update it, so options in view count for more. */
export function isExpanded(owner: Element): boolean | undefined {
  const states = partsOf(owner).flatMap((part) => attributeOf(part, 'aria-expanded') ?? []);
  return states.length > 0 ? states.includes('true') : undefined;
}

/** Part of what a dropdown shows while it is shut: its title, its choice or its chips. */
export function isOnFace(owner: Element, element: Element): boolean {
  if (!contains(owner, element) || !overlaps(rectOf(element), rectOf(owner))) return false;
  const between = [...lineageOf(element)].filter((at) => !contains(at, owner));
  const hangsOut = (box: Element): boolean => rectOf(box).height > rectOf(owner).height;
  return !between.some((box) => floats(box) && hangsOut(box));
}

function visibleIn(containers: Element[], isWanted: (element: Element) => boolean): Element[] {
  const elements = containers.filter(isConnected).flatMap((container) => [...descendantsOf(container, isRendered)]);
  return [...new Set(elements)].filter((element) => isWanted(element) && isVisible(element));
}

function groupOf(option: Element): string | undefined {
  const group = closest(parentOf(option), `[role=group],${LISTS}`);
  if (!group || matches(group, LISTS)) return undefined;
  const before = previousOf(group);
  const caption = group.firstElementChild?.matches(OPTIONS) ? before : group.firstElementChild;
  const isCaption = caption instanceof Element && !caption.querySelector(OPTIONS) && !matches(caption, OPTIONS);
  return titleOf(group) || (isCaption && readableTextOf(caption, 60)) || undefined;
}

function optionAt(element: Element, label: string, row = element): Option {
  const title = row.firstElementChild ? readableBlocksOf(row).find(hasWords) : undefined;
  return { element, row, label, title, group: groupOf(row), value: attributeOf(row, 'data-value') ?? undefined };
}

function declaredOptions(owner: Element, containers: Element[]): Option[] {
  const opensList = partsOf(owner).some((part) => contains(owner, part) && matches(part, POPUP_OWNERS));
  const elements = visibleIn(containers, (at) => matches(at, OPTIONS) && !(opensList && contains(at, owner)));
  // What a shut dropdown shows of its choice may be marked as an option too.
  const isChoice = (element: Element): boolean =>
    matches(element, '[aria-selected=true],[aria-checked=true]') || isOnFace(owner, element);
  if (opensList && isExpanded(owner) === false && elements.every(isChoice)) return [];
  const options = new Map(elements.map((element) => [element, optionAt(element, shownNameOf(element))]));
  const repeatsOuter = ({ element, label }: Option): boolean =>
    options.get(closest(parentOf(element), OPTIONS) ?? owner)?.label === label && !options.has(owner);
  return [...options.values()].filter((option) => !repeatsOuter(option));
}

/** Options without roles: one for each row that has text. */
function plainOptions(owner: Element, containers: Element[], onFaceToo = false): Option[] {
  const texts = visibleIn(
    containers,
    (at) => hasOwnText(at) && !contains(at, owner) && (onFaceToo || !isOnFace(owner, at)),
  );
  const rowOf = (text: Element): Element => {
    const row = closest(text, 'li,a,button,label,[data-value]');
    return row && !contains(row, owner) ? row : text;
  };
  return [...Map.groupBy(texts, rowOf)].map(([row, [text = row]]) => optionAt(text, readableTextOf(row), row));
}

/** `brought` is what a click on the dropdown brought up. `opened` says that the click was this action's. */
export function shownOptions(owner: Element, brought: Element[], opened: boolean): Option[] {
  const [named, expanded] = [namedLists(owner), isExpanded(owner)];
  const isTitle = matches(owner, POPUP_OWNERS) || Boolean(owner.querySelector(POPUP_OWNERS));
  const own = (!isTitle && closest(owner, LISTS)) || owner;
  // A shut dropdown may name something other than its list: its own title, or the table that it sorts.
  const isShut = expanded === false && !opened;
  const lists = named.filter((list) => matches(list, LISTS));
  const searches = [
    () => declaredOptions(owner, [...named, own]),
    () => declaredOptions(owner, brought),
    () => plainOptions(owner, lists),
    () => (expanded ? declaredOptions(owner, [document.body]) : []),
    () => plainOptions(owner, isShut ? brought : [...named, ...brought]),
    // A list that a class reveals inside the dropdown is known only by hanging out of it.
    () => (!isShut && looksLikeDropdown(owner) ? plainOptions(owner, [owner]) : []),
    // One that makes the dropdown itself grow does not even do that.
    () => {
      const grown = isShut ? [] : plainOptions(owner, [...lists, ...brought], true);
      return grown.length > 1 ? grown : [];
    },
  ];
  for (const search of searches) {
    const options = search();
    if (options.length > 0) return options;
  }
  return [];
}

/** The smallest box around the options, unless that holds the dropdown too. */
export function listOf(owner: Element, options: Option[]): Element | undefined {
  const [first, last] = [options[0]?.element, options.at(-1)?.element];
  if (!first || !last) return undefined;
  const declared = closest(first, LISTS);
  if (declared && !contains(declared, owner) && contains(declared, last)) return declared;
  const around = lineageOf(parentOf(first)).find((box) => contains(box, last));
  return around && !contains(around, owner) ? around : undefined;
}
