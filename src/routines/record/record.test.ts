import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { resolveValues } from '../inputs';
import { fill, outline } from '../template';
import { answer, click, control, recorded, type } from '../test-fixtures';

const examples = ({ variables }) => Object.fromEntries(variables.map(({ name, example }) => [name, example]));
const texts = ({ steps, variables }, given, now = new Date()) =>
  steps.flatMap(({ text }) => (text ? fill(text, resolveValues(variables, given, now).value) : []));
const POSTED = { changed: true, requests: [{ method: 'POST', path: '/orders', status: 200 }] };
const go = (url) => ({ name: 'go_to_url', params: { url } });

describe('variables', () => {
  test('are named after their fields, and text that the task did not give stays as it is', () => {
    const routine = recorded(
      'Sign up ada, email ada@example.com',
      type('User name *', 'ada'),
      type('Email (work)', 'ada@example.com'),
      type('Note', 'Hello there'),
    );
    expect(examples(routine)).toEqual({ user_name: 'ada', email: 'ada@example.com' });
    expect(outline(routine.goal)).toBe('Sign up {user_name}, email {email}');
    expect(texts(routine, { user_name: 'bo', email: 'x@y.z' })).toEqual(['bo', 'x@y.z', 'Hello there']);
  });

  test('two equal numbers are two variables, and an address typed twice is one', () => {
    const routine = recorded(
      'Book 2 adults and 2 children for a@b.org',
      type('Adults', '2'),
      type('Children', '2'),
      type('Email', 'a@b.org'),
      type('Email again', 'a@b.org'),
    );
    expect(texts(routine, { adults: '1', children: '3', email: 'c@d.org' })).toEqual(['1', '3', 'c@d.org', 'c@d.org']);
  });

  test('are found inside longer text, and in Chinese', () => {
    expect(
      texts(recorded('Ask when order 1047 ships', type('Message', 'When does order 1047 ship?')), { message: '9' }),
    ).toEqual(['When does order 9 ship?']);
    expect(examples(recorded('给张三发消息说你好', type('收件人', '张三'), type('内容', '你好')))).toEqual({
      收件人: '张三',
      内容: '你好',
    });
  });

  test.each([
    ['Search for desk lamp', 'https://shop.test/find?q=desk+lamp&page=1', 'https://shop.test/find?q=A%26B%20c&page=1'],
    ['Open order 1047 in the shop', 'https://shop.test/orders/1047/items', 'https://shop.test/orders/A%26B%20c/items'],
    ['Show me the desk lamp', 'https://shop.test/products/desk-lamp', 'https://shop.test/products/a%26b-c'],
    ['Read about Alan Turing', 'https://wiki.test/wiki/Alan_Turing', 'https://wiki.test/wiki/A%26B_c'],
  ])('in an address are encoded: %s', (task, url, expected) => {
    const routine = recorded(task, go(url));
    expect(routine.variables).toHaveLength(1);
    expect(texts(routine, { [routine.variables[0].name]: 'A&B c' })).toEqual([expected]);
  });

  test('cover a number written otherwise, and the first letters typed for a suggestion', () => {
    const routine = recorded(
      'Send 1,200 to Oslo',
      type('Amount', '1200'),
      type('City', 'Osl', { effects: { changed: true, restructured: true } }),
      click(control('option', 'Oslo')),
    );
    expect(texts(routine, { amount: '7', item: 'Bergen' })).toEqual(['7', 'Bergen']);
  });

  test('may have gained a full stop, and a date whose order is not known takes no other spelling', () => {
    expect(texts(recorded('Reply that we are closed', type('Text', 'We are closed.')), { text: 'Open' })).toEqual([
      'Open.',
    ]);
    const routine = recorded('Set it to 03/04/2027', type('Due', '03/04/2027'));
    expect(texts(routine, { due: '05/06/2027' })).toEqual(['05/06/2027']);
    expect(resolveValues(routine.variables, { due: '2027-06-05' }, new Date()).error.code).toBe(
      'routine_error_date_order',
    );
    const labelled = recorded('Set it to 03/04/2027', type('Due (dd/mm/yyyy)', '03/04/2027'));
    expect(texts(labelled, { due: '2027-06-05' })).toEqual(['05/06/2027']);
  });

  test('that name a part of an option gain the rest of its words, and not what is its own', () => {
    const choose = (text, value) => ({
      name: 'select_dropdown_option',
      params: { text },
      target: control('combobox', 'Pick'),
      effects: { changed: true, value },
    });
    expect(texts(recorded('Choose Team', choose('Team', 'Team plan')), { pick: 'Pro' })).toEqual(['Pro plan']);
    expect(recorded('Choose Norway', choose('Norway', 'Norway (+47)')).steps).toMatchObject([
      { text: [{ variable: 'pick' }], loose: true },
    ]);
  });

  test('the commands and places of an interface are none', () => {
    const moves = [
      click(control('link', 'Reports', { landmark: 'navigation' })),
      click(control('link', 'Settings')),
      click(control('button', 'Export')),
    ];
    expect(recorded('Go to Reports, then Settings, and press Export', ...moves).variables).toEqual([]);
  });

  test("a relative date follows the calendar, in the page's format", () => {
    const routine = recorded(
      "Export yesterday's sales",
      type('From', '14.03.2026'),
      go('https://app.test/x?day=2026-03-14'),
    );
    expect(texts(routine, {}, new Date(2027, 0, 1))).toEqual(['31.12.2026', 'https://app.test/x?day=2026-12-31']);
    expect(texts(routine, { from: '3 days ago' }, new Date(2027, 2, 2))[0]).toBe('27.02.2027');
    expect(texts(routine, { from: '05.06.2027' })[1]).toContain('2027-06-05');
  });

  test('with the recorded values, the task and every text come back unchanged', () => {
    const phrase = fc
      .array(fc.constantFrom('Ada', '2', '{x}', '$&', 'a@b.c', '灯', '(', '1.5', 'Lee', '\\'), {
        minLength: 1,
        maxLength: 4,
      })
      .map((words) => words.join(' '));
    fc.assert(
      fc.property(fc.array(phrase, { minLength: 1, maxLength: 4 }), (values) => {
        const task = `Enter ${values.join(' and ')}`;
        const routine = recorded(task, ...values.map((value, at) => type(`Field ${at}`, value)));
        expect(texts(routine, {})).toEqual(values);
        expect(fill(routine.goal, examples(routine))).toBe(task);
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe('steps', () => {
  test('leave out what failed, what only looked, what was typed over and a submit that was refused', () => {
    const [email, send] = [control('textbox', 'Email'), control('button', 'Send')];
    const { steps } = recorded(
      'Invite a@b.org',
      click(control('button', 'Covered'), { outcome: 'failed' }),
      { name: 'find_text', params: { text: 'Email' } },
      type('', 'a@b', { target: email }),
      click(send),
      type('', 'a@b.org', { target: email, page: 'That address is not valid' }),
      click(send),
    );
    expect(steps.map(({ action, text = [] }) => `${action} ${outline(text)}`)).toEqual([
      'input_text {email}',
      'click_element ',
    ]);
  });

  test('that type what the task does not say, or pick a row that it does not name, are left to the model', () => {
    const copied = recorded('Enter the code', type('Code', 'K7-4410', { page: 'Your code: K7-4410' }));
    expect(copied.steps).toMatchObject([{ kind: 'ask' }]);
    expect(recorded('Raise the limit by 50', type('Limit', '150')).steps).toMatchObject([{ kind: 'ask' }]);
    const page = '[1]<button>Buy</button>\n[2]<button>Buy</button>';
    expect(
      recorded('Buy the cheapest one', click(control('button', 'Buy', { row: ['Arc', '$39'] }), { page })).steps[0]
        .kind,
    ).toBe('ask');
  });

  test.each([
    ['Add "Buy milk"', 'Added Buy milk to the list.', undefined],
    ['Find the lamp and order it', 'Order placed.', undefined, POSTED],
    ['Post "Is it on?"', 'I posted it.', undefined],
    ['Order a lamp', 'Ordered; the number is 7731.', 'optional', POSTED],
    ['Is the lamp in stock?', 'Yes', 'needed'],
    ['Look up the status of my order', 'Packing', 'needed'],
    ['台灯多少钱', '39 元', 'needed'],
  ])('the answer to %j, %j, is a step: %s', (task, text, expected, effects = undefined) => {
    const last = recorded(
      task,
      click(control('button', 'Go'), { effects }),
      answer(text, 'Order placed\nNumber 7731\nPacking\nBuy milk'),
    ).steps.at(-1);
    expect(last.action === 'done' ? (last.optional ? 'optional' : 'needed') : undefined).toBe(expected);
  });
});
