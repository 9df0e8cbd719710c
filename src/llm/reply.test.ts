import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { callOf, generate, plainJson, respond, stream } from '../../e2e/harness/endpoints';
import { connect, OUTPUT, PROMPT, SCHEMA, STATE } from '../../e2e/harness/endpoints-model';
import { readReply } from './reply';

const json = JSON.stringify;
const WHOLE = json(OUTPUT);
const CLICK = OUTPUT.action[0];
const NO_STATE = { evaluation_previous_goal: '', memory: '', next_goal: '' };
const withAction = (action) => callOf({ current_state: STATE, action });
const doing = (...action) => ({ current_state: STATE, action });
const TRICKY = doing({
  done: { text: 'Use <think>x</think>:\n```json\n{"action":[{"go_back":{}}]}\n```', success: true },
});

describe.for([
  ['streamed', generate],
  ['plain', plainJson],
])('a %s reply', ([, answer]) => {
  test.for([
    ['JSON in content', { content: WHOLE }],
    ['a fence with words around it', { content: `Clicking [5] now:\n\`\`\`json\n${WHOLE}\n\`\`\`\nDone.` }],
    ['a think block with a draft in it', { content: `<think>Maybe {"action":[{"go_back":{}}]}?</think>${WHOLE}` }],
    [
      "only a think block's closing tag",
      { content: `Maybe {"action":[{"go_back":{}}]} or {"action": [</think>\n${WHOLE}` },
    ],
    ['a fence and a think tag inside a text', { content: json(TRICKY) }, TRICKY],
    [
      'the same, itself fenced after thinking',
      { content: `<think>So.</think>\`\`\`json\n${json(TRICKY)}\n\`\`\`` },
      TRICKY,
    ],
    ['an empty call beside content', { content: WHOLE, ...callOf('') }],
    ['arguments encoded twice', callOf(json(WHOLE))],
    ['action as a JSON string', withAction(json([CLICK]))],
    ['an item and its parameters as JSON strings', withAction([json({ click_element: json({ index: 5 }) })])],
    ['action as one object', withAction(CLICK)],
    ['nulls among the actions', withAction([null, CLICK, {}])],
    ['unused keys set to null', withAction([{ done: null, click_element: { index: 5, button: null }, wait: null }])],
    ['no current_state', callOf({ action: [CLICK] }), { current_state: NO_STATE, action: [CLICK] }],
    ["the state's fields at the top", callOf({ ...STATE, action: [CLICK] })],
    ['the state as a JSON string', callOf({ current_state: json(STATE), action: [CLICK] })],
    [
      'a call named after the action',
      callOf({ index: 5 }, 'click_element'),
      { current_state: NO_STATE, action: [CLICK] },
    ],
    [
      'several such calls',
      { calls: [...callOf({ index: 5 }, 'click_element').calls, ...callOf('', 'go_back').calls] },
      { current_state: NO_STATE, action: [CLICK, { go_back: {} }] },
    ],
    ['the same call twice', { calls: [...callOf(OUTPUT).calls, ...callOf(OUTPUT).calls] }],
    [
      'a name and arguments wrapper',
      { content: `<tool_call>${json({ name: 'AgentOutput', arguments: WHOLE })}</tool_call>` },
    ],
    ["a wrapper with the tool's name as its key", callOf({ AgentOutput: OUTPUT })],
    ['a one-item array', callOf([OUTPUT])],
    ['numbers as strings', withAction([{ click_element: { index: '5' } }])],
    ['an index in its brackets', withAction([{ click_element: { index: '[5]' } }])],
    ['a bare number', withAction([{ click_element: 5 }, { wait: 2 }]), doing(CLICK, { wait: { seconds: 2 } })],
    [
      'a number to type, and a word for a boolean',
      withAction([{ done: { text: 42, success: 'False' } }]),
      doing({ done: { text: '42', success: false } }),
    ],
    [
      'digits that must stay text',
      withAction([{ input_text: { index: 1, text: '007' } }]),
      doing({ input_text: { index: 1, text: '007' } }),
    ],
    ['the ignored field', withAction([{ go_back: { _: '' } }]), doing({ go_back: {} })],
    [
      'template tokens',
      callOf(`<|tool_call_argument_begin|>${WHOLE}<|im_end|>`, 'functions.AgentOutput<|channel|>commentary'),
    ],
    ['trailing braces', callOf(`${WHOLE}}]}`)],
    [
      'a trailing comma and a raw line break',
      callOf(`{"current_state":${json(STATE)},"action":[{"input_text":{"index":1,"text":"a\nb"}},]}`),
      doing({ input_text: { index: 1, text: 'a\nb' } }),
    ],
  ])('is repaired: %s', async ([, generation, expected = OUTPUT]) => {
    const { decide, requests } = await connect(() => answer(generation));
    expect(await decide()).toEqual({ ok: true, value: expected });
    expect(requests).toHaveLength(1);
  });

  test.for([
    ['cut off by the limit, though it parses', { ...callOf(OUTPUT), finishReason: 'length' }, 'cut off'],
    ['cut off while thinking', { reasoning: 'Let me see', finishReason: 'length' }, 'cut off'],
    [
      'half a text to type',
      callOf('{"action":[{"click_element":{"index":5}},{"input_text":{"index":1,"text":"Dear S'),
      'valid JSON',
    ],
    [
      'a text broken by its own quotes',
      callOf('{"action":[{"input_text":{"index":1,"text":"red", "green"}}]}'),
      'valid JSON',
    ],
    ['nothing', {}, 'empty'],
    ['no action', callOf({ current_state: STATE }), 'no action'],
    ['an empty list', withAction([]), 'no action'],
    ['a bare number that two parameters could take', withAction([{ scroll_down: 5 }]), 'by name'],
    ['an answer without its verdict', withAction([{ done: 'It worked' }]), 'by name'],
    ['a wait that is false', withAction([{ wait: false }]), 'by name'],
    ['a wait that is null', withAction([{ wait: null }]), 'no action'],
    ['an unknown action after a good one', withAction([CLICK, { teleport: {} }]), '"teleport"'],
    ['a name from the prototype', withAction([{ constructor: {} }]), '"constructor"'],
    ['a call of an unknown tool', callOf({ url: 'x' }, 'browse'), '"browse"'],
    ['two actions in one item', withAction([{ ...CLICK, go_back: {} }]), 'item of its own'],
    ['two different outputs', { calls: [...callOf(OUTPUT).calls, ...withAction([{ go_back: {} }]).calls] }, 'several'],
  ])('is not guessed at: %s', async ([, generation, problem]) => {
    const { decide, requests } = await connect(() => answer(generation));
    expect(await decide()).toEqual({
      ok: false,
      error: { kind: 'invalid_reply', problem: expect.stringContaining(problem) },
    });
    expect(requests).toHaveLength(1);
  });
});

