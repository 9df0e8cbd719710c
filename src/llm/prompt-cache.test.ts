import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Biller, claude, OPENAI } from '../../e2e/harness/caching-endpoint';
import { comply, refuse, sendsImage } from '../../e2e/harness/endpoints';
import { connect, OUTPUT, PROMPT, WITH_IMAGE } from '../../e2e/harness/endpoints-model';
import { addUsage, NO_USAGE } from '../usage';
import { costOf } from './cost';
import { markedParts } from './prompt-cache';

const AT_OPENAI = { baseUrl: 'https://api.openai.com/v1' };
const CLAUDE = { model: 'anthropic/claude-sonnet' };
const STABLE = { ...PROMPT, stableUpTo: [3] };
const isMarked = ({ raw }) => /prompt_cache|cache_control/.test(raw);

function stepPrompt(step) {
  const lines = Array.from({ length: step }, (_, at) => `Step ${at}: clicked the next link.\n`);
  const stableUpTo = lines.map((_, at) => lines.slice(0, at + 1).join('').length);
  return { system: 'A rule. '.repeat(1000), user: lines.join('') + `Page ${step}. `.repeat(100), stableUpTo };
}

test.for([
  ['OpenAI', OPENAI, AT_OPENAI, 1],
  ['Azure', OPENAI, { baseUrl: 'https://mine.openai.azure.com/openai/v1' }, 1],
  ['a gateway to OpenAI, known by what it bills', OPENAI, {}, 2],
  ['Claude through a gateway', claude(), CLAUDE, 1],
])('%s reads all that the request before had marked, and never stores the page', async ([, rules, settings, cold]) => {
  const biller = new Biller(rules);
  const { decideInNewRun, exchanges } = await connect((request) => biller.answer(request, OUTPUT), settings);
  for (let step = 1; step <= 25; step++) await decideInNewRun(stepPrompt(step));
  for (const [at, { cached, written }] of [...biller.bills.entries()].slice(cold)) {
    expect(cached).toBe(biller.bills[at - 1].cached + biller.bills[at - 1].written);
    expect(written).toBeLessThan(15);
  }
  const usage = exchanges.map(({ usage }) => usage).reduce(addUsage, NO_USAGE);
  expect(costOf(usage, { input: 1e6, cachedInput: 0.1e6, output: 0 })).toBeCloseTo(biller.total('cost'));
});

test('a prompt that will not come again is not stored at the higher price', async () => {
  const biller = new Biller(OPENAI);
  const { model, context } = await connect((request) => biller.answer(request, 'Text'), AT_OPENAI);
  await model.complete({ system: 'Read.', user: 'word '.repeat(2000) }, context);
  expect(biller.total('written')).toBe(0);
});

test.for([[{}], [{ baseUrl: 'https://api.anthropic.com/v1', model: 'claude-sonnet' }]])(
  'an endpoint that has no use for marks gets plain messages: %j',
  async ([settings]) => {
    const { decide, requests } = await connect(() => comply(OUTPUT), settings);
    await decide(STABLE);
    expect(isMarked(requests[0])).toBe(false);
    expect(requests[0].body.messages.map(({ content }) => content)).toEqual([PROMPT.system, PROMPT.user]);
  },
);

test.for([
  [AT_OPENAI, 'prompt_cache_options is not supported on this model'],
  [AT_OPENAI, "Unknown parameter: 'messages[0].content[0].prompt_cache_breakpoint'."],
  [CLAUDE, 'messages.0.content.0.cache_control: Extra inputs are not permitted'],
])('marks that are refused are given up for good, and images are not: %j %s', async ([settings, message]) => {
  const usage = { prompt_tokens: 500, prompt_tokens_details: { cache_write_tokens: 500 } };
  const { decideInNewRun, requests } = await connect(
    (request) => (isMarked(request) ? refuse(400, message) : comply(OUTPUT, { usage })),
    settings,
  );
  for (const _run of [1, 2]) expect((await decideInNewRun({ ...STABLE, ...WITH_IMAGE })).ok).toBe(true);
  expect(requests.map(isMarked)).toEqual([true, false, false]);
  expect(requests.every(sendsImage)).toBe(true);
});

test.for(['content must be a string', 'Bad request'])(
  'a gateway that answers marks with "%s" gets none',
  async (message) => {
    const { decide, requests } = await connect(
      (request) => (isMarked(request) ? refuse(400, message) : comply(OUTPUT)),
      CLAUDE,
    );
    expect((await decide(STABLE)).ok).toBe(true);
    expect(requests).toHaveLength(2);
  },
);

test.for([
  [{ cost: 0.012 }, 0.012],
  [{ cost: 0.001, is_byok: true }, undefined],
  [{ cost: { total_cost: 1 } }, undefined],
])("the endpoint's own charge is kept if it is the whole: %j", async ([fields, charge]) => {
  const { decide, exchanges } = await connect(() => comply(OUTPUT, { usage: { prompt_tokens: 9, ...fields } }));
  await decide();
  expect(exchanges[0].charge).toBe(charge);
});

test('parts lose no text, and none is empty', () => {
  fc.assert(
    fc.property(fc.array(fc.string()), fc.string(), (pieces, rest) => {
      const ends = pieces.map((_, at) => pieces.slice(0, at + 1).join('').length);
      const parts = markedParts(pieces.join('') + rest, ends, 'cache_control');
      expect(parts.map(({ text }) => text)).toEqual([...pieces, rest].filter(Boolean));
      expect(parts.filter((part) => part.cache_control).length).toBeLessThanOrEqual(3);
    }),
    { seed: 1, numRuns: 100 },
  );
});
