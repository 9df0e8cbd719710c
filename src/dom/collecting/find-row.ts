// Which element around the examples is their row.
import type { ColumnExample, RowPattern } from '../../page/collecting';
import { ROWS } from '../rows';
import { contains, descendantsOf, lineageOf, matches, parentOf, tagOf } from '../tree';
import { overlapOf, textLikeness } from './alignment';
import { anchorsOf, type Match, matchesOf } from './find-example';
import { featuresOf, isLaidOut, rawTextOf, shapeOf, shownChildElementsOf, signatureOfElement } from './shapes';
import { headingsOf, isCell, slotsIn } from './table-cells';

export const LARGEST_ROW = 1500;
const LONGEST_RUN = 12;

interface Candidate {
  members: Element[];
  grouping: RowPattern['grouping'];
  options: Match[][];
  /** It has siblings like it. */
  repeats: boolean;
}

function siblingsOf(element: Element): Element[] {
  const parent = parentOf(element);
  return parent ? shownChildElementsOf(parent) : [];
}

export function near<Item>(items: Item[], at: number, reach: number): Item[] {
  return items.slice(Math.max(0, at - reach), at + reach + 1);
}

function isAlike(a: Element, b: Element): boolean {
  if (tagOf(a) !== tagOf(b)) return false;
  const width = (row: Element): number => slotsIn(row).filter(({ from }) => from !== 'side').length;
  if (width(a) > 0) {
    const isSameKind =
      signatureOfElement(a) === signatureOfElement(b) || overlapOf(featuresOf(a), featuresOf(b)) >= 0.3;
    return width(a) === width(b) && isSameKind;
  }
  const isMarkedAlike = matches(a, ROWS) && signatureOfElement(a) === signatureOfElement(b);
  return overlapOf(featuresOf(a), featuresOf(b)) >= (isMarkedAlike ? 0.25 : 0.5);
}

/** Whether it is the only row of its group, while a like group has several. */
function repeatsInCousins(element: Element, isRecord: boolean): boolean {
  // What is surely a whole record may lie deeper in its group.
  const levels = isRecord ? [1, 2, 3, 4, 5] : [1, 2];
  const lineage = [...lineageOf(element).take(levels.length + 1)];
  return levels.some((level) => {
    const [group, ...between] = lineage.slice(1, level + 1).reverse();
    if (!group || group === document.body) return false;
    const like = (elements: Element[], own: Element): Element[] =>
      elements.filter((other) => signatureOfElement(other) === signatureOfElement(own));
    const groups = like(near(siblingsOf(group), siblingsOf(group).indexOf(group), LONGEST_RUN), group);
    const holders = between.reduce((found, own) => like(found.flatMap(shownChildElementsOf), own), groups);
    return holders.some(
      (holder) =>
        shownChildElementsOf(holder)
          .slice(0, LONGEST_RUN)
          .filter((other) => isAlike(element, other)).length > 1,
    );
  });
}

/** Whether its like siblings are the other fields of one record: each record has as many, bare or under the same labels. */
function isOneOfFields(element: Element): boolean {
  const [record, fields] = [parentOf(element), siblingsOf(element)];
  if (!record || record === document.body || fields.length > LONGEST_RUN) return false;
  const records = near(siblingsOf(record), siblingsOf(record).indexOf(record), LONGEST_RUN).filter(
    (other) => other !== record && isAlike(record, other),
  );
  const labelOf = (field: Element): string => shownChildElementsOf(field).map((child) => rawTextOf(child, 40))[0] ?? '';
  const parts = shownChildElementsOf(element).length;
  const label = parts === 2 ? labelOf(element) : '';
  const isLabelled = (other: Element): boolean => shownChildElementsOf(other).some((field) => labelOf(field) === label);
  if (label)
    return (
      fields.filter((field) => labelOf(field) === label).length === 1 &&
      records.length > 0 &&
      records.filter(isLabelled).length >= records.length / 2
    );
  return (
    parts === 0 &&
    tagOf(element) !== 'a' &&
    records.length > 0 &&
    records.every((other) => shownChildElementsOf(other).length === fields.length)
  );
}

/** The lines of one card may be built alike too, but they are few, and say different kinds of things. */
function repeats(element: Element, isRecord: boolean): boolean {
  const siblings = siblingsOf(element);
  const alike = near(siblings, siblings.indexOf(element), LONGEST_RUN * 2).filter(
    (other) => other !== element && isAlike(element, other),
  );
  if (matches(element, ROWS)) return alike.length > 0 || repeatsInCousins(element, isRecord);
  if (isOneOfFields(element)) return false;
  return (
    alike.length > 4 ||
    alike.some((other) => textLikeness(shapeOf(element).text, shapeOf(other).text) > 0.6) ||
    (alike.length === 0 && shownChildElementsOf(element).length > 1 && repeatsInCousins(element, isRecord))
  );
}

export function optionsIn(members: Element[], columns: ColumnExample[]): Match[][] {
  return columns.map((column) => members.flatMap((member) => matchesOf([member], column)));
}

export function countOf(options: Match[][]): number {
  return options.filter((found) => found.length > 0).length;
}

