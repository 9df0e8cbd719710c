import { expect, test } from 'vitest';
import { freePort } from '../../../scripts/setup/listen';
import { useApp } from '../../harness';
import { startAudit } from '../panel/audit';
import { usePanel } from '../panel/use-panel';
import { NO_MODEL } from '../routines/office';
import { accountPage, useMcp } from './use-mcp';

const app = useApp();
const openWithPanel = usePanel(app);
const { connect } = useMcp(app);

test('a user with no model pairs a client, shares a tab, approves, and disconnects with one click', async () => {
  const { url, deletions } = accountPage(app);
  await app.configure({ ...NO_MODEL, mcp: { port: await freePort() } });
  const { panel } = await openWithPanel(url);
  const { faults, check } = await startAudit(panel.page);
  await panel.click('Settings');
  await panel.unfold('MCP');
  await panel.click('Let an MCP client connect', 'switch');
  await panel.sees('TABHAND_MCP_TOKEN');
  const { env } = JSON.parse(await panel.text('.raw code')).mcpServers.tabhand;
  expect(env.TABHAND_MCP_TOKEN).toMatch(/^[0-9a-f]{64}$/);

  const { look, act, call } = await connect(
    { port: env.TABHAND_MCP_PORT, token: env.TABHAND_MCP_TOKEN },
    '<b>Chat</b>',
  );
  await panel.sees('<b>Chat</b> is connected', '.client-bar');
  await check('settings');
  await panel.click('Share this tab');
  await panel.sees('Work in the browser', '.client-bar');
  const deleting = call('act', { action: [(await look()).click('Delete account')], task: 'Close my account.' });
  await panel.sees('Needs you', '.client-bar');
  await panel.click('Show');
  await panel.sees('<b>Chat</b>: Close my account.');
  await check('approval');
  await panel.click('Approve');
  expect([(await deleting).isError, deletions()]).toEqual([false, 1]);

  await panel.fill('Task', 'That is all.');
  await panel.click('Send');
  await panel.sees('That is all.', '.log');
  expect((await look()).text).toContain('User: That is all.');
  const waiting = act({ wait: { seconds: 30 } });
  await panel.sees('Wait', '.client-bar');
  await panel.click('Disconnect');
  expect((await waiting).text).toContain('The user has disconnected this client');
  await panel.sees('The client was disconnected');
  expect([await panel.has('Disconnect'), await panel.has('Save as routine')]).toEqual([false, true]);
  expect((await app.control('settings.get')).mcp.enabled).toBe(false);
  expect(faults).toEqual([]);
});
