import { join } from 'node:path';
import type { Browser } from 'puppeteer';
import { installedNpmFixture } from '../../../scripts/setup/fixtures';
import { freePort } from '../../../scripts/setup/listen';
import { escapeRegExp } from '../../../src/text';
import { startApp } from '../../harness/app';
import { connectClient, type McpClient, tabhandServer } from '../../harness/mcp';
import { launchForPeer } from '../peer-browser';

const PLAYWRIGHT_MCP = '0.0.86';

/** An MCP server with a browser of its own. Each function gives the page as a model would then have it. */
export interface Contender {
  browser: Browser;
  mcp: McpClient;
  load(url: string): Promise<unknown>;
  look(): Promise<string>;
  /** Finds the control in `state`, and returns the click to time. */
  clickOn(name: string, state: string): (() => Promise<string>) | undefined;
  close(): Promise<unknown>;
}

async function textOf(reply: ReturnType<McpClient['call']>) {
  const { text, isError } = await reply;
  if (isError) throw new Error(text);
  return text;
}

export async function startTabhand(): Promise<Contender> {
  const app = await startApp();
  const pairing = { enabled: true, port: await freePort(), token: crypto.randomUUID() };
  const mcp = await connectClient(tabhandServer(pairing));
  await app.configure({ mcp: pairing });
  return {
    browser: app.browser,
    mcp,
    load: (url) => textOf(mcp.act({ go_to_url: { url } })),
    look: () => textOf(mcp.look()),
    clickOn(name, state) {
      const index = new RegExp(`\\[(\\d+)\\]<[^>\\n]*>${escapeRegExp(name)}`).exec(state)?.[1];
      return index ? () => textOf(mcp.act({ click_element: { index: Number(index) } })) : undefined;
    },
    close: () => mcp.close().then(app.close),
  };
}

/** `folder` takes the files that it writes. */
export async function startPlaywright(folder: string): Promise<Contender> {
  const cli = join(await installedNpmFixture('@playwright/mcp', PLAYWRIGHT_MCP), 'cli.js');
  const browser = await launchForPeer();
  const args = [cli, '--cdp-endpoint', browser.wsEndpoint()];
  const mcp = await connectClient({ command: process.execPath, args, cwd: folder });
  const look = () => textOf(mcp.call('browser_snapshot'));
  return {
    browser,
    mcp,
    load: (url) => textOf(mcp.call('browser_navigate', { url })),
    look,
    clickOn(name, state) {
      const target = new RegExp(
        `(?:link|button|checkbox|menu|menuitem) "\\W*${escapeRegExp(name)}.*?\\[ref=(\\w+)\\]`,
      ).exec(state)?.[1];
      // A click answers with the name of a file, and only a snapshot with the page.
      return target ? () => textOf(mcp.call('browser_click', { target })).then(look) : undefined;
    },
    close: () => mcp.close().then(() => browser.close()),
  };
}
