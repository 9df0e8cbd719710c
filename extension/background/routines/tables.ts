import browser from 'webextension-polyfill';
import { type MessageKey, notice } from '../../../src/notice';
import { withIds } from '../../../src/routines/input-ids';
import { outputNames } from '../../../src/routines/program';
import type { Routine } from '../../../src/routines/routine';
import { TABLE_FORMAT, type Table, type TableRow } from '../../../src/routines/table';
import { type ColumnRules, completeRules, emptyRulesFor } from '../../../src/routines/table-inputs';
import { isLive } from '../../../src/run/events';
import { BLANK_PAGE } from '../../../src/url';
import type { ControlFields, ControlValue } from '../../messaging/control';
import { deleteTable, listTables, readRows, readRowsWithStatus, saveTable } from '../../storage/routine-tables';
import { listRuns, readSummary } from '../../storage/runs';
import { readMark, writeMark } from '../../storage/session-marks';
import { Refusal } from '../refusal';
import { assertTabsExist, openInBackground } from '../runs/find-tabs';
import { assertTabsFree, hostedRun } from '../runs/hosts';
import { removeRuns, resumeRun } from '../runs/manager';
import { currentRoutine } from './library';
import { assertReviewed } from './start';
import { advance, holdWorker, inputsOfRow, settleRow, withTable } from './table-runner';

/** These are faults of the whole table, and not of one row's value. */
const REFUSES_TABLE: MessageKey[] = ['routine_error_unknown_variable', 'routine_error_missing_value'];

function assertRulesFit(routine: Routine, rules: ColumnRules): void {
  const { variables } = routine.current.procedure;
  for (const [name, { empty }] of Object.entries(rules)) {
    const variable = variables.find((each) => each.name === name);
    if (!variable || (empty && !emptyRulesFor(routine, variable).includes(empty)))
      throw new Refusal(notice('routine_error_table_rule', { name }));
  }
}

/** A row whose values cannot be used fails at once, and so does not count towards stopping the table. */
function queued(
  routine: Routine,
  table: Table,
  { row, values, cells }: Pick<TableRow, 'row' | 'values' | 'cells'>,
): TableRow {
  const inputs = inputsOfRow(routine, table, values);
  const given = { tableId: table.tableId, row, values, cells };
  return inputs.ok ? { ...given, status: 'pending' } : { ...given, status: 'failed', reason: inputs.error };
}

export function startTable({
  routineId,
  tabId,
  rows,
  rules,
  source,
}: ControlFields<'table.start'>): Promise<{ tableId: string }> {
  // Two starts at once would each find no table running, and submit every row twice.
  return navigator.locks.request(`tables-of:${routineId}`, async () => {
    const routine = await currentRoutine(routineId);
    assertReviewed(routine);
    const { variables } = routine.current.procedure;
    assertRulesFit(routine, rules);
    if (source && source.rows.length !== rows.length) throw new Refusal(notice('routine_error_table_source'));
    if ((await listTables()).some((other) => other.routineId === routineId && other.status === 'running'))
      throw new Refusal(notice('routine_error_table_running'));
    if (tabId !== undefined) {
      await assertTabsExist([tabId]);
      assertTabsFree([tabId]);
    }
    const tableId = crypto.randomUUID();
    const table: Table = {
      format: TABLE_FORMAT,
      tableId,
      routineId,
      startedAt: Date.now(),
      status: 'running',
      variables: variables.map(({ name }) => name),
      inputIds: withIds(variables).map(({ id }) => id),
      rules: completeRules(variables, rows, rules),
      columns: source?.columns,
      outputs: outputNames(routine.current.procedure),
      counts: { pending: 0, running: 0, done: 0, failed: 0, unknown: 0 },
      failuresInRow: 0,
      tabId,
      reviewed: false,
      approved: [],
    };
    const stored = rows.map((values, row) => queued(routine, table, { row, values, cells: source?.rows[row] }));
    for (const { status, reason } of stored) {
      if (reason && REFUSES_TABLE.includes(reason.code)) throw new Refusal(reason);
      table.counts[status]++;
    }
    if (table.counts.pending) table.tabId ??= await openInBackground(BLANK_PAGE);
    await writeMark(tableId, 'live');
    await saveTable(table, stored);
    await advance(tableId);
    return { tableId };
  });
}

