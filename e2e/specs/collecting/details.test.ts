import { expect, test } from 'vitest';
import { steps, useApp } from '../../harness';
import { collect, pageOfList, savedRows } from './lists';

const app = useApp();
const LOGIN = '<main><h1>Sign in</h1><input type=password aria-label=Password></main>';
const idsAsked = () => app.sites.hitsAt('shop.test/item').map(({ query }) => Number(query.id));
const record = (id: string) =>
  `<main><h1>Item ${id}</h1><dl>${id === '3' ? '' : `<dt>Maker<dd>Works ${id}`}<dt>Price<dd>$${id}0</dl></main>`;
const details = {
  collect_details: {
    name: 'items.csv',
    columns: [
      { name: 'maker', example: 'Works 1' },
      { name: 'price', example: '$10' },
    ],
  },
};
const script = steps((request) => [collect(undefined, { max_rows: 5 })(request), request.click('Item 1')], details);
const openList = () => app.open(app.sites.route('shop.test/list', pageOfList(1, 1)));
const lastResult = (run) =>
  run.steps.flatMap(({ actions }) => actions).findLast(({ name }) => name === 'collect_details');
const savedDetails = async (runId: string) =>
  (await savedRows(app, runId)).map(({ maker, price }) => `${maker}|${price}`);
const WHOLE = ['Works 1|$10', 'Works 2|$20', '|$30', 'Works 4|$40', 'Works 5|$50'];

test("adds columns from each row's page, and names the rows that it could not read", async () => {
  app.sites.route('shop.test/item', ({ query }, response) =>
    query.id === '4'
      ? response.writeHead(404).end('Gone')
      : query.id === '5'
        ? response.writeHead(302, { location: '/item?id=6' }).end()
        : record(query.id),
  );
  const run = await app.run(await openList(), script);
  expect(await savedDetails(run.runId)).toEqual(WHOLE.with(3, '|').with(4, 'Works 6|$60'));
  expect(idsAsked()).toEqual([1, 2, 3, 4, 5, 6]);
  expect(lastResult(run).message).toContain("may be another record's: row 5.");
  expect(lastResult(run).message).toMatch(/read 4 of 5 pages.*INCOMPLETE.*row 4: the page answered 404/s);
});

test('says when a page words the value in another way, and takes none of its figures', async () => {
  app.sites.route('shop.test/item', ({ query: { id } }) =>
    id === '2' ? '<p>Buyers claimed €90, and got €40.' : `<p>We paid back €${id}0 to buyers.`,
  );
  const run = await app.run(
    await openList(),
    steps((request) => [collect(undefined, { max_rows: 3 })(request), request.click('Item 1')], {
      collect_details: { name: 'items.csv', columns: [{ name: 'paid', example: '€10' }] },
    }),
  );
  expect((await savedRows(app, run.runId)).map(({ paid }) => paid)).toEqual(['€10', '', '€30']);
  expect(lastResult(run).message).toMatch(/INCOMPLETE.*row 2: its text is worded unlike/);
});

test('outlasts a 429, a dead worker and a login wall', async () => {
  const met = new Set<string>();
  app.sites.route('shop.test/item', async ({ query: { id } }, response) => {
    if (met.has(id)) return record(id);
    met.add(id);
    if (id === '2') return response.writeHead(429, { 'retry-after': '0' }).end('Slow down');
    if (id === '3') await app.killWorker().then(() => app.send({ type: 'run.list' }).catch(() => {}));
    return id === '5' ? LOGIN : record(id);
  });
  const runId = await app.start(await openList(), script);
  await expect.poll(() => met.has('5')).toBe(true);
  expect((await app.settled(runId)).status).toBe('paused');
  await app.control('run.resume', { runId });
  expect(lastResult(await app.settled(runId)).message).toContain("Every row's page was read");
  expect(await savedDetails(runId)).toEqual(WHOLE);
  expect(idsAsked().filter((id) => id === 1 || id === 4)).toEqual([1, 4]);
});

