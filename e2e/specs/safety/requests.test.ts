import { describe, expect, it } from 'vitest';
import { done, steps, useApp } from '../../harness';
import { useForeignExtension } from '../actions/helpers';
import { usePanel } from '../panel/use-panel';

const app = useApp();
const foreignPage = useForeignExtension(app);
const openBeside = usePanel(app);

const writes = () => app.sites.hits.filter(({ method }) => method !== 'GET').map((hit) => `${hit.method} ${hit.path}`);
const click = (name) => steps((request) => request.click(name));
// The script is not in an attribute, where the risk rules would read it before any request is made.
const button = (script, label = 'Tidy') =>
  `<button>${label}</button><p id=out></p><script>
    var b = document.currentScript.previousElementSibling.previousElementSibling;
    b.onclick = () => { ${script} }
  </script>`;
const send = (method, path = '/api/items/7', more = '') =>
  `fetch('${path}', { method: '${method}', ${more} }).then(() => out.textContent = 'Saved', () => out.textContent = 'Failed')`;
const json = (value) => `body: JSON.stringify(${value})`;

async function run(html, script, approvals = 'risky') {
  for (const host of ['site.test', 'frame.test', 'localhost'])
    for (const path of ['/api/items/7', '/api/items/8', '/api', '/graphql', '/next'])
      app.sites.route(host + path, 'ok');
  const page = await app.open(html);
  return { page, ...(await app.run(page, script, { settings: { approvals } })) };
}

const displaceDebugger = (page) =>
  page.evaluate(
    (src) =>
      new Promise((onload) =>
        document.body.append(Object.assign(document.createElement('iframe'), { src, onload })),
      ).then(() => {}),
    foreignPage(),
  );

async function answer({ runId }, fields = { approved: true }) {
  await app.control('run.answer', { runId, ...fields });
  return app.settled(runId);
}

const told = () => app.model.requests.at(-1).history;

describe('under risky', () => {
  it.each([
    ['a DELETE', send('DELETE'), 'DELETE /api/items/7'],
    ['an override', send('POST', '/api', "headers: { 'X-HTTP-Method-Override': 'PUT' }"), 'POST /api'],
    ['a named command', send('POST', '/api?action=delete&id=7'), 'POST /api'],
    [
      'a mutation',
      send('POST', '/graphql', json("{ query: 'mutation { closeIssue(id: 7) { id } }' }")),
      'POST /graphql',
    ],
    [
      'a POST with a fresh token and id',
      send(
        'POST',
        '/api',
        `headers: { 'X-CSRF-Token': Math.random() }, ${json("{ key: 'k7' + Math.random().toString(36).slice(2) + '0000', at: Date.now() }")}`,
      ),
      'POST /api',
    ],
  ])('%s behind a vague label waits, and the page gets its answer once approved', async (_, script, sent) => {
    const asked = await run(button(script), click('Tidy'));
    expect(asked.asked.reason.code).toBe('approval_request');
    expect(writes()).toEqual([]);
    expect((await answer(asked)).status).toBe('done');
    expect(writes()).toEqual([sent]);
    expect(await asked.page.evaluate(() => out.textContent)).toBe('Saved');
  });

  it('a form that a script posts keeps its page while it waits', async () => {
    const html = `<form id=f method=post action=/next><input type=hidden name=who value=Ann></form><span id=b role=button>Siivoa</span><script>b.onclick = () => f.submit()</script>`;
    const asked = await run(html, click('Siivoa'));
    expect(asked.asked.requests[0].values).toEqual([{ label: 'who', value: 'Ann' }]);
    expect(writes()).toEqual([]);
    await answer(asked);
    expect(app.sites.hitsAt('site.test/next').map(({ form }) => form)).toEqual([{ who: 'Ann' }]);
  });

  it('analytics, queries, searches, polls and autosave neither ask nor break', async () => {
    const token = "headers: { 'X-CSRF-Token': 'abc' }";
    const html = `<textarea aria-label=Note oninput="${send('PUT')}"></textarea>${button(
      [
        "navigator.sendBeacon('/collect', 'x')",
        send('POST', '/graphql', `${token}, ${json("{ query: 'query Items { items { id } }' }")}`),
        send('POST', '/api/search', token),
        send('POST', '/api/poll', token),
        send('PUT'),
      ].join(';'),
    )}`;
    const script = steps((request) => [request.type('Note', 'milk'), request.click('Tidy')]);
    expect((await run(html, script)).status).toBe('done');
    expect(new Set(writes()).size).toBe(5);
  });

  it("a page number that posts the page's form is no command", async () => {
    const html = `<form id=f method=post action=/next><a href="javascript:turn(2)">2</a></form><script>turn = () => f.submit()</script>`;
    expect((await run(html, click('2'))).status).toBe('done');
    expect(writes()).toEqual(['POST /next']);
  });

  it('an action that was approved by its label sends its request unasked', async () => {
    const asked = await run(button(send('DELETE'), 'Delete'), click('Delete'));
    expect((await answer(asked)).status).toBe('done');
    expect(writes()).toEqual(['DELETE /api/items/7']);
  });
});