export function getTable({ tableId, from, count }: ControlFields<'table.get'>): Promise<ControlValue<'table.get'>> {
  return withTable(tableId, async (table) => ({ ...table, rows: await readRows(tableId, from, count) }));
}

/** The row that is under way finishes first: stopping within one could leave it half done. */
export function pauseTable({ tableId }: ControlFields<'table.pause'>): Promise<void> {
  return withTable(tableId, async (table) => {
    if (table.status === 'running') await saveTable({ ...table, status: 'paused', reason: undefined });
    holdWorker(tableId, false);
  });
}

export async function resumeTable({ tableId, allowRest }: ControlFields<'table.resume'>): Promise<void> {
  await withTable(tableId, async (table) => {
    const isOpen =
      table.tabId !== undefined &&
      (await readMark(tableId)) &&
      (await browser.tabs.get(table.tabId).catch(() => undefined));
    const tabId = isOpen || !table.counts.pending ? table.tabId : await openInBackground(BLANK_PAGE);
    if (table.counts.pending) await writeMark(tableId, 'live');
    await saveTable({
      ...table,
      tabId,
      status: 'running',
      reason: undefined,
      failuresInRow: 0,
      reviewed: table.reviewed || table.status === 'review',
      approved: table.approved.map((each) => ({ ...each, forRest: each.forRest || allowRest })),
    });
    const [row] = await readRowsWithStatus(tableId, 'running', 1);
    if (row?.runId && hostedRun(row.runId)?.summary.status === 'paused') await resumeRun({ runId: row.runId });
  });
  await advance(tableId);
}

/** Only rows that are known not to have reached the site are done again. */
export async function retryTable({ tableId }: ControlFields<'table.retry'>): Promise<void> {
  await withTable(tableId, async (stored) => {
    let table = stored;
    const isIdle = ({ runId = '' }: TableRow): boolean => !isLive(hostedRun(runId)?.summary.status ?? 'failed');
    // The user may have continued a failed row's run by hand.
    for (const row of await readRowsWithStatus(tableId, 'failed'))
      if (await readSummary(row.runId ?? '')) table = await settleRow(table, row);
    const rows = (await readRowsWithStatus(tableId, 'failed')).filter(isIdle);
    await removeRuns(rows.flatMap(({ runId }) => runId ?? []));
    const routine = await currentRoutine(table.routineId);
    const again = rows.map((row) => queued(routine, table, row));
    const count = again.filter(({ status }) => status === 'pending').length;
    const counts = { ...table.counts, failed: table.counts.failed - count, pending: table.counts.pending + count };
    await saveTable({ ...table, counts }, again);
  });
  await resumeTable({ tableId, allowRest: false });
}

/** What was allowed for the rest of the rows asks again. */
export async function endTableAllowances(routineId: string): Promise<void> {
  for (const { tableId } of (await listTables()).filter((table) => table.routineId === routineId))
    await withTable(tableId, (table) => saveTable({ ...table, approved: [] }));
}

export function removeTable({ tableId }: ControlFields<'table.delete'>): Promise<void> {
  return withTable(tableId, async () => {
    await deleteTable(tableId);
    holdWorker(tableId, false);
    await removeRuns(
      (await listRuns()).filter(({ routine }) => routine?.table?.tableId === tableId).map(({ runId }) => runId),
    );
  });
}

/** A row's run has ended: the row that was under way, or an earlier one that the user continued by hand. */
export async function afterRow(tableId: string, number: number, runId: string): Promise<void> {
  await withTable(tableId, async (table) => {
    const [row] = await readRows(tableId, number, 1);
    if (row?.runId === runId && (row.status === 'failed' || row.status === 'unknown')) await settleRow(table, row);
  });
  await advance(tableId);
}
