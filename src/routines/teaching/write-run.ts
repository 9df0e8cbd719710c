import type { TargetedCall } from '../../actions/action';
import { describeEffects } from '../../actions/describe-effects';
import { done } from '../../actions/done';
import { NO_CONTENT } from '../../page/content';
import { type Effects, urlAfter } from '../../page/effects';
import { NO_THOUGHTS } from '../../run/events';
import type { RunLog } from '../../run/log';
import type { RunReading } from '../../run/run';
import { hashText } from '../../text';
import type { SeenPage } from './demonstration';
import { withScrolledPast } from './scrolled-pages';
import type { Lesson } from './translate';

const RESULT = { text: '', success: true };

/** Adds a lesson to a run that has just started, as if a driver had taken its steps. Returns the run's readings. */
export function writeRun(log: RunLog, { steps, gaps, pages }: Lesson): RunReading[] {
  const readings: RunReading[] = [];
  const nextIndex = Math.max(0, ...steps.flatMap(({ target, onto }) => [target?.index ?? 0, onto?.index ?? 0])) + 1;
  let latest: SeenPage = { id: log.state.summary.currentTabId, url: '', title: '', content: NO_CONTENT };

  function observe(seen: SeenPage[]): void {
    latest = withScrolledPast(seen) ?? latest;
    const { id, url, title, content } = latest;
    const fingerprint = hashText(JSON.stringify([url, content]));
    const isNew = fingerprint !== log.state.pageFingerprint;
    const step = log.state.lastReplied + 1;
    const { seq } = log.record({ type: 'step_started', step, page: { id, url, title }, fingerprint, nextIndex });
    if (isNew) readings.push({ seq, content });
  }

  function act(targeted: TargetedCall, effects?: Effects): void {
    const message = effects ? describeEffects(effects) : 'answer given';
    log.record({ type: 'decided', thoughts: NO_THOUGHTS, actions: [targeted.call] });
    log.record({ type: 'action_started', ...targeted });
    log.record({ type: 'action_finished', ...targeted, outcome: 'ok', message, effects });
    log.record({ type: 'step_finished' });
  }

  function tellGaps(count: number): void {
    for (const { after, notice } of gaps) if (after === count) log.record({ type: 'user_told', notice });
  }

  for (const [at, { call, target, onto, effects, pages: seen, tabs }] of steps.entries()) {
    tellGaps(at);
    observe(seen);
    act({ call, target, onto }, effects);
    const { tabIds, currentTabId } = log.state.summary;
    if (tabs.currentTabId !== currentTabId || tabs.tabIds.join() !== tabIds.join())
      log.record({ type: 'tabs_changed', ...tabs });
    const url = urlAfter(effects);
    // The person may have moved on before that page could be read.
    if (url) latest = { id: tabs.currentTabId, url, title: '', content: NO_CONTENT };
  }
  tellGaps(steps.length);
  observe(pages);
  act({ call: done.call(RESULT) });
  log.record({ type: 'status_changed', status: 'done', result: RESULT });
  return readings;
}
