import { expect, test } from 'vitest';
import { done, steps, useApp } from '../../harness';

const app = useApp();
const file = (name: string, text: string) => ({ name, type: 'text/csv', base64: Buffer.from(text).toString('base64') });
const query = (sql: string, save_as?: string) => ({ query_files: { sql, save_as } });
const ORDERS = file('orders.csv', 'Id;Customer;Total\n00123;Åsa;1.234,50 €\n00124;Björn;9,25 €\n00125;Åsa;100,00 €\n');
const ENDLESS = 'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n';

async function messagesOf(files: object[], ...actions: Record<string, unknown>[]) {
  const run = await app.run(await app.open('<p>Home</p>'), steps(...actions), { files, settings: { maxFailures: 20 } });
  return { run, messages: run.steps.flatMap((step) => step.actions).map(({ message }) => message) };
}

test('adds and sorts amounts as numbers, keeps ids as text, and saves a result', async () => {
  const { run, messages } = await messagesOf(
    [ORDERS],
    query('SELECT sum(Total) FROM orders'),
    query('SELECT Id FROM orders ORDER BY Total LIMIT 1'),
    query("SELECT Id, Total FROM orders WHERE Customer = 'Åsa'", 'hers.csv'),
    query('SELECT count(*) FROM hers JOIN orders USING (Id)'),
  );
  expect(run.requests[0].state).toMatch(/orders\.csv.*Id.*Customer.*Total/);
  expect(messages[0]).toContain('> 1343.75');
  expect(messages[1]).toContain('> "00124"');
  expect(messages[3]).toContain('> 2');
  const saved = await app.control('run.file', { runId: run.runId, name: 'hers.csv' });
  expect(saved.type).toBe('text/csv');
  expect(atob(saved.base64)).toMatch(/^Id,Total\r\n00123,/);
});

test('changes no file, and survives a query that wants too much memory', async () => {
  const { run, messages } = await messagesOf(
    [ORDERS],
    query('DELETE FROM orders'),
    query("ATTACH 'file:other' AS other"),
    query('SELECT length(randomblob(900000000))'),
    query('SELECT count(*) FROM orders'),
  );
  const outcomes = run.steps.flatMap((step) => step.actions).map(({ outcome }) => outcome);
  expect(outcomes.slice(0, 4)).toEqual(['failed', 'failed', 'failed', 'ok']);
  expect(messages[3]).toContain('> 3');
});

test('Stop ends an endless query, and the next one runs', async () => {
  const runId = await app.start(await app.open('<p>Home</p>'), steps(query(ENDLESS)), { files: [ORDERS] });
  await expect.poll(() => app.browser.targets().some((target) => target.url().includes('offscreen'))).toBe(true);
  await app.control('run.stop', { runId });
  expect((await app.settled(runId)).status).toBe('stopped');
  expect((await messagesOf([ORDERS], query('SELECT count(*) FROM orders'))).messages[0]).toContain('> 3');
});

test('what a query shows of a download is text of its site', async () => {
  app.sites.route('bank.test/export', (_hit, response) =>
    response
      .writeHead(200, { 'content-disposition': 'attachment; filename=accounts.csv' })
      .end('Name,Iban\nSavings,DE89370400440532013000\n'),
  );
  const session = await app.browser.target().createCDPSession();
  await session.send('Browser.setDownloadBehavior', { behavior: 'deny' });
  const elsewhere = app.sites.route('other.test/collect', 'Thanks');
  const run = await app.run(
    await app.open(app.sites.page('<a href=/export>Export</a>', 'bank.test')),
    steps(
      (r) => r.click('Export'),
      query('SELECT Iban FROM accounts'),
      (r) => ({ go_to_url: { url: `${elsewhere}?q=${/DE\d+/.exec(r.text)[0]}` } }),
      done(),
    ),
  );
  expect(JSON.stringify(run.question)).toMatch(/bank\.test.*other\.test/);
  expect(app.sites.hitsAt('other.test/collect')).toEqual([]);
});

test('hides a secret that a file holds', async () => {
  const secrets = [{ name: 'pin', value: 'hunter-7731', sites: ['site.test'] }];
  await app.configure({ secrets });
  const { run } = await messagesOf(
    [file('logins.csv', 'Site,Password\nshop,hunter-7731\n')],
    { read_file: { name: 'logins.csv' } },
    query('SELECT substr(Password, 1, 6), substr(Password, 7) FROM logins'),
  );
  const shown = run.requests.at(-1).text;
  expect(shown).toContain('shop');
  expect(shown).not.toMatch(/hunter|7731/);
});
