// Sorts the lines of a file or a sheet into header, rows and what only stands around them.
import { NO_VALUE, NOTE_START } from '../lexicon/data';
import { type Notice, notice } from '../notice';
import { fail, ok, type Result } from '../result';
import { truncate } from '../text';
import { columnKey, filledCells, findHeader, followsGap, isAllText, kindOf, widthOf } from './header';
import { LARGEST_TABLE_BYTES, MOST_LINES, MOST_ROWS } from './limits';
import { distinctNames } from './query/catalog';
import type { Line, Remark, Table } from './sheet';
import { Totals } from './totals';

export const TOO_LARGE = notice('table_too_large', { rows: MOST_ROWS, megabytes: LARGEST_TABLE_BYTES / 1e6 });

/** How many of the last lines may be totals and notes with no label. */
const FOOTER_REACH = 10;
const SAMPLE = 50;

function remark(kind: Remark['kind'], line: Line): Remark {
  // Not within a word, since a secret that is cut in two would no longer be hidden.
  const text = truncate(filledCells(line).join(', '), 120).replace(/[!-~]+…$/, '…');
  return { kind, line: line.number, text };
}

function isLone(line: Line): boolean {
  return filledCells(line).length === 1;
}

/** Where a second table begins: after the first gap, with names in columns that held only figures. */
function nextTableAt(body: Line[], isHeader: (line: Line) => boolean): number {
  const gap = body.findIndex((_line, at) => followsGap(body, at));
  const [first, second] = body.slice(gap, gap + 5).filter((line) => !isLone(line));
  if (gap < 2 || !first || !second || isHeader(first) || !isAllText(first) || isAllText(second)) return body.length;
  const above = body.slice(0, Math.min(gap, SAMPLE));
  const namesFigures = first.cells.some(
    (name, at) => name && !NO_VALUE.test(name) && above.every(({ cells }) => kindOf(cells[at] ?? '') !== 'text'),
  );
  return namesFigures ? gap : body.length;
}

/** Judges a line with one filled cell, which may be a note, a heading or a row whose other values are missing. */
function loneJudge(body: Line[], width: number): (at: number, isFooter: boolean) => 'note' | 'doubtful' | undefined {
  const full = body.filter((line) => !isLone(line));
  const areRare = (body.length - full.length) * 2 <= body.length;
  const firstColumn = full[0]?.cells.findIndex(Boolean) ?? 0;
  const longest = full.reduce((most, { cells }) => Math.max(most, cells[firstColumn]?.length ?? 0), 0);
  return (at, isFooter) => {
    const { cells = [] } = body[at] ?? {};
    const text = cells[firstColumn];
    if (isFooter) return 'note';
    if (!text || full.length === 0) return undefined;
    if (NOTE_START.test(text)) return 'note';
    const isLast = (body[at]?.number ?? 0) > (full.at(-1)?.number ?? 0);
    if (isLast && text.length > 2 * longest && text.split(' ').length > 3) return 'note';
    return cells.length === 1 || (areRare && (width > 2 || isLast)) ? 'doubtful' : undefined;
  };
}

/** The line under the header of a Markdown table. */
function isRule(line: Line): boolean {
  return filledCells(line).every((cell) => /^:?-{3,}:?$/.test(cell));
}

/** A line such as ",kg,EUR" or "(name),[kg]" right under the header. */
function givesUnits([first, ...others]: Line[]): boolean {
  const below = others.slice(0, SAMPLE);
  if (!first || below.length === 0 || !isAllText(first)) return false;
  const isUnit = (cell: string, at: number): boolean =>
    !NO_VALUE.test(cell) && cell.length < 9 && below.every(({ cells }) => kindOf(cells[at] ?? '') !== 'text');
  return (
    first.cells.some((cell, at) => cell && isUnit(cell, at)) &&
    first.cells.every((cell, at) => !cell || /^(?:-|[([].*[)\]])$/.test(cell) || isUnit(cell, at))
  );
}

function sortBody(body: Line[], width: number, isHeader: (line: Line) => boolean): Pick<Table, 'rows' | 'remarks'> {
  const rows: string[][] = [];
  const remarks: Remark[] = [];
  const totals = new Totals(rows);
  const judgeLone = loneJudge(body, width);
  const most = body.slice(0, SAMPLE).reduce((count, line) => Math.max(count, filledCells(line).length), 0);
  const lastFull = body.findLastIndex((line) => filledCells(line).length >= most && !isHeader(line));
  const lastPlural = body.findLastIndex((line) => !isLone(line));
  const isSpaced = body.length > 2 && followsGap(body, 1) && followsGap(body, 2);
  let hasEnded = false;
  for (const [at, line] of body.entries()) {
    const atEnd = at >= lastFull && at >= body.length - FOOTER_REACH;
    hasEnded ||= atEnd && at > lastFull && !isSpaced && followsGap(body, at);
    let kind: Remark['kind'] | undefined;
    if (isHeader(line)) kind = 'repeated_header';
    else if (at === 0 && width > 1 && (isRule(line) || givesUnits(body))) kind = 'note';
    else if (width > 1) {
      kind = totals.judge(line.cells, atEnd);
      if (!kind && isLone(line)) kind = judgeLone(at, hasEnded && at > lastPlural);
      else if (!kind && hasEnded) kind = /[:：]$/.test(filledCells(line)[0] ?? '') ? 'note' : 'doubtful';
    }
    hasEnded ||= atEnd && kind === 'total';
    if (kind && kind !== 'doubtful') remarks.push(remark(kind, line));
    else {
      if (kind || line.hidden) remarks.push({ ...remark(kind ?? 'hidden_row', line), row: rows.length });
      rows.push(line.cells);
    }
  }
  return { rows, remarks };
}

export function findTable(lines: Line[], variables: string[]): Result<Table, Notice> {
  if (lines.length === 0) return fail(notice('table_empty'));
  if (lines.length > MOST_LINES) return fail(TOO_LARGE);
  const { from, to, names } = findHeader(lines, variables);
  const keys = names.map(columnKey);
  const wanted = variables.map(columnKey);
  const twice = names.find((_name, at) => wanted.includes(keys[at] ?? '') && keys.indexOf(keys[at] ?? '') < at);
  if (twice) return fail(notice('table_column_twice', { name: twice }));

  const width = names.filter(Boolean).length || names.length;
  const headerLines = width > 1 ? lines.slice(from, to) : [];
  const isHeader = ({ cells }: Line): boolean =>
    headerLines.some((header) => header.cells.every((name, at) => name === (cells[at] ?? '')));
  const below = lines.slice(to);
  const end = nextTableAt(below, isHeader);
  const { rows, remarks } = sortBody(below.slice(0, end), width, isHeader);
  if (rows.length > MOST_ROWS) return fail(TOO_LARGE);
  const wideRow = rows.find((cells) => cells.findLastIndex(Boolean) >= names.length);
  const wide = wideRow && below.find(({ cells }) => cells === wideRow);
  if (wide) return fail(notice('table_wide_row', { line: wide.number, count: widthOf(wide), columns: names.length }));

  const used = [...names.keys()].filter((at) => names[at] || rows.some((cells) => cells[at]));
  return ok({
    columns: distinctNames(used.map((at) => names[at] ?? '')),
    rows: rows.map((cells) => used.map((at) => cells[at] ?? '')),
    remarks: [
      ...lines.slice(0, from).map((line) => remark('title', line)),
      ...below.slice(0, from === to ? 1 : 0).map((line) => remark('no_header', line)),
      ...remarks,
      ...below.slice(end, end + 1).map((line) => remark('other_table', line)),
    ],
  });
}
