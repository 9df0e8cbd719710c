import { expect, test } from 'vitest';
import { callOf, comply, endless, eventOf, generate, plainJson } from '../../e2e/harness/endpoints';
import { connect, OUTPUT } from '../../e2e/harness/endpoints-model';

const TOO_LONG = { ok: false, error: { kind: 'invalid_reply', problem: expect.stringContaining('too long') } };
const WORDS = 'and then ';

test.for([
  ['prose', { content: WORDS }],
  ['thinking', { reasoning_content: WORDS }],
  ['a call', { tool_calls: [{ index: 0, function: { name: 'AgentOutput', arguments: WORDS } }] }],
])('%s without end is cut off at the tokens that are left, and not asked for again', async ([, delta]) => {
  const { decide, context, exchanges } = await connect(() => endless('', eventOf(delta)));
  context.tokensLeft = () => 5000;
  expect(await decide()).toMatchObject(TOO_LONG);
  expect(exchanges).toHaveLength(1);
  const { input, output } = exchanges[0].usage;
  expect(input + output).toBeGreaterThanOrEqual(5000);
  expect(input + output).toBeLessThan(5010);
});

test('a reply of ordinary length is used even at the cap', async () => {
  const { decide, context } = await connect(() => comply(OUTPUT));
  context.tokensLeft = () => 1;
  expect((await decide()).ok).toBe(true);
});

test.for([
  ['a stream', endless('', eventOf({ content: WORDS.repeat(100) }))],
  ['a whole answer', plainJson(callOf({ action: [{ done: { text: WORDS.repeat(50_000), success: true } }] }))],
  ['a body without end', endless('{"choices":"', WORDS.repeat(100_000))],
])('with no cap, %s still has a limit, and little of it is stored', async ([, answer]) => {
  const { decide, exchanges } = await connect(() => answer);
  expect(await decide()).toMatchObject(TOO_LONG);
  expect(exchanges[0].response.body.length).toBeLessThanOrEqual(200_000);
});

test.for([
  ['comments', ': keep-alive\n\n'],
  ['empty chunks', eventOf({ content: '' })],
])('%s do not hide a stall', async ([, piece]) => {
  const { decide } = await connect(() => endless(eventOf({ content: 'I' }), piece), {}, { nextTokenMs: 10 });
  expect(await decide()).toMatchObject({ error: { notice: { code: 'endpoint_stalled' } } });
});

test('the previews of a long thought add up to a fixed multiple of its length', async () => {
  const content = `<think>${WORDS.repeat(5000)}</think>${JSON.stringify(OUTPUT)}`;
  const { decide, progress } = await connect(() => generate({ content }));
  expect((await decide()).ok).toBe(true);
  expect(progress.reduce((sum, { thinking }) => sum + thinking.length, 0)).toBeLessThan(content.length * 110);
});
