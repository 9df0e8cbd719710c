import { withTemporaryFolder } from '../../../scripts/setup/temporary';
import { withApps } from '../apps/instances';
import { geometricMean, median, table } from '../report';
import { type BenchPage, type Click, PAGES } from './pages';
import { type Contender, startPlaywright, startTabhand } from './servers';

const ROUNDS = 5;
const MOST_LOOKS = 200;

async function toolBytes({ mcp: { client } }: Contender) {
  return Buffer.byteLength(JSON.stringify((await client.listTools()).tools) + (client.getInstructions() ?? ''));
}

/** The clock runs until the client holds a state that shows the click's effect, however many calls that takes. */
async function playOnce(
  contender: Contender,
  origin: string,
  { name, path, ready = /./ }: BenchPage,
  { on, leadsTo }: Click,
) {
  await contender.load(new URL(path, origin).href);
  const lookUntil = async (holds: (state: string) => unknown, first?: string) => {
    let state = first ?? (await contender.look());
    for (let looks = 0; !holds(state); looks++) {
      if (looks === MOST_LOOKS) throw new Error(`${name} never showed what was expected:\n${state}`);
      state = await contender.look();
    }
    return state;
  };
  // An app may still be drawing itself, so the page counts once it reads the same twice.
  let last = '';
  const before = await lookUntil((state) => {
    const isStill = state === last;
    last = state;
    return isStill && ready.test(state) && contender.clickOn(on, state);
  });
  if (leadsTo.test(before)) throw new Error(`${name} shows ${leadsTo} before the click.`);
  const startedAt = performance.now();
  const after = await lookUntil((state) => leadsTo.test(state), await contender.clickOn(on, before)());
  return { bytes: Buffer.byteLength(before), ms: performance.now() - startedAt, url: /URL: (\S+)/.exec(after)[1] };
}

/** In a tab of its own, since attaching to a contender's would slow that down. */
async function loadTime({ browser }: Contender, url: string) {
  const page = await browser.newPage();
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    await page.goto(url);
    times.push(await page.evaluate(() => performance.getEntriesByType('navigation')[0].domComplete));
  }
  await page.close();
  return median(times);
}

/** Each figure's median for each contender. They take turns, and the first round only warms the caches. */
async function play(contenders: Contender[], origin: string, page: BenchPage, click: Click) {
  const rounds = [];
  for (let round = 0; round <= ROUNDS; round++) {
    rounds.push([]);
    for (const contender of contenders) rounds[round].push(await playOnce(contender, origin, page, click));
  }
  const mediansOf = (key) => contenders.map((_, at) => median(rounds.slice(1).map((round) => round[at][key])));
  return { bytes: mediansOf('bytes'), ms: mediansOf('ms'), url: rounds[0][0].url };
}

async function measure(contenders: Contender[]) {
  const rows = [];
  for (const [app, pages] of PAGES) {
    await withApps({ apps: { app } }, async ({ app: running }) => {
      for (const { browser } of contenders) {
        const page = await browser.newPage();
        await running.signIn(page);
        await page.close();
      }
      for (const page of pages) {
        const within = await play(contenders, running.origin, page, page.within);
        const away = page.away && (await play(contenders, running.origin, page, page.away));
        rows.push({ name: page.name, within, away, loadMs: away && (await loadTime(contenders[0], away.url)) });
        console.error(page.name);
      }
    });
  }
  return rows;
}

export function mcpSection() {
  return withTemporaryFolder(async (folder) => {
    const contenders = [await startTabhand(), await startPlaywright(folder)];
    try {
      const [ours, theirs] = await Promise.all(contenders.map(toolBytes));
      const rows = await measure(contenders);
      const share = geometricMean(rows.map(({ within: { bytes } }) => bytes[0] / bytes[1]));
      const [within, away] = [rows.map((row) => row.within), rows.flatMap((row) => row.away ?? [])];
      const speedUp = (clicks) => geometricMean(clicks.map(({ ms }) => ms[1] / ms[0])).toFixed(1);
      const cell = (figures?: number[]) => figures?.map(Math.round).join(', ') ?? '';
      return [
        `Tool definitions: ${ours} bytes against ${theirs}, ${(ours / theirs).toFixed(2)}×.`,
        table([
          [
            'Tabhand, Playwright MCP',
            'Page, bytes',
            'Click within the page, ms',
            'Click on a link, ms',
            'Its load alone',
          ],
          ...rows.map(({ name, within, away, loadMs }) => [
            name,
            ...[within.bytes, within.ms, away?.ms, away && [loadMs]].map(cell),
          ]),
        ]),
        `Geometric means: a page is ${share.toFixed(2)}× the size. A click is ${speedUp([...within, ...away])}× faster: ${speedUp(within)}× within a page, and ${speedUp(away)}× on a link.`,
      ].join('\n\n');
    } finally {
      await Promise.all(contenders.map((contender) => contender.close()));
    }
  });
}
