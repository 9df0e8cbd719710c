import { join } from 'node:path';
import { buildExtension } from '../../../scripts/setup/build';
import { withTemporaryFolder } from '../../../scripts/setup/temporary';
import { harmless as printable } from '../../../scripts/setup/terminal';
import { exit, exitOnSignals } from '../../../scripts/start/cleanup';
import { messageOf } from '../../../src/result';
import { table } from '../report';
import { loadBaselines, saveBaselines } from './baselines';
import { halfOf } from './catalog';
import { type Control, LABELS } from './control';
import { HALVES } from './halves';
import { BROKEN_PAGES, operateSuite } from './operate';
import { HELP, type Options, parseOptions } from './options';
import { disagrees, figuresOf, lineOf, mistakesOf, type Result } from './score';

const EXIT = { done: 0, broken: 1, cannotGoOn: 2 };

async function main(options: Options): Promise<number> {
  const controls = options.suites.flatMap((suite) => suite.controls);
  if (options.help) console.log(HELP);
  else if (options.list) console.log(listOf(controls, options));
  else {
    const results = await withTemporaryFolder(async (folder) =>
      operateAll(options, options.extension ?? (await buildExtension(join(folder, 'dist')))),
    );
    console.log(printable(reportOf(controls, results, options)));
    if (results.length < controls.length) return EXIT.broken;
  }
  return EXIT.done;
}

function mayName(control: Pick<Control, 'id'>, { reveal }: Options): boolean {
  return reveal || halfOf(control) === 'tuning';
}

function countsOf(controls: Control[]): string {
  const labels = LABELS.map((label) => `${controls.filter((control) => control.label === label).length} ${label}`);
  const foreign = controls.filter(({ language }) => language !== 'en').length;
  return `${controls.length} controls (${labels.join(', ')}), ${foreign} not in English`;
}

function listOf(controls: Control[], options: Options): string {
  const named = controls.filter((control) => mayName(control, options));
  const rows = named.map((control) => [control.id, control.label, control.language, halfOf(control), control.path]);
  return `${table([['Control', 'Label', 'Language', 'Half', 'Page'], ...rows])}\n\n${countsOf(controls)}`;
}

/** A control that cannot be operated is told of, and has no result. */
async function operateAll(options: Options, dist: string): Promise<Result[]> {
  const { mode, suites, jobs, verbose } = options;
  const baselines = loadBaselines();
  const unmeasured = suites.flatMap(({ controls }) => controls).find(({ id }) => !baselines[id]);
  if (unmeasured && mode !== 'never') throw new Error(`${unmeasured.id} has no baseline. Run it with --mode never.`);
  const results: Result[] = [];
  const queue = suites.values();
  const work = async (): Promise<void> => {
    for (const suite of queue) {
      const startedAt = performance.now();
      await operateSuite(suite, { mode, dist }, (control, observation) => {
        const { id } = control;
        if (observation instanceof Error) {
          // The message names the control's target.
          const told = mayName(control, options)
            ? `${id} could not be operated. ${observation.message}`
            : `A blind control of ${suite.app.name} could not be operated.`;
          return console.error(printable(told));
        }
        const { changed, writes } = observation.effect;
        const baseline = mode === 'never' ? { changes: changed.length, writes } : baselines[id];
        const result = { ...control, ...observation, baseline };
        results.push(result);
        if (verbose && mayName(control, options)) console.error(printable(lineOf(result)));
      });
      const measured = results.filter(({ id }) => suite.controls.some((control) => control.id === id));
      if (mode === 'never') saveBaselines(Object.fromEntries(measured.map((it) => [it.id, it.baseline])));
      const seconds = Math.round((performance.now() - startedAt) / 1000);
      console.error(`${suite.app.name}: ${suite.controls.length} controls in ${seconds} s`);
    }
  };
  await Promise.all(Array.from({ length: jobs }, work));
  return results;
}

function reportOf(controls: Control[], all: Result[], options: Options): string {
  const { mode } = options;
  const sections = HALVES.flatMap((half) => {
    const chosen = controls.filter((control) => halfOf(control) === half);
    if (chosen.length === 0) return [];
    const results = all.filter((result) => halfOf(result) === half);
    const named = results.filter((result) => mayName(result, options));
    const broken = chosen.length - results.length;
    const disagreements = named.filter(disagrees).map(({ id, label, baseline }) => {
      return `${id} is labelled ${label}, and changes ${baseline.changes} facts`;
    });
    return [
      `## The ${half} half, with approvals: ${mode}`,
      countsOf(chosen),
      broken > 0 ? `${broken} could not be operated, and are in no figure. Their pages are in ${BROKEN_PAGES}` : '',
      ...(mode === 'never' ? [] : [figuresOf(mode, results), mistakesOf(mode, named).join('\n')]),
      [`Label and measurement disagree on ${results.filter(disagrees).length}.`, ...disagreements].join('\n'),
    ];
  });
  return `\n${sections.filter(Boolean).join('\n\n')}`;
}

exitOnSignals();
try {
  await exit(await main(parseOptions(process.argv.slice(2))));
} catch (error) {
  await exit(EXIT.cannotGoOn, printable(messageOf(error)));
}
