import { describe, expect, test, vi } from 'vitest';
import { callOf, chunksOf, comply, generate, hangUp, refuse, respond, stream } from '../../e2e/harness/endpoints';
import { connect, OUTPUT, PROMPT } from '../../e2e/harness/endpoints-model';
import { RETRY_POLICY } from './retry';

const DECIDED = { ok: true, value: OUTPUT };
const HALF = chunksOf(callOf(OUTPUT)).slice(0, 12);
const failure = (code) => ({ ok: false, error: { kind: 'endpoint', notice: { code } } });
const once = (answer) => (_, count) => (count === 0 ? answer : comply(OUTPUT));
const geminiQuota = (limit, quotaId) => {
  const message = `You exceeded your current quota.\n* Quota exceeded for metric: generativelanguage.googleapis.com/generate_content_free_tier_requests, limit: ${limit}, model: gemini-pro\nPlease retry in 0.01s.`;
  return respond(429, [{ error: { code: 429, message, details: [{ violations: [{ quotaId }] }] } }]);
};

test.for([
  ['a wrong key', refuse(401, 'Incorrect API key provided'), 'endpoint_key_refused'],
  [
    "Gemini's wrong key",
    respond(400, [{ error: { code: 400, message: 'API key not valid. Please pass a valid API key.' } }]),
    'endpoint_key_refused',
  ],
  [
    "OpenRouter's empty account",
    refuse(402, 'This request requires more credits, or fewer max_tokens.'),
    'endpoint_no_credit',
  ],
  [
    "OpenAI's empty account",
    refuse(429, 'You exceeded your current quota', { code: 'insufficient_quota' }),
    'endpoint_no_credit',
  ],
  ["Anthropic's empty account", refuse(400, 'Your credit balance is too low to access the API.'), 'endpoint_no_credit'],
  [
    'a wrong model',
    refuse(404, 'The model `gpt-9` does not exist', { code: 'model_not_found' }),
    'endpoint_model_unknown',
  ],
  ["DeepSeek's wrong model", refuse(400, 'Model Not Exist'), 'endpoint_model_unknown'],
  ["Ollama's wrong model", refuse(404, 'model "lama" not found, try pulling it first'), 'endpoint_model_unknown'],
  [
    "Azure's wrong deployment",
    refuse(404, 'No such resource.', { code: 'DeploymentNotFound' }),
    'endpoint_model_unknown',
  ],
  ["Azure's prompt filter", refuse(400, 'The response was filtered.', { code: 'content_filter' }), 'endpoint_filtered'],
  ['a filtered reply', generate({ ...callOf(OUTPUT), finishReason: 'content_filter' }), 'endpoint_filtered'],
  ['a wrong path', respond(404, '404 page not found'), 'endpoint_not_found'],
  ['a web page', respond(200, '<html><title>Welcome</title></html>'), 'endpoint_not_found'],
  ['a redirect', respond(307, '', { location: '/elsewhere' }), 'endpoint_redirected'],
  ["LiteLLM's wrong key", refuse(400, 'No connected db.'), 'endpoint_key_refused'],
  ["Zhipu's empty account", refuse(429, '您的账户已欠费，请充值后重试。', { code: '1113' }), 'endpoint_no_credit'],
  [
    "Zhipu's filter",
    refuse(400, '系统检测到输入或生成内容可能包含不安全或敏感内容', { code: '1301' }),
    'endpoint_filtered',
  ],
  [
    "a model outside Gemini's free tier",
    geminiQuota(0, 'GenerateRequestsPerMinutePerProjectPerModel-FreeTier'),
    'endpoint_not_in_plan',
  ],
  [
    "Gemini's quota for the day",
    geminiQuota(20, 'GenerateRequestsPerDayPerProjectPerModel-FreeTier'),
    'endpoint_daily_quota',
  ],
  ["OpenRouter's quota for the day", refuse(429, 'Rate limit exceeded: free-models-per-day.'), 'endpoint_daily_quota'],
  ["Ollama's refusal of an origin", respond(403, ''), 'endpoint_origin_refused'],
  ['a region that is not served', refuse(403, 'Country, region, or territory not supported'), 'endpoint_forbidden'],
  ['a limit that lifts in an hour', respond(429, {}, { 'retry-after': '3600' }), 'endpoint_rate_limited'],
])('%s is explained, not retried', async ([, answer, code]) => {
  const { decide, requests } = await connect(() => answer);
  expect(await decide()).toMatchObject(failure(code));
  expect(requests).toHaveLength(1);
});

