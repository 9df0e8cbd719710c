import { ChevronRight } from 'lucide-preact';
import type { VNode } from 'preact';
import { t } from '../../messaging/i18n';
import { StatusIcon } from '../components/status-icon';
import { openRun } from '../state/commands';
import { run, unfinishedRuns } from '../state/conversation';

const MOST_SHOWN = 3;
/** An older interrupted run has been left on purpose; History still has it. */
const INTERRUPTED_SHOWN_MS = 24 * 60 * 60 * 1000;

/** Unfinished runs other than the one on screen, those that need the user first. */
export function OtherRuns(): VNode {
  const others = unfinishedRuns.value
    .filter(({ runId }) => runId !== run.value?.runId)
    .filter(({ routine, status }) => !routine?.table || status !== 'running')
    .filter(({ status, updatedAt }) => status !== 'interrupted' || Date.now() - updatedAt < INTERRUPTED_SHOWN_MS)
    .sort((a, b) => Number(b.status === 'waiting') - Number(a.status === 'waiting') || b.startedAt - a.startedAt);
  return (
    <div class="other-runs" aria-live="polite">
      {others.slice(0, MOST_SHOWN).map((other) => (
        <button key={other.runId} type="button" onClick={() => openRun(other.runId)}>
          <StatusIcon run={other} />
          <b>{t(`status_${other.status}`)}</b>
          <span class="one-line">{other.task}</span>
          <ChevronRight />
        </button>
      ))}
    </div>
  );
}
