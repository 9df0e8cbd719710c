import { afterEach, expect } from 'vitest';
import { freePort } from '../../../scripts/setup/listen';
import type { App } from '../../harness/app';
import { connectClient, type McpClient, tabhandServer } from '../../harness/mcp';

export const TOKEN = 'the-token-of-this-test';

/** Starts servers and clients, and ends them after each test. */
export function useMcp(app: App) {
  const clients: McpClient[] = [];
  afterEach(() => Promise.all(clients.splice(0).map((client) => client.close())));

  async function connect(pairing, ...rest: [name?: string, options?: object]) {
    const client = await connectClient(tabhandServer(pairing), ...rest);
    clients.push(client);
    return client;
  }

  /** A client that Tabhand has let in. */
  async function pair(settings = {}) {
    const mcp = { enabled: true, port: await freePort(), token: TOKEN };
    const client = await connect(mcp);
    await app.configure({ ...settings, mcp });
    return { ...client, pairing: mcp };
  }

  const latestRun = async () => app.control('run.get', { runId: (await app.control('run.list'))[0]?.runId ?? '' });

  async function runWhen(status: string) {
    await expect.poll(async () => (await app.control('run.list'))[0]?.status).toBe(status);
    return latestRun();
  }

  const linkIs = (status: string) =>
    expect.poll(async () => (await app.control('mcp.get').catch(() => undefined))?.status).toBe(status);

  return { connect, pair, latestRun, runWhen, linkIs };
}

/** A page whose Delete is risky, and whose Next is not. */
export function accountPage(app: App) {
  const url = app.sites.route(
    'shop.test/account',
    `<title>Account</title><form method=post action=/delete><button>Delete account</button></form>
     <button onclick="fetch('/next')">Next</button>`,
  );
  app.sites.route('shop.test/delete', '<h1>Deleted</h1>');
  return {
    url,
    deletions: () => app.sites.hitsAt('shop.test/delete').length,
    nexts: () => app.sites.hitsAt('shop.test/next').length,
  };
}
