import { expect, onTestFinished, test } from 'vitest';
import { callOf, plainJson, startStandIn } from '../../harness/endpoints';
import { OUTPUT, SCHEMA, STATE } from '../../harness/endpoints-model';
import { startMeter } from '../meter';
import { withoutTool } from './emulate-tools';
import { recordOf, summarize } from './results';

const REQUEST = {
  stream: true,
  tools: [{ type: 'function', function: { name: 'AgentOutput', parameters: SCHEMA } }],
  tool_choice: 'required',
  messages: [
    { role: 'system', content: 'Rules.' },
    { role: 'user', content: 'Page.' },
  ],
};

async function metered(generations, emulatesTools = false) {
  const extra = { usage: { prompt_tokens: 100, completion_tokens: 10 } };
  const endpoint = await startStandIn((_, count) => plainJson({ ...generations[count], extra }));
  const upstream = {
    url: `${endpoint.baseUrl}/chat/completions`,
    apiKey: '',
    rewrite: (request) => ({ ...(emulatesTools ? withoutTool(request) : request), max_tokens: 9 }),
  };
  const meter = await startMeter(upstream);
  const reading = meter.beginEpisode(async (steps) => steps < generations.length);
  onTestFinished(endpoint.close);
  onTestFinished(meter.close);
  const ask = () =>
    fetch(`${meter.baseUrl}/chat/completions`, { method: 'POST', body: JSON.stringify(REQUEST) }).catch(() => {});
  for (const _ of generations) await ask();
  return { reading, ask, requests: endpoint.requests };
}

test('replies are judged before repair, and none is given past the step limit', async () => {
  const { reading, ask, requests } = await metered([
    callOf(OUTPUT),
    callOf({ current_state: STATE, action: [{ click_element: { index: '5' } }] }),
    callOf({ current_state: STATE, action: [{}] }),
    { ...callOf(OUTPUT), finishReason: 'length' },
    { content: 'Sure!' },
  ]);
  ask();
  await reading.exhausted;
  expect(reading.calls.map((call) => recordOf(call).valid)).toEqual([true, false, false, false, false]);
  expect(requests.map(({ body }) => body.max_tokens)).toEqual([9, 9, 9, 9, 9]);
});

test('an emulated tool is shown whole and enforced', async () => {
  const { reading, requests } = await metered([{ content: JSON.stringify(OUTPUT) }], true);
  const { body } = requests[0];
  expect(body).not.toHaveProperty('tools');
  expect(body.messages[0].content).toContain(JSON.stringify(SCHEMA));
  expect(body.response_format.json_schema.schema).toEqual(SCHEMA);
  expect(reading.calls.map(recordOf)).toMatchObject([{ valid: true, inputTokens: 100, outputTokens: 10 }]);
});

test('the table counts only episodes that both agents played', () => {
  const episode = (agent, seed, inputTokens) => ({
    agent,
    task: 'click-test',
    seed,
    solved: true,
    seconds: 1,
    calls: [{ inputTokens, outputTokens: 0, valid: true, cancelled: false }],
  });
  const table = summarize([episode('a', 1, 100), episode('b', 1, 400), episode('a', 2, 1)], ['a', 'b']);
  expect(table).toContain('| Solved | 1 of 1 | 1 of 1 |');
  expect(table).toContain('| Tokens per step | 100 | 400 | 0.25 |');
  expect(table).toContain('inconclusive');
});
