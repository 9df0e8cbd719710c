import type { QueryResult } from '../data/query/query';
import { tableFile } from '../data/run-tables';
import { ok } from '../result';
import { quote } from '../text';
import { z } from '../zod';
import { defineAction, fileName } from './action';
import { csvName, fileFailure, fileSources } from './file-reports';

const CHARACTERS_SHOWN = 6000;
const SHORTEST_CUT = 200;
const ROWS_SHOWN_OF_SAVED = 3;

/** A value stands bare only if it cannot be anything but a number. */
function lineOf(cells: string[], limit: number): string {
  return `> ${cells.map((cell) => (cell === '' ? 'NULL' : /^-?(0|[1-9]\d{0,14})(\.\d{1,20})?$/.test(cell) ? cell : quote(cell, limit))).join(', ')}`;
}

function describeResult({ columns, shown, rowCount, notes }: QueryResult, savedAs?: string): string {
  const rows = savedAs ? shown.slice(0, ROWS_SHOWN_OF_SAVED) : shown;
  const limit = Math.max(SHORTEST_CUT, Math.floor(CHARACTERS_SHOWN / 2 / (rows.length * columns.length || 1)));
  const lines: string[] = [];
  let room = CHARACTERS_SHOWN;
  for (const cells of [columns, ...rows]) {
    const line = lineOf(cells, limit);
    room -= line.length;
    if (room < 0) break;
    lines.push(line);
  }
  const count = Math.max(0, lines.length - 1);
  const isCut = rows.slice(0, count).some((cells) => cells.some((cell) => cell.length > limit));
  const rest = savedAs ? '' : '; the rest is cut. Narrow the query, use OFFSET, or use save_as';
  return [
    `${savedAs ? `saved ${quote(savedAs, 120)} with ` : ''}${rowCount} ${rowCount === 1 ? 'row' : 'rows'}:`,
    ...lines,
    ...(count < rowCount ? [`Only the first ${count} of ${rowCount} rows are shown${rest}.`] : []),
    ...(isCut ? ['Long values are cut at "…" here, but not in a saved file.'] : []),
    ...notes,
  ].join('\n');
}

export const queryFiles = defineAction({
  name: 'query_files',
  description: 'SQLite on table files (a.csv is a); numbers and dates are parsed. Always count and add this way.',
  params: z.object({ sql: z.string().min(1), save_as: fileName.optional() }),
  effect: 'stores',
  repeatable: true,
  label: 'query',
  step: { label: 'routine_step_query', text: { param: 'sql', is: 'sql' }, informs: true, usesFiles: 'tables' },
  async run({ sql, save_as }, { files, signal }) {
    const savedAs = save_as && csvName(save_as);
    const result = await files.query(sql, savedAs !== undefined, signal);
    if (!result.ok)
      return fileFailure({ code: 'invalid', message: result.error.message }, files, result.error.fileNames);
    const { columns, whole, shown, fileNames } = result.value;
    if (savedAs && whole) await files.save(tableFile(savedAs, { columns, rows: whole }), files.sourcesOf(...fileNames));
    return ok({
      message: describeResult(result.value, savedAs),
      pageTexts: savedAs ? undefined : shown.flat().map((cell) => cell.slice(0, SHORTEST_CUT)),
      sources: fileSources(files, fileNames),
      keep: true,
    });
  },
});
