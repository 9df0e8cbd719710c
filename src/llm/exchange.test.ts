import { expect, test } from 'vitest';
import { comply, hangUp, refuse, respond } from '../../e2e/harness/endpoints';
import { connect, KEY, OUTPUT, PROMPT } from '../../e2e/harness/endpoints-model';
import { addUsage, NO_USAGE } from '../usage';
import { costOf } from './cost';
import { exchangeSchema } from './exchange';
import { toHar } from './har';

const ABOUT = { title: 'A run', version: '1.0.0' };

test('an exchange holds the bytes that passed, and a refusal costs nothing', async () => {
  const refusal = '[{"error":{"message":"tool_choice is not supported"}}]';
  const { decide, requests, exchanges } = await connect((_, count) => (count ? comply(OUTPUT) : respond(400, refusal)));
  await decide();
  expect(exchanges.map((exchange) => exchangeSchema.parse(exchange).request.body)).toEqual(
    requests.map(({ raw }) => raw),
  );
  expect(exchanges[0].response).toMatchObject({ status: 400, body: refusal });
  expect(exchanges[0].usage).toBeUndefined();
  expect(exchanges[1].response.body).toMatch(/^: processing\n\ndata: .*data: \[DONE]\n\n$/s);
});

test('no credential is kept, wherever it was given and however it is echoed', async () => {
  const secrets = [KEY, 'header/secret-1', 'query secret+2', 'body-secret-3', 'cookie-secret-4'];
  const { decide, requests, exchanges } = await connect(
    ({ headers, path, body }) =>
      respond(
        401,
        JSON.stringify({ error: { message: `Bad ${JSON.stringify([headers, path, body.api_key])}` } }).replaceAll(
          '/',
          '\\/',
        ),
        {
          'x-echo': headers.authorization,
          'set-cookie': 'session=cookie-secret-4',
        },
      ),
    (origin) => ({
      baseUrl: `${origin}/v1?key=${encodeURIComponent(secrets[2])}&api-version=preview`,
      extraHeaders: { 'X-Gateway': secrets[1] },
      extraBody: { api_key: secrets[3] },
    }),
  );
  const result = await decide({ ...PROMPT, user: `The page shows ${KEY}` });
  expect(requests[0].path).toBe('/v1/chat/completions?key=query%20secret%2B2&api-version=preview');
  const kept = JSON.stringify([result, exchanges, toHar(exchanges, ABOUT)]);
  expect(kept).not.toMatch(/secret|sk-test/);
  expect(kept).toContain('api-version=preview');
});

test("a login in the URL is sent as basic authorization, and a short key is taken out of errors but not the page's text", async () => {
  const login = await connect(
    () => comply(OUTPUT),
    (origin) => ({ apiKey: '', baseUrl: origin.replace('//', '//ann:p%40ss@') }),
  );
  await login.decide();
  expect(login.requests[0].headers.authorization).toBe(`Basic ${btoa('ann:p@ss')}`);
  expect(JSON.stringify(login.exchanges)).not.toMatch(/ann:|Basic/);

  const short = await connect(() => refuse(401, 'Wrong key: Save'), { apiKey: 'Save' });
  expect((await short.decide()).error.notice.params.detail).toBe('401: Wrong key: [redacted]');
  expect(short.exchanges[0].request.body).toContain(PROMPT.user);
});

test.for([
  [
    'OpenAI',
    { prompt_tokens: 900, completion_tokens: 40, prompt_tokens_details: { cached_tokens: 512 } },
    { cached: 512, output: 40 },
  ],
  [
    'DeepSeek',
    { prompt_tokens: 900, completion_tokens: 40, prompt_cache_hit_tokens: 64, prompt_tokens_details: null },
    { cached: 64, output: 40 },
  ],
  [
    'Gemini, whose thinking is only in the total',
    { prompt_tokens: 900, completion_tokens: 40, total_tokens: 1200 },
    { cached: 0, output: 300 },
  ],
])('usage as %s reports it', async ([, usage, expected]) => {
  const { decide, exchanges } = await connect(() => comply(OUTPUT, { usage }));
  await decide();
  expect(exchanges[0].usage).toEqual({ input: 900, estimated: false, ...expected });
});

test.for([[undefined], [{ prompt_tokens: 0, completion_tokens: 0 }]])(
  'usage of %j is replaced by a marked estimate',
  async ([usage]) => {
    const { decide, exchanges } = await connect(() => comply(OUTPUT, { usage }));
    await decide();
    expect(exchanges[0].usage.estimated).toBe(true);
    expect(exchanges[0].usage.input).toBeGreaterThan(200);
    expect(exchanges[0].usage.output).toBeGreaterThan(20);
  },
);

test('cost prices cached tokens apart, and a sum with an estimate in it is an estimate', () => {
  const total = [
    { input: 1e6, cached: 5e5, output: 0, estimated: false },
    { input: 0, cached: 0, output: 1e5, estimated: true },
  ].reduce(addUsage, NO_USAGE);
  expect(total.estimated).toBe(true);
  expect(costOf(total, { input: 2, cachedInput: 1, output: 10 })).toBe(2.5);
  expect(costOf(total, { input: 2, output: 10 })).toBe(3);
});

test('HAR lists every request, unanswered ones too, and warns of page content', async () => {
  const { decide, requests, exchanges } = await connect((_, count) => (count ? comply(OUTPUT) : hangUp));
  await decide();
  const { log } = toHar(exchanges, ABOUT);
  expect(log.comment).toContain('content of the pages');
  expect(log.entries).toMatchObject([
    { response: { status: 0 }, comment: expect.any(String) },
    {
      request: { method: 'POST', postData: { text: requests[1].raw } },
      response: { status: 200, content: { mimeType: 'text/event-stream' } },
    },
  ]);
  expect(log.entries[1].response.headers.map(({ name }) => name)).not.toContain('transfer-encoding');
});
