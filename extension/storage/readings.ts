import { migrateReading } from '../../src/run/migrations';
import type { RunReading } from '../../src/run/run';
import { database, keysOfRun } from './database';

export async function saveReading(runId: string, { seq, ...reading }: RunReading): Promise<void> {
  await (await database()).put('readings', reading, [runId, seq]);
}

/** In the order read. */
export async function readReadings(runId: string): Promise<RunReading[]> {
  const { store } = (await database()).transaction('readings');
  const [keys, readings] = await Promise.all([store.getAllKeys(keysOfRun(runId)), store.getAll(keysOfRun(runId))]);
  return readings.map((reading, at) => migrateReading(keys[at]?.[1] ?? 0, reading));
}

export async function deleteReadings(runIds: string[]): Promise<void> {
  const { store, done } = (await database()).transaction('readings', 'readwrite');
  await Promise.all([done, ...runIds.map((runId) => store.delete(keysOfRun(runId)))]);
}
