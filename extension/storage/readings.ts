import { migrateReading, shownInReading } from '../../src/run/migrations';
import type { RunReading } from '../../src/run/run';
import type { ShownBatch } from '../../src/run/shown-text';
import { database, keysOfRun } from './database';

export async function saveReading(runId: string, { seq, content }: RunReading): Promise<void> {
  await (await database()).put('readings', { content }, [runId, seq]);
}

/** In the order read. */
export async function readReadings(runId: string): Promise<RunReading[]> {
  const { store } = (await database()).transaction('readings');
  const range = IDBKeyRange.bound([runId], [runId, Number.POSITIVE_INFINITY]);
  const [keys, readings] = await Promise.all([store.getAllKeys(range), store.getAll(range)]);
  return readings.flatMap((reading, at) => ('pieces' in reading ? [] : migrateReading(Number(keys[at]?.[1]), reading)));
}

/** `seq` is that of the run's latest event, and `count` that of its pieces, which tells two batches at one event apart. */
export async function saveShown(runId: string, seq: number, count: number, batch: ShownBatch): Promise<void> {
  await (await database()).put('readings', batch, [runId, 'shown', seq, count]);
}

/** In the order shown. */
export async function readShown(runId: string): Promise<ShownBatch[]> {
  const records = await (await database()).getAll('readings', keysOfRun(runId));
  return records.flatMap((record) => {
    if ('pieces' in record) return record;
    return 'text' in record ? { pieces: shownInReading(record) } : [];
  });
}

export async function deleteReadings(runIds: string[]): Promise<void> {
  const { store, done } = (await database()).transaction('readings', 'readwrite');
  await Promise.all([done, ...runIds.map((runId) => store.delete(keysOfRun(runId)))]);
}
