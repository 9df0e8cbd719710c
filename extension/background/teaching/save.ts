import { isCallOf } from '../../../src/actions/action';
import { uploadFile } from '../../../src/actions/upload-file';
import { notice } from '../../../src/notice';
import { policyOf } from '../../../src/policy/policy';
import type { Demonstration } from '../../../src/routines/teaching/demonstration';
import { type Lesson, translate } from '../../../src/routines/teaching/translate';
import { writeRun } from '../../../src/routines/teaching/write-run';
import { RunLog } from '../../../src/run/log';
import { collapseSpaces, truncate } from '../../../src/text';
import { hostOf } from '../../../src/url';
import type { ControlFields, ControlValue } from '../../messaging/control';
import { routineSchemas } from '../../messaging/routine-control';
import { publish } from '../../messaging/run-feed';
import { DEMONSTRATION_FILES } from '../../storage/demonstration';
import { readFile, saveFile } from '../../storage/files';
import { saveReading } from '../../storage/readings';
import { appendEvents, deleteRuns } from '../../storage/runs';
import { guardingSettings, updateSettings } from '../current-settings';
import { Refusal } from '../refusal';
import { routineHandlers } from '../routines/handlers';
import { today } from '../runs/manager';

/** A file that the demonstration downloaded is not kept: each replay downloads its own. */
async function attachFiles(log: RunLog, { steps }: Lesson): Promise<void> {
  const known = new Set<string | undefined>();
  for (const { call, effects } of steps) {
    const name = isCallOf(uploadFile, call) && !known.has(call.params.name) ? call.params.name : undefined;
    known.add(name).add(effects.download);
    const file = name && (await readFile(DEMONSTRATION_FILES, name));
    if (!file) continue;
    await saveFile(log.state.summary.runId, file);
    log.record({ type: 'file_added', file: { name: file.name, size: file.size, origin: 'attached' } });
  }
}

/** Stores a demonstration as a finished run, and saves that as any other. */
export async function saveDemonstration(
  demonstration: Demonstration,
  { task, name }: ControlFields<'teach.save'>,
): Promise<ControlValue<'teach.save'>> {
  const lesson = translate(demonstration, guardingSettings());
  const { steps, pages, passwords } = lesson;
  const seen = [...steps.flatMap((step) => step.pages), ...pages];
  if (seen.length === 0) throw new Refusal(notice('teach_error_nothing'));
  // First, so that the log hides them in the task too.
  if (passwords.added.length > 0) await updateSettings({ secrets: passwords.secrets });
  const runId = crypto.randomUUID();
  const { tabId } = demonstration;
  const log = new RunLog(runId, [], [], guardingSettings, appendEvents);
  try {
    log.record({ type: 'started', task, date: today(), vision: false });
    log.record({ type: 'tabs_changed', tabIds: [tabId], currentTabId: tabId });
    log.record({ type: 'sites_chosen', hosts: [...new Set(seen.map(({ url }) => hostOf(url)))].filter(Boolean) });
    await attachFiles(log, lesson);
    await Promise.all(writeRun(log, lesson).map((reading) => saveReading(runId, reading)));
    await log.flush();
    // Hidden before it is shortened, since half a password would not be recognised.
    const hidden = policyOf(guardingSettings()).vault.redact(name ?? task);
    const fields = { runId, name: truncate(collapseSpaces(hidden), name ? 200 : 60) };
    const saved = await routineHandlers['routine.save'](routineSchemas['routine.save'].parse(fields));
    publish({ type: 'events', summary: log.state.summary, events: [] });
    return { ...saved, runId };
  } catch (error) {
    await log.flush().catch(() => {});
    await deleteRuns([runId]);
    throw error;
  }
}
