// A result's values as text.
import { type Column, type QueryTable, valueIn } from './catalog';
import { withoutNoise } from './numbers';
import type { Value } from './sqlite';

/** A cell of a file. */
export interface Origin {
  table: QueryTable;
  row: number;
  column: number;
}

export function textOf(value: Value): string {
  return typeof value === 'number' ? String(withoutNoise(value)) : String(value ?? '');
}

function keyOf(values: Value[]): string {
  return values.map(String).join('\0');
}

/** Finds for a result's row the row of one table that has the same values, and gives its cells by their place in the result. */
function matcher(table: QueryTable, copies: Column[][]): (values: Value[]) => Map<number, Origin> | undefined {
  const places = copies.flatMap((columns, at) => {
    const own = columns.filter((column) => table.typed[column.at] === column);
    return own.length === 1 ? own.map((column) => ({ at, column })) : [];
  });
  const rowsByKey = new Map<string, { rows: number[]; used: number }>();
  for (const [row, cells] of places.length > 0 ? table.rows.entries() : []) {
    const key = keyOf(places.map(({ column }) => valueIn(cells, column)));
    if (!rowsByKey.get(key)?.rows.push(row)) rowsByKey.set(key, { rows: [row], used: 0 });
  }
  return (values) => {
    const own = places.map(({ at }) => values[at] ?? null);
    // An outer join makes such a row out of nothing.
    const found = own.some((value) => value !== null) ? rowsByKey.get(keyOf(own)) : undefined;
    const row = found?.rows[found.used++ % found.rows.length];
    return row === undefined
      ? undefined
      : new Map(places.map(({ at, column }) => [at, { table, row, column: column.at }]));
  };
}

/** Where each value was copied from, so that it keeps its spelling: "1.234,50 €", "19.90" or "n/a". */
export function originsOf(rows: Value[][], copies: Column[][], tables: QueryTable[]): (Origin | undefined)[][] {
  const matchers = tables.map((table) => matcher(table, copies));
  return rows.map((values) => {
    const matches = matchers.map((match) => match(values));
    return values.map((_, at) => {
      const origins = matches.flatMap((match) => match?.get(at) ?? []);
      // In a union, the same 5 may be "$5" of one table and "€5" of another.
      const spellings = new Set(origins.map(({ table, row, column }) => table.rows[row]?.[column]));
      return spellings.size === 1 ? origins[0] : undefined;
    });
  });
}
