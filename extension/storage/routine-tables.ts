import { type RowStatus, type Table, type TableRow, tableRowSchema, tableSchema } from '../../src/routines/table';
import { database } from './database';
import { announceChange } from './routines';

/** Stores the rows and the table that counts them, or neither. */
export async function saveTable(table: Table, rows: TableRow[] = []): Promise<void> {
  const transaction = (await database()).transaction(['tables', 'tableRows'], 'readwrite');
  const writes = rows.map((row) => transaction.objectStore('tableRows').put(row));
  await Promise.all([transaction.done, transaction.objectStore('tables').put(table), ...writes]);
  announceChange('table');
}

export async function readTable(tableId: string): Promise<Table | undefined> {
  return tableSchema.optional().parse(await (await database()).get('tables', tableId));
}

/** Newest first. */
export async function listTables(): Promise<Table[]> {
  const stored = await (await database()).getAll('tables');
  return stored.map((table) => tableSchema.parse(table)).sort((a, b) => b.startedAt - a.startedAt);
}

export async function readRows(tableId: string, from: number, count: number): Promise<TableRow[]> {
  if (!count) return [];
  const stored = await (await database()).getAll('tableRows', IDBKeyRange.bound([tableId, from], [tableId, []]), count);
  return stored.map((row) => tableRowSchema.parse(row));
}

/** In order, found by an index, so a late row costs no more than an early one. */
export async function readRowsWithStatus(tableId: string, status: RowStatus, count?: number): Promise<TableRow[]> {
  const stored = await (await database()).getAllFromIndex('tableRows', 'status', [tableId, status], count);
  return stored.map((row) => tableRowSchema.parse(row));
}

export async function deleteTable(tableId: string): Promise<void> {
  const transaction = (await database()).transaction(['tables', 'tableRows'], 'readwrite');
  await Promise.all([
    transaction.done,
    transaction.objectStore('tables').delete(tableId),
    transaction.objectStore('tableRows').delete(IDBKeyRange.bound([tableId], [tableId, []])),
  ]);
  announceChange('table');
}
