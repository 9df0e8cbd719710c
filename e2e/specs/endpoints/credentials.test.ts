import { expect, onTestFinished, test } from 'vitest';
import { done, steps, useApp } from '../../harness';
import { comply, respond, startStandIn } from '../../harness/endpoints';
import { usePanel } from '../panel/use-panel';

const app = useApp();
const open = usePanel(app);

const CREDENTIALS = {
  apiKey: 'sk-private-key',
  extraHeaders: { 'X-Gateway': 'private-header' },
  extraBody: { seed: 7, cookie: 'private-cookie', signature: 'private-signature', login: { pin: 'priv' } },
};

async function standIn() {
  const endpoint = await startStandIn(({ path }) =>
    path.endsWith('/models') ? respond(200, { data: [{ id: 'scripted' }] }) : comply({ action: [done()] }),
  );
  onTestFinished(endpoint.close);
  return endpoint;
}

async function lastRequestAt(endpoint, settings) {
  await app.run(await app.open('<p>Hello</p>'), steps(), { settings });
  return JSON.stringify(endpoint.requests.at(-1));
}

test('credentials go only to their own origin, and come back with it', async () => {
  const [own, other] = [await standIn(), await standIn()];
  await app.configure({ baseUrl: own.baseUrl, ...CREDENTIALS });
  const elsewhere = await lastRequestAt(other, { baseUrl: other.baseUrl });
  expect(elsewhere).toContain('"seed":7');
  expect(elsewhere).not.toMatch(/"priv|private-/);
  await app.configure({ baseUrl: '' });
  expect(await lastRequestAt(other, { baseUrl: other.baseUrl })).not.toMatch(/"priv|private-/);

  for (const baseUrl of [own.baseUrl, `${own.origin}/v2`]) {
    await lastRequestAt(own, { baseUrl });
    const { headers, body } = own.requests.at(-1);
    expect(headers).toMatchObject({ authorization: 'Bearer sk-private-key', 'x-gateway': 'private-header' });
    expect(body).toMatchObject(CREDENTIALS.extraBody);
  }
});

test('a key that was set before any address takes the first one', async () => {
  const own = await standIn();
  await app.configure({ baseUrl: '', apiKey: '' });
  await app.configure({ apiKey: 'sk-first' });
  expect(await lastRequestAt(own, { baseUrl: own.baseUrl })).toContain('Bearer sk-first');
});

test('a base URL typed in the panel lists its models without the old key, and the panel says why', async () => {
  const other = await standIn();
  await app.configure({ model: '', ...CREDENTIALS });
  const { panel } = await open('<p>Hello</p>');
  await panel.fill('Base URL', other.baseUrl);
  await panel.page.keyboard.press('Tab');
  await expect.poll(() => other.requests.length).toBeGreaterThan(0);
  await panel.sees('is sent only there');
  expect(JSON.stringify(other.requests)).not.toContain('private-');

  await panel.fill('Base URL', app.model.url);
  await panel.page.keyboard.press('Tab');
  await expect.poll(() => app.control('settings.get')).toMatchObject(CREDENTIALS);
});

test('the HAR holds no credential of the extra body', async () => {
  await app.configure(CREDENTIALS);
  const { panel } = await open('<p>Hello</p>');
  await panel.run('Look', steps());
  await panel.sees('Done.', '.answer');
  const { content } = await panel.download(async () => {
    for (const button of ['More options', 'Export requests as HAR', 'Export']) await panel.click(button);
  });
  expect(app.model.requests[0].body).toMatchObject(CREDENTIALS.extraBody);
  expect(JSON.parse(JSON.parse(content).log.entries[0].request.postData.text)).toMatchObject({
    seed: 7,
    cookie: '[redacted]',
    signature: '[redacted]',
    login: { pin: '[redacted]' },
  });
});
