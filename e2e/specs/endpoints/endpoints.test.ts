import { expect, onTestFinished, test } from 'vitest';
import { done, steps, useApp } from '../../harness';
import { Biller, claude } from '../../harness/caching-endpoint';
import {
  callOf,
  chunksOf,
  comply,
  endless,
  eventOf,
  generate,
  hangUp,
  modeOf,
  refuse,
  respond,
  sendsImage,
  startStandIn,
  stream,
} from '../../harness/endpoints';
import { ModelRequest } from '../../harness/request';
import { usePanel } from '../panel/use-panel';

const app = useApp();
const openWithPanel = usePanel(app);

const KEY = 'sk-live-0123456789abcdef';
const ANSWER = { action: [done('Seen.')] };
const COUNTER = '<button onclick="this.textContent += ++window.presses">Press</button><script>presses = 0</script>';

async function useEndpoint(behave, settings = {}) {
  const endpoint = await startStandIn(behave);
  onTestFinished(endpoint.close);
  await app.configure({ baseUrl: endpoint.baseUrl, apiKey: KEY, ...settings });
  return endpoint;
}

const run = (page) => app.run(page, steps());

/** The harness's scripted model is idle here, so the stand-in reads the button's index itself. */
function press({ body }) {
  return { action: [{ click_element: { index: Number(/\[(\d+)]<button/.exec(body.messages[1].content)[1]) } }] };
}

function storedExchanges() {
  return app.controlPage.evaluate(async () => {
    const result = (request) =>
      new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
    const database = await result(indexedDB.open('tabhand'));
    const stored = await result(database.transaction('exchanges').objectStore('exchanges').getAll());
    database.close();
    return stored;
  });
}

test("an endpoint gets neither an extension's Origin, which Ollama refuses, nor the user's cookies; a page keeps both", async () => {
  const endpoint = await useEndpoint(({ path, headers }) => {
    if (path === '/account')
      return respond(200, '<p>Signed in</p>', { 'content-type': 'text/html', 'set-cookie': 'session=mine' });
    return headers.origin ? respond(403, '') : comply(ANSWER);
  });
  const page = await app.open(`${endpoint.origin}/account`);
  expect((await run(page)).result).toEqual({ text: 'Seen.', success: true });
  await page.evaluate(() => fetch('/own', { method: 'POST' }).then(() => {}));

  const sentTo = (path) => endpoint.requests.find((request) => request.path === path).headers;
  expect(sentTo('/v1/chat/completions')).not.toHaveProperty('cookie');
  expect(sentTo('/own')).toMatchObject({ origin: endpoint.origin, cookie: 'session=mine' });
});

test('what one run negotiated, the next uses at once, even in a new worker', async () => {
  const { requests } = await useEndpoint((request) =>
    modeOf(request) === 'auto' ? comply(ANSWER) : refuse(400, 'Tool choice must be auto'),
  );
  const page = await app.open('<p>Hello</p>');
  expect((await run(page)).status).toBe('done');
  await app.killWorker();
  expect((await run(page)).status).toBe('done');
  expect(requests.map(modeOf)).toEqual(['named', 'required', 'auto', 'auto']);
});

test('a text-only model turns vision off by itself', async () => {
  const { requests } = await useEndpoint(
    (request) => (sendsImage(request) ? refuse(400, 'unknown variant `image_url`, expected `text`') : comply(ANSWER)),
    { vision: 'always' },
  );
  const page = await app.open('<p>Hello</p>');
  expect((await run(page)).status).toBe('done');
  expect((await run(page)).status).toBe('done');
  expect(requests.map(sendsImage)).toEqual([true, false, false]);
});

test('faults are retried, and a reply that was cut runs nothing', async () => {
  let pressed = false;
  await useEndpoint((request, count) => {
    if (count === 0) return hangUp;
    if (count === 1) return stream(chunksOf(callOf(press(request))).slice(0, -3), 'drop');
    if (pressed) return comply(ANSWER);
    pressed = true;
    return generate(callOf(press(request)));
  });
  const page = await app.open(COUNTER);
  expect((await run(page)).status).toBe('done');
  expect(await page.evaluate('presses')).toBe(1);
});