export function isSmall(element: Element): boolean {
  return descendantsOf(element).drop(LARGEST_ROW).next().done === true;
}

/** A table that is only layout may hold a whole card in each cell. */
function isCardCell(cell: Element): boolean {
  const [row, cells] = [parentOf(cell), siblingsOf(cell).filter((other) => other.firstChild)];
  const isBuiltAlike = (other: Element): boolean => overlapOf(featuresOf(cell), featuresOf(other)) >= 0.7;
  return (
    row !== null &&
    headingsOf(row).length === 0 &&
    cells.length > 1 &&
    shownChildElementsOf(cell).length > 1 &&
    cells.every(isBuiltAlike)
  );
}

/** A line of a CSS grid whose cells have no row element. */
function gridLineOf(cell: Element, columns: ColumnExample[]): Candidate | undefined {
  const style = getComputedStyle(parentOf(cell) ?? cell);
  const width = /grid/.test(style.display) ? style.gridTemplateColumns.split(' ').length : 1;
  const siblings = siblingsOf(cell);
  if (width < 2 || siblings.length < width * 2 || siblings.length % width !== 0) return undefined;
  const start = siblings.indexOf(cell) - (siblings.indexOf(cell) % width);
  const members = siblings.slice(start, start + width);
  return members.every(isSmall)
    ? { members, grouping: width, options: optionsIn(members, columns), repeats: true }
    : undefined;
}

/** A row that goes on in the next siblings, as a term does in its definitions. */
function runOf(element: Element, columns: ColumnExample[]): Candidate | undefined {
  const siblings = siblingsOf(element);
  const at = siblings.indexOf(element);
  const following = siblings.slice(at + 1, at + 1 + LONGEST_RUN);
  const end = following.findIndex(
    (other) =>
      isAlike(element, other) && signatureOfElement(other).split(' ')[1] === signatureOfElement(element).split(' ')[1],
  );
  const members = [element, ...(end < 0 ? following : following.slice(0, end))];
  if (members.length < 2 || !members.every(isSmall)) return undefined;
  const hasEarlier = siblings.slice(Math.max(0, at - LONGEST_RUN), at).some((other) => isAlike(element, other));
  return end > 0 || hasEarlier
    ? { members, grouping: 'run', options: optionsIn(members, columns), repeats: true }
    : undefined;
}

/** What may be the row around an element, from the inside out. */
function* candidatesAround(anchor: Element, columns: ColumnExample[], tried: Set<Element>): Generator<Candidate> {
  for (const element of lineageOf(anchor)) {
    if (element === document.body || tried.has(element) || !isSmall(element)) return;
    tried.add(element);
    if (!isLaidOut(element) || (isCell(element) && !(columns.length > 1 && isCardCell(element)))) continue;
    const options = optionsIn([element], columns);
    const isInline = getComputedStyle(element).display === 'inline' && shownChildElementsOf(element).length === 0;
    const isRecord = countOf(options) === columns.length && (columns.length > 1 || headingsOf(element).length > 0);
    yield { members: [element], grouping: 'single', options, repeats: !isInline && repeats(element, isRecord) };
    if (countOf(options) === columns.length || isInline || isCell(element)) continue;
    for (const wider of [gridLineOf(element, columns), runOf(element, columns)])
      if (wider && countOf(wider.options) > countOf(options)) yield wider;
  }
}

/** More columns count most, then being one of many, then how exactly the values fit. */
function meritOf({ options, repeats: isRepeated, members }: Candidate): number {
  const exactness = options.reduce(
    (sum, found) => sum + Math.min(10, Math.max(0, ...found.map(({ score }) => score))),
    0,
  );
  const isRow = members.some((member) => matches(member, ROWS));
  const kind = isRepeated ? 2 : isRow ? 1 : 0;
  return (kind > 0 ? 1e6 : 0) + countOf(options) * 1e4 + kind * 1e3 + exactness;
}

export function findRow(columns: ColumnExample[]): Candidate | undefined {
  const anchors = anchorsOf(columns)
    .filter((found) => found.length > 0)
    .sort((a, b) => a.length - b.length);
  const perfect = 1e6 + columns.length * (1e4 + 10) + 2e3;
  let best: Candidate | undefined;
  const tried = new Set<Element>();
  for (const anchor of anchors.flatMap((found) => found.slice(0, 1)).concat(anchors.flat())) {
    for (const candidate of candidatesAround(anchor, columns, tried)) {
      // A box around several rows may hold values of different ones, but is no row for that.
      const [inner, outer] = [best?.members[0], candidate.members[0]];
      const holdsList =
        best?.repeats &&
        inner &&
        outer &&
        inner !== outer &&
        contains(outer, inner) &&
        (!candidate.repeats || (countOf(best.options) > 1 && matches(inner, ROWS)));
      if (countOf(candidate.options) > 0 && !holdsList && (!best || meritOf(candidate) > meritOf(best)))
        best = candidate;
      const isFound = best?.repeats && countOf(best.options) === columns.length;
      if (isFound && (candidate === best || candidate.members.some((member) => matches(member, ROWS)))) break;
    }
    if (best && meritOf(best) >= perfect) break;
  }
  return best;
}
