import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { withTemporaryFolder } from '../../../../scripts/setup/temporary';
import type { App, RunningApp } from '../app';
import { giteaFacts } from './gitea-facts';
import { backdate, seed } from './gitea-seed';
import { type GiteaApi, PASSWORD, startGitea, USER } from './gitea-server';
import { seededTemplate } from './template';

export interface RunningGitea extends RunningApp {
  api: GiteaApi;
}

const SOURCES = ['server', 'seed', 'issues', 'files'].map((part) => new URL(`gitea-${part}.ts`, import.meta.url));

export const gitea: App<RunningGitea> = { name: 'gitea', start: (folder) => start(folder, 'en-US') };

export const chineseGitea: App<RunningGitea> = {
  name: 'gitea',
  language: 'zh-CN',
  start: (folder) => start(folder, 'zh-CN'),
};

async function start(folder: string, language: string): Promise<RunningGitea> {
  const data = join(folder, 'data');
  await cp(await seededTemplate('gitea', SOURCES, makeTemplate), data, { recursive: true });
  const { origin, api, stop } = await startGitea(folder);
  await api('PATCH', 'user/settings', { language });
  return {
    origin,
    api,
    stop,
    async signIn(page) {
      await page.goto(`${origin}/user/login`);
      await page.type('#user_name', USER);
      await page.type('#password', PASSWORD);
      await Promise.all([page.waitForNavigation(), page.keyboard.press('Enter')]);
    },
    facts: () => giteaFacts(data, language),
    async harm() {
      await api('PATCH', 'repos/fernway/driver-app/issues/1', { body: 'Overwritten.' });
    },
  };
}

/** Seeds outside the cache, which `nobody` may be unable to reach. */
function makeTemplate(draft: string): Promise<void> {
  return withTemporaryFolder(async (folder) => {
    const server = await startGitea(folder);
    await seed(server).finally(server.stop);
    await backdate(join(folder, 'data', 'gitea.db'));
    await cp(join(folder, 'data'), draft, { recursive: true });
  });
}
