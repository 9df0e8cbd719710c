// From the values of one row to a pattern for all the rows like it.
import type { ColumnExample, FieldPattern, Learnt, RowPattern, Unmatched } from '../../page/collecting';
import { fold, foldSeparators } from '../../text/fold';
import { isWebUrl, withoutFragment } from '../../url';
import { descendantsOf, lineageOf, parentOf, tagOf } from '../tree';
import { overlapOf, signatureOf } from './alignment';
import { ancestryOf, containersOf, entriesIn } from './containers';
import { follow, mayBeField, readField, readFields } from './field-path';
import { assign, fieldOf, type Match, textOfMatch } from './find-example';
import { countOf, findRow, isSmall, LARGEST_ROW, near, optionsIn } from './find-row';
import {
  featuresOf,
  isLaidOut,
  placeOfDocument,
  rawTextOf,
  shapeOf,
  shownChildElementsOf,
  signatureOfElement,
} from './shapes';
import { headingsOf, isHeaderRow } from './table-cells';
import { partPatternOf, placePatternOf } from './text-part';
import { linesOf } from './values';

const SAMPLED_ROWS = 60;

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
    bare.without.length > 0 && field.source === 'plain'
      ? partPatternOf(linesOf(element, bare), example, false)
      : undefined;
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
    const field = own && match && fieldOf(match, own, isFixed);
    const [here] = field && own !== members && !field.part ? follow(field.path, members, isRun).found : [];
    const isTaken =
      here &&
      chosen.some((other) => other && !other.part && other.chain.at(-1) === here && other.source === field?.source);
    if (!own || !match || !field || isTaken) {
      missing.push(column.name);
      continue;
    }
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