test('empty choices are not guessed at', async () => {
  const { decide } = await connect(() => respond(200, { choices: [] }));
  expect(await decide()).toMatchObject({ error: { kind: 'invalid_reply' } });
});

test('calls without an index, and arguments as an object, are kept apart', async () => {
  const chunk = (name, given) => ({ choices: [{ delta: { tool_calls: [{ function: { name, arguments: given } }] } }] });
  const { decide } = await connect(() =>
    stream(
      [chunk('click_element', { index: 5 }), chunk('wait', '{"sec'), chunk(undefined, 'onds":1}'), '[DONE]'],
      'hang',
    ),
  );
  expect((await decide()).value.action).toEqual([CLICK, { wait: { seconds: 1 } }]);
});

test.for([
  ['a decimal that may have lost a zero', { input_text: { index: 1, text: 19.9 } }],
  ['an empty index', { click_element: { index: '' } }],
])('%s is left for validation to refuse', ([, item]) => {
  expect(readReply({ content: json(doing(item)), toolCalls: [] }, SCHEMA).value.action).toEqual([item]);
});

test.for([
  ['in its own field', { reasoning: 'The form is filled in.', ...callOf(OUTPUT) }],
  ['in a think block', { content: `<think>The form is filled in.</think>${WHOLE}` }],
])('thinking %s and the next goal are shown as they arrive', async ([, generation]) => {
  const { decide, progress } = await connect(() => generate(generation));
  await decide();
  const goals = [...new Set(progress.map(({ nextGoal }) => nextGoal))];
  expect(goals.length).toBeGreaterThan(2);
  expect(goals.filter((goal) => !STATE.next_goal.startsWith(goal))).toEqual([]);
  expect(progress.at(-1)).toEqual({ type: 'streaming', thinking: 'The form is filled in.', nextGoal: STATE.next_goal });
});

