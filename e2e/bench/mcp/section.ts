import { withTemporaryFolder } from '../../../scripts/setup/temporary';
import { withApps } from '../apps/instances';
import { geometricMean, median, table } from '../report';
import { type BenchPage, PAGES } from './pages';
import { type Contender, startPlaywright, startTabhand } from './servers';

const ROUNDS = 5;
const MOST_LOOKS = 50;

async function toolBytes({ mcp: { client } }: Contender) {
  return Buffer.byteLength(JSON.stringify((await client.listTools()).tools) + (client.getInstructions() ?? ''));
}

/** The clock runs until the client holds a state that shows the click's effect, however many calls that takes. */
async function playOnce(contender: Contender, origin: string, { name, path, click, leadsTo }: BenchPage) {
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
    return isStill && contender.clickOn(click, state);
  });
  if (leadsTo.test(before)) throw new Error(`${name} shows ${leadsTo} before the click.`);
  const startedAt = performance.now();
  await lookUntil((state) => leadsTo.test(state), await contender.clickOn(click, before)());
  return { bytes: Buffer.byteLength(before), ms: performance.now() - startedAt };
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
        const rounds = [];
        // They take turns, and the first round only warms the caches.
        for (let round = 0; round <= ROUNDS; round++) {
          rounds.push([]);
          for (const contender of contenders) rounds[round].push(await playOnce(contender, running.origin, page));
        }
        const mediansOf = (key) => contenders.map((_, at) => median(rounds.slice(1).map((round) => round[at][key])));
        rows.push({ name: page.name, bytes: mediansOf('bytes'), ms: mediansOf('ms') });
        console.error(JSON.stringify(rows.at(-1)));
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
      const share = geometricMean(rows.map(({ bytes }) => bytes[0] / bytes[1]));
      const speedUp = geometricMean(rows.map(({ ms }) => ms[1] / ms[0]));
      return [
        `Tool definitions: ${ours} bytes against ${theirs}, ${(ours / theirs).toFixed(2)}×.`,
        table([
          ['Page', 'Bytes: Tabhand', 'Playwright MCP', 'Click to next state, ms: Tabhand', 'Playwright MCP'],
          ...rows.map(({ name, bytes, ms }) => [name, ...[...bytes, ...ms].map(Math.round)]),
        ]),
        `Geometric means: a page is ${share.toFixed(2)}× the size, and a click is ${speedUp.toFixed(1)}× faster.`,
      ].join('\n\n');
    } finally {
      await Promise.all(contenders.map((contender) => contender.close()));
    }
  });
}
