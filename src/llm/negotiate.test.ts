import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { callOf, comply, generate, modeOf, plainJson, refuse, respond, sendsImage } from '../../e2e/harness/endpoints';
import { connect, KEY, OUTPUT, PROMPT, SCHEMA, WITH_IMAGE } from '../../e2e/harness/endpoints-model';

const DECIDED = { ok: true, value: OUTPUT };
const PROSE = generate({ content: 'Sure! I would press the Save button.' });
const forced = (request) => ['named', 'required'].includes(modeOf(request));
const named = (request) => modeOf(request) === 'named';
const hasTools = ({ body }) => body.tools;
const gemini = (message) => respond(400, [{ error: { code: 400, message, status: 'INVALID_ARGUMENT' } }]);
const NO_TOOLS_WHILE_REASONING = refuse(
  400,
  'Function tools with reasoning_effort are not supported for this model in /v1/chat/completions.',
  { param: 'reasoning_effort' },
);

test('the first request is minimal, forces AgentOutput by name, and ends with the messages', async () => {
  const { decide, requests } = await connect(() => comply(OUTPUT));
  expect(await decide()).toEqual(DECIDED);
  const [{ path, raw, headers }] = requests;
  expect(path).toBe('/v1/chat/completions');
  expect(raw).toBe(
    JSON.stringify({
      model: 'some-model',
      tools: [
        {
          type: 'function',
          function: { name: 'AgentOutput', description: 'Your next step.', strict: false, parameters: SCHEMA },
        },
      ],
      tool_choice: { type: 'function', function: { name: 'AgentOutput' } },
      stream: true,
      stream_options: { include_usage: true },
      messages: [
        { role: 'system', content: PROMPT.system },
        { role: 'user', content: PROMPT.user },
      ],
    }),
  );
  expect(headers.authorization).toBe(`Bearer ${KEY}`);
  expect(Object.keys(headers).filter((name) => name.startsWith('x-'))).toEqual([]);
});

test('extra headers and body fields are sent, and an empty key sends no authorization', async () => {
  const { decide, requests } = await connect(() => comply(OUTPUT), {
    apiKey: '',
    extraHeaders: { 'X-Team': 'blue' },
    extraBody: { top_k: 3 },
  });
  await decide();
  expect(requests[0].headers).toMatchObject({ 'x-team': 'blue' });
  expect(requests[0].headers.authorization).toBeUndefined();
  expect(Object.keys(requests[0].body).slice(-2)).toEqual(['top_k', 'messages']);
});

