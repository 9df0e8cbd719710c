// A table's columns as a routine's variables.
import { columnKey } from './header';
import type { Sheet, Table } from './sheet';

/** The column of each variable that has one of its name. */
export function mapColumns({ columns }: Sheet, variables: string[]): Record<string, number> {
  const pairs = variables.map(
    (name) => [name, columns.findIndex((column) => columnKey(column) === columnKey(name))] as const,
  );
  return Object.fromEntries(pairs.filter(([, column]) => column >= 0));
}

/** Without the rows that are hidden or may be notes, since what a routine submits cannot be taken back. */
export function certainRows({ rows, remarks }: Table): string[][] {
  const uncertain = new Set(remarks.map(({ row }) => row));
  return rows.filter((_cells, at) => !uncertain.has(at));
}

export function valuesOfRows(rows: string[][], mapping: Record<string, number>): Record<string, string>[] {
  return rows.map((cells) =>
    Object.fromEntries(Object.entries(mapping).map(([name, column]) => [name, cells[column] ?? ''])),
  );
}
