// From the values of one row to a pattern for all the rows like it.
import type { ColumnExample, FieldPattern, Learnt, RowPattern, Unmatched } from '../../page/collecting';
import { fold, foldSeparators } from '../../text/fold';
import { isWebUrl, withoutFragment } from '../../url';
import { ROWS } from '../rows';
import { contains, descendantsOf, lineageOf, matches, parentOf, tagOf } from '../tree';
import { overlapOf, signatureOf, textLikeness } from './alignment';
import { ancestryOf, containersOf, entriesIn } from './containers';
import { follow, mayBeField, readField, readFields } from './field-path';
import { anchorsOf, assign, fieldOf, type Match, matchesOf, textOfMatch } from './find-example';
import {
  featuresOf,
  isLaidOut,
  placeOfDocument,
  rawTextOf,
  shapeOf,
  shownChildElementsOf,
  signatureOfElement,
} from './shapes';
import { headingsOf, isCell, isHeaderRow, slotsIn } from './table-cells';
import { partPatternOf, placePatternOf } from './text-part';
import { linesOf } from './values';

const LARGEST_ROW = 1500;
const LONGEST_RUN = 12;
const SAMPLED_ROWS = 60;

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

function near<Item>(items: Item[], at: number, reach: number): Item[] {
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
function repeatsInCousins(element: Element): boolean {
  const lineage = [...lineageOf(element).take(3)];
  return [1, 2].some((level) => {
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

/** The lines of one card may be built alike too, but they are few, and say different kinds of things. */
function repeats(element: Element): boolean {
  const siblings = siblingsOf(element);
  const alike = near(siblings, siblings.indexOf(element), LONGEST_RUN * 2).filter(
    (other) => other !== element && isAlike(element, other),
  );
  if (matches(element, ROWS)) return alike.length > 0 || repeatsInCousins(element);
  return (
    alike.length > 4 ||
    alike.some((other) => textLikeness(shapeOf(element).text, shapeOf(other).text) > 0.6) ||
    (alike.length === 0 && shownChildElementsOf(element).length > 1 && repeatsInCousins(element))
  );
}

function optionsIn(members: Element[], columns: ColumnExample[]): Match[][] {
  return columns.map((column) => members.flatMap((member) => matchesOf([member], column)));
}

function countOf(options: Match[][]): number {
  return options.filter((found) => found.length > 0).length;
}

function isSmall(element: Element): boolean {
  return descendantsOf(element).drop(LARGEST_ROW).next().done === true;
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
    if (isCell(element) || !isLaidOut(element)) continue;
    const options = optionsIn([element], columns);
    const isInline = getComputedStyle(element).display === 'inline' && shownChildElementsOf(element).length === 0;
    yield { members: [element], grouping: 'single', options, repeats: !isInline && repeats(element) };
    if (countOf(options) === columns.length || isInline) continue;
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

function findRow(columns: ColumnExample[]): Candidate | undefined {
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

/** Notes what the other rows show: which elements stand side by side, and whether some are optional. */
function refine(field: FieldPattern, sample: Element[][], isRun: boolean): void {
  for (const [depth, step] of field.path.entries()) {
    const own = step.siblings[step.at];
    if (!own || step.column || (depth === 0 && !isRun)) continue;
    const rivals = new Set(step.rivals);
    for (const members of sample) {
      const {
        found: [parent],
        depth: reached,
      } = follow(field.path.slice(0, depth), members, isRun);
      const siblings = depth === 0 ? members : parent && reached === depth ? shownChildElementsOf(parent) : [];
      const signatures = siblings.map(signatureOfElement);
      step.varies ||= siblings.length > 0 && siblings.length !== step.siblings.length;
      if (!signatures.includes(signatureOf(own))) continue;
      for (const [at, other] of signatures.entries()) {
        const isItem = step.all && overlapOf(own.marks, siblings[at] ? shapeOf(siblings[at]).marks : []) > 0.3;
        if (other !== signatureOf(own) && !isItem && !rivals.has(other) && siblings[at] && mayBeField(siblings[at]))
          rivals.add(other);
      }
    }
    step.rivals = [...rivals];
  }
}

/** Where the words around the example are data too, it goes by the element's own text, or by its place among the words. */
function loosen(field: FieldPattern, example: string, own: Element[], sample: Element[][], isRun: boolean): void {
  if (!field.part || field.part.labelled) return;
  const [element] = follow(field.path, own, isRun).found;
  if (!element) return;
  const hitsOf = (variant: FieldPattern): number =>
    sample.filter((members) => readField(variant, members, isRun)).length;
  const bare = { source: 'own', without: shownChildElementsOf(element).map(signatureOfElement) } as const;
  const ownPart =
    bare.without.length > 0 && field.source === 'plain' ? partPatternOf(linesOf(element, bare), example) : undefined;
  if (ownPart && hitsOf({ ...field, ...bare, part: ownPart }) > hitsOf(field))
    Object.assign(field, bare, { part: ownPart });
  const byPlace = placePatternOf(linesOf(element, field), example);
  if (byPlace && hitsOf(field) === 1 && hitsOf({ ...field, part: undefined }) > 1 && !/\d/.test(example))
    field.part = { patterns: [byPlace], labelled: false };
}

function chainTo(element: Element, members: Element[]): Element[] {
  const lineage = [...lineageOf(element)];
  return lineage.slice(0, lineage.findIndex((box) => members.includes(box)) + 1).reverse();
}

/** The link that differs from row to row. One on a column's value comes first, and then the one with the most text. */
function linkOf(
  members: Element[],
  chosen: (Match | undefined)[],
  sample: Element[][],
  isRun: boolean,
): FieldPattern | undefined {
  const links = members
    .flatMap((member) => [...descendantsOf(member)])
    .filter(
      (link): link is HTMLAnchorElement => link instanceof HTMLAnchorElement && isWebUrl(link.href) && isLaidOut(link),
    )
    .filter(({ href }) => /#!?\//.test(href) || withoutFragment(href) !== withoutFragment(location.href));
  const rated = links.slice(0, 20).map((link) => {
    const field = fieldOf({ chain: chainTo(link, members), source: '@href', score: 0 }, members, () => false);
    for (const step of field.path) step.all = false;
    refine(field, sample, isRun);
    const urls = sample.map((row) => readField(field, row, isRun)).filter(Boolean);
    const variety = new Set(urls).size / Math.max(1, sample.length);
    const isOnValue = chosen.some((match) => match?.chain.includes(link));
    const isDistinct = urls.length > 0 && new Set(urls).size >= urls.length * 0.6;
    return {
      field,
      isDistinct,
      merit: Math.round(variety * 4) * 1000 + (isOnValue ? 500 : 0) + rawTextOf(link, 200).length,
    };
  });
  return rated.filter(({ isDistinct }) => isDistinct).sort((a, b) => b.merit - a.merit)[0]?.field;
}

/** A first row that names the columns, or that is set in another way and has words where all others have figures. */
function headerOf(
  entries: Element[][],
  own: Element[],
  fields: FieldPattern[],
  columns: ColumnExample[],
  isRun: boolean,
): string | undefined {
  const [first, ...rest] = entries.slice(0, SAMPLED_ROWS);
  if (!first?.[0] || !own[0] || first[0] === own[0]) return undefined;
  const { cells } = readFields(fields, first, isRun);
  const others = rest.map((members) => readFields(fields, members, isRun).cells);
  const named = columns.filter(({ name }, at) => foldSeparators(name) === foldSeparators(cells[at] ?? '')).length;
  const figures = [...columns.keys()].filter(
    (at) =>
      /\d/.test(columns[at]?.example ?? '') &&
      others.every((row) => !row[at] || row[at] === cells[at] || /\d/.test(row[at])),
  );
  const weightOf = (element: Element): string =>
    getComputedStyle([...descendantsOf(element).take(20)].at(-1) ?? element).fontWeight;
  const isSetApart =
    signatureOfElement(first[0]) !== signatureOfElement(own[0]) || weightOf(first[0]) !== weightOf(own[0]);
  const lacksFigures = figures.length > 0 && !cells.some((cell) => /\d/.test(cell));
  const isHeader = named > columns.length / 2 || (lacksFigures && (named > 0 || isSetApart));
  return isHeader ? first.map((member) => rawTextOf(member, 200)).join(' ') : undefined;
}

export function learnRows(columns: ColumnExample[]): Learnt<RowPattern> | Unmatched {
  const row = findRow(columns);
  const [head] = row?.members ?? [];
  const container = head && parentOf(head);
  if (!row || !head || !container) return { missing: columns.map(({ name }) => name) };
  const { members, grouping } = row;
  const isRun = grouping === 'run';
  const pattern: RowPattern = {
    containers: ancestryOf(container),
    grouping,
    members: members.map(featuresOf),
    tag: tagOf(head),
    signature: signatureOfElement(head),
    fields: [],
    headings: headingsOf(head),
    place: placeOfDocument(),
  };
  const entries = containersOf(pattern)
    .flatMap((group) => entriesIn(group, pattern))
    .filter(([first]) => first && tagOf(first) === pattern.tag && !isHeaderRow(first));
  const sample = near(
    entries,
    entries.findIndex(([first]) => first === head),
    SAMPLED_ROWS / 2,
  );
  const isFixed = (text: string): boolean =>
    sample.filter((other) => other.some((member) => fold(rawTextOf(member, 2000)).includes(text))).length >
    Math.min(1, sample.length - 1);

  const { chosen, ambiguous } = assign(row.options);
  const [missing, texts]: [string[], string[]] = [[], []];
  for (const [at, column] of columns.entries()) {
    // A value that this row lacks may be given from another.
    const own = chosen[at]
      ? members
      : sample.find((other) => other.every(isSmall) && countOf(optionsIn(other, [column])) > 0);
    const match = chosen[at] ?? (own && assign(optionsIn(own, [column])).chosen[0]);
    if (!own || !match) {
      missing.push(column.name);
      continue;
    }
    const field = fieldOf(match, own, isFixed);
    refine(field, sample, isRun);
    loosen(field, column.example, own, sample, isRun);
    pattern.fields.push(field);
    texts.push(textOfMatch(match));
  }
  if (missing.length > 0) return { missing };
  pattern.link = linkOf(members, chosen, sample, isRun);
  pattern.header = headerOf(entries, members, pattern.fields, columns, isRun);
  const isInnerRow = (inner: Element): boolean =>
    signatureOfElement(inner) === signatureOfElement(head) &&
    readFields(pattern.fields, [inner], false).cells.every(Boolean);
  pattern.nested =
    grouping === 'single' &&
    pattern.fields.every(({ path }) => path.length > 1) &&
    sample.some(([first]) => first && descendantsOf(first).drop(1).take(LARGEST_ROW).some(isInnerRow));
  return { pattern, texts, ambiguous: ambiguous.flatMap((at) => columns[at]?.name ?? []) };
}