// Each row: who, what sets it off, its answer, the modes of the requests until one works, and the user's extra fields.
const ROWS = [
  [
    'OpenAI, max_tokens',
    ({ body }) => body.max_tokens || body.max_completion_tokens !== 900,
    refuse(
      400,
      "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
    ),
    'named named',
    { max_tokens: 900 },
  ],
  [
    'OpenAI, temperature',
    ({ body }) => 'temperature' in body,
    refuse(400, 'Only the default (1) value is supported.', { param: 'temperature' }),
    'named named',
    { temperature: 0 },
  ],
  [
    'OpenAI, tools only without reasoning',
    ({ body }) => body.reasoning_effort !== 'none',
    NO_TOOLS_WHILE_REASONING,
    'named named',
  ],
  [
    'OpenAI, no tools at all',
    ({ body }) => body.tools || body.reasoning_effort,
    NO_TOOLS_WHILE_REASONING,
    'named named json_schema',
  ],
  [
    'OpenAI, tools with the effort that the user chose',
    ({ body }) => body.tools || body.reasoning_effort !== 'high',
    NO_TOOLS_WHILE_REASONING,
    'named json_schema',
    { reasoning_effort: 'high' },
  ],
  [
    'OpenAI, unverified organisation',
    ({ body }) => body.stream || body.stream_options,
    refuse(400, 'Your organization must be verified to stream this model.', { param: 'stream' }),
    'named named',
  ],
  ['DeepSeek', forced, refuse(400, 'deepseek-reasoner does not support this tool_choice'), 'named required auto'],
  [
    'Qwen, thinking',
    forced,
    refuse(400, 'The tool_choice parameter does not support being set to required or object in thinking mode'),
    'named required auto',
  ],
  [
    'Qwen, not streaming',
    ({ body }) => !body.stream && body.enable_thinking !== false,
    refuse(400, 'parameter.enable_thinking must be set to false for non-streaming calls'),
    'named named',
    { stream: false },
  ],
  [
    'Gemini, a field',
    ({ body }) => body.store,
    gemini('Invalid JSON payload received. Unknown name "store": Cannot find field.'),
    'named named',
    { store: true },
  ],
  [
    'Gemini, a schema keyword',
    hasTools,
    gemini(
      `Invalid JSON payload received. Unknown name "enum" at 'tools[0].function_declarations[0].parameters': Cannot find field.`,
    ),
    'named json_schema',
  ],
  [
    'Anthropic, browser origin',
    ({ headers }) => headers['anthropic-dangerous-direct-browser-access'] !== 'true',
    refuse(401, "CORS requests must set 'anthropic-dangerous-direct-browser-access' header"),
    'named named',
  ],
  [
    'Anthropic, forced choice',
    forced,
    refuse(400, 'tool_choice: type "tool" and "any" are not supported for this model.'),
    'named required auto',
  ],
  [
    'OpenRouter, no route for tools',
    hasTools,
    refuse(404, 'No endpoints found that support tool use.', { code: 404 }),
    'named json_schema',
  ],
  [
    'OpenRouter, no route for the choice',
    forced,
    refuse(404, "No endpoints found that support the provided 'tool_choice' value."),
    'named required auto',
  ],
  [
    "OpenRouter, a provider's refusal in a 200",
    named,
    refuse(200, 'Provider returned error', {
      code: 400,
      metadata: { raw: '{"error":{"message":"tool_choice is not supported"}}' },
    }),
    'named required',
  ],
  ['Moonshot', named, refuse(400, "tool_choice 'specified' is incompatible with thinking enabled"), 'named required'],
  ['Zhipu', forced, refuse(400, 'Tool choice must be auto'), 'named required auto'],
  [
    'Ollama, a model without tools',
    hasTools,
    refuse(400, 'registry.ollama.ai/library/gemma3:4b does not support tools'),
    'named json_schema',
  ],
  ['Ollama or llama.cpp, prose', hasTools, PROSE, 'named required json_schema'],
  [
    'LM Studio',
    named,
    respond(400, { error: "Invalid tool_choice type: 'object'. Supported string values: none, auto, required" }),
    'named required',
  ],
  ['llama.cpp without --jinja', hasTools, refuse(500, 'tools param requires --jinja flag'), 'named json_schema'],
  [
    'vLLM',
    hasTools,
    respond(400, {
      object: 'error',
      message: '"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set',
      code: 400,
    }),
    'named required auto json_schema',
  ],
  [
    'a strict validator that echoes the request',
    ({ body }) => body.stream_options,
    respond(422, {
      detail: [
        { loc: ['body', 'stream_options'], msg: 'Extra inputs are not permitted', input: { tool_choice: 'image' } },
      ],
    }),
    'named named',
  ],
  [
    'neither tools nor formats',
    (request) => modeOf(request) !== 'prompt',
    refuse(400, 'tools and response_format are unavailable'),
    'named json_schema prompt',
  ],
  [
    'prose unless asked in the prompt',
    (request) => modeOf(request) !== 'prompt',
    PROSE,
    'named required json_schema prompt',
  ],
];

test.for(ROWS)('%s: negotiated once, then remembered', async ([, setsOff, answer, modes, extraBody = {}]) => {
  const { decide, decideInNewRun, requests, exchanges } = await connect(
    (request) => (setsOff(request) ? answer : comply(OUTPUT)),
    { extraBody },
  );
  expect(await decide()).toEqual(DECIDED);
  expect(requests.map(modeOf).join(' ')).toBe(modes);
  expect(exchanges).toHaveLength(requests.length);

  const agreed = requests.at(-1).raw;
  requests.length = 0;
  expect(await decideInNewRun()).toEqual(DECIDED);
  expect(requests.map(({ raw }) => raw)).toEqual([agreed]);
});

