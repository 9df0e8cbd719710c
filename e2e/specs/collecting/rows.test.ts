import { expect, test } from 'vitest';
import { latch, steps, useApp } from '../../harness';
import { collect, names, pageOfList, range, row, savedNames, savedRows, table } from './lists';

const app = useApp();
const pageIn = (hit: { query: Record<string, string> }) => Number(hit.query.page ?? 1);
const pagesAsked = (address: string) => app.sites.hitsAt(address).map(pageIn);
const resultOf = (run) => run.steps[0].actions[0];

/** Turns its pages by fetch, and keeps its place only in memory. */
const APP = `${table(range(1, 5))}<button id=more>Next</button><script>
  let page = 1;
  more.onclick = async () => {
    const answer = await fetch('/rows?page=' + (page + 1));
    if (!answer.ok) return;
    rows.innerHTML = await answer.text();
    more.disabled = ++page === 3;
  };</script>`;
const rowsOfPage = (hit) =>
  range(pageIn(hit) * 5 - 4, pageIn(hit) * 5)
    .map(row)
    .join('');

test('follows Next to the last page, and tells the model only a summary', async () => {
  const url = app.sites.route('shop.test/list', (hit) => `<p>20 items</p>${pageOfList(pageIn(hit), 4)}`);
  const run = await app.run(await app.open(url), steps(collect('Next')));
  const rows = await savedRows(app, run.runId);
  expect(rows.map(({ name }) => name)).toEqual(names(20));
  expect(rows[6]).toEqual({ name: 'Item 7', weight: '21', url: app.sites.url('shop.test/item?id=7') });
  expect(pagesAsked('shop.test/list')).toEqual([1, 2, 3, 4]);
  expect(run.requests).toHaveLength(2);
  expect(run.requests[1].history).toMatch(/from 4 pages: 20 rows.*Reached the end.*"20 items"/s);
  expect(run.requests[1].text).not.toContain('Item 7');
  expect(run.files[0].sources).toEqual(['shop.test']);
});

test('follows numbered pages in a frame of another site', async () => {
  const links = (open: number) =>
    range(1, 3).map((page) => (page === open ? `<b>${page}</b>` : `<a href="?page=${page}">${page}</a>`));
  const inner = app.sites.route(
    'inner.test/list',
    (hit) => `${pageOfList(pageIn(hit), 0)}<p>${links(pageIn(hit)).join(' ')}</p>`,
  );
  const run = await app.run(
    await app.open(`<iframe src="${inner}" width=500 height=400></iframe>`),
    steps(collect('2')),
  );
  expect(await savedNames(app, run.runId)).toEqual(names(15));
  expect(resultOf(run).message).toContain('Reached the end');
  expect(run.files[0].sources).toEqual(['inner.test']);
});

test('presses Load more, and keeps equal rows', async () => {
  const html = `<ul id=list></ul><button id=more>Load more</button><script>
    let count = 0;
    more.onclick = () => {
      count += 4;
      list.innerHTML = [1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3].slice(0, count).map((id) => '<li><b>Item ' + id + '</b> <i>' + id * 3 + '</i>').join('');
      more.hidden = count === 12;
    };
    more.onclick();</script>`;
  const run = await app.run(await app.open(html), steps(collect('Load more')));
  expect((await savedNames(app, run.runId)).join('').replaceAll('Item ', '')).toBe('112222222233');
});

test('scrolls an endless list to its end', async () => {
  app.sites.route('site.test/rows', (hit) => (pageIn(hit) > 4 ? '' : rowsOfPage(hit)));
  const html = `<style>td{height:200px}</style>${table(range(1, 5))}<div id=end style="height:9px"></div><script>
    let page = 1;
    new IntersectionObserver(async ([{ isIntersecting }]) => {
      if (isIntersecting) rows.insertAdjacentHTML('beforeend', (await (await fetch('/rows?page=' + ++page)).text()).replace('<!doctype html>', ''));
    }).observe(end);</script>`;
  const run = await app.run(await app.open(html), steps(collect()));
  expect(await savedNames(app, run.runId)).toEqual(names(20));
  expect(resultOf(run).message).toContain('Reached the end');
});

