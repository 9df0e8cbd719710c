import browser from 'webextension-polyfill';
import { type Notice, notice } from '../../../src/notice';
import { fail, type Result } from '../../../src/result';
import { approvedIn } from '../../../src/routines/approvals';
import { carryValues } from '../../../src/routines/input-ids';
import type { Routine } from '../../../src/routines/routine';
import {
  commitsIn,
  FAILURES_BEFORE_STOP,
  type RowOutcome,
  rowOutcome,
  type Table,
  type TableRow,
} from '../../../src/routines/table';
import { type RowInputs, rowInputs } from '../../../src/routines/table-inputs';
import type { Values } from '../../../src/routines/variable';
import { isLive } from '../../../src/run/events';
import { stateOf } from '../../../src/run/state';
import { t, word } from '../../messaging/i18n';
import { readRowsWithStatus, readTable, saveTable } from '../../storage/routine-tables';
import { readRoutine } from '../../storage/routines';
import { readMark } from '../../storage/session-marks';
import { notify } from '../attention';
import { currentSettings } from '../current-settings';
import { keepAlive } from '../keep-alive';
import { noticeOf, Refusal } from '../refusal';
import { survivingTabs } from '../runs/find-tabs';
import { eventsOf } from '../runs/hosts';
import { removeRuns } from '../runs/manager';
import { changeRoutine, currentRoutine, learnFrom, orRefuse } from './library';
import { startRoutine } from './start';

/** Between two rows no run keeps the worker up, or brings it back. */
const holds = new Map<string, () => void>();

export function withTable<Value>(tableId: string, change: (table: Table) => Promise<Value>): Promise<Value> {
  return navigator.locks.request(`table:${tableId}`, async () => {
    const table = await readTable(tableId);
    if (!table) throw new Refusal(notice('routine_error_no_such_table'));
    return change(table);
  });
}

export function holdWorker(tableId: string, isNeeded: boolean): void {
  if (isNeeded === holds.has(tableId)) return;
  if (isNeeded) holds.set(tableId, keepAlive());
  else {
    holds.get(tableId)?.();
    holds.delete(tableId);
  }
}

/** Stores a row's new state together with the counts. */
async function moveRow(table: Table, row: TableRow, changes: Partial<TableRow>): Promise<Table> {
  const moved = { ...row, ...changes };
  const counts = { ...table.counts };
  counts[row.status]--;
  counts[moved.status]++;
  await saveTable({ ...table, counts }, [moved]);
  return { ...table, counts };
}

/** Takes the table's next step, whatever state a dead worker left it in. Calling it once too often does no harm. */
export function advance(tableId: string): Promise<void> {
  return withTable(tableId, async (stored) => {
    let table = stored;
    const [running] = await readRowsWithStatus(tableId, 'running', 1);
    if (running) table = await settleRow(table, running);
    // A pause during the last row leaves nothing to continue with.
    const isOver = running && table.status === 'paused' && !table.counts.pending;
    if ((table.status === 'running' || isOver) && !table.counts.running) table = await startNextRow(table);
    holdWorker(tableId, table.status === 'running');
    if (table.status !== stored.status) await announce(table);
  });
}

