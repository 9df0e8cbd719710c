import { attributeOf, lineageOf, matches, nextOf, previousOf, rectOf, tagOf, textContentOf } from './tree';

export const TABLE_ROWS = 'tr,[role=row]';
export const ROWS = 'tr,li,article,[role=row],[role=listitem],[role=article]';
/** Anything taller is page layout. */
export const ROW_HEIGHT_LIMIT = 500;

function firstClassOf(element: Element): string | undefined {
  return attributeOf(element, 'class')?.trim().split(' ')[0] || undefined;
}

/** Siblings made from the same template, nearest first in each direction. */
export function duplicatesOf(element: Element, reach: number): Element[] {
  const duplicates: Element[] = [];
  const structural = matches(element, ROWS);
  for (const step of [previousOf, nextOf]) {
    let left = reach;
    for (let node = step(element); node && left > 0; node = step(node)) {
      if (!(node instanceof Element)) continue;
      left--;
      if (tagOf(node) !== tagOf(element)) continue;
      if (structural || firstClassOf(node) === firstClassOf(element)) duplicates.push(node);
    }
  }
  return duplicates;
}

function textLengthOf(element: Element): number {
  return (textContentOf(element) ?? '').replace(/\s+/g, '').length;
}

/** The row, list item or card that says which of many like controls this one is. */
export function rowOf(control: Element): Element | undefined {
  let repeated: Element | undefined;
  for (const box of lineageOf(control).drop(1).take(8)) {
    if (box === document.body || rectOf(box).height > ROW_HEIGHT_LIMIT) break;
    // A list of buttons inside a card is not the row: the row says more than its controls do.
    if (matches(box, ROWS) && (tagOf(box) === 'tr' || textLengthOf(box) > textLengthOf(control))) return box;
    if (repeated || /^(td|th|label)$/.test(tagOf(box)) || textLengthOf(box) <= textLengthOf(control)) continue;
    const like = (duplicate: Element): boolean =>
      Element.prototype.querySelector.call(duplicate, CSS.escape(tagOf(control))) !== null;
    if (duplicatesOf(box, 1).some((duplicate) => like(duplicate) || duplicate.shadowRoot)) repeated = box;
  }
  return repeated;
}