test('a run that failed on its key goes on from that step, and neither key is stored', async () => {
  const NEW_KEY = 'sk-live-fedcba9876543210';
  const { requests } = await useEndpoint(
    (request, count) => {
      if (count === 0) return comply(press(request));
      const { authorization, 'x-gateway': gateway } = request.headers;
      return authorization.includes(NEW_KEY) ? comply(ANSWER) : refuse(401, `Expired: ${authorization} ${gateway}`);
    },
    { extraHeaders: { 'X-Gateway': 'gateway-password' } },
  );
  const page = await app.open(COUNTER);
  const failed = await run(page);
  expect(failed).toMatchObject({ status: 'failed', error: expect.stringContaining('Check the key in Settings') });

  await app.configure({ apiKey: NEW_KEY });
  await app.control('run.resume', { runId: failed.runId });
  const finished = await app.settled(failed.runId);
  expect(finished.status).toBe('done');
  expect(await page.evaluate('presses')).toBe(1);
  expect(requests.at(-1).body.messages[1].content).toContain('click_element');

  await expect.poll(async () => JSON.stringify(await storedExchanges())).toMatch(/Expired.*\[DONE]/);
  expect(JSON.stringify([await storedExchanges(), failed, finished])).not.toMatch(/sk-live|gateway-password/);
});

test('a redirect is not followed, and the user is told to enter the final address', async () => {
  const { requests } = await useEndpoint(() => respond(307, '', { location: '/moved' }));
  const { error } = await run(await app.open('<p>Hello</p>'));
  expect(error).toContain('redirects to another address');
  expect(requests).toHaveLength(1);
});

test('each step reads the prompt and the history from the cache, and the panel shows what was billed', async () => {
  const biller = new Biller(claude());
  await useEndpoint(
    (seen) => {
      const request = new ModelRequest(seen.raw);
      return biller.answer(seen, request.state.includes('Step 6 of') ? ANSWER : { action: [request.click('Press')] });
    },
    { model: 'anthropic/claude', prices: { input: 1000, cachedInput: 100, output: 0 } },
  );
  const { panel } = await openWithPanel(COUNTER);
  await panel.run('Press five times', steps());
  await panel.sees('Seen.');
  for (const [at, { cached, written }] of biller.bills.slice(0, -1).entries())
    expect(biller.bills[at + 1].cached).toBe(cached + written);
  expect(biller.bills[4].written).toBeGreaterThan(0);
  await panel.sees(`${Math.round((100 * biller.total('cached')) / biller.total('input'))}%\u00a0cached`);
  await panel.sees(`cost\u00a0${Number((biller.total('cost') / 1000).toPrecision(3))}`);
});

test('a reply without end stops at the token cap, and the run asks', async () => {
  await useEndpoint(() => endless('', eventOf({ reasoning: 'and then ' })), { tokenCap: 5000 });
  const { status, question, usage } = await run(await app.open('<p>Hello</p>'));
  expect({ status, question }).toEqual({ status: 'waiting', question: expect.stringContaining('token cap') });
  expect(usage.input + usage.output).toBeLessThan(5100);
});

test("a huge address, the model's or the page's, is kept out of the run", async () => {
  const page = await app.open(`<button onclick="location.hash = 'a'.repeat(3e5)">Grow</button>`);
  const tooLong = { go_to_url: { url: `https://a.test/${'a'.repeat(50_000)}` } };
  const { requests, ...report } = await app.run(
    page,
    steps(
      tooLong,
      (r) => r.click('Grow'),
      (r) => r.click('Grow'),
    ),
  );
  expect(report.status).toBe('done');
  expect(requests.at(-1).history).toContain('the limit is 16000');
  expect(JSON.stringify(report).length).toBeLessThan(300_000);
});

test("an administrator's refusal of the debugger is named", async () => {
  const worker = await (await app.workerTarget()).worker();
  await worker.evaluate(() => {
    chrome.debugger.attach = () => Promise.reject(new Error('Host access is restricted by policy.'));
  });
  onTestFinished(() => app.killWorker());
  const { page, panel } = await openWithPanel(COUNTER);
  await panel.run(
    'Press',
    steps((request) => request.click('Press')),
  );
  await panel.sees('Only an administrator can change that. (Host access is restricted by policy.)');
  await expect.poll(() => page.evaluate('presses')).toBe(1);
});
