import { type RunEvent, type RunStatus, runEventSchema } from '../../src/run/events';
import { migrateEvent } from '../../src/run/migrations';
import { type RunSummary, runSummarySchema } from '../../src/run/summary';
import { database, keysOfRun, STORES_OF_A_RUN } from './database';

/** Stores the events and the summary that follows from them, or neither. */
export async function appendEvents(summary: RunSummary, events: RunEvent[]): Promise<void> {
  const transaction = (await database()).transaction(['runs', 'events'], 'readwrite');
  const writes = events.map((event) => transaction.objectStore('events').put(event, [summary.runId, event.seq]));
  const summaryWrite = transaction.objectStore('runs').put(summary);
  transaction.commit();
  await Promise.all([transaction.done, summaryWrite, ...writes]);
}

export async function readEvents(runId: string, afterSeq = -1): Promise<RunEvent[]> {
  const stored = await (await database()).getAll('events', IDBKeyRange.bound([runId, afterSeq], [runId, []], true));
  return stored.map((event) => migrateEvent(runEventSchema.parse(event)));
}

export async function readSummary(runId: string): Promise<RunSummary | undefined> {
  return runSummarySchema.optional().parse(await (await database()).get('runs', runId));
}

/** Newest first. */
export async function listRuns(): Promise<RunSummary[]> {
  const stored = await (await database()).getAllFromIndex('runs', 'startedAt');
  return stored.reverse().map((summary) => runSummarySchema.parse(summary));
}

/** Without the runs that each did one row of a table: those are found through the table. */
export async function listHistory(): Promise<RunSummary[]> {
  return (await listRuns()).filter(({ routine }) => !routine?.table);
}

export async function listRunsWithStatus(statuses: readonly RunStatus[]): Promise<RunSummary[]> {
  const db = await database();
  const groups = await Promise.all(statuses.map((status) => db.getAllFromIndex('runs', 'status', status)));
  return groups.flat().map((summary) => runSummarySchema.parse(summary));
}

export async function deleteRuns(runIds: string[]): Promise<void> {
  const transaction = (await database()).transaction(['runs', ...STORES_OF_A_RUN], 'readwrite');
  const deletions = runIds.flatMap((runId) => [
    transaction.objectStore('runs').delete(runId),
    ...STORES_OF_A_RUN.map((store) => transaction.objectStore(store).delete(keysOfRun(runId))),
  ]);
  await Promise.all([transaction.done, ...deletions]);
}