test('reads a list that recycles its rows, from its top', async () => {
  const html = `<div id=box style="height:400px;overflow:auto"><div id=all style="height:4000px;position:relative"></div></div><script>
    const pool = Array.from({ length: 25 }, () => all.appendChild(document.createElement('div')));
    (box.onscroll = () => {
      const first = Math.min(175, Math.floor(box.scrollTop / 20));
      for (let at = first; at < first + 25; at++) {
        const id = at >= 100 && at < 160 ? 100 : at + 1;
        pool[at % 25].style = 'position:absolute;height:20px;top:' + at * 20 + 'px';
        pool[at % 25].innerHTML = '<b>Item ' + id + '</b> <i>' + id * 3 + '</i>';
      }
    })();
    box.scrollTop = 600;</script>`;
  const run = await app.run(await app.open(html), steps(collect()));
  expect(await savedNames(app, run.runId)).toEqual(
    range(1, 200).map((id) => `Item ${id > 100 && id <= 160 ? 100 : id}`),
  );
});

test('collects 10,000 rows with as many calls and as long a result as 100', async () => {
  const sizes: number[] = [];
  for (const size of [50, 5000]) {
    const url = app.sites.page((hit) =>
      `${table(range(pageIn(hit) * size - size + 1, pageIn(hit) * size))}`.replace(
        /^/,
        pageIn(hit) === 1 ? '<a href="?page=2">Next</a>' : '',
      ),
    );
    const run = await app.run(await app.open(url), steps(collect('Next')));
    expect(await savedNames(app, run.runId)).toEqual(names(size * 2));
    expect(run.requests).toHaveLength(2);
    sizes.push(run.requests[1].history.length);
  }
  expect(sizes[1] - sizes[0]).toBeLessThan(20);
});

test('never passes a part of a list off as the whole', async () => {
  const url = app.sites.route('shop.test/list', (hit, response) =>
    pageIn(hit) === 3 ? response.writeHead(500).end('Sorry') : pageOfList(pageIn(hit), 4),
  );
  const run = await app.run(await app.open(url), steps(collect(), collect('Next', { max_rows: 3 }), collect('Next')));
  const [alone, limited, broken] = run.steps.map(({ actions }) => actions[0]);
  expect(alone.message).toContain('MAY BE INCOMPLETE: the page offers "Next"');
  expect(limited.message).toMatch(/3 rows.*INCOMPLETE.*max_rows/s);
  expect(broken).toMatchObject({ outcome: 'failed', message: expect.stringMatching(/10 rows.*INCOMPLETE.*500/s) });
  expect(await savedNames(app, run.runId)).toEqual(names(10));
});

test('waits as long as a 429 asks, for a page and for a fetch', async () => {
  const times: number[] = [];
  const limited = (answer) => (hit, response) =>
    pageIn(hit) === 2 && times.push(Date.now()) % 2
      ? response.writeHead(429, { 'retry-after': '1' }).end()
      : answer(hit);
  app.sites.route('site.test/rows', limited(rowsOfPage));
  for (const url of [app.sites.page(limited((hit) => pageOfList(pageIn(hit), 3))), app.sites.page(APP)]) {
    const run = await app.run(await app.open(url), steps(collect('Next')));
    expect(await savedNames(app, run.runId)).toEqual(names(15));
    expect(times.at(-1) - times.at(-2)).toBeGreaterThanOrEqual(1000);
  }
});

