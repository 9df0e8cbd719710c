import type { Reading } from '../../src/agent/run';
import { hashText } from '../../src/text';
import { database, keysOfRun } from './database';

export async function saveReading(runId: string, reading: Reading): Promise<void> {
  await (await database()).put('readings', reading, [runId, hashText(reading.url + reading.text)]);
}

export async function readReadings(runId: string): Promise<Reading[]> {
  return (await database()).getAll('readings', keysOfRun(runId));
}

export async function deleteReadings(runId: string): Promise<void> {
  await (await database()).delete('readings', keysOfRun(runId));
}