test.for([
  ['DeepSeek', refuse(400, 'Failed to deserialize the JSON body: unknown variant `image_url`, expected `text`')],
  ['DeepSeek, formerly', respond(422, 'Failed to deserialize the JSON body: unknown variant `image_url`')],
  ['OpenRouter', refuse(404, 'No endpoints found that support image input')],
  ['Groq', refuse(400, 'messages[1].content must be a string')],
  ['llama.cpp', refuse(500, 'image input is not supported - hint: you may need to provide the mmproj')],
])('%s, a text-only model: the image is dropped for good', async ([, answer]) => {
  const { decide, decideInNewRun, model, requests } = await connect((request) =>
    sendsImage(request) ? answer : comply(OUTPUT),
  );
  expect(await decide(WITH_IMAGE)).toEqual(DECIDED);
  expect(await model.dialect()).toMatchObject({ acceptsImages: false, callMode: 'named' });
  await decideInNewRun(WITH_IMAGE);
  expect(requests.map(sendsImage)).toEqual([true, false, false]);
});

describe('prose', () => {
  test('one slip does not downgrade a capable model', async () => {
    const { decide, requests, stored } = await connect((_, count) =>
      count === 0 || count === 3 ? PROSE : comply(OUTPUT),
    );
    for (let step = 0; step < 4; step++) expect(await decide()).toEqual(DECIDED);
    expect(requests.map(modeOf).join(' ')).toBe('named required named named required named');
    expect(await stored()).toEqual({ callMode: 'named', acceptsImages: true });
  });

  test('a mode that is ignored twice running is given up', async () => {
    const { decide, decideInNewRun, requests } = await connect((request) => (named(request) ? PROSE : comply(OUTPUT)));
    await decide();
    await decide();
    await decideInNewRun();
    expect(requests.map(modeOf).join(' ')).toBe('named required named required required');
  });

  test('a model that writes nothing else is told so, and the modes are tried only once', async () => {
    const { decide, requests, stored } = await connect(() => PROSE);
    await decide();
    expect(await decide()).toMatchObject({
      error: { kind: 'invalid_reply', problem: expect.stringContaining('AgentOutput') },
    });
    expect(requests.map(modeOf).join(' ')).toBe('named required json_schema prompt named');
    expect((await stored()).callMode).toBe('named');
  });
});

test('without a tool, the system message describes the actions, and the grammar demands exactly one an item', async () => {
  const { decide, requests } = await connect(() => comply(OUTPUT), { callMode: 'json_schema' });
  await decide();
  const { messages, response_format } = requests[0].body;
  expect(messages[0].content.split('\n')).toEqual(
    expect.arrayContaining([
      PROMPT.system,
      'done {"text": string, "success": boolean} End the run',
      'click_element {"index": integer, "button"?: "left"|"right"}',
      'input_text {"index": integer, "text": string (replaces the content)}',
      'go_back {}',
    ]),
  );
  const { action } = response_format.json_schema.schema.properties;
  expect(action.minItems).toBe(1);
  expect(action.items.anyOf.map((item) => item.required.join())).toEqual(
    Object.keys(SCHEMA.properties.action.items.properties),
  );
});

test('a model that crowds actions into one item gets a tool that rules it out, unless the endpoint refuses that', async () => {
  const crowded = comply({ action: [{ go_back: {}, wait: {} }] });
  const answers = [crowded, comply(OUTPUT), gemini('Unknown name "anyOf" at tools[0]'), crowded, crowded];
  const { decideInNewRun, requests } = await connect((_, count) => answers[count]);
  for (let run = 0; run < 4; run++) await decideInNewRun();
  expect(requests.map(({ raw }) => raw.includes('anyOf'))).toEqual([false, true, true, false, false]);
  expect(new Set(requests.map(modeOf))).toEqual(new Set(['named']));
});

test("the user's call mode is kept whatever the answer, and is not stored as learned", async () => {
  const answers = [PROSE, refuse(400, 'Tool choice must be auto'), refuse(400, 'Tool choice must be auto')];
  const { decide, requests, stored } = await connect((_, count) => answers[count], { callMode: 'required' });
  expect(await decide()).toMatchObject({ error: { kind: 'invalid_reply' } });
  expect(await decide()).toMatchObject({ error: { notice: { code: 'endpoint_rejected' } } });
  expect(new Set(requests.map(modeOf))).toEqual(new Set(['required']));
  expect((await stored()).callMode).toBe('named');
});