/** Takes over the outcome of a row's run, if that has ended. */
export async function settleRow(before: Table, row: TableRow): Promise<Table> {
  const runId = row.runId ?? '';
  const events = await eventsOf(runId).catch((error) => (error instanceof Refusal ? [] : Promise.reject(error)));
  const { summary } = stateOf(runId, events);
  if (events.length && isLive(summary.status)) return before;
  const lost: RowOutcome = row.started
    ? { status: 'unknown', reason: notice('routine_row_run_deleted') }
    : { status: 'pending' };
  const outcome = events.length ? rowOutcome(summary, events) : lost;
  await changeRoutine(before.routineId, (routine) => learnFrom(routine, runId));

  const table = { ...before, approved: [...before.approved] };
  for (const { key, reason, always } of approvedIn(events)) {
    table.approved = [
      ...table.approved.filter((old) => old.key !== key || old.code !== reason.code),
      { key, code: reason.code, forRest: always },
    ];
    table.reviewed ||= always;
  }
  if (outcome.status !== 'pending') table.failuresInRow = outcome.status === 'done' ? 0 : table.failuresInRow + 1;
  if (table.status === 'running' && row.status === 'running') {
    if (summary.status === 'stopped' || (row.started && !events.length))
      Object.assign(table, { status: 'paused', reason: undefined });
    else if (summary.reason?.code === 'error_tab_closed')
      Object.assign(table, { status: 'paused', reason: notice('routine_table_interrupted') });
    else if (table.failuresInRow >= FAILURES_BEFORE_STOP && table.counts.pending)
      Object.assign(table, {
        status: 'paused',
        reason: notice('routine_table_failures', { count: FAILURES_BEFORE_STOP }),
      });
    else if (
      outcome.status === 'done' &&
      !table.reviewed &&
      // A row that only read leaves nothing to check on the site, and nothing to allow unless it asked.
      (commitsIn(events) > 0 || table.approved.length > 0) &&
      table.counts.pending &&
      currentSettings().approvals !== 'never'
    )
      Object.assign(table, {
        status: 'review',
        reason: row.row > 0 ? notice('routine_table_review_row', { number: row.row + 1 }) : undefined,
      });
  }
  // Only a log that someone may want to read is kept: that of the first row, and of any that went wrong.
  const keepsLog =
    events.length > 0 &&
    outcome.status !== 'pending' &&
    (outcome.status !== 'done' || !table.counts.done || table.status === 'review');
  const settled = await moveRow(table, row, {
    answer: undefined,
    outputs: undefined,
    reason: undefined,
    ...outcome,
    started: undefined,
    runId: keepsLog ? runId : undefined,
  });
  const opened =
    outcome.status === 'done' && table.counts.pending
      ? (await survivingTabs(summary)).filter((tabId) => tabId !== table.tabId)
      : [];
  if (opened.length) await browser.tabs.remove(opened).catch(() => {});
  if (!keepsLog) await removeRuns([runId]);
  return settled;
}

export function inputsOfRow({ current }: Routine, table: Table, values: Values): Result<RowInputs, Notice> {
  const { variables } = current.procedure;
  // The user may have renamed, added or removed an input since the table began.
  const inputs = table.variables.map((name, at) => ({ name, id: table.inputIds?.[at] }));
  const cells = carryValues(values, inputs, variables);
  const [name] = cells.lost;
  if (name !== undefined) return fail(notice('routine_error_input_gone', { name }));
  return rowInputs(variables, carryValues(table.rules ?? {}, inputs, variables).values, cells.values);
}

async function startNextRow(table: Table): Promise<Table> {
  const halt = async (changes: Partial<Table>): Promise<Table> => {
    await saveTable({ ...table, ...changes });
    return { ...table, ...changes };
  };
  const { tableId, tabId } = table;
  const [row] = await readRowsWithStatus(tableId, 'pending', 1);
  if (!row) return halt({ status: 'finished', reason: undefined });
  // After a restart of the browser the tab's id may name anybody's tab. A row that was merely cut off is no reason to stop.
  if (tabId === undefined || !(await readMark(tableId)))
    return halt({ status: 'paused', reason: notice('routine_table_interrupted') });

  const runId = crypto.randomUUID();
  const begun = await moveRow(table, row, { status: 'running', runId });
  const running: TableRow = { ...row, status: 'running', runId };
  try {
    const routine = await currentRoutine(table.routineId);
    // Every pending row was fit to run. If one no longer is, the routine has changed, which concerns them all.
    const { variables, kept } = orRefuse(inputsOfRow(routine, table, row.values));
    const allowed = table.approved.filter(({ forRest }) => forRest).map(({ key, code }) => ({ key, code }));
    await startRoutine(routine, {
      tabId,
      variables,
      keptInputs: kept,
      runId,
      allowed,
      table: { tableId, row: row.row },
      row: { proven: table.counts.done > 0 },
    });
  } catch (error) {
    return moveRow({ ...begun, status: 'paused', reason: noticeOf(error) }, running, {
      status: 'pending',
      runId: undefined,
    });
  }
  return moveRow(begun, running, { started: true });
}

async function announce({ tableId, routineId, status, reason, counts }: Table): Promise<void> {
  const message =
    status === 'finished'
      ? t('routine_table_counts', counts)
      : status === 'review'
        ? word(reason ?? notice('routine_table_review'))
        : reason && word(reason);
  const panels = await chrome.runtime.getContexts({ contextTypes: ['SIDE_PANEL'] });
  if (message && !panels.length) await notify(`table:${tableId}`, (await readRoutine(routineId))?.name ?? '', message);
}
