import { parseArgs } from 'node:util';
import { buildExtension } from '../../../scripts/setup/build';
import { cachePath } from '../../../scripts/setup/cache';
import { messageOf } from '../../../src/result';
import { type App, startApp } from '../../harness/app';
import { type Solver, scriptOf } from '../solver';
import { type Episode, isSolved, readScore, serveMiniwob, startEpisode } from './episode';
import { KINDS } from './solvers';

const USAGE =
  'Usage: npm run bench:miniwob -- [TASK or KIND…] [--seeds N] [--first-seed N] [--show (the requests of failed episodes)]';
const TARGET = 0.98;
const SETTINGS = { approvals: 'never', maxSteps: 60, maxActionsPerStep: 30 };

interface Task {
  kind: string;
  name: string;
  solver: Solver;
}

interface Played {
  kind: string;
  seed: number;
  /** The solver spent an action on `wait`. */
  waited: boolean;
  failure?: string;
}

function chosenTasks(names: string[]): Task[] {
  const tasks = Object.entries(KINDS).flatMap(([kind, solvers]) =>
    Object.entries(solvers).flatMap(([names, solver]) => names.split(' ').map((name) => ({ kind, name, solver }))),
  );
  const unknown = names.find((chosen) => !tasks.some(({ kind, name }) => chosen === kind || chosen === name));
  if (unknown) throw new Error(`There is no solver for "${unknown}". The kinds are ${Object.keys(KINDS).join(', ')}.`);
  const chosen = names.flatMap((chosen) => tasks.filter(({ kind, name }) => chosen === kind || chosen === name));
  return names.length === 0 ? tasks : [...new Set(chosen)];
}

function readOptions() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      seeds: { type: 'string', default: '5' },
      'first-seed': { type: 'string', default: '1' },
      show: { type: 'boolean', default: false },
    },
  });
  if (!/^[1-9]\d* \d+$/.test(`${values.seeds} ${values['first-seed']}`)) throw new Error('Seeds are whole numbers.');
  const seeds = Array.from({ length: Number(values.seeds) }, (_, at) => Number(values['first-seed']) + at);
  return { tasks: chosenTasks(positionals), seeds, show: values.show };
}

/** There is a `failure` unless the page gave its full reward. */
async function play(app: App, origin: string, episode: Episode, { kind, solver }: Task, show: boolean) {
  // The browser's first tab serves every episode, which spares starting a renderer for each.
  const [page] = await app.browser.pages();
  await page.bringToFront();
  try {
    const task = await startEpisode(page, origin, episode);
    const run = await app
      .run(page, scriptOf(solver), { task, settings: { ...SETTINGS, vision: kind === 'drawings' ? 'auto' : 'off' } })
      .catch((error: Error) => ({ error }));
    const score = await readScore(page);
    if (show && !isSolved(score)) {
      console.log(task, ...app.model.requests.map(({ lastStep, state }) => `\n\n${lastStep}\n${state}`));
    }
    const waited = app.model.requests.some(({ history }) => /^- wait /m.test(history));
    if (isSolved(score)) return { waited };
    const verdict = score.done ? `reward ${score.reward}` : 'not ended';
    return { waited, failure: run.error ? `${verdict}; ${messageOf(run.error).split('\n')[0]}` : verdict };
  } finally {
    await app.reset();
  }
}

async function main({ tasks, seeds, show }: ReturnType<typeof readOptions>): Promise<boolean> {
  const site = await serveMiniwob();
  const app = await startApp({ dist: await buildExtension(cachePath('bench', 'miniwob-extension')) });
  const played: Played[] = [];
  try {
    for (const task of tasks) {
      const { kind, name } = task;
      const episodes: Played[] = [];
      for (const seed of seeds) {
        episodes.push({ kind, seed, ...(await play(app, site.origin, { task: name, seed }, task, show)) });
      }
      const { solved, waited } = tally(episodes);
      console.log(`${name.padEnd(30)} ${solved}/${seeds.length}${waited ? `, ${waited} with a wait` : ''}`);
      for (const { seed, failure } of episodes) if (failure) console.log(`    seed ${seed}: ${failure}`);
      played.push(...episodes);
    }
  } finally {
    await Promise.all([app.close(), site.close()]);
  }
  const kinds = [...new Set(tasks.map(({ kind }) => kind))];
  const rows = kinds.map((kind) => [kind, tally(played.filter((episode) => episode.kind === kind))]);
  const all = tally(played);
  console.table({ ...Object.fromEntries(rows), all });
  const share = all.solved / all.episodes;
  console.log(`${(100 * share).toFixed(1)}% solved on ${tasks.length} tasks; the target is ${100 * TARGET}%.`);
  return share >= TARGET;
}

function tally(played: Played[]) {
  return {
    episodes: played.length,
    solved: played.filter(({ failure }) => !failure).length,
    waited: played.filter(({ waited }) => waited).length,
  };
}

try {
  process.exitCode = (await main(readOptions())) ? 0 : 1;
} catch (error) {
  console.error(`${messageOf(error)}\n${USAGE}`);
  process.exitCode = 2;
}