test('asks before each press of a control that deletes, and keeps the rows so far', async () => {
  const url = app.sites.route(
    'shop.test/list',
    `${table(range(1, 5))}<form method=post action=/delete><button>Delete all</button></form>`,
  );
  app.sites.route(
    'shop.test/delete',
    `${table(range(6, 10))}<form method=post action=/delete><button>Delete all</button></form>`,
  );
  const { runId, status } = await app.run(await app.open(url), steps(collect('Delete all')));
  expect([status, app.sites.hitsAt('shop.test/delete').length]).toEqual(['waiting', 0]);
  await app.control('run.answer', { runId, approved: true });
  expect((await app.settled(runId)).status).toBe('waiting');
  await app.control('run.answer', { runId, approved: false });
  expect(resultOf(await app.settled(runId))).toMatchObject({
    outcome: 'denied',
    message: expect.stringContaining('INCOMPLETE'),
  });
  expect(app.sites.hitsAt('shop.test/delete')).toHaveLength(1);
  expect(await savedNames(app, runId)).toEqual(names(10));
});

test('goes on after the user has approved the requests that turn the pages', async () => {
  app.sites.route('site.test/rows', rowsOfPage);
  const page = await app.open(APP.replace('(page + 1))', "(page + 1), { method: 'POST' })"));
  const { runId, status } = await app.run(page, steps(collect('Next')), { settings: { approvals: 'writes' } });
  expect([status, pagesAsked('site.test/rows')]).toEqual(['waiting', []]);
  await app.control('run.answer', { runId, approved: true, always: true });
  expect((await app.settled(runId)).status).toBe('done');
  expect(await savedNames(app, runId)).toEqual(names(15));
});

test('pauses at a login wall, and goes on from where it was', async () => {
  let isSignedIn = false;
  app.sites.route(
    'shop.test/login',
    '<h1>Sign in</h1><form><input aria-label=User><input type=password aria-label=Password></form>',
  );
  const url = app.sites.route('shop.test/list', (hit, response) =>
    pageIn(hit) === 3 && !isSignedIn
      ? response.writeHead(302, { location: '/login' }).end()
      : pageOfList(pageIn(hit), 4),
  );
  const page = await app.open(url);
  const { runId, status } = await app.run(page, steps(collect('Next')));
  expect(status).toBe('paused');
  isSignedIn = true;
  await page.goto(`${url}?page=4`);
  await app.control('run.resume', { runId });
  expect(resultOf(await app.settled(runId)).message).toContain('Reached the end');
  expect(await savedNames(app, runId)).toEqual(names(20));
});

test('shows its progress, and stops within a second with the rows so far', async () => {
  const reached = latch();
  const url = app.sites.route('shop.test/list', (hit) =>
    pageIn(hit) === 3 ? reached.open() : pageOfList(pageIn(hit), 4),
  );
  const page = await app.open(url);
  const panel = await app.openPanel(page);
  const runId = await app.start(page, steps(collect('Next')));
  await reached.opened;
  await expect.poll(() => panel.evaluate(() => document.body.textContent)).toContain('Rows: 10 · Pages: 2');
  const start = Date.now();
  await app.control('run.stop', { runId });
  expect(Date.now() - start).toBeLessThan(1000);
  expect(resultOf(await app.settled(runId)).message).toContain('INCOMPLETE');
  expect(await savedNames(app, runId)).toEqual(names(10));
});

test.each(['pages', 'fetches'])(
  'goes on after its worker has died among %s, with no row lost or doubled',
  async (kind) => {
    let kills = 0;
    const deadly = (answer) => async (hit) => {
      if (pageIn(hit) === kills + 2) {
        kills++;
        await app.killWorker();
        void app.send({ type: 'run.list' }).catch(() => {});
      }
      return answer(hit);
    };
    app.sites.route('site.test/rows', deadly(rowsOfPage));
    const url = app.sites.page(kind === 'pages' ? deadly((hit) => pageOfList(pageIn(hit), 3)) : APP);
    const runId = await app.start(await app.open(url), steps(collect('Next')));
    await expect.poll(() => app.model.requests.length).toBeGreaterThan(1);
    expect(resultOf(await app.settled(runId)).message).toContain('Reached the end');
    expect(await savedNames(app, runId)).toEqual(names(15));
    expect(kills).toBe(2);
  },
);
