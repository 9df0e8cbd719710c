import { join } from 'node:path';
import type { Page } from 'puppeteer';
import sirv from 'sirv';
import { pypiFixture } from '../../../scripts/setup/fixtures';
import { z } from '../../../src/zod';
import { listen } from '../../harness/server';

export interface Episode {
  /** The page's name, such as `click-button`. */
  task: string;
  seed: number;
}

/** Serves MiniWoB++'s own pages, unchanged. They are fetched on first use. */
export async function serveMiniwob(): Promise<{ origin: string; close(): void }> {
  const files = sirv(join(await pypiFixture('miniwob', '1.1.0'), 'miniwob', 'html'), { dev: true });
  const { port, close } = await listen((request, response) => files(request, response));
  return { origin: `http://127.0.0.1:${port}`, close };
}

const A_DAY_MS = 86_400_000;
const utteranceSchema = z.union([z.string(), z.object({ utterance: z.string() }).transform((it) => it.utterance)]);

/** Opens the task in `page`, generates the seed's problem, and returns its instruction. */
export async function startEpisode(page: Page, origin: string, { task, seed }: Episode): Promise<string> {
  await page.goto(`${origin}/miniwob/${task}.html`);
  await page.waitForFunction('window.core?.cover_div', { polling: 20 });
  // The scoreboard would tell an agent its reward, and the START cover would let it begin again with another problem.
  await page.addStyleTag({ content: '#reward-display, #click-canvas, #sync-task-cover { display: none !important }' });
  await page.evaluate(`
    core.EPISODE_MAX_TIME = ${A_DAY_MS};
    Math.seedrandom(${seed});
    core.startEpisodeReal();
    core.clearTimer();
  `);
  await page.waitForFunction('WOB_TASK_READY', { polling: 20 });
  return utteranceSchema.parse(await page.evaluate('core.getUtterance()'));
}

const scoreSchema = z.object({ done: z.boolean(), reward: z.number() });
export type Score = z.infer<typeof scoreSchema>;

/** The page's own verdict, without its penalty for time. A page that the agent has left scores nothing. */
export async function readScore(page: Page): Promise<Score> {
  const read = await page.evaluate('({ done: window.WOB_DONE_GLOBAL, reward: window.WOB_RAW_REWARD_GLOBAL })');
  return scoreSchema.safeParse(read).data ?? { done: false, reward: 0 };
}

/** Some tasks give part marks, which do not count. */
export function isSolved({ done, reward }: Score): boolean {
  return done && reward >= 1;
}