test('a 401 without a key asks for one', async () => {
  const { decide } = await connect(() => refuse(401, 'Unauthorized'), { apiKey: '' });
  expect(await decide()).toMatchObject(failure('endpoint_key_missing'));
});

test.for([
  [{ baseUrl: ' ' }, 'endpoint_not_configured'],
  [{ model: '' }, 'endpoint_model_missing'],
  [{ baseUrl: 'ftp://localhost/v1' }, 'endpoint_url_invalid'],
  [{ apiKey: 'sk-abc…xyz' }, 'endpoint_key_malformed'],
  [{ extraHeaders: { 'X Team': 'blue' } }, 'endpoint_header_malformed'],
])('the settings %j are explained before anything is sent', async ([settings, code]) => {
  const { decide, requests } = await connect(() => comply(OUTPUT), settings);
  expect(await decide()).toMatchObject(failure(code));
  expect(requests).toEqual([]);
});

describe('retries', () => {
  test.for([
    ['429', refuse(429, 'Rate limit reached'), 'endpoint_rate_limited'],
    [
      "Gemini's quota per minute",
      geminiQuota(10, 'GenerateRequestsPerMinutePerProjectPerModel-FreeTier'),
      'endpoint_rate_limited',
    ],
    ['a limit on tokens a minute', refuse(429, 'Too many tokens, please wait.'), 'endpoint_rate_limited'],
    [
      "Ollama's failure to parse one call",
      refuse(500, 'error parsing tool call: invalid character'),
      'endpoint_server_error',
    ],
    ['500', refuse(500, 'The tool server crashed'), 'endpoint_server_error'],
    ["a proxy's 502 page", respond(502, '<html><title>Bad Gateway</title></html>'), 'endpoint_server_error'],
    [
      "OpenRouter's error in a 200",
      refuse(200, 'Provider returned error', { code: 502, metadata: { raw: 'overloaded' } }),
      'endpoint_server_error',
    ],
    [
      'an error in mid-stream',
      stream([...HALF, { error: { code: 'server_error', message: 'Provider disconnected' } }]),
      'endpoint_server_error',
    ],
    ['a hang-up before the answer', hangUp, 'endpoint_unreachable'],
    ['a connection cut in mid-stream', stream(HALF, 'drop'), 'endpoint_dropped'],
    ['a stream that ends early', stream(HALF), 'endpoint_dropped'],
    [
      'a garbled chunk',
      stream([...HALF, '{"choices":[{"del', ...chunksOf(callOf(OUTPUT)).slice(13)]),
      'endpoint_dropped',
    ],
    ['half a JSON body', respond(200, '{"choices":[{"mess'), 'endpoint_dropped'],
  ])('%s is retried, with a countdown', async ([, answer, code]) => {
    const { decide, progress, exchanges, stored } = await connect(once(answer));
    expect(await decide()).toEqual(DECIDED);
    expect(progress.filter(({ type }) => type === 'retrying')).toMatchObject([
      { attempt: 1, at: expect.any(Number), reason: { code } },
    ]);
    expect(exchanges).toHaveLength(2);
    expect(await stored()).toEqual({ callMode: 'named', acceptsImages: true });
  });

  test('a finished reply is not paid for twice when the connection then breaks', async () => {
    const { decide, requests } = await connect(() => stream(chunksOf(callOf(OUTPUT)).slice(0, -2), 'drop'));
    expect(await decide()).toEqual(DECIDED);
    expect(requests).toHaveLength(1);
  });

  test('they end, and the SDK adds none of its own', async () => {
    const { decide, requests } = await connect(() => refuse(503, 'Overloaded'));
    expect(await decide()).toMatchObject({
      error: { notice: { code: 'endpoint_server_error', params: { detail: '503: Overloaded' } } },
    });
    expect(requests).toHaveLength(6);
  });

  test.for([
    ['seconds', () => ({ 'retry-after': '90' })],
    ['milliseconds', () => ({ 'retry-after-ms': '90000' })],
    ['a date', () => ({ 'retry-after': new Date(Date.now() + 91_000).toUTCString() })],
  ])('Retry-After in %s sets the countdown, which Stop ends', async ([, headers]) => {
    const start = Date.now();
    const { decide, progress, stop, requests } = await connect(() => respond(429, {}, headers()));
    const call = decide();
    await vi.waitUntil(() => progress[0], { timeout: 15_000 });
    expect(progress[0].at).toBeGreaterThanOrEqual(start + 90_000);
    stop.abort('stopped');
    await expect(call).rejects.toBe('stopped');
    expect(requests).toHaveLength(1);
  });

  test('a server that never answered is given up on sooner', async () => {
    const { decide, exchanges } = await connect(() => hangUp);
    expect(await decide()).toMatchObject(failure('endpoint_unreachable'));
    expect(exchanges.map(({ response, usage, failure }) => [response, usage, Boolean(failure)])).toEqual(
      Array(4).fill([undefined, undefined, true]),
    );
  });

  test.for([
    ['before the first token', stream([], 'hang'), { firstTokenMs: 50 }],
    ['in mid-reply', stream(HALF, 'hang'), { nextTokenMs: 20 }],
  ])('a stall %s is retried twice, and counted as billed', async ([, answer, retryPolicy]) => {
    const { decide, exchanges } = await connect(() => answer, {}, retryPolicy);
    expect(await decide()).toMatchObject(failure('endpoint_stalled'));
    expect(exchanges.map(({ usage }) => usage.estimated)).toEqual([true, true, true]);
  });

  test('five minutes of thought before the first token is not a stall', async ({ onTestFinished }) => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => vi.useRealTimers());
    const { decide, requests } = await connect(() => (response, request) => {
      vi.advanceTimersByTime(RETRY_POLICY.nextTokenMs * 4.9);
      comply(OUTPUT)(response, request);
    });
    expect(await decide()).toEqual(DECIDED);
    expect(requests).toHaveLength(1);
  });
});