describe('a refusal that names no cause', () => {
  const VAGUE = refuse(400, 'Provider returned error');

  test('is got round for this run only, keeping what was not at fault', async () => {
    const { decide, requests, stored } = await connect((request) => (forced(request) ? VAGUE : comply(OUTPUT)));
    expect(await decide(WITH_IMAGE)).toEqual(DECIDED);
    await decide(WITH_IMAGE);
    expect(requests.map((request) => `${modeOf(request)} ${sendsImage(request)}`)).toEqual([
      'named true',
      'named false',
      'auto true',
      'auto true',
    ]);
    expect(await stored()).toEqual({ callMode: 'named', acceptsImages: true });
  });

  test("is quoted to the user when nothing helps, and never costs a gateway's privacy option", async () => {
    const { decide, requests } = await connect(() => VAGUE, { extraBody: { provider: { data_collection: 'deny' } } });
    expect(await decide()).toMatchObject({
      error: { notice: { code: 'endpoint_rejected', params: { detail: '400: Provider returned error' } } },
    });
    expect(requests.map(({ body }) => body.provider)).toEqual(Array(4).fill({ data_collection: 'deny' }));
  });
});

test('a server that ignores `stream` is read as plain JSON', async () => {
  const { decide, requests } = await connect(() => plainJson(callOf(OUTPUT)));
  expect(await decide()).toEqual(DECIDED);
  expect(requests).toHaveLength(1);
});

test.for([
  ['404', respond(404, 'Not Found')],
  ["a site's front page", respond(200, '<!doctype html><title>Gateway</title>', { 'content-type': 'text/html' })],
  [
    "LM Studio's 200",
    respond(200, { error: 'Unexpected endpoint or method. (POST /chat/completions). Returning 200 anyway' }),
  ],
])('a missing /v1 is found after %s, and remembered', async ([, elsewhere]) => {
  const { decide, decideInNewRun, requests } = await connect(
    ({ path }) => (path.includes('/v1/') ? comply(OUTPUT) : elsewhere),
    (origin) => ({ baseUrl: ` ${origin}/proxy/ ` }),
  );
  expect(await decide()).toEqual(DECIDED);
  await decideInNewRun();
  expect(requests.map(({ path }) => path.replace('/chat/completions', ''))).toEqual([
    '/proxy',
    '/proxy/v1',
    '/proxy/v1',
  ]);
});

test.for([
  ['bare', JSON.stringify(OUTPUT), OUTPUT.action],
  ['in a function tag', `<function=AgentOutput>${JSON.stringify(OUTPUT)}</function>`, OUTPUT.action],
  ['named after the action', '<function=click_element {"index": "5"}></function>', OUTPUT.action],
])('Groq: a failed generation is used, %s', async ([, generation, action]) => {
  const { decide, requests } = await connect(() =>
    refuse(400, 'Failed to call a function.', { code: 'tool_use_failed', failed_generation: generation }),
  );
  expect(await decide()).toMatchObject({ ok: true, value: { action } });
  expect(requests).toHaveLength(1);
});

test("Groq: a failed call with nothing to use is the model's slip, not a reason to give up tools", async () => {
  const { decide, stored } = await connect(() =>
    refuse(400, 'Failed to call a function.', { code: 'tool_use_failed' }),
  );
  expect(await decide()).toMatchObject({ error: { kind: 'invalid_reply' } });
  expect((await stored()).callMode).toBe('named');
});

test('negotiation ends, whatever the endpoint answers and whatever fields the user adds', async () => {
  const answers = fc.array(fc.constantFrom(...ROWS.map(([, , answer]) => answer), refuse(400, 'No')), {
    minLength: 1,
    maxLength: 3,
  });
  const fields = fc.constantFrom(
    {},
    { response_format: { type: 'json_object' } },
    { tools: [{}], reasoning_effort: 'low' },
  );
  await fc.assert(
    fc.asyncProperty(answers, fields, async (cycle, extraBody) => {
      const { decide } = await connect((_, count) => (count < 25 ? cycle[count % cycle.length] : comply(OUTPUT)), {
        extraBody,
      });
      expect((await decide(WITH_IMAGE)).ok).toBe(false);
    }),
    { seed: 4, numRuns: 30 },
  );
});
