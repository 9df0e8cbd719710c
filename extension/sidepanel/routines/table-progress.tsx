import { useSignal } from '@preact/signals';
import {
  Check,
  CircleDashed,
  CircleQuestionMark,
  Download,
  LoaderCircle,
  Pause,
  Play,
  RotateCcw,
  Trash2,
  X,
} from 'lucide-preact';
import type { VNode } from 'preact';
import { toCsv } from '../../../src/data/csv';
import { MOST_ROWS } from '../../../src/data/limits';
import type { Table, TableRow } from '../../../src/routines/table';
import { detailOf, resultLines } from '../../../src/routines/table-results';
import { truncate } from '../../../src/text';
import { t, word } from '../../messaging/i18n';
import { readRows, readRowsWithStatus } from '../../storage/routine-tables';
import { QuestionCard } from '../chat/question-card';
import { Banner } from '../components/banner';
import { Button, IconButton } from '../components/button';
import { confirm } from '../components/confirmation';
import { Fold } from '../components/fold';
import { download, fileName } from '../download';
import { dotted, formatCount, formatDay } from '../format';
import { command, openRun } from '../state/commands';
import { useStored } from './state';
import { rowRunOf, stateOfTable } from './table-state';

const PAGE_SIZE = 50;
const ICONS = { pending: CircleDashed, running: LoaderCircle, done: Check, failed: X, unknown: CircleQuestionMark };

export function TableProgress({ table, name }: { table: Table; name: string }): VNode {
  const { tableId, status, reason, counts, startedAt, approved } = table;
  const total = Object.values(counts).reduce((sum, count) => sum + count, 0);
  const rowRun = rowRunOf(table);
  const isHeld = rowRun?.status === 'paused';
  const why = isHeld ? rowRun.reason : reason;
  const resume = (allowRest: boolean): Promise<boolean> => command('table.resume', { tableId, allowRest });
  const review = (
    <>
      <Button look="filled" onClick={() => resume(true)}>
        {t(approved.length ? 'routine_table_allow_rest' : 'routine_table_run_rest')}
      </Button>
      {approved.length > 0 && <Button onClick={() => resume(false)}>{t('routine_table_ask_each')}</Button>}
    </>
  );
  return (
    <div class="table-progress">
      <div class="table-head">
        <h3 class="one-line">{dotted(t(`routine_table_${stateOfTable(table)}`), formatDay(startedAt))}</h3>
        <IconButton icon={Download} label={t('routine_table_results')} onClick={() => downloadResults(table, name)} />
        <IconButton icon={Trash2} label={t('routine_table_delete')} onClick={() => remove(table)} />
      </div>
      <progress aria-label={t('routine_table_progress')} max={total} value={total - counts.pending - counts.running} />
      <p role={status === 'running' ? undefined : 'status'}>
        {t('routine_table_counts', { ...counts, pending: counts.pending + counts.running })}
      </p>
      {why && status !== 'review' && <Banner tone="warning">{word(why)}</Banner>}
      {rowRun?.question && <QuestionCard runId={rowRun.runId} question={rowRun.question} />}
      {status === 'review' && (
        <Banner tone="success" actions={review}>
          {reason ? word(reason) : t('routine_table_review')}
        </Banner>
      )}
      {counts.unknown > 0 && <p class="hint">{t('routine_table_unknown_hint')}</p>}
      <div class="buttons">
        {status === 'running' && !isHeld && (
          <Button icon={Pause} onClick={() => command('table.pause', { tableId })}>
            {t('routine_table_pause')}
          </Button>
        )}
        {(status === 'paused' || isHeld) && (
          <Button look="filled" icon={Play} onClick={() => resume(false)}>
            {t('panel_continue')}
          </Button>
        )}
        {counts.failed > 0 && (status === 'paused' || status === 'finished') && (
          <Button icon={RotateCcw} onClick={() => command('table.retry', { tableId })}>
            {t('routine_table_retry')}
          </Button>
        )}
      </div>
      <Fold summary={t('routine_table_rows')}>
        <Rows table={table} />
      </Fold>
    </div>
  );
}

function Rows({ table: { tableId, counts } }: { table: Table }): VNode {
  const limit = useSignal(PAGE_SIZE);
  const onlyTrouble = useSignal(false);
  const load = async (): Promise<TableRow[]> => {
    if (!onlyTrouble.value) return readRows(tableId, 0, limit.value + 1);
    const groups = await Promise.all(
      (['failed', 'unknown'] as const).map((status) => readRowsWithStatus(tableId, status, limit.value + 1)),
    );
    return groups.flat().sort((a, b) => a.row - b.row);
  };
  const rows = useStored('table', load, [limit.value, onlyTrouble.value]).value ?? [];
  return (
    <>
      {(counts.failed + counts.unknown > 0 || onlyTrouble.value) && (
        <label class="buttons">
          <input
            type="checkbox"
            checked={onlyTrouble.value}
            onChange={({ currentTarget }) => (onlyTrouble.value = currentTarget.checked)}
          />
          {t('routine_table_only_trouble')}
        </label>
      )}
      <ul class="table-rows">
        {rows.slice(0, limit.value).map((row) => (
          <Row key={row.row} row={row} />
        ))}
      </ul>
      {rows.length > limit.value && (
        <Button look="text" onClick={() => (limit.value += 4 * PAGE_SIZE)}>
          {t('routine_table_more')}
        </Button>
      )}
    </>
  );
}

function Row({ row }: { row: TableRow }): VNode {
  const { status, values, outputs = {}, runId } = row;
  const found = Object.entries(outputs).map(
    ([name, value]) => `${name}: ${truncate(value.replaceAll('\n', ', '), 200)}`,
  );
  const Icon = ICONS[status];
  return (
    <li>
      <Icon class={`status-icon ${status}`} />
      <span class="two-lines">
        <span class="one-line">{dotted(formatCount(row.row + 1), ...Object.values(values))}</span>
        <span class="hint">
          {dotted(t(`routine_row_${status}`), ...found, status !== 'done' && detailOf(row, word))}
        </span>
      </span>
      {runId && (
        <Button
          look="text"
          aria-label={t('routine_row_log_of', { number: row.row + 1 })}
          onClick={() => openRun(runId)}
        >
          {t('routine_row_log')}
        </Button>
      )}
    </li>
  );
}

async function downloadResults(table: Table, name: string): Promise<void> {
  const rows = await readRows(table.tableId, 0, MOST_ROWS);
  download(fileName(name, 'csv'), toCsv(resultLines(table, rows, word)));
}

async function remove({ tableId }: Table): Promise<void> {
  const question = {
    title: t('routine_table_delete'),
    text: t('routine_table_delete_text'),
    action: t('panel_delete'),
  };
  if (await confirm(question)) await command('table.delete', { tableId });
}
