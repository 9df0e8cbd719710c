// Finds a table's header among its first lines.
import { NO_VALUE } from '../lexicon/data';
import { foldAccents, foldSeparators } from '../text/fold';
import { readDate } from './query/dates';
import { readNumber } from './query/numbers';
import type { Line } from './sheet';

/** How many lines are searched. */
export const HEADER_REACH = 40;

export interface Header {
  /** The places of its first line and of the first line below it. They are equal if the table has no header. */
  from: number;
  to: number;
  names: string[];
  /** How many of a routine's variables it names. */
  named: number;
}

/** Equal for "Full name", "FULL_NAME" and "fullName". */
export function columnKey(name: string): string {
  return foldSeparators(foldAccents(name.replace(/\(.*?\)/g, ''))) || name.trim();
}

export function filledCells({ cells }: Line): string[] {
  return cells.filter(Boolean);
}

export function widthOf({ cells }: Line): number {
  return cells.findLastIndex(Boolean) + 1;
}

export function kindOf(cell: string): 'date' | 'year' | 'number' | 'address' | 'text' {
  if (/^(?:https?:\/\/|[^\s@]+@\w)\S+$/.test(cell)) return 'address';
  if (/^(19|20)\d\d$/.test(cell)) return 'year';
  if (readDate(cell)) return 'date';
  // "1st" and "2 weeks" may well be names.
  return /\p{L}/u.test(readNumber(cell)?.unit ?? 'none') ? 'text' : 'number';
}

export function isAllText({ cells }: Line): boolean {
  return cells.every((cell) => kindOf(cell) === 'text');
}

/** The most cells that two lines fill or reach to, so that one stray line does not decide. */
function usual(lines: Line[], measure: (line: Line) => number): number {
  const sizes = lines.map(measure).sort((a, b) => b - a);
  return sizes.length > 2 ? (sizes[1] ?? 0) : (sizes[0] ?? 0);
}

export function followsGap(lines: Line[], at: number): boolean {
  return (lines[at]?.number ?? 0) > (lines[at - 1]?.number ?? Number.POSITIVE_INFINITY) + 1;
}

/** Facts such as "Account,123" or comments may be as wide as the table. They end at a gap, or at the last #. */
function afterPreamble(lines: Line[]): number {
  const uncommented = lines.findIndex(({ cells }) => !cells[0]?.startsWith('#'));
  const at = uncommented > 0 ? uncommented : lines.findIndex((_line, place) => followsGap(lines, place));
  const [header, ...below] = at > 0 ? lines.slice(at) : [];
  const namesFigures = header?.cells.some(
    (name, column) =>
      name && !NO_VALUE.test(name) && below.every(({ cells }) => kindOf(cells[column] ?? '') !== 'text'),
  );
  if (!header || below.length === 0 || !namesFigures || !isAllText(header) || followsGap(lines, at + 1)) return 0;
  if (lines.slice(0, at).some(({ cells }) => cells.join() === header.cells.join())) return 0;
  // What comes first may be a table of its own.
  const [, ...rows] = lines.slice(0, at).filter((line) => filledCells(line).length > 1);
  return rows.length > 1 && !rows.some(isAllText) && lines.slice(0, at - rows.length).every(isAllText) ? 0 : at;
}

function firstUnderTitles(lines: Line[]): number {
  const width = usual(lines, widthOf);
  const filled = usual(lines, (line) => filledCells(line).length);
  const wideAt = lines.findIndex((line) => widthOf(line) >= width && filledCells(line).length * 2 >= filled);
  const [wide, underWide] = lines.slice(wideAt);
  const wideIsHeader = wide && underWide && isAllText(wide) && !isAllText(underWide);
  const isTitle = (line: Line, at: number): boolean => {
    const [first = '', ...others] = filledCells(line);
    if (line.cells[0]?.startsWith('# ') && !line.cells[1]) return true;
    if (/[:：]$/.test(first) && others.some((cell) => !/[:：]$/.test(cell))) return true;
    if (at >= wideAt) return false;
    const isSetApart = wide !== undefined && wide.number - line.number > wideAt - at;
    return (others.length + 1) * 2 <= filled || others.length === 0 || isSetApart || Boolean(wideIsHeader);
  };
  return Math.max(
    0,
    lines.findIndex((line, at) => !isTitle(line, at)),
  );
}

/** The first line has a number or a date wherever the lines below it do. */
function isData(first: Line, below: Line[]): boolean {
  const typed = first.cells.flatMap((cell, column) => {
    const kinds = new Set(below.flatMap(({ cells }) => (cells[column] ? kindOf(cells[column]) : [])));
    return kinds.size > 0 && !kinds.has('text') ? [kinds.has(kindOf(cell))] : [];
  });
  return typed.length > 0 && typed.every(Boolean);
}

/** "Q1" above "Sales" and "Costs" gives "Q1 Sales" and "Q1 Costs". */
function joinedNames(upper?: Line, lower?: Line, below?: Line): string[] | undefined {
  if (!upper || !lower || !below || lower.number !== upper.number + 1 || !isAllText(lower)) return undefined;
  const spansFigures = lower.cells.some(
    (name, at) => name && !upper.cells[at] && upper.cells[at - 1] && kindOf(below.cells[at] ?? '') !== 'text',
  );
  const names = lower.cells.slice(lower.cells.findIndex((_name, at) => below.cells[at]));
  const needsUpper = names.includes('') || new Set(names).size < names.length;
  const sharesCell = lower.cells.some((name, at) => name && name === upper.cells[at]);
  if (!spansFigures || filledCells(upper).length < 2 || !(needsUpper || sharesCell)) return undefined;
  return lower.cells.map((name, at) => {
    const group = name ? upper.cells.slice(0, at + 1).findLast(Boolean) : upper.cells[at];
    return [...new Set([group, name])].filter(Boolean).join(' ');
  });
}

/** The line that names the most variables or, if none names any, the first that is no title. */
export function findHeader(all: Line[], variables: string[]): Header {
  const lines = all.slice(0, HEADER_REACH);
  const keys = new Set(variables.map(columnKey));
  const counts = lines.map(({ cells }) => new Set(cells.map(columnKey).filter((key) => keys.has(key))).size);
  const named = Math.max(0, ...counts);
  if (named > 0) {
    const sizes = lines.map((line, at) => (counts[at] === named ? filledCells(line).length : 0));
    const from = sizes.indexOf(Math.max(...sizes));
    return { from, to: from + 1, names: lines[from]?.cells ?? [], named };
  }
  const start = afterPreamble(lines);
  const at = start + firstUnderTitles(lines.slice(start));
  for (const from of [at - 1, at]) {
    const names = joinedNames(lines[from], lines[from + 1], lines[from + 2]);
    if (names) return { from, to: from + 2, names, named };
  }
  const [first, ...below] = lines.slice(at);
  return first && !isData(first, below)
    ? { from: at, to: at + 1, names: first.cells, named }
    : { from: at, to: at, names: first?.cells.map(() => '') ?? [], named };
}
