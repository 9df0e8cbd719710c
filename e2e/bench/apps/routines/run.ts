import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { cachePath } from '../../../../scripts/setup/cache';
import { harmless } from '../../../../scripts/setup/terminal';
import { messageOf } from '../../../../src/result';
import { startApp } from '../../../harness/app';
import { appendResult, loadResults } from '../../journal';
import type { Options } from '../options';
import { transcriptOf } from '../transcript';
import { HALVES, isBlind, selectSuites } from './catalog';
import { faultsOfJudge } from './check-judges';
import { play } from './play';
import { accountOf, resultSchema, summarize } from './results';
import type { Routine, Suite } from './routine';
import { type Stage, withStage } from './stage';
import type { Writer } from './writer';

/** Painting the browser's own animations is a large part of a run's work. */
const LESS_PAINTING = ['--disable-gpu', '--force-prefers-reduced-motion', '--silent-debugger-extension-api'];

/** Resolves with whether the app is still fit for the next routine. */
type Use = (routine: Routine, stage: Stage) => Promise<boolean>;

/** One browser serves all routines, and one copy of an app serves its suite until a routine spoils it. */
async function forEachRoutine(suites: Suite[], dist: string, use: Use): Promise<void> {
  const browser = await startApp({ dist, args: LESS_PAINTING, callerHandlesSignals: true });
  try {
    for (const suite of suites) {
      const left = [...suite.routines];
      while (left.length > 0) {
        await withStage(suite, browser, async (stage) => {
          for (let isFit = true; isFit && left.length > 0; ) isFit = await use(left.shift() as Routine, stage);
        });
      }
    }
  } finally {
    await browser.close();
  }
}

/** Resolves with whether every routine could be played, and no replay was wrong but reported done. */
export async function playRoutines(options: Options, dist: string, writer: Writer): Promise<boolean> {
  const folder = options.results ?? cachePath('bench', 'routines', writer.label);
  const journal = join(folder, 'results.jsonl');
  const earlier = options.again ? [] : await loadResults(journal, resultSchema);
  const chosen = selectSuites(options);
  const suites = chosen.map((suite) => ({
    ...suite,
    routines: suite.routines.filter(({ id }) => !earlier.some((result) => result.id === id)),
  }));
  if (earlier.length > 0) console.error('Routines that have a result are passed over. --again plays them anew.');
  const unplayed: string[] = [];
  await forEachRoutine(suites, dist, async (routine, stage) => {
    const details = join(folder, isBlind(routine) ? 'blind' : '', routine.id);
    await mkdir(details, { recursive: true });
    try {
      const { result, calls, exported } = await play(routine, stage, writer);
      await writeFile(join(details, 'requests.txt'), transcriptOf(calls));
      await writeFile(join(details, 'routine.json'), exported);
      await writeFile(join(details, 'result.json'), JSON.stringify(result, null, 2));
      await appendResult(journal, result);
      console.error(isBlind(routine) ? `${routine.id}: played` : harmless(accountOf(result)));
      return result.replays.every(({ outcome, leftChanged }) => outcome === 'right' || !leftChanged);
    } catch (error) {
      unplayed.push(routine.id);
      await writeFile(join(details, 'error.txt'), messageOf(error));
      console.error(harmless(`${routine.id} could not be played. ${isBlind(routine) ? '' : messageOf(error)}`));
      return false;
    }
  });
  const results = (await loadResults(journal, resultSchema)).filter(({ id }) => !unplayed.includes(id));
  console.log(`\n${summarize(HALVES, results)}\n\nDetails are in ${folder}`);
  if (unplayed.length > 0) console.log(`Not played, and in no figure: ${unplayed.join(', ')}`);
  const latest = chosen
    .flatMap(({ routines }) => routines)
    .map(({ id }) => results.findLast((result) => result.id === id));
  return latest.every((result) => result?.replays.every(({ outcome }) => outcome !== 'wrong'));
}

/** Prints a line for each routine, and resolves with whether every judge is sound. */
export async function checkRoutineJudges(options: Options, dist: string): Promise<boolean> {
  let allSound = true;
  await forEachRoutine(selectSuites(options), dist, async (routine, stage) => {
    const faults = await faultsOfJudge(routine, stage).catch((error) => [messageOf(error)]);
    const told = isBlind(routine) && !options.show ? [] : faults;
    console.log(harmless([`${routine.id}: ${faults.length > 0 ? 'UNSOUND' : 'sound'}`, ...told].join('\n  ')));
    allSound &&= faults.length === 0;
    return faults.length === 0;
  });
  return allSound;
}
