import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { withModel } from '../../../scripts/local-model/model-file';
import { serveModel } from '../../../scripts/local-model/server';
import { buildExtension } from '../../../scripts/setup/build';
import { cachePath } from '../../../scripts/setup/cache';
import { harmless } from '../../../scripts/setup/terminal';
import { beforeExit, exit, exitOnSignals } from '../../../scripts/start/cleanup';
import { connectionFrom, loadEnvFile } from '../../../scripts/start/environment';
import { type Endpoint, endpointSchema } from '../../../src/llm/endpoint';
import { messageOf } from '../../../src/result';
import { hashText } from '../../../src/text';
import { startModel } from '../../harness/model';
import { appendResult, loadResults } from '../journal';
import { startMeter, upstreamOf } from '../meter';
import { table } from '../report';
import { scriptOf } from '../solver';
import { browserUse } from './agents/browser-use';
import { tabhand } from './agents/tabhand';
import { KNOWN_FAULTS, SOLVERS } from './catalog';
import { checkJudges } from './check-judges';
import { isRight } from './judge';
import { selectLists } from './lists/catalog';
import { collectLists } from './lists/run';
import { HELP, type Options, parseOptions } from './options';
import { type Player, play } from './play';
import { reasonsOf, resultSchema, summarize, type TaskResult, verdictOf } from './results';
import { listOfRoutines } from './routines/catalog';
import { checkRoutineJudges, playRoutines } from './routines/run';
import { keptWriter, modelWriter, noWriter } from './routines/writer';
import type { Task } from './task';
import { transcriptOf } from './transcript';

const EXIT = { done: 0, unexpected: 1, cannotGoOn: 2 };

async function main(options: Options): Promise<number> {
  if (options.help) console.log(HELP);
  else if (options.lists) return (await playLists(options)) ? EXIT.done : EXIT.unexpected;
  else if (options.routines && options.list) console.log(listOfRoutines());
  else if (options.routines) return (await benchRoutines(options)) ? EXIT.done : EXIT.unexpected;
  else if (options.list) console.log(listOf(options.tasks));
  else if (options['check-judges']) return (await checkJudges(options.tasks)) ? EXIT.done : EXIT.unexpected;
  else if (options.scripted) return (await playSolvers(options)) ? EXIT.done : EXIT.unexpected;
  else await playModel(options);
  return EXIT.done;
}

function listOf(tasks: Task[]): string {
  const rows = tasks.map(({ name, kind, apps, heldOut }) => [
    name,
    kind,
    Object.values(apps)
      .map((app) => (app.language ? `${app.name} (${app.language})` : app.name))
      .join(', '),
    heldOut ? 'held out' : KNOWN_FAULTS[name] ? 'solver fails' : SOLVERS[name] ? 'solver' : '',
  ]);
  return table([['Task', 'Kind', 'Apps', 'Note'], ...rows]);
}

async function playLists({ names, extension, show }: Options): Promise<boolean> {
  return collectLists(selectLists(names), await distOf(extension), show);
}

async function benchRoutines(options: Options): Promise<boolean> {
  const dist = await distOf(options.extension);
  if (options['check-judges']) return checkRoutineJudges(options, dist);
  if (options.scripted) return playRoutines(options, dist, keptWriter);
  const hasModel = options.local || connectionFrom(process.env);
  return playRoutines(options, dist, hasModel ? modelWriter(await chooseEndpoint(options)) : noWriter);
}

async function distOf(extension: string | undefined): Promise<string> {
  return extension ?? buildExtension(cachePath('bench', 'dist'));
}

