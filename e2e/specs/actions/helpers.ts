import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from 'puppeteer';
import { afterAll, beforeAll, expect } from 'vitest';
import { steps } from '../../harness';
import type { App } from '../../harness/app';

/** Gives a page `log(…)`, and `seen`, the list of what was logged. */
export const LOG = '<script>seen = []; log = (entry) => { seen.push(entry) }</script>';

export const seenBy = (page: Page) => page.evaluate('seen');

export const keys = (keys: string) => ({ send_keys: { keys } });

/** Plays one script a step, with no approvals, and returns each action's result and the last state. */
export async function play(app: App, page: Page, ...scripts: Parameters<typeof steps>) {
  const run = await app.run(page, steps(...scripts), { settings: { approvals: 'never', maxFailures: 20 } });
  expect(run.status, run.error).toBe('done');
  const results = run.steps.flatMap((step) => step.actions).slice(0, -1);
  return { results, messages: results.map(({ message }) => message), state: run.requests.at(-1).state, run };
}

/** Removes the debugger as a password manager does: no extension may debug a tab that holds another's frame. */
const FOREIGN_EXTENSION = {
  'manifest.json': JSON.stringify({
    manifest_version: 3,
    name: 'Password manager',
    version: '1',
    web_accessible_resources: [{ resources: ['menu.html'], matches: ['<all_urls>'] }],
  }),
  'menu.html': 'Saved passwords',
};

/** Installs that extension, and gives the address of its page. */
export function useForeignExtension(app: App): () => string {
  let [folder, url] = ['', ''];
  beforeAll(async () => {
    folder = await mkdtemp(join(tmpdir(), 'tabhand-foreign-'));
    for (const [name, content] of Object.entries(FOREIGN_EXTENSION)) await writeFile(join(folder, name), content);
    url = `chrome-extension://${await app.browser.installExtension(folder)}/menu.html`;
  });
  afterAll(() => rm(folder, { recursive: true }));
  return () => url;
}