test.for([
  [{ content: '<think>Hmm</think>\n42 EUR' }, '42 EUR'],
  [{ content: 'Hmm\n</think>\n42 EUR' }, '42 EUR'],
  [{ content: 'The tag is </think>.' }, 'The tag is </think>.'],
  [{ content: '42 E', finishReason: 'length' }, expect.stringMatching(/^42 E\n.*cut off/)],
])('a plain-text call reads %j', async ([generation, value]) => {
  const { model, context, requests } = await connect(() => generate(generation));
  expect(await model.complete(PROMPT, context)).toEqual({ ok: true, value });
  expect(Object.keys(requests[0].body)).toEqual(['model', 'stream', 'stream_options', 'messages']);
});

describe('for any text', () => {
  const SEEDED = { seed: 4, numRuns: 300 };
  const awkward = fc.constantFrom(
    '"',
    '\\',
    '{',
    '}',
    '[',
    ']',
    '```',
    '<think>',
    '</think>',
    '\n',
    '{"go_back":{}}',
    '中',
    '😀',
    ',',
  );
  const texts = fc.array(fc.oneof(awkward, fc.string())).map((parts) => parts.join(''));
  const typing = (text) => doing(CLICK, { input_text: { index: 1, text } });
  const wrappers = fc.constantFrom(
    (it) => it,
    (it) => `\`\`\`json\n${it}\n\`\`\``,
    (it) => `<think>{"a":</think>${it}}`,
    (it) => `Here: ${it}<|eot_id|>`,
    json,
    (it) => `[${it}]`,
  );

  test('what is to be typed survives every wrapping', () => {
    fc.assert(
      fc.property(texts, wrappers, (text, wrap) => {
        expect(readReply({ content: wrap(json(typing(text))), toolCalls: [] }, SCHEMA)).toEqual({
          ok: true,
          value: typing(text),
        });
      }),
      SEEDED,
    );
  });

  test('no beginning of a reply is taken for a whole one', () => {
    fc.assert(
      fc.property(texts, fc.nat(), fc.constantFrom('', '```json\n', 'Here: '), (text, cut, lead) => {
        const whole = json(typing(text));
        const part = lead + whole.slice(0, cut % whole.length);
        expect(readReply({ content: part, toolCalls: [] }, SCHEMA).ok).toBe(false);
        expect(readReply({ content: '', toolCalls: [{ name: 'AgentOutput', arguments: part }] }, SCHEMA).ok).toBe(
          false,
        );
      }),
      SEEDED,
    );
  });

  test('the result is a problem or well-formed actions, never an exception', () => {
    const keys = fc.constantFrom(
      'action',
      'name',
      'arguments',
      'current_state',
      'click_element',
      'wait',
      'index',
      'AgentOutput',
      '__proto__',
    );
    const values = fc.anything({ key: keys, maxDepth: 4 }).map((value) => json(value) ?? '');
    fc.assert(
      fc.property(fc.oneof(texts, values), (content) => {
        const read = readReply({ content, toolCalls: [] }, SCHEMA);
        const names = read.ok ? read.value.action.map((item) => Object.keys(item).join()) : ['done'];
        expect(names.length).toBeGreaterThan(0);
        expect(Object.keys(SCHEMA.properties.action.items.properties)).toEqual(expect.arrayContaining(names));
      }),
      SEEDED,
    );
  });
});
