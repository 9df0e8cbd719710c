import type { Reading } from '../../src/policy/exfiltration';
import { database, keysOfRun } from './database';

export async function saveReading(runId: string, seq: number, reading: Reading): Promise<void> {
  await (await database()).put('readings', reading, [runId, seq]);
}

/** In the order read. */
export async function readReadings(runId: string): Promise<Reading[]> {
  return (await database()).getAll('readings', keysOfRun(runId));
}

export async function deleteReadings(runIds: string[]): Promise<void> {
  const { store, done } = (await database()).transaction('readings', 'readwrite');
  await Promise.all([done, ...runIds.map((runId) => store.delete(keysOfRun(runId)))]);
}
