import type { Table } from '../../../src/routines/table';
import type { RunSummary } from '../../../src/run/summary';
import { unfinishedRuns } from '../state/conversation';

/** The run of the row that is under way. */
export function rowRunOf({ tableId }: Table): RunSummary | undefined {
  return unfinishedRuns.value.find(
    ({ routine, status }) => routine?.table?.tableId === tableId && status !== 'interrupted',
  );
}

/** A table counts as paused only once no row can reach the site. */
export function stateOfTable(table: Table): 'running' | 'pausing' | 'paused' | 'finished' {
  const { status, counts } = table;
  if (status === 'review' || rowRunOf(table)?.status === 'paused') return 'paused';
  return status === 'paused' && counts.running ? 'pausing' : status;
}
