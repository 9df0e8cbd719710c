import { expect, test } from 'vitest';
import { comply, modeOf, refuse } from '../../e2e/harness/endpoints';
import { connect, OUTPUT } from '../../e2e/harness/endpoints-model';

const affords = (tokens) =>
  refuse(
    402,
    `This request requires more credits, or fewer max_tokens. You requested up to 65536 tokens, but can only afford ${tokens}.`,
  );
const GROQ_OUTPUT = refuse(
  429,
  "Request too large for model `qwen` in organization `org_1` service tier `on_demand` on output tokens per minute (OTPM): Limit 1000, Requested 2512. The request's expected output tokens exceed the enforced limit; reduce max_tokens and try again.",
  { code: 'rate_limit_exceeded' },
);

test.for([
  ["OpenRouter's small balance", affords(30_104), 30_104, 'max_tokens', {}],
  ["Groq's output tokens a minute", GROQ_OUTPUT, 1000, 'max_tokens', {}],
  ["the user's own larger limit", GROQ_OUTPUT, 1000, 'max_completion_tokens', { max_completion_tokens: 4000 }],
])('%s: the reply is limited for this run, and nothing is stored', async ([, refusal, most, field, extraBody]) => {
  const { decide, requests, stored } = await connect(({ body }) => (body[field] <= most ? comply(OUTPUT) : refusal), {
    extraBody,
  });
  const before = await stored();
  for (const _step of [1, 2]) expect((await decide()).ok).toBe(true);
  expect(requests).toHaveLength(3);
  expect(await stored()).toEqual(before);
});

test.for([100, 5000])('a balance of %i tokens that no limit gets past is an empty account', async (tokens) => {
  const { decide } = await connect(() => affords(tokens));
  expect(await decide()).toMatchObject({ error: { notice: { code: 'endpoint_no_credit' } } });
});

test.for([
  ['https://api.moonshot.ai/v1', 'api.moonshot.cn'],
  ['https://dashscope.aliyuncs.com/compatible-mode/v1', 'dashscope-intl.aliyuncs.com'],
  ['https://api.z.ai/api/paas/v4', 'open.bigmodel.cn'],
])('a key that %s refuses may be for %s', async ([baseUrl, other]) => {
  const { decide } = await connect(() => refuse(401, 'Invalid Authentication'), { baseUrl });
  expect(await decide()).toMatchObject({ error: { notice: { code: 'endpoint_key_other_region', params: { other } } } });
});

test.for([
  [`Unknown name "strict" at 'tools[0].function': Cannot find field.`, 'named'],
  ['tools.0.function.strict: Extra inputs are not permitted', 'named'],
  ['Bad request', 'auto'],
])('`strict: false` is dropped after "%s", and the tool is kept', async ([message, mode]) => {
  const { decide, requests } = await connect(({ raw }) =>
    raw.includes('"strict":false') ? refuse(400, message) : comply(OUTPUT),
  );
  for (const _step of [1, 2]) expect((await decide()).ok).toBe(true);
  expect(requests.map(modeOf)).toEqual(['named', mode, mode]);
});

const isListed = ({ body }) => body.messages[0].content.includes('click_element {');

test.for([[{ click: { id: 5 } }], [{ click_element: { id: 5 } }], ['click 5']])(
  'a model whose template hides the actions, and which guesses %j, gets them in text from then on',
  async ([guess]) => {
    const { decide, decideInNewRun, requests } = await connect((request) =>
      comply(isListed(request) ? OUTPUT : { action: [guess] }, { usage: { prompt_tokens: 40 } }),
    );
    await decide();
    expect(await decideInNewRun()).toEqual({ ok: true, value: OUTPUT });
    expect(requests.map(modeOf)).toEqual(['named', 'named']);
  },
);

test.for([
  ['shows that it read the schema gets no list', 400, [false, false, false]],
  ['is missing gets the list for that run only', undefined, [false, true, false]],
])('a model that slips, and whose token count %s', async ([, prompt_tokens, listed]) => {
  const { decide, decideInNewRun, requests } = await connect((_, count) =>
    comply(count ? OUTPUT : { action: [{ fly: {} }] }, { usage: { prompt_tokens } }),
  );
  for (const step of [decide, decide, decideInNewRun]) await step();
  expect(requests.map(isListed)).toEqual(listed);
});
