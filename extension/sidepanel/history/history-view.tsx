import { type Signal, useSignal } from '@preact/signals';
import { History, Search, Trash2 } from 'lucide-preact';
import { Fragment, type VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { RunSummary } from '../../../src/run/summary';
import { shownStatus } from '../../../src/run/summary';
import { foldAccents } from '../../../src/text/fold';
import { displayHost, isWebUrl } from '../../../src/url';
import { t } from '../../messaging/i18n';
import { subscribe } from '../../messaging/run-feed';
import { listHistory } from '../../storage/runs';
import { Button, IconButton } from '../components/button';
import { confirm } from '../components/confirmation';
import { StatusIcon } from '../components/status-icon';
import { dotted, formatCount, formatDay, formatTime } from '../format';
import { command, openRun } from '../state/commands';
import { RunMenu } from './run-menu';

const PAGE_SIZE = 30;

export function HistoryView(): VNode {
  const runs = useRuns();
  const query = useSignal('');
  const limit = useSignal(PAGE_SIZE);
  const found = search(runs.value ?? [], query.value);
  const days = Map.groupBy(found.slice(0, limit.value), ({ startedAt }) => formatDay(startedAt));
  return (
    <>
      <div class="search-bar">
        <label class="search">
          <Search />
          <input
            type="search"
            aria-label={t('panel_search')}
            placeholder={t('panel_search')}
            value={query.value}
            onInput={({ currentTarget }) => {
              query.value = currentTarget.value;
              limit.value = PAGE_SIZE;
            }}
          />
        </label>
        <IconButton icon={Trash2} label={t('panel_delete_all')} disabled={!runs.value?.length} onClick={deleteAll} />
      </div>
      <p class="unseen" role="status">
        {query.value && t('panel_found', { count: found.length })}
      </p>
      <div class="scroller history">
        {[...days].map(([day, ofDay]) => (
          <Fragment key={day}>
            <h2>{day}</h2>
            <ul>
              {ofDay.map((run) => (
                <Row key={run.runId} run={run} />
              ))}
            </ul>
          </Fragment>
        ))}
        {found.length > limit.value && (
          <Button look="text" onClick={() => (limit.value += PAGE_SIZE * 3)}>
            {t('panel_show_more', { count: formatCount(found.length - limit.value) })}
          </Button>
        )}
        {runs.value && !found.length && (
          <p class="empty">
            <History />
            {t(runs.value.length ? 'panel_no_matches' : 'panel_no_history')}
          </p>
        )}
      </div>
    </>
  );
}

function Row({ run }: { run: RunSummary }): VNode {
  const site = isWebUrl(run.url) && displayHost(run.url);
  return (
    <li class="row">
      <button type="button" onClick={() => openRun(run.runId)}>
        <StatusIcon run={run} />
        <span class="two-lines">
          <span class="row-title">{run.task}</span>
          <span class="one-line hint">
            {dotted(t(`status_${shownStatus(run)}`), formatTime(run.startedAt), run.client?.name, site)}
          </span>
        </span>
      </button>
      <RunMenu run={run} />
    </li>
  );
}

/** Newest first, and undefined until read. */
function useRuns(): Signal<RunSummary[] | undefined> {
  const runs = useSignal<RunSummary[] | undefined>(undefined);
  useEffect(() => {
    const unmounted = new AbortController();
    const reload = async (): Promise<void> => {
      runs.value = await listHistory();
    };
    subscribe((message) => {
      if (message.type === 'progress' || (message.type === 'events' && message.summary.routine?.table)) return;
      const at = message.type === 'events' ? runs.value?.findIndex(({ runId }) => runId === message.summary.runId) : -1;
      if (message.type === 'events' && at !== undefined && at >= 0) runs.value = runs.value?.with(at, message.summary);
      else void reload();
    }, unmounted.signal);
    void reload();
    return () => unmounted.abort();
  }, []);
  return runs;
}

function search(runs: RunSummary[], query: string): RunSummary[] {
  const words = foldAccents(query).split(/\s+/).filter(Boolean);
  if (!words.length) return runs;
  return runs.filter(({ task, result, url }) => {
    const text = foldAccents(`${task} ${result?.text ?? ''} ${url}`);
    return words.every((word) => text.includes(word));
  });
}

async function deleteAll(): Promise<void> {
  const question = { title: t('panel_delete_all_title'), text: t('panel_delete_all_text'), action: t('panel_delete') };
  if (await confirm(question)) await command('run.deleteAll', {});
}
