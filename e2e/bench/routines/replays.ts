import { isDeepStrictEqual } from 'node:util';
import type { Page } from 'puppeteer';
import { type App, startApp } from '../../harness/app';
import { done } from '../../harness/model';
import { table } from '../report';
import { CHANGES, type Change, startChangingServer } from './changes';
import { OWN_SCENARIOS } from './own-pages';
import { realScenarios } from './real-apps';
import type { Scenario } from './scenario';

type Server = Awaited<ReturnType<typeof startChangingServer>>;

const TRIALS: (readonly Change[])[] = [...CHANGES.map((change) => [change]), CHANGES];
const SEED = process.env.ROUTINE_SEED ?? '1';

/** Runs in the page: tells which element each real press or keystroke reached, in terms that no change alters. */
function watchInput() {
  const tell = ({ isTrusted, target }: Event) => {
    const element = (target as Element).closest?.('a, button, input, select, textarea, label');
    if (!isTrusted || !element) return;
    const row = element.closest('a') ? undefined : element.closest('li, tr, [data-tiddler-title], div:has(> h3)');
    const own =
      ['name', 'aria-label', 'placeholder', 'href'].map((name) => element.getAttribute(name)).find(Boolean) ??
      element.textContent;
    void Reflect.get(
      window,
      'noteInput',
    )(
      `${element.tagName} ${own} in ${row?.getAttribute('data-tiddler-title') ?? row?.textContent ?? ''}`.replace(
        /\s+/g,
        ' ',
      ),
    );
  };
  for (const type of ['pointerdown', 'input']) addEventListener(type, tell, true);
}

async function openWatched(app: App, url: string, touched: Set<string>): Promise<Page> {
  const page = await app.browser.newPage();
  await page.setViewport({ width: 1280, height: 900 });
  await page.exposeFunction('noteInput', (element: string) => void touched.add(element));
  await page.evaluateOnNewDocument(`(${watchInput.toString().replaceAll(/__name\(/g, '((fn) => fn)(')})()`);
  await page.goto(url, { timeout: 120_000 });
  return page;
}

async function measure(app: App, server: Server, scenario: Scenario) {
  const { name, site, path, task, script, values } = scenario;
  server.set(site, [], SEED);
  const recordedPage = await openWatched(app, server.origin + path, new Set());
  const recorded = await app.run(recordedPage, script, { task, settings: { approvals: 'never' } });
  const saved = await app.control('routine.save', { runId: recorded.runId, name });
  await recordedPage.close();
  const variables = Object.fromEntries(saved.variables.map(({ name, example }) => [name, values[example] ?? example]));
  // A model that is asked gives up, so that no repair carries over to the next trial.
  app.model.script = () => done('Asked.', false);

  async function trial(changes: readonly Change[]) {
    const scene = server.set(site, changes, `${SEED} ${name} ${changes}`);
    const touched = new Set<string>();
    const page = await openWatched(app, server.origin + path, touched);
    app.model.requests.length = 0;
    const { runId } = await app.control('routine.run', {
      routineId: saved.routineId,
      tabId: await app.tabIdOf(page),
      variables,
    });
    const run = await app.settled(runId);
    const outcome = await scenario.outcome(page, scene);
    const passed =
      run.result?.success === true && !app.model.requests.length && isDeepStrictEqual(outcome, scenario.expected);
    if (!passed)
      console.error(
        `${name}, ${changes.join('+') || 'unchanged'}: ${run.error ?? run.notes.join(' ')} ${JSON.stringify(outcome)}`,
      );
    await app.control('run.stop', { runId });
    await page.close();
    return { passed, touched };
  }

  // The elements that the unchanged page's replay reaches are the right ones, given that its outcome is right.
  const reference = await trial([]);
  const trials = [];
  for (const changes of TRIALS) trials.push(await trial(changes));
  const wrong = trials.flatMap(({ touched }) => [...touched].filter((element) => !reference.touched.has(element)));
  if (wrong.length)
    console.error(`${name} reached ${wrong.join('; ')}, and not only ${[...reference.touched].join('; ')}`);
  return { name, reference, trials, wrong: wrong.length };
}

/** Records each routine once, and replays it with other values under each seeded page change, and under all at once. */
export async function replaysSection() {
  const only = new RegExp(process.env.ROUTINE_ONLY ?? '', 'i');
  const scenarios = [...(await realScenarios()), ...OWN_SCENARIOS].filter(({ name }) => only.test(name));
  const [app, server] = await Promise.all([startApp(), startChangingServer()]);
  const results: Awaited<ReturnType<typeof measure>>[] = [];
  try {
    for (const scenario of scenarios) {
      // A routine that cannot even be recorded has failed every trial.
      const lost = { passed: false, touched: new Set<string>() };
      const result = await measure(app, server, scenario).catch((error) => {
        console.error(error);
        return { name: scenario.name, reference: lost, trials: TRIALS.map(() => lost), wrong: 0 };
      });
      console.error(`${result.name}: ${result.trials.filter(({ passed }) => passed).length} of ${TRIALS.length}`);
      results.push(result);
    }
  } finally {
    server.close();
    await app.close();
  }
  const trials = results.flatMap((result) => result.trials);
  const mark = ({ passed }: { passed: boolean }) => (passed ? 'yes' : 'NO');
  return `${table([
    ['Routine', 'unchanged', ...CHANGES, 'all five', 'Wrong elements'],
    ...results.map(({ name, reference, trials, wrong }) => [name, mark(reference), ...trials.map(mark), wrong]),
  ])}

${trials.filter(({ passed }) => passed).length} of ${trials.length} replays on changed pages finished rightly with no model call.`;
}
