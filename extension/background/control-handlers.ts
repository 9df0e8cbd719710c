import { toBase64 } from '../../src/base64';
import { mediaType } from '../../src/data/encodings';
import { notice } from '../../src/notice';
import type { ControlHandlers } from '../messaging/control';
import { readFile } from '../storage/files';
import { listHistory, listRuns } from '../storage/runs';
import { spotlight } from './browser/read/spotlight';
import { currentSettings, updateSettings } from './current-settings';
import { cancelTests, modelsOf, testEndpointAfresh } from './endpoint';
import { mcpState, shareTab } from './mcp/link';
import { Refusal } from './refusal';
import { prune } from './retention';
import { routineHandlers } from './routines/handlers';
import { hostedRun } from './runs/hosts';
import { answerRun, messageRun, pauseRun, removeRuns, resumeRun, startRun, stopRun } from './runs/manager';
import { reportOf } from './runs/report';
import { teachHandlers } from './teaching/handlers';

export const controlHandlers: ControlHandlers = {
  ...routineHandlers,
  ...teachHandlers,
  'settings.get': async () => currentSettings(),
  'settings.update': async ({ settings }) => {
    await updateSettings(settings);
    if (Object.keys(settings).some((key) => key.startsWith('keep'))) await prune();
  },
  'endpoint.test': ({ endpoint }) => testEndpointAfresh(endpoint),
  'endpoint.cancelTest': async () => cancelTests(),
  'endpoint.models': ({ endpoint }) => modelsOf(endpoint),
  'mcp.get': async () => mcpState(),
  'mcp.shareTab': ({ tabId }) => shareTab(tabId),
  'run.start': startRun,
  'run.get': ({ runId }) => reportOf(runId),
  'run.retry': async ({ runId }) => hostedRun(runId)?.retry,
  'run.file': async ({ runId, name }) => {
    const file = await readFile(runId, name);
    if (!file) throw new Refusal(notice('error_no_such_file', { name }));
    return { type: mediaType(file), base64: toBase64(new Uint8Array(await file.arrayBuffer())) };
  },
  'run.list': async () => (await listHistory()).map((stored) => hostedRun(stored.runId)?.summary ?? stored),
  'run.stop': stopRun,
  'run.pause': pauseRun,
  'run.resume': resumeRun,
  'run.message': messageRun,
  'run.answer': answerRun,
  'run.delete': ({ runId }) => removeRuns([runId]),
  'run.deleteAll': async () => removeRuns((await listRuns()).map(({ runId }) => runId)),
  'run.spotlight': async ({ tabId, runId, index }) => void (await spotlight(tabId, runId, index)),
};
