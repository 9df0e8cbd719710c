import browser from 'webextension-polyfill';
import { policyOf } from '../../../src/policy/policy';
import { changesIn, checkNotifyRule, conditionHolds } from '../../../src/routines/notify-rule';
import type { Routine } from '../../../src/routines/routine';
import { nextTime } from '../../../src/routines/schedule';
import { isLive } from '../../../src/run/events';
import type { RunSummary } from '../../../src/run/summary';
import { BLANK_PAGE } from '../../../src/url';
import { t, word } from '../../messaging/i18n';
import { listRoutines, readRoutine } from '../../storage/routines';
import { notify } from '../attention';
import { currentSettings } from '../current-settings';
import { noticeOf } from '../refusal';
import { closeTabsOf, openInBackground } from '../runs/find-tabs';
import { eventsOf, hostedRun } from '../runs/hosts';
import { stopRun } from '../runs/manager';
import { changeRoutine } from './library';
import { selectOver } from './select';
import { runRoutine } from './start';

export const ALARM_PREFIX = 'routine:';

export async function setAlarm({ routineId, schedule }: Pick<Routine, 'routineId' | 'schedule'>): Promise<void> {
  if (schedule) await browser.alarms.create(ALARM_PREFIX + routineId, { when: schedule.nextAt });
  else await browser.alarms.clear(ALARM_PREFIX + routineId);
}

/** The stored time decides, not the alarm: alarms are lost in restarts and updates, and a missed time is still past. */
export async function runDueSchedules(): Promise<void> {
  for (const { routineId, name, schedule } of await listRoutines()) {
    if (schedule)
      await runIfDue(routineId).catch((error) => notify(ALARM_PREFIX + routineId, name, word(noticeOf(error))));
  }
}

async function runIfDue(routineId: string): Promise<void> {
  let isDue = false;
  // The next time is stored first, so that however many were missed, and whoever asks, there is one run.
  const routine = await changeRoutine(routineId, (stored) => {
    const { schedule } = stored;
    if (!schedule || schedule.nextAt > Date.now()) return stored;
    isDue = true;
    return { ...stored, schedule: { ...schedule, nextAt: nextTime(schedule, Date.now()) } };
  });
  await setAlarm(routine);
  const last = hostedRun(routine.lastRun?.runId ?? '')?.summary;
  if (!isDue) return;
  // An outage that nobody attended to must not hold up every later run.
  if (last?.routine?.scheduled && last.reason?.code === 'routine_paused_outage') await stopRun(last);
  else if (last && isLive(last.status))
    return notify(ALARM_PREFIX + routineId, routine.name, t('routine_schedule_skipped'));
  const { startUrl } = routine.current.procedure;
  const opensAtStart =
    routine.mode === 'task' && startUrl && policyOf(currentSettings()).sites.checkNavigation(startUrl).ok;
  const tabId = await openInBackground(opensAtStart ? startUrl : BLANK_PAGE);
  await runRoutine(routineId, { tabId, variables: routine.schedule?.variables ?? {}, scheduled: true }).catch(
    async (error) => {
      await browser.tabs.remove(tabId);
      throw error;
    },
  );
}

/** What to say of a run that succeeded. Undefined only if the schedule's rule is known not to be met. */
async function newsOf(routine: Routine, { runId, result, outputs = {} }: RunSummary): Promise<string | undefined> {
  const { notify: rule, lastOutputs } = routine.schedule ?? {};
  const answer = result?.text ?? '';
  if (!rule || !checkNotifyRule(rule, routine).ok || (await wasTakenOver(runId))) return answer;
  if (rule.when === 'changed') return lastOutputs ? changesIn(lastOutputs, outputs).join('\n') || undefined : answer;
  const holds = await conditionHolds(selectOver([]), rule, routine.current.procedure, outputs);
  if (!holds.ok) return word(holds.error);
  return holds.value ? answer : undefined;
}

/** A model that finishes a run gives an answer, and none of the outputs that were still to come. */
async function wasTakenOver(runId: string): Promise<boolean> {
  return (await eventsOf(runId)).some((event) => event.type === 'routine_handed_over' && event.purpose !== 'judgement');
}

/** Tells the user how a scheduled run ended. Its tabs close unless something went wrong, or the user is looking at them. */
export async function reportScheduledRun(summary: RunSummary): Promise<void> {
  const { runId, routine, task, status, result, reason } = summary;
  if (status === 'stopped' || status === 'interrupted') return;
  const stored = await readRoutine(routine?.routineId ?? '');
  const title = t(result?.success ? 'routine_schedule_done' : 'routine_schedule_failed', {
    name: stored?.name ?? task,
  });
  const message =
    stored && result?.success ? await newsOf(stored, summary) : (result?.text ?? (reason ? word(reason) : ''));
  if (message !== undefined) await notify(`${ALARM_PREFIX}${runId}`, title, message);
  if (!result?.success) return;
  // After the notification, so that a worker that dies in between tells of a change twice rather than never.
  if (stored?.schedule?.notify?.when === 'changed' && !(await wasTakenOver(runId)))
    await changeRoutine(stored.routineId, (now) => ({
      ...now,
      schedule: now.schedule && { ...now.schedule, lastOutputs: summary.outputs ?? {} },
    }));
  await closeTabsOf(summary);
}