test('opens no other site, and asks before a link that deletes', async () => {
  app.sites.route('shop.test/item', ({ query }) => record(query.id));
  const urls = [
    'shop.test/item?id=1',
    'blocked.test/item?id=2',
    'shop.test/item?id=3&action=delete&_wpnonce=9f8e7d6c5b',
  ].map(app.sites.url);
  const files = [{ name: 'items.csv', base64: btoa(['url', ...urls].join('\n')) }];
  const { runId, status } = await app.run(await app.open(urls[0]), steps(details), {
    files,
    settings: { blockedSites: ['blocked.test'] },
  });
  expect(status).toBe('waiting');
  await app.control('run.answer', { runId, approved: false });
  expect(lastResult(await app.settled(runId))).toMatchObject({
    outcome: 'denied',
    message: expect.stringContaining('read 1 of 3'),
  });
  expect(app.sites.hits.map(({ host, query }) => `${host} ${query.id}`)).toEqual(['shop.test 1']);
});

test("asks before addresses that hold one site's rows are opened on another", async () => {
  const other = app.sites.route('other.test/item', () => record('1'));
  const sql = `SELECT '${other}?data=' || name AS url FROM items`;
  const run = await app.run(
    await openList(),
    steps(
      collect(undefined, { max_rows: 5 }),
      [{ query_files: { sql, save_as: 'items.csv' } }, { go_to_url: { url: other } }],
      details,
    ),
  );
  expect(run.status).toBe('waiting');
  expect(run.question).toContain('shop.test');
  expect(app.sites.hitsAt('other.test/item')).toHaveLength(1);
});

test('saves no secret', async () => {
  app.sites.route('shop.test/item', ({ query }) => record(query.id).replace('Works 2', 'hunter2-key'));
  const page = await app.open(app.sites.route('shop.test/list', pageOfList(1, 1).replace('Item 4', 'hunter2-key')));
  const run = await app.run(page, script, {
    settings: { secrets: [{ name: 'key', value: 'hunter2-key', sites: [] }] },
  });
  const rows = await savedRows(app, run.runId);
  expect([rows[3].name, rows[1].maker]).toEqual(['<secret>key</secret>', '<secret>key</secret>']);
});

test('gives away no piece of a secret, as a value or by matching a guess', async () => {
  const page = await app.open('<ul><li>north-east<li>hunter2-key<li>south-west</ul>');
  const by = (example: string) => ({
    collect_rows: { name: 'items.csv', max_rows: 3, columns: [{ name: 'name', example }] },
  });
  const settings = { secrets: [{ name: 'key', value: 'hunter2-key', sites: [] }] };
  const run = await app.run(page, steps(by('hunt…'), by('hint…'), by('north')), { settings });
  expect(run.steps[0].actions[0].message).toBe(run.steps[1].actions[0].message);
  expect((await savedRows(app, run.runId)).map(({ name }) => name)).toEqual(['north', 'south']);
});

test('extract_content adds rows to a file, and reports only a summary', async () => {
  app.model.extraction = ({ text }) => {
    const people = [...text.matchAll(/(\w+) lives in (\w+)/g)].map(([, name, city]) => `${name},"${city}, EU"`);
    return `\`\`\`csv\n${text.includes('this header') ? 'Name,City' : 'name,city'}\n${people.join('\n')}\n\`\`\``;
  };
  const extract = { extract_content: { goal: 'name and city', save_as: 'people.csv' } };
  const second = app.sites.page('<p>Di lives in Graz, and Ed lives in Pisa.</p>', 'second.test');
  const page = await app.open('<p>Ada lives in Oslo. Bo lives in Rome, while Cy lives in Bern.</p>');
  const run = await app.run(page, steps(extract, [{ go_to_url: { url: second } }, extract]));
  const rows = await savedRows(app, run.runId, 'people.csv');
  expect(rows.map(({ name, city }) => `${name} ${city}`)).toEqual([
    'Ada Oslo, EU',
    'Bo Rome, EU',
    'Cy Bern, EU',
    'Di Graz, EU',
    'Ed Pisa, EU',
  ]);
  expect(run.requests.at(-1).lastStep).toContain('added 2 to "people.csv", which has 5 rows');
  expect(run.requests.at(-1).lastStep).not.toContain('Graz');
  expect(run.files[0].sources).toEqual(['site.test', 'second.test']);
});