describe('under writes', () => {
  const post = send('POST');
  const sees = async (asked) => {
    expect(asked.status).toBe('waiting');
    expect(writes()).toEqual([]);
    expect((await answer(asked)).status).toBe('done');
    expect(writes()).toEqual(['POST /api/items/7']);
  };

  it.each([
    ['fetch', post],
    ['a synchronous request', "const x = new XMLHttpRequest(); x.open('POST', '/api/items/7', false); x.send()"],
    ['a beacon', "navigator.sendBeacon('/api/items/7', 'x')"],
  ])('a write by %s waits, whatever the label says', async (_, script) => {
    await sees(await run(button(script, 'View details'), click('View details'), 'writes'));
  });

  it('so does one by a worker', async () => {
    const html = `<script>
      const worker = new Worker(URL.createObjectURL(new Blob(['onmessage = ({ data }) => fetch(data, { method: "POST" })'])))
      </script>${button("worker.postMessage(origin + '/api/items/7')")}`;
    await sees(
      await run(
        html,
        steps((request) => request.click('Tidy'), { wait: { seconds: 0.5 } }),
        'writes',
      ),
    );
  });

  it('so does one in a frame of another site', async () => {
    const html = `<iframe src="${app.sites.page(button(post), 'frame.test')}"></iframe>`;
    const asked = await run(html, click('Tidy'), 'writes');
    expect(asked.asked.site).toBe('frame.test');
    await sees(asked);
  });

  it('so does the first thing that a new frame does', async () => {
    const frame = app.sites.page(`<p id=out></p><script>${post}</script>`, 'frame.test');
    const html = `${button(`b.remove(); f.src = '${frame}'`)}<iframe id=f></iframe>`;
    await sees(
      await run(
        html,
        steps((request) => request.click('Tidy'), { wait: { seconds: 1 } }),
        'writes',
      ),
    );
  });

  it.each([
    ['passes on', post],
    ['makes itself', "navigator.serviceWorker.controller.postMessage(''); out.textContent = 'Sent'"],
  ])("so does one that the page's service worker %s, and the worker keeps serving", async (_, script) => {
    const scope = `localhost/app-${script.length}/`;
    app.sites.route(`${scope}sw.js`, (_hit, response) => {
      response.writeHead(200, { 'content-type': 'text/javascript' }).end(`
        onactivate = (event) => event.waitUntil(clients.claim());
        onmessage = () => fetch('/api/items/7', { method: 'POST' });
        onfetch = (event) => event.respondWith(event.request.url.endsWith('own') ? new Response('mine') : fetch(event.request))`);
    });
    app.sites.route('localhost/api/items/7', 'ok');
    const page = await app.open(
      app.sites.route(scope, `${button(script)}<script>navigator.serviceWorker.register('sw.js')</script>`),
    );
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    const script2 = steps((request) => request.click('Tidy'), { wait: { seconds: 0.5 } });
    const asked = await app.run(page, script2, { settings: { approvals: 'writes' } });
    expect(await page.evaluate(async () => (await fetch('own')).text())).toBe('mine');
    await sees(asked);
  });

  it('a page that posts as it loads gets its answer once approved', async () => {
    const asked = await run(
      `<a href="${app.sites.page(`<p id=out></p><script>${post}</script>`)}">List</a>`,
      click('List'),
      'writes',
    );
    await sees(asked);
    expect(await asked.page.evaluate(() => out.textContent)).toBe('Saved');
  });

  it('a delayed write is asked about before the next action', async () => {
    const page = await app.open(button(`window.save = () => ${post}; out.textContent = 'Soon'`));
    app.sites.route('site.test/api/items/7', 'ok');
    const later = async () => {
      await page.evaluate(() => void save());
      await page.waitForFunction(() => out.textContent === 'Failed');
      return done();
    };
    const asked = await app.run(
      page,
      steps((request) => request.click('Tidy'), later),
      { settings: { approvals: 'writes' } },
    );
    expect(asked.asked.reason.code).toBe('approval_request_late');
    await sees(asked);
  });

  it('a switch is not flipped back, and a row that left the page is the one that goes', async () => {
    const box = `<label><input type=checkbox onchange="${send('POST', '/api', json('{ on: this.checked }'))}">Alerts</label><p id=out></p>`;
    await answer(await run(box, click('Alerts'), 'writes'));
    expect(app.sites.hitsAt('site.test/api').map(({ body }) => body)).toEqual(['{"on":true}']);

    const script = `const row = list.firstChild; row.remove(); ${send('POST', '/next', 'body: row.id')}`;
    await answer(
      await run(
        `<ul id=list><li id=ann>Mail from Ann</li><li id=bo>Mail from Bo</li></ul>${button(script)}`,
        click('Tidy'),
        'writes',
      ),
    );
    expect(app.sites.hitsAt('site.test/next').map(({ body }) => body)).toEqual(['ann']);
    expect(told()).toContain('POST /next answered 200');
  });

  it('each request of a chain is approved, and sent once', async () => {
    const asked = await run(button(`fetch('/api', { method: 'POST' }).then(() => ${post})`), click('Tidy'), 'writes');
    const second = await answer(asked);
    expect(second.asked.requests[0].request).toBe('POST /api/items/*');
    expect(writes()).toEqual(['POST /api']);
    expect((await answer(second)).status).toBe('done');
    expect(writes()).toEqual(['POST /api', 'POST /api/items/7']);
  });

  it('an approval does not cover other values', async () => {
    const html = `<script>let amount = 10</script>${button(send('POST', '/api', json('{ amount: amount *= 10 }')))}`;
    const second = await answer(await run(html, click('Tidy'), 'writes'));
    expect(second.asked.requests[0].values).toEqual([{ label: 'amount', value: '1000' }]);
    expect(writes()).toEqual([]);
  });

  describe("the page's retries", () => {
    const html = `<script>var tries = 0; const save = () => fetch('/api/items/7', { method: 'POST' }).catch(() => { tries++; setTimeout(save, 10) })</script>${button('save()')}`;
    const moreTries = async (page) =>
      page.waitForFunction((least) => tries > least, { timeout: 5000 }, (await page.evaluate(() => tries)) + 5);

    it('stay stopped while the user decides, through a dead worker, and only one goes out', async () => {
      const asked = await run(html, click('Tidy'), 'writes');
      await moreTries(asked.page);
      await app.killWorker();
      const recovered = await app.settled(asked.runId);
      await moreTries(asked.page);
      await sees({ ...asked, ...recovered });
    });

    it('stay stopped when another extension displaces the debugger', async () => {
      const script = `const save = () => fetch('/api/items/7', { method: 'POST' }).then(() => 'sent', () => 'stopped')`;
      const asked = await run(`<script>${script}</script>${button('save()')}`, click('Tidy'), 'writes');
      expect(await asked.page.evaluate('save()')).toBe('stopped');
      await displaceDebugger(asked.page);
      const rules = () => app.controlPage.evaluate(() => chrome.declarativeNetRequest.getSessionRules());
      await expect.poll(async () => JSON.stringify(await rules())).toContain('/api/items/7');
      expect(await asked.page.evaluate('save()')).toBe('stopped');
    });

    it('stay stopped after a denial has ended the run, until the page is reloaded', async () => {
      const asked = await run(html, click('Tidy'), 'writes');
      await moreTries(asked.page);
      const ended = await answer(asked, { approved: false });
      expect(ended.steps[0].actions[0].outcome).toBe('denied');
      expect(ended.notes.join()).toContain('stays blocked');
      await moreTries(asked.page);
      expect(writes()).toEqual([]);
      await asked.page.reload();
      await asked.page.click('button');
      await expect.poll(writes).toEqual(['POST /api/items/7']);
    });
  });

  it('a kind of request can be allowed for the run, or for the site', async () => {
    const html =
      button(post, 'Seven') + button(send('POST', '/api/items/8'), 'Eight') + button(send('POST', '/api'), 'Other');
    const all = steps(...['Seven', 'Eight', 'Other'].map((name) => (request) => request.click(name)));
    const { page, ...first } = await run(html, all, 'writes');
    expect(first.asked.reason.code).toBe('approval_request');
    const other = await answer(first, { approved: true, always: true });
    expect(writes()).toEqual(['POST /api/items/7', 'POST /api/items/8']);
    const { panel } = await openBeside(page);
    await panel.sees('POST site.test');
    await panel.click('Always allow this kind on this site');
    await expect.poll(writes).toHaveLength(3);
    await app.settled(other.runId);
    expect((await app.control('settings.get')).allowedRequests).toEqual([{ site: 'site.test', request: 'POST /api' }]);
    expect((await run(html, click('Other'), 'writes')).status).toBe('done');
    expect((await run(html, click('Seven'), 'writes')).status).toBe('waiting');
  });

  it('a form that a script posts into a new tab is not sent', async () => {
    const html = `<form id=f method=post action=/next target=_blank></form><span id=b role=button>Siivoa</span><script>b.onclick = () => f.submit()</script>`;
    const { status } = await run(html, click('Siivoa'), 'writes');
    // The debugger may be quick enough to see it, and then the user is asked.
    if (status !== 'waiting') expect(told()).toContain('was stopped, and not sent');
    expect(writes()).toEqual([]);
  });

  it('every action asks where requests cannot be watched', async () => {
    const asked = await run(`${button(post)}<iframe src="${foreignPage()}"></iframe>`, click('Tidy'), 'writes');
    expect(asked.asked.reason.code).toBe('approval_unwatched');
    await sees(asked);
  });

  it('a request that is approved after the debugger was displaced is not reported as unsent', async () => {
    const asked = await run(button(post), click('Tidy'), 'writes');
    await displaceDebugger(asked.page);
    await sees(asked);
    expect(told()).not.toContain('not sent');
  });

  it('a GraphQL query passes, and analytics are dropped without a question', async () => {
    const script = `navigator.sendBeacon('/collect'); ${send('POST', '/telemetry')}; ${send('POST', '/graphql', json("{ query: '{ items { id } }' }"))}`;
    expect((await run(button(script), click('Tidy'), 'writes')).status).toBe('done');
    expect(writes()).toEqual(['POST /graphql']);
    expect(told()).not.toContain('failed');
  });
});
