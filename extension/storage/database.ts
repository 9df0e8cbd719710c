import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import type { Exchange } from '../../src/llm/exchange';
import type { PageContent } from '../../src/page/content';
import type { Routine } from '../../src/routines/routine';
import type { Table, TableRow } from '../../src/routines/table';
import type { RunEvent } from '../../src/run/events';
import type { TextReading } from '../../src/run/migrations';
import type { ShownBatch } from '../../src/run/shown-text';
import type { RunSummary } from '../../src/run/summary';

/** The version of everything in the database. A change of format raises it and migrates in `upgrade`. */
const FORMAT_VERSION = 1;

interface Stores extends DBSchema {
  runs: { key: string; value: RunSummary; indexes: { startedAt: number; status: string } };
  events: { key: [runId: string, seq: number]; value: RunEvent };
  /** The index holds each size, so that pruning never loads a body. */
  exchanges: {
    key: [runId: string, seq: number];
    value: { at: number; size: number; exchange: Exchange };
    indexes: { age: [at: number, size: number] };
  };
  files: { key: [runId: string, name: string]; value: { type: string; bytes: Uint8Array<ArrayBuffer> } };
  /** Page text: what a run read at an event, and under `shown` what its model was shown. A `TextReading` is migrated when read. */
  readings: {
    key: [runId: string, seq: number] | [runId: string, kind: 'shown', ...place: number[]];
    value: { content: PageContent } | TextReading | ShownBatch;
  };
  routines: { key: string; value: Routine };
  tables: { key: string; value: Table };
  tableRows: {
    key: [tableId: string, row: number];
    value: TableRow;
    indexes: { status: [tableId: string, status: string] };
  };
}

export const STORES_OF_A_RUN = ['events', 'exchanges', 'files', 'readings'] as const;

let opened: Promise<IDBPDatabase<Stores>> | undefined;

export function database(): Promise<IDBPDatabase<Stores>> {
  opened ??= openDB<Stores>('tabhand', FORMAT_VERSION, {
    upgrade(db): void {
      const runs = db.createObjectStore('runs', { keyPath: 'runId' });
      runs.createIndex('startedAt', 'startedAt');
      runs.createIndex('status', 'status');
      db.createObjectStore('events');
      db.createObjectStore('exchanges').createIndex('age', ['at', 'size']);
      db.createObjectStore('files');
      db.createObjectStore('readings');
      db.createObjectStore('routines', { keyPath: 'routineId' });
      db.createObjectStore('tables', { keyPath: 'tableId' });
      db.createObjectStore('tableRows', { keyPath: ['tableId', 'row'] }).createIndex('status', ['tableId', 'status']);
    },
    terminated(): void {
      opened = undefined;
    },
  });
  return opened;
}

/** Every key that starts with `runId`. An array sorts after any number or string. */
export function keysOfRun(runId: string): IDBKeyRange {
  return IDBKeyRange.bound([runId], [runId, []]);
}
