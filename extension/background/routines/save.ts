// Saving a finished run as a routine.
import { actionNamed } from '../../../src/actions/registry';
import { toBase64 } from '../../../src/base64';
import { isTableName } from '../../../src/data/run-tables';
import { costOf } from '../../../src/llm/cost';
import type { Exchange } from '../../../src/llm/exchange';
import { notice } from '../../../src/notice';
import { fail } from '../../../src/result';
import { type Author, writeRoutine } from '../../../src/routines/authoring/write';
import type { Procedure } from '../../../src/routines/procedure';
import { actionSteps, allSteps } from '../../../src/routines/program';
import { recordedRun } from '../../../src/routines/record/record';
import { newRoutine, type Routine } from '../../../src/routines/routine';
import type { FileInfo } from '../../../src/run/events';
import { stateOf } from '../../../src/run/state';
import { saveExchange } from '../../storage/exchanges';
import { readFile } from '../../storage/files';
import { readReadings } from '../../storage/readings';
import { guardingSettings } from '../current-settings';
import { hasModel, modelSource } from '../endpoint';
import { keepAlive } from '../keep-alive';
import { Refusal } from '../refusal';
import { eventsOf, withRun } from '../runs/hosts';
import { orRefuse, withoutSecrets } from './library';
import { selectOver } from './select';

const PATIENCE_MS = 600_000;
/** Someone is waiting for the save, so an endpoint that is down is not waited out. */
const MOST_RETRIES = 2;
/** The rest of a context window is left for the reply. */
const REQUEST_SHARE = 0.7;

/** The request goes into the run's log like its others, with what it cost. */
function logExchange(runId: string, exchange: Exchange): Promise<void> {
  return withRun(runId, async ({ log }) => {
    const [{ usage }, { prices }] = [exchange, guardingSettings()];
    const cost = usage && prices ? costOf(usage, prices) : exchange.charge;
    const { seq } = log.record({ type: 'model_called', purpose: 'routine', usage, cost });
    await Promise.all([log.flush(), saveExchange(runId, seq, withoutSecrets(exchange))]);
  });
}

async function authorFor(runId: string): Promise<Author | undefined> {
  if (!hasModel()) return undefined;
  const model = modelSource()();
  const { contextTokens = Number.POSITIVE_INFINITY } = await model.dialect();
  return {
    tokens: Math.min(guardingSettings().contextTokens, contextTokens * REQUEST_SHARE),
    async complete(prompt) {
      const giveUp = new AbortController();
      const logged: Promise<void>[] = [];
      const reply = await model
        .complete(withoutSecrets(prompt), {
          signal: AbortSignal.any([giveUp.signal, AbortSignal.timeout(PATIENCE_MS)]),
          tokensLeft: () => guardingSettings().tokenCap || Number.POSITIVE_INFINITY,
          onProgress: (progress) => progress.type === 'retrying' && progress.attempt > MOST_RETRIES && giveUp.abort(),
          onExchange: (exchange) => void logged.push(logExchange(runId, exchange)),
        })
        .catch(() => fail({ kind: 'invalid_reply', problem: '' } as const));
      await Promise.allSettled(logged);
      return reply;
    },
  };
}

async function readFiles(runId: string, infos: FileInfo[]): Promise<File[]> {
  return (await Promise.all(infos.map(({ name }) => readFile(runId, name)))).filter((file) => file !== undefined);
}

function usesFile({ steps }: Procedure, name: string): boolean {
  const mayQuery = allSteps(steps).some(({ kind }) => kind === 'compute' || kind === 'each');
  return (
    (mayQuery && isTableName(name)) ||
    actionSteps(steps).some(({ action, params }) => {
      const uses = actionNamed(action)?.step?.usesFiles;
      return uses === 'tables' ? isTableName(name) : uses === 'named' && params.name === name;
    })
  );
}

/** The routine is not stored yet. */
export async function routineOfRun(runId: string, name: string): Promise<Routine> {
  const [events, readings] = [await eventsOf(runId), await readReadings(runId)];
  const run = orRefuse(recordedRun(events, readings));
  // Without the pages, what the run copied from them would pass for fixed text.
  if (!readings.length) throw new Refusal(notice('routine_error_pages_gone'));
  const infos = stateOf(runId, events).files;
  const select = selectOver(
    await readFiles(
      runId,
      infos.filter((file) => isTableName(file.name)),
    ),
  );
  const { procedure, permissions, literal } = await writeRoutine(run, await authorFor(runId), select).finally(
    keepAlive(),
  );
  const attached = await readFiles(
    runId,
    infos.filter((file) => file.origin === 'attached' && usesFile(procedure, file.name)),
  );
  const files: Routine['files'] = [];
  for (const file of attached)
    files.push({ name: file.name, type: file.type, base64: toBase64(new Uint8Array(await file.arrayBuffer())) });
  return newRoutine({ name, mode: 'steps', files, permissions, literal }, procedure, 'saved');
}
