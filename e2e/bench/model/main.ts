import type { Browser } from 'puppeteer';
import { buildExtension } from '../../../scripts/setup/build';
import { cachePath } from '../../../scripts/setup/cache';
import { launchWithExtension } from '../../../scripts/setup/launch';
import { loadEnvFile } from '../../../scripts/start/environment';
import { messageOf } from '../../../src/result';
import { appendResult, loadResults } from '../journal';
import { countSteps, type Meter, startMeter } from '../meter';
import { type Episode, isSolved, readScore, serveMiniwob, startEpisode } from '../miniwob/episode';
import { AGENTS, type Agent } from './agents';
import { HELP, type Options, parseOptions } from './options';
import { type EpisodeResult, recordOf, resultSchema, summarize } from './results';
import { SEEDS } from './tasks';

type Played = Pick<EpisodeResult, 'solved' | 'seconds' | 'calls'>;

interface Stage {
  browser: Browser;
  site: string;
  meter: Meter;
}

/** An episode ends when the page has scored it, the steps are used up, or the agent stops. */
async function play(
  { browser, site, meter }: Stage,
  episode: Episode,
  agent: Agent,
  options: Options,
): Promise<Played> {
  const page = await browser.newPage();
  const task = await startEpisode(page, site, episode);
  const reading = meter.beginEpisode(async (steps) => steps < options.steps && !(await readScore(page)).done);
  const over = new AbortController();
  const startedAt = performance.now();
  const working = agent({ page, task, baseUrl: meter.baseUrl, model: options.model, signal: over.signal });
  try {
    await Promise.race([working, reading.exhausted]);
    if (reading.calls.length === 0) throw new Error('The agent got no reply from the endpoint. Try it with npm start.');
    const seconds = (performance.now() - startedAt) / 1000;
    return { solved: isSolved(await readScore(page)), seconds, calls: reading.calls.map(recordOf) };
  } finally {
    over.abort();
    await working;
    await page.close();
  }
}

async function playMissing(options: Options): Promise<void> {
  const deadline = Date.now() + options.minutes * 60_000;
  const played = await loadResults(options.results, resultSchema);
  // The agents take turns, so an unfinished benchmark is still a comparison.
  const missing = SEEDS.flatMap((seed) =>
    options.tasks.flatMap((task) => options.agents.map((agent) => ({ agent, task, seed }))),
  ).filter(
    (next) => !played.some(({ agent, task, seed }) => agent === next.agent && task === next.task && seed === next.seed),
  );
  if (missing.length === 0 || options.minutes === 0) return;

  const dist = options.extension ?? (await buildExtension(cachePath('bench', 'dist')));
  const site = await serveMiniwob();
  const meter = await startMeter(options.upstream);
  const launched = await launchWithExtension({ dist, headless: true, offline: true });
  try {
    const agents = new Map<string, Agent>();
    for (const next of missing) {
      if (Date.now() > deadline) break;
      const agent = agents.get(next.agent) ?? (await AGENTS[next.agent](launched));
      agents.set(next.agent, agent);
      const result = await play({ browser: launched.browser, site: site.origin, meter }, next, agent, options);
      await appendResult(options.results, { version: 1, ...next, ...result });
      const outcome = `${result.solved ? 'solved' : 'failed'}, ${countSteps(result.calls)} steps, ${Math.round(result.seconds)} s`;
      console.error(`${next.task} #${next.seed} ${next.agent}: ${outcome}`);
    }
  } finally {
    await launched.browser.close();
    site.close();
    meter.close();
  }
}

async function main(args: string[]): Promise<void> {
  if (args.includes('--help')) return console.log(HELP);
  loadEnvFile();
  const options = parseOptions(args, process.env);
  await playMissing(options);
  console.log(`${options.model}, at most ${options.steps} steps an episode. Episodes are in ${options.results}\n`);
  console.log(summarize(await loadResults(options.results, resultSchema), ['tabhand', 'page-agent']));
}

await main(process.argv.slice(2)).catch((error) => {
  console.error(messageOf(error));
  process.exit(1);
});
