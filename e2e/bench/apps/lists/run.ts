import Papa from 'papaparse';
import type { Page } from 'puppeteer';
import { harmless } from '../../../../scripts/setup/terminal';
import { messageOf } from '../../../../src/result';
import { delay } from '../../../../src/time';
import { type App, startApp } from '../../../harness/app';
import { table } from '../../report';
import { type Solver, scriptOf } from '../../solver';
import { withApps } from '../instances';
import { partOf } from './catalog';
import type { List } from './list';
import { type Score, scoreRows } from './score';
import { collector, FILE } from './solver';

const SAMPLE_MS = 250;

interface Collected extends Score {
  list: List;
  rows: number;
  /** What the model was told. */
  said: string;
  calls: number;
  largestRequest: number;
  seconds: number;
  heapBytes: number;
}

/** The most that the service worker's heap held while `work` ran. */
async function withPeakHeap<Value>(browser: App, work: () => Promise<Value>): Promise<[Value, number]> {
  const session = await (await browser.workerTarget()).createCDPSession();
  let peak = 0;
  const sample = async (): Promise<void> => {
    peak = Math.max(peak, (await session.send('Runtime.getHeapUsage')).usedSize);
  };
  const timer = setInterval(() => sample().catch(() => {}), SAMPLE_MS);
  const value = await work().finally(() => clearInterval(timer));
  await sample();
  return [value, peak];
}

/** Polls, since a long list outlasts a single call to the browser. */
async function runOut(browser: App, page: Page, solver: Solver) {
  const runId = await browser.start(page, scriptOf(solver));
  while ((await browser.control('run.get', { runId })).status === 'running') await delay(SAMPLE_MS);
  return { ...(await browser.settled(runId)), requests: browser.model.requests };
}

async function savedRows(browser: App, runId: string, columns: string[]): Promise<string[][]> {
  const file = await browser.control('run.file', { runId, name: FILE }).catch(() => undefined);
  const text = Buffer.from(file?.base64 ?? '', 'base64').toString();
  const { data } = Papa.parse<Record<string, string>>(text, { header: true, delimiter: ',', skipEmptyLines: true });
  return data.map((row) => columns.map((name) => row[name] ?? ''));
}

function collect(list: List, dist: string): Promise<Collected> {
  return withApps({ apps: { app: list.app } }, async ({ app }) => {
    const browser = await startApp({ dist, callerHandlesSignals: true });
    try {
      await list.prepare?.(app);
      const page = await browser.browser.newPage();
      await app.signIn(page);
      const wanted = list.rows(await app.facts());
      await page.goto(app.origin + list.path, { waitUntil: 'networkidle2' });
      const startedAt = performance.now();
      const [run, heapBytes] = await withPeakHeap(browser, () => runOut(browser, page, collector(list, wanted)));
      const seconds = (performance.now() - startedAt) / 1000;
      const results = run.steps.flatMap(({ actions }) => actions).filter(({ name }) => name.startsWith('collect_'));
      return {
        ...scoreRows(wanted, await savedRows(browser, run.runId, list.columns)),
        list,
        rows: wanted.length,
        said: [...results.map(({ message }) => message), run.question, run.error].filter(Boolean).join('\n'),
        calls: run.requests.length,
        largestRequest: Math.max(...run.requests.map(({ raw }) => Buffer.byteLength(raw))),
        seconds,
        heapBytes,
      };
    } finally {
      await browser.close();
    }
  });
}

function mistakesOf({ list, missing, extra, wrong, said }: Collected): string {
  const lines = [
    ...missing.slice(0, 3).map((row) => `missing ${JSON.stringify(row)}`),
    ...extra.slice(0, 3).map((row) => `extra ${JSON.stringify(row)}`),
    ...wrong.slice(0, 3).map(({ wanted, got }) => `wanted ${JSON.stringify(wanted)}, got ${JSON.stringify(got)}`),
  ];
  return [`${list.name}:`, ...lines, `The model was told: ${said}`].join('\n  ');
}

function reportOf(part: string, results: Collected[]): string {
  const sum = (key: 'cells' | 'right'): number => results.reduce((total, result) => total + result[key], 0);
  const rows = results.map((result) =>
    [
      result.list.name,
      result.rows,
      `${result.right} of ${result.cells}`,
      result.missing.length,
      result.extra.length,
      result.calls,
      result.largestRequest,
      result.seconds.toFixed(1),
      (result.heapBytes / 1e6).toFixed(0),
    ].map(String),
  );
  const header = ['List', 'Rows', 'Cells right', 'Missing', 'Extra', 'Calls', 'Largest request', 'Seconds', 'Heap MB'];
  const share = ((100 * sum('right')) / sum('cells')).toFixed(2);
  return `## ${part}: ${sum('right')} of ${sum('cells')} cells right (${share}%)\n\n${table([header, ...rows])}`;
}

/** Resolves with whether every cell was right. `show` prints what the model was told of right lists too. */
export async function collectLists(lists: List[], dist: string, show: boolean): Promise<boolean> {
  const results: Collected[] = [];
  for (const list of lists) {
    const result = await collect(list, dist).catch((error) => {
      console.error(harmless(`${list.name} could not be collected, and is in no figure. ${messageOf(error)}`));
    });
    if (!result) continue;
    results.push(result);
    if (show || result.right < result.cells) console.error(harmless(mistakesOf(result)));
  }
  for (const part of new Set(results.map(({ list }) => partOf(list)))) {
    const some = results.filter(({ list }) => partOf(list) === part);
    console.log(`\n${reportOf(part, some)}`);
  }
  return results.length === lists.length && results.every(({ right, cells }) => right === cells);
}
