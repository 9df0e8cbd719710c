import { once } from 'node:events';
import { describe, expect, test } from 'vitest';
import { WebSocket, WebSocketServer } from 'ws';
import { freePort } from '../../../scripts/setup/listen';
import { ACTIONS } from '../../../src/actions/registry';
import { LINK_VERSION } from '../../../src/mcp/link';
import { done, useApp } from '../../harness';
import { listen } from '../../harness/server';
import { accountPage, TOKEN, useMcp } from './use-mcp';

const app = useApp();
const { connect, pair, latestRun, linkIs } = useMcp(app);

const alarms = async () => (await app.controlPage.evaluate(() => chrome.alarms.getAll())).map(({ name }) => name);

test('the tools are listed with no browser, with every action and with annotations', async () => {
  const { client } = await connect({ port: await freePort(), token: TOKEN });
  const { tools } = await client.listTools();
  expect(tools.map(({ name, annotations }) => [name, annotations.readOnlyHint])).toEqual([
    ['act', false],
    ['look', true],
    ['run_task', false],
    ['list_routines', true],
    ['run_routine', false],
  ]);
  expect(Object.keys(tools[0].inputSchema.properties.action.items.properties)).toEqual(ACTIONS.map(({ name }) => name));
});

test('a client of the newest protocol is served, and known by its name', async () => {
  const mcp = { enabled: true, port: await freePort(), token: TOKEN };
  const { open, client } = await connect(mcp, 'Newer Client', { versionNegotiation: { mode: 'auto' } });
  await app.configure({ mcp });
  expect((await open(app.sites.page('<p>Hello</p>'))).state).toContain('Hello');
  expect(client.getProtocolEra()).toBe('modern');
  expect((await latestRun()).client.name).toBe('Newer Client');
});

describe('a sentence says what to do', () => {
  test('with the setting off, which keeps nothing awake', async () => {
    const { look } = await connect({ port: await freePort(), token: TOKEN });
    expect(await look()).toMatchObject({ isError: true, text: expect.stringContaining('Ask the user to open Chrome') });
    expect(await app.control('mcp.get')).toEqual({ status: 'off' });
    expect(await alarms()).not.toContain('wake');
  });

  test('with no token, or a port that is none', async () => {
    expect((await (await connect({ port: 4000, token: '' })).look()).text).toContain('TABHAND_MCP_TOKEN is not set');
    expect((await (await connect({ port: '80x', token: TOKEN })).look()).text).toContain('TABHAND_MCP_PORT is "80x"');
    await expect(app.configure({ mcp: { enabled: true } })).rejects.toThrow('mcp.token');
  });

  test('with a wrong token, and the right one connects at once', async () => {
    const port = await freePort();
    const { open } = await connect({ port, token: TOKEN });
    const url = app.sites.page('<p>Hello</p>');
    const opening = open(url);
    await app.configure({ mcp: { enabled: true, port, token: 'another-token' } });
    expect((await opening).text).toContain('token is not the one in Tabhand');
    await linkIs('wrong_token');
    expect(app.sites.hits).toEqual([]);
    await app.configure({ mcp: { token: TOKEN } });
    expect((await open(url)).state).toContain('Hello');
  });

  test('when another program has the port', async () => {
    const { port, close } = await listen((_request, response) => response.end());
    const { look } = await connect({ port, token: TOKEN });
    await app.configure({ mcp: { enabled: true, port, token: TOKEN } });
    expect((await look()).text).toMatch(/is in use.*choose another port/);
    await linkIs('other_program');
    close();
  });

  test('to a second client while the first has a job, and they take turns with tabs of their own', async () => {
    const first = await pair();
    await first.open(app.sites.page('<p>First</p>'));
    const second = await connect(first.pairing, 'Second');
    expect((await second.look()).text).toContain('Tabhand serves one at a time');
    await first.act(done());
    expect((await second.look()).text).toMatch(/^You have no tab/);
    expect((await first.look()).state).toContain('First');
  });
});

describe('nobody gets in without the token', () => {
  test('a web page cannot open the link, and a program cannot without the proof', async () => {
    const pairing = { port: await freePort(), token: TOKEN };
    await connect(pairing);
    const address = `ws://127.0.0.1:${pairing.port}/`;
    const page = await app.open(`http://localhost:${app.sites.port}/`);
    const tryToOpen = (address) =>
      new Promise((resolve) => {
        const socket = new window.WebSocket(address);
        socket.onopen = socket.onerror = ({ type }) => resolve(type);
      });
    expect(await app.controlPage.evaluate(tryToOpen, address)).toBe('open');
    expect(await page.evaluate(tryToOpen, address)).toBe('error');

    const socket = new WebSocket(address, { origin: `chrome-extension://${app.extensionId}` });
    await once(socket, 'open');
    socket.send(JSON.stringify({ type: 'hello', version: LINK_VERSION, nonce: 'n' }));
    const challenge = String((await once(socket, 'message'))[0]);
    expect(challenge).not.toContain(TOKEN);
    socket.send(JSON.stringify({ type: 'proof', proof: JSON.parse(challenge).proof }));
    expect((await once(socket, 'close'))[0]).toBe(4001);
  });

  test('a server that cannot prove itself is told nothing, and its calls are not run', async () => {
    const port = await freePort();
    const server = new WebSocketServer({ host: '127.0.0.1', port });
    await app.configure({ mcp: { enabled: true, port, token: TOKEN } });
    const [socket] = await once(server, 'connection');
    const heard = [];
    socket.on('message', (data) => heard.push(JSON.parse(data).type));
    const action = [{ open_tab: { url: app.sites.page('') } }];
    for (const message of [
      { type: 'challenge', nonce: 'n', proof: 'AAAA' },
      { type: 'client', session: 's', name: 'Other' },
      { type: 'call', id: 1, tool: 'act', args: { action }, wantsProgress: false },
    ])
      socket.send(JSON.stringify(message));
    await once(socket, 'close');
    server.close();
    expect(heard).toEqual(['hello']);
    expect(await app.control('run.list')).toEqual([]);
  });
});

describe('after the worker dies', () => {
  test('an alarm is set to bring the link back, and the client goes on with the same tab and indexes', async () => {
    const { url, nexts } = accountPage(app);
    const { open, act } = await pair();
    await linkIs('connected');
    expect(await alarms()).toContain('wake');
    const next = (await open(url)).click('Next');
    await app.killWorker();
    await linkIs('connected');
    expect((await act(next)).isError).toBe(false);
    expect([nexts(), (await app.control('run.list')).length]).toEqual([1, 1]);
  });

  test('a submit that was cut off is not repeated blindly', async () => {
    const { url, deletions } = accountPage(app);
    app.sites.route('shop.test/delete', (_hit, response) => app.killWorker().then(() => response.writeHead(204).end()));
    const { open, act } = await pair({ approvals: 'never' });
    const remove = (await open(url)).click('Delete account');
    expect((await act(remove)).text).toContain('may have been carried out');
    await linkIs('connected');
    expect((await act(remove)).text).toMatch(/^Nothing was run.*OUTCOME UNKNOWN/s);
    expect(deletions()).toBe(1);
  });
});
