import { AppWindow } from 'lucide-preact';
import type { VNode } from 'preact';
import { shortAddress } from '../../../src/run/action-line';
import { isLive } from '../../../src/run/events';
import { shownStatus } from '../../../src/run/summary';
import type { RunView } from '../../../src/run/view';
import { displayHost, isWebUrl } from '../../../src/url';
import { t } from '../../messaging/i18n';
import { Link } from '../components/markdown';
import { StatusIcon } from '../components/status-icon';
import { useNow } from '../components/use-now';
import {
  dotted,
  formatCachedShare,
  formatCost,
  formatDuration,
  formatSteps,
  formatTokens,
  formatUsage,
} from '../format';
import { RunMenu } from '../history/run-menu';
import { jumpToTab, tabById } from '../state/tabs';

export function RunBar({ run }: { run: RunView }): VNode {
  const running = run.status === 'running';
  const ms = workingTime(run, useNow(running));
  return (
    <div class="run-bar">
      <div class="run-bar-top">
        <StatusIcon run={run} />
        <b>{t(`status_${shownStatus(run)}`)}</b>
        <RunTab run={run} />
        <RunMenu run={run} />
      </div>
      <p class="hint" title={formatUsage(run.usage)}>
        {dotted(
          formatSteps(run.step),
          ms >= 1000 && formatDuration(Math.floor(ms / 1000) * 1000),
          formatTokens(run.usage),
          formatCachedShare(run.usage),
          run.cost !== undefined && formatCost(run.cost),
        )}
      </p>
    </div>
  );
}

function RunTab({ run: { currentTabId, url, status } }: { run: RunView }): VNode | null {
  const tab = tabById(currentTabId);
  // Once a run has ended, the user may have taken its tab elsewhere.
  if (!tab || (!isLive(status) && displayHost(tab.url) !== displayHost(url)))
    return isWebUrl(url) ? <Link href={url}>{shortAddress(url)}</Link> : null;
  return (
    <button type="button" class="tab-link" title={t('panel_go_to_tab')} onClick={() => jumpToTab(tab)}>
      <AppWindow />
      <span class="one-line">{tab.title}</span>
    </button>
  );
}

/** Leaves out the time between steps, when the run was paused or finished. */
function workingTime({ steps, status }: RunView, now: number): number {
  const last = steps.at(-1);
  const current = status === 'running' && last && !last.timing ? now - last.startedAt : 0;
  return steps.reduce((sum, { timing }) => sum + (timing ? timing.modelMs + timing.pageMs + timing.ownMs : 0), current);
}
