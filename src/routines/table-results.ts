import { distinctNames } from '../data/query/catalog';
import { type Notice, notice } from '../notice';
import type { Table, TableRow } from './table';

export function detailOf({ reason, answer = '' }: TableRow, word: (notice: Notice) => string): string {
  return reason ? word(reason) : answer;
}

/** The user's own columns, then one for each output, then how the row went. The first line is the header. */
export function resultLines(table: Table, rows: TableRow[], word: (notice: Notice) => string): string[][] {
  const namesIn = (field: 'values' | 'outputs'): string[] => rows.flatMap((row) => Object.keys(row[field] ?? {}));
  const own = table.columns ?? [...new Set(namesIn('values'))];
  const outputs = [...new Set([...(table.outputs ?? []), ...namesIn('outputs')])];
  const [number = '', ...ending] = (['row', 'status', 'detail'] as const).map((name) =>
    word(notice(`routine_results_${name}`)),
  );
  // Where two names are alike, the user's column keeps its own.
  const names = distinctNames([...own, ...outputs, ...ending, number]);
  return [
    [...names.slice(-1), ...names.slice(0, -1)],
    ...rows.map((row) => [
      String(row.row + 1),
      ...own.map((name, at) => (row.cells ? row.cells[at] : row.values[name]) ?? ''),
      ...outputs.map((name) => row.outputs?.[name] ?? ''),
      word(notice(`routine_row_${row.status}`)),
      detailOf(row, word),
    ]),
  ];
}
