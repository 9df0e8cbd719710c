import { expect, onTestFinished, test } from 'vitest';
import { done, steps, useApp } from '../../harness';
import {
  callOf,
  chunksOf,
  comply,
  generate,
  hangUp,
  modeOf,
  refuse,
  respond,
  sendsImage,
  startStandIn,
  stream,
} from '../../harness/endpoints';

const app = useApp();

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
