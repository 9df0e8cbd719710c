import type { Page } from 'puppeteer';
import { controlFrom, tabIdOf } from '../../../scripts/setup/control';
import { installedNpmFixture } from '../../../scripts/setup/fixtures';
import { type LaunchedBrowser, openExtensionTab } from '../../../scripts/setup/launch';
import { delay } from '../../../src/time';
import { bundle } from '../../harness/bundle';

interface Assignment {
  page: Page;
  task: string;
  baseUrl: string;
  model: string;
  /** Aborts when the episode is over. */
  signal: AbortSignal;
}

/** Resolves when the agent has stopped, by itself or on the signal. */
export type Agent = (assignment: Assignment) => Promise<void>;

export const AGENTS = { tabhand, 'page-agent': pageAgent };
export type AgentName = keyof typeof AGENTS;

const PAGE_AGENT_VERSION = '1.12.4';

async function tabhand({ browser, extensionId }: LaunchedBrowser): Promise<Agent> {
  const extensionTab = await openExtensionTab(browser, extensionId);
  const control = controlFrom(extensionTab);
  return async ({ page, task, baseUrl, model, signal }) => {
    // page-agent neither asks for approval nor takes pictures.
    await control('settings.update', { settings: { baseUrl, model, approvals: 'never', vision: 'off' } });
    const { runId } = await control('run.start', { task, tabId: await tabIdOf(page, extensionTab) });
    let status = 'running';
    while (status === 'running' && !signal.aborted) {
      await delay(500);
      ({ status } = await control('run.get', { runId }));
    }
    if (['running', 'waiting', 'paused'].includes(status)) await control('run.stop', { runId });
  };
}

async function pageAgent(): Promise<Agent> {
  const script = await bundle(
    `${await installedNpmFixture('page-agent', PAGE_AGENT_VERSION)}/dist/esm/page-agent.js`,
    'peer',
  );
  return async ({ page, task, baseUrl, model, signal }) => {
    await page.addScriptTag({ content: script });
    const options = { baseURL: baseUrl, model, enableMask: false, viewportExpansion: 0 };
    await page.evaluate(`{
      const agent = new peer.PageAgent(${JSON.stringify(options)});
      // Nobody is there to answer.
      agent.onAskUser = undefined;
      window.peerRunning = true;
      void agent.execute(${JSON.stringify(task)}).finally(() => { window.peerRunning = false; });
    }`);
    while (!signal.aborted && (await page.evaluate('window.peerRunning').catch(() => false))) await delay(500);
  };
}