async function playModel(options: Options): Promise<void> {
  const { agent, approvals, calls, tasks } = options;
  const endpoint = await chooseEndpoint(options);
  const setting = hashText(
    JSON.stringify([options.local || endpoint.baseUrl, endpoint.promptProfile, approvals, calls]),
  );
  const label = `${agent}-${endpoint.model.replace(/[^\w.-]+/g, '_')}-${setting}`;
  const folder = options.results ?? cachePath('bench', 'apps', label);
  const journal = join(folder, 'results.jsonl');
  const played = options.again ? [] : await loadResults(journal, resultSchema);
  let player: Player | undefined;
  for (const task of tasks.filter(({ name }) => !played.some((result) => result.task === name))) {
    player ??= await playerFor(options, endpoint);
    await appendResult(journal, await playAndTell(task, player, folder, options));
  }
  const profile = agent === 'tabhand' ? ` (${endpoint.promptProfile} prompt)` : '';
  console.log(`\n${agent}${profile} with ${endpoint.model}. Results and transcripts are in ${folder}\n`);
  console.log(summarize(tasks, await loadResults(journal, resultSchema)));
}

/** Resolves with whether each solver did as expected: passed, or failed where a known fault defeats it. */
async function playSolvers(options: Options): Promise<boolean> {
  const tasks = options.tasks.filter(({ name }) => SOLVERS[name]);
  if (tasks.length === 0) throw new Error('None of these tasks has a solver. --list shows which have one.');
  const model = await startModel();
  const player = await playerFor(options, endpointSchema.parse({ baseUrl: model.url, model: 'scripted' }));
  const results: TaskResult[] = [];
  for (const task of tasks) {
    model.script = scriptOf(SOLVERS[task.name]);
    results.push(await playAndTell(task, player, options.results ?? cachePath('bench', 'apps', 'scripted'), options));
  }
  console.log(`\n${summarize(tasks, results)}\n`);
  let asExpected = true;
  for (const result of results) {
    const fault = KNOWN_FAULTS[result.task];
    if (fault && isRight(result)) console.log(`${result.task} passes: take it off the list of known faults.`);
    else if (!isRight(result)) console.log(`${result.task} fails${fault ? `, as known: ${fault}` : ' UNEXPECTEDLY.'}`);
    asExpected &&= isRight(result) === !fault;
  }
  return asExpected;
}

async function chooseEndpoint({ local, model, prompt }: Options): Promise<Endpoint> {
  const profile = prompt && { promptProfile: prompt };
  if (local) {
    const server = await withModel(model, serveModel);
    beforeExit(server.stop);
    return endpointSchema.parse({ ...server.endpoint, ...profile });
  }
  const connection = connectionFrom(process.env);
  if (!connection) throw new Error('Set OPENAI_API_KEY or OPENAI_BASE_URL, or pass --local or --scripted.');
  if (!model && !connection.model) throw new Error('Set OPENAI_MODEL, or pass --model.');
  return endpointSchema.parse({ ...connection, ...(model && { model }), ...profile });
}

async function playerFor({ agent, extension, approvals, calls }: Options, endpoint: Endpoint): Promise<Player> {
  const meter = await startMeter(upstreamOf(endpoint));
  if (agent === 'browser-use') return { meter, mostCalls: calls, startAgent: browserUse(endpoint.model) };
  const dist = await distOf(extension);
  // Only the meter holds the key.
  return { meter, mostCalls: calls, startAgent: tabhand(dist, { ...endpoint, apiKey: '', approvals }) };
}

async function playAndTell(task: Task, player: Player, folder: string, { show }: Options): Promise<TaskResult> {
  const { result, calls } = await play(task, player).catch((error) => {
    throw new Error(`${task.name} could not be played, and is not scored. ${messageOf(error)}`);
  });
  const transcript = transcriptOf(calls);
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, `${task.name}.txt`), transcript);
  if (show && !isRight(result)) console.error(harmless(transcript));
  const line = `${task.name}: ${verdictOf(result)}, ${result.calls} calls, ${Math.round(result.seconds)} s`;
  console.error(harmless([line, ...reasonsOf(result)].join('\n  ')));
  return result;
}

exitOnSignals();
try {
  loadEnvFile();
  await exit(await main(parseOptions(process.argv.slice(2))));
} catch (error) {
  await exit(EXIT.cannotGoOn, harmless(messageOf(error)));
}
