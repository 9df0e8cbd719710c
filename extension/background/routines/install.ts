import browser from 'webextension-polyfill';
import type { RunSummary } from '../../../src/run/summary';
import { listTables } from '../../storage/routine-tables';
import { Refusal } from '../refusal';
import { onRunEnded } from '../runs/hosts';
import { changeRoutine, learnFrom } from './library';
import { ALARM_PREFIX, reportScheduledRun, runDueSchedules } from './schedules';
import { advance } from './table-runner';
import { afterRow } from './tables';

/** The routine or the table may have been deleted while its run went on. */
function unlessDeleted(error: unknown): void {
  if (!(error instanceof Refusal)) throw error;
}

async function afterRun(summary: RunSummary): Promise<void> {
  const { runId, routine } = summary;
  if (!routine) return;
  if (routine.table) return afterRow(routine.table.tableId, routine.table.row, runId);
  await changeRoutine(routine.routineId, (stored) => learnFrom(stored, runId)).catch(unlessDeleted);
  if (routine.scheduled) await reportScheduledRun(summary);
}

async function carryOnTables(): Promise<void> {
  for (const { tableId, status, counts } of await listTables()) {
    if (status === 'running' || counts.running) await advance(tableId).catch(unlessDeleted);
  }
}

export function installRoutines(started: Promise<unknown>): void {
  browser.alarms.onAlarm.addListener(({ name }) => name.startsWith(ALARM_PREFIX) && started.then(runDueSchedules));
  onRunEnded((summary) => void started.then(() => afterRun(summary)).catch(unlessDeleted));
  void started.then(() => Promise.all([carryOnTables(), runDueSchedules()]));
}