test('Stop in mid-reply closes the connection, and the exchange keeps what had come', async () => {
  let closed: Promise<unknown> | undefined;
  const { decide, progress, stop, exchanges } = await connect(() => (response, request) => {
    closed = new Promise((resolve) => response.on('close', resolve));
    stream(chunksOf({ reasoning: 'Hmm' }).slice(0, 2), 'hang')(response, request);
  });
  const call = decide();
  await vi.waitUntil(() => progress[0], { timeout: 15_000 });
  stop.abort('stopped');
  await expect(call).rejects.toBe('stopped');
  await closed;
  expect(exchanges).toMatchObject([{ failure: 'Cancelled', response: { body: expect.stringContaining('Hmm') } }]);
});

describe('a prompt that is too long', () => {
  test.for([
    [
      'OpenAI',
      refuse(400, "This model's maximum context length is 8192 tokens. However, you requested 9000 tokens.", {
        code: 'context_length_exceeded',
      }),
      8192,
    ],
    [
      'llama.cpp',
      refuse(400, 'the request exceeds the available context size', {
        type: 'exceed_context_size_error',
        n_prompt_tokens: 5000,
        n_ctx: 4096,
      }),
      4096,
    ],
    ['Anthropic', refuse(400, 'prompt is too long: 210000 tokens > 200000 maximum'), 200_000],
    [
      'Gemini',
      respond(400, [
        {
          error: { message: 'The input token count (1200000) exceeds the maximum number of tokens allowed (1048576).' },
        },
      ]),
      1_048_576,
    ],
    ['Qwen', refuse(400, 'Range of input length should be [1, 30720]'), 30_720],
    ['Zhipu', refuse(400, 'Prompt 超长', { code: '1261' }), undefined],
    [
      'LM Studio',
      respond(400, { error: 'The model is loaded with context length of only 4096 tokens, which is not enough.' }),
      4096,
    ],
    ['a proxy', respond(413, ''), undefined],
  ])('%s: the size is reported and remembered', async ([, answer, limit]) => {
    const { decide, requests, stored } = await connect(() => answer);
    expect(await decide()).toEqual({ ok: false, error: { kind: 'context_length', limit } });
    expect((await stored()).contextTokens).toBe(limit);
    expect(requests).toHaveLength(1);
  });

  test("Groq's limit on tokens a minute shrinks the request, but is not remembered as a context size", async () => {
    const { decide, stored } = await connect(() =>
      refuse(413, 'Request too large for model on tokens per minute (TPM): Limit 6000, Requested 9000'),
    );
    expect(await decide()).toMatchObject({ error: { kind: 'context_length', limit: 6000 } });
    expect((await stored()).contextTokens).toBeUndefined();
  });

  test('a size that the fixed prompt does not fit in is not remembered', async () => {
    const { decide, stored } = await connect(() => refuse(400, 'The maximum context length is 1024 tokens'));
    expect(await decide({ ...PROMPT, system: 'A rule. '.repeat(500) })).toMatchObject({ error: { limit: 1024 } });
    expect((await stored()).contextTokens).toBeUndefined();
  });

  test("Ollama's honest count is not taken for a cut, though it is round and its template has dropped much", async () => {
    const { decide, stored, requests } = await connect(({ body }) =>
      counted(Math.round(body.messages[1].content.length / 5), 'fp_ollama')(),
    );
    expect(await decide(ofLength(2050 * 5))).toEqual(DECIDED);
    expect(requests.map(({ body }) => body.max_tokens)).toEqual([undefined, 1]);
    expect((await stored()).contextTokens).toBeUndefined();
  });

  test('a round count is not taken for a cut because the endpoint refuses the probe', async () => {
    const refusal = respond(400, { error: { message: "Use 'max_completion_tokens' instead." } });
    const { decide, stored } = await connect(({ body }) => (body.max_tokens ? refusal : counted(6144)()));
    expect(await decide(ofLength(40_000))).toEqual(DECIDED);
    expect((await stored()).contextTokens).toBeUndefined();
  });

  const counted = (prompt_tokens, system_fingerprint) => () =>
    comply(OUTPUT, { usage: { prompt_tokens, completion_tokens: 30 }, system_fingerprint });
  const ofLength = (characters) => ({ ...PROMPT, user: 'word '.repeat(characters / 5) });

  test.for([
    [4096, 'fp_ollama', 16_000],
    [2050, 'fp_ollama', 16_000],
    [4096, 'fp_ollama', 12_000],
    [2051, 'fp_ollama', 16_000],
    [4095, undefined, 40_000],
  ])(
    "Ollama's silent cut to %i tokens is noticed, and its reply is not used",
    async ([tokens, fingerprint, characters]) => {
      const { decide } = await connect(counted(tokens, fingerprint));
      expect(await decide(ofLength(characters))).toEqual({ ok: false, error: { kind: 'context_length', limit: 4096 } });
    },
  );

  test.for([
    [4096, 16_000],
    [1000, 40_000],
  ])('a count of %i that is round or low by chance is not a cut', async ([tokens, characters]) => {
    const { decide } = await connect(counted(tokens));
    expect(await decide(ofLength(characters))).toEqual(DECIDED);
  });
});
