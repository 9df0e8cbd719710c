import { describe, expect, test } from 'vitest';
import english from '../../../public/_locales/en/messages.json';
import { runQuery } from '../../data/query/run-query';
import { fillSlots } from '../../notice';
import { describeWhole } from '../describe-step';
import { evaluate } from '../expression';
import { carryValues } from '../input-ids';
import { resolveValues } from '../inputs';
import { procedureSchema } from '../procedure';
import { allSteps } from '../program';
import { findControl } from '../replay/match';
import { newRoutine } from '../routine';
import { stepNotes } from '../step-notes';
import { fill, outline } from '../template';
import { click, control, recorded, type } from '../test-fixtures';
import { PLAIN_NUMBER } from '../typed-values';
import { currentPermissions, undo } from '../versions';
import { applyEdits, editsSchema } from './edits';
import { fixedValuesOf } from './make-input';
import { awaitsChoice } from './model-steps';

const select = (sql) => runQuery({ sql, whole: true, files: [] });
const word = ({ code, params }) => fillSlots(english[code].message, params);
const procedureOf = (routine) => routine.current.procedure;
const stepsOf = (routine) => allSteps(procedureOf(routine).steps);
const lines = (routine) => stepsOf(routine).map((step) => describeWhole(step, word));

function routineOf(procedure, more = {}) {
  const parsed = procedureSchema.parse({ goal: ['Do it'], startUrl: '', variables: [], ...procedure });
  return { ...newRoutine({ name: 'Test', mode: 'steps', files: [], permissions: [] }, parsed, 'saved'), ...more };
}

async function edit(routine, edits) {
  const edited = await applyEdits(routine, editsSchema.parse(edits), select);
  if (!edited.ok) throw new Error(word(edited.error));
  procedureSchema.parse(procedureOf(edited.value));
  return edited.value;
}

const locator = (name, more = {}) => ({ kind: 'press', role: 'button', name: [name], site: 'app.test', ...more });
const typing = (id, label, ...text) => ({
  id,
  kind: 'act',
  action: 'input_text',
  text,
  target: locator(label, { kind: 'text', role: 'textbox' }),
});
const pressing = (id, target, more = {}) => ({ id, kind: 'act', action: 'click_element', target, ...more });
const going = (...text) => ({
  id: 'go',
  kind: 'act',
  action: 'go_to_url',
  text,
  expects: { navigates: { away: false, section: 'app.test/ada' } },
});
const number = (variable) => ({ variable, number: PLAIN_NUMBER });

const RAISE = routineOf({
  goal: ['Raise the limit of Dev Lee by ', { variable: 'amount' }],
  variables: [{ name: 'amount', example: '5', type: 'number' }],
  steps: [
    pressing('login', locator('Go on'), { commits: true }),
    {
      id: 'read',
      kind: 'read',
      name: 'limit',
      type: 'number',
      example: '100',
      from: { in: 'row', list: 'tr', key: { text: ['Dev Lee'], whole: true }, part: { column: 'Limit' } },
    },
    {
      id: 'if',
      kind: 'if',
      condition: { sql: [number('limit'), ' < 300'] },
      steps: [
        {
          id: 'sum',
          kind: 'compute',
          name: 'new',
          type: 'number',
          example: '102.5',
          sql: [number('limit'), ' + ', number('amount'), ' / 2'],
        },
        pressing('open', locator('Edit', { row: ['Dev Lee', '100'], hadTwins: true })),
        typing('type', 'Limit', { variable: 'new', number: { mark: ',', decimals: 2, group: '' } }),
        pressing('save', locator('Save'), { commits: true, expects: { signs: [['Saved Dev Lee.']] } }),
      ],
    },
    { id: 'out', kind: 'output', name: 'Was', value: [number('limit')] },
  ],
});

describe('making an input', () => {
  test('of the row that a step picks changes every step that names the record, the evidence and the task', async () => {
    expect(fixedValuesOf(stepsOf(RAISE)[4])).toEqual(['Dev Lee', '100', 'Edit']);
    const edited = await edit(RAISE, { makeInput: { step: 'open', name: 'who', value: 'Dev Lee' } });
    expect(outline(procedureOf(edited).goal)).toBe('Raise the limit of {who} by {amount}');
    expect(lines(edited)[1]).toBe('Read the number {limit} from the column “Limit” in the row of {who}');
    expect(stepNotes(stepsOf(edited)[6], word)).toEqual(['Writes to the site. Success: the page shows “Saved {who}.”']);
    const buttons = ['Dev Lee', 'Gus Ray'].map((name) => control('button', 'Edit', { row: [name, '7'] }));
    const search = { values: { who: 'Gus Ray' }, examples: { who: 'Dev Lee' }, content: { texts: [], controls: [] } };
    expect(findControl(stepsOf(edited)[4].target, buttons, search).found).toBe(buttons[1]);
    expect(undo(edited).value.current).toEqual(RAISE.current);
  });

  test('can be kept to one step, and leaves a field that is named like the value', async () => {
    const routine = routineOf({ steps: [typing('a', 'Notes', 'Notes'), typing('b', 'Notes', 'Notes')] });
    const makeInput = { step: 'a', name: 'x', value: 'Notes' };
    expect(lines(await edit(routine, { makeInput }))).toEqual(['Type “{x}” into “Notes”', 'Type “{x}” into “Notes”']);
    const edited = await edit(routine, { makeInput: { ...makeInput, everywhere: false } });
    expect(lines(edited)[1]).toBe('Type “Notes” into “Notes”');
    expect(outline(procedureOf(edited).goal)).toBe('Do it\nx: {x}');
  });

  test.each([
    [typing('go', 'Mail', 'ada@example.com'), 'ada', 'Bo Li@example.com'],
    [
      going('https://ada.test/ada?q=', { variable: 'q', as: 'url' }, '&by=ada'),
      'ada',
      'https://ada.test/Bo%20Li?q=1&by=Bo%20Li',
    ],
    [going('https://app.test/ada-king/'), 'ada king', 'https://app.test/bo-li/'],
    [going('https://app.test/order-77/edit'), '77', 'https://app.test/order-Bo%20Li/edit'],
  ])('of a part of a text or an address (%#)', async (step, value, expected) => {
    const routine = routineOf({ variables: [{ name: 'q', example: '1' }], steps: [step] });
    const [{ text, expects }] = stepsOf(await edit(routine, { makeInput: { step: 'go', name: 'x', value } }));
    expect([fill(text, { x: 'Bo Li', q: '1' }), expects.navigates?.section]).toEqual([expected, undefined]);
  });

  test('of a number in a condition gives a number', async () => {
    const edited = await edit(RAISE, { makeInput: { step: 'if', name: 'most', value: '300' } });
    const { sql } = stepsOf(edited)[2].condition;
    expect((await evaluate(select, sql, [{ limit: '100', most: '90' }])).value).toEqual(['0']);
  });

  test.each([
    [{ name: 'x', value: 'app' }, /not a fixed value/],
    [{ name: 'x', value: 'app.test' }, /not a fixed value/],
    [{ name: 'Today', value: 'ada' }, /already named/],
    [{ name: 'a:b', value: 'ada' }, /colon/],
  ])('is refused for %o', async (wanted, why) => {
    const routine = routineOf({ steps: [going('https://app.test/ada')] });
    await expect(edit(routine, { makeInput: { step: 'go', ...wanted } })).rejects.toThrow(why);
  });
});

describe('making a constant', () => {
  test('keeps what an expression gives', async () => {
    const edited = await edit(RAISE, { makeConstant: 'amount' });
    expect(procedureOf(edited)).toMatchObject({ goal: ['Raise the limit of Dev Lee by 5'], variables: [] });
    expect(lines(edited)[3]).toBe('Work out {new} as {limit} + 5.0 / 2');
  });

  test('quotes a text in SQL', async () => {
    const sql = [{ variable: 'a' }, " || '-", { variable: 'a' }, "'"];
    const routine = routineOf({
      variables: [{ name: 'a', example: "O'Neil" }],
      steps: [{ id: 'c', kind: 'compute', name: 'b', type: 'text', sql }],
    });
    const [step] = stepsOf(await edit(routine, { makeConstant: 'a' }));
    expect((await evaluate(select, step.sql, [{}])).value).toEqual(["O'Neil-O'Neil"]);
  });

  test('is refused for a password, and for one of two values that pick a row', async () => {
    const keys = ['a', 'b'].map((variable) => ({ slot: { variable }, whole: true }));
    const variables = [
      { name: 'a', example: 'x', sensitive: true },
      { name: 'b', example: 'y' },
    ];
    const routine = routineOf({
      variables,
      steps: [pressing('p', locator('Edit', { keys })), typing('t', 'Password', { variable: 'a' })],
    });
    await expect(edit(routine, { makeConstant: 'a' })).rejects.toThrow(/password/);
    await expect(edit(routine, { setText: { step: 't', text: 'hunter2' } })).rejects.toThrow(/password/);
    await expect(edit(routine, { makeConstant: 'b' })).rejects.toThrow(/picks a row/);
  });
});

describe('changing a text', () => {
  test('keeps how a value was spelled, and braces that are no place', async () => {
    const edited = await edit(RAISE, {
      setText: { step: 'type', text: '{"a": {new}} {color: red} {today:DD.MM.YYYY}' },
    });
    expect(fill(stepsOf(edited)[5].text, { new: '1.5', today: '2027-03-04' })).toBe(
      '{"a": 1,50} {color: red} 04.03.2027',
    );
  });

  test('changes the task and the evidence that repeated it', async () => {
    const save = pressing('save', locator('Save'), { commits: true, expects: { signs: [['Moved to Oslo']] } });
    const routine = routineOf({ goal: ['Move to Oslo'], steps: [typing('t', 'City', 'Oslo'), save] });
    const edited = await edit(routine, { setText: { step: 't', text: 'Bergen' } });
    expect([procedureOf(edited).goal, stepsOf(edited)[1].expects.signs]).toEqual([
      ['Move to Bergen'],
      [['Moved to Bergen']],
    ]);
  });

  test.each([
    ['if', '{limit} <', /SQLite cannot run this: .*syntax error/],
    ['if', 'limits < 3', /no such column: limits/],
    ['if', '{limit} + 1', /neither true nor false/],
    ['if', ' ', /empty/],
    ['if', '{new} < 3', /\{new\} is not known here. You can use \{amount\}, \{limit\}, \{today\}/],
    ['sum', "'many'", /“many”, which is no number/],
    ['sum', '(SELECT 1 FROM prices)', /no such table/],
    // Only one branch gives it.
    ['out', '{new}', /not known here/],
    ['type', '{today:soon}', /date format/],
    ['save', 'x', /no such text/],
  ])('of %s to %s is refused', async (step, text, why) => {
    await expect(edit(RAISE, { setText: { step, text } })).rejects.toThrow(why);
  });

  test.each(['https://{q}/a', 'https://app.test{q}', '{q}', 'https://app.test:{q}/'])(
    'never lets %s vary the host',
    async (text) => {
      const routine = routineOf({ variables: [{ name: 'q', example: '1' }], steps: [going('https://app.test/')] });
      await expect(edit(routine, { setText: { step: 'go', text } })).rejects.toThrow(/host/);
    },
  );
});

test('an edit ends what was allowed from its step on, and an undo brings that back', async () => {
  const permissions = ['login', 'save'].map((key) => ({
    key,
    reason: { code: 'risk_send' },
    control: key,
    site: '',
    allowed: true,
  }));
  const routine = { ...RAISE, permissions };
  const allowed = (each) => currentPermissions(each).map(({ control, allowed }) => `${control} ${allowed}`);
  const edited = await edit(routine, { setText: { step: 'if', text: '{limit} < 900' } });
  expect(allowed(edited)).toEqual(['login true', 'save false']);
  expect(stepsOf(edited)[6].id).not.toBe('save');
  expect(allowed(undo(edited).value)).toEqual(['login true', 'save true']);
  expect(allowed(await edit(routine, { setText: { step: 'out', text: 'x' } }))).toEqual(['login true', 'save true']);
  expect(await edit(routine, { setText: { step: 'if', text: '{limit} < 300' } })).toBe(routine);
  expect(allowed(await edit({ ...routineOf({ steps: [] }), permissions, mode: 'task' }, { task: 'Other' }))).toEqual([
    'login false',
    'save false',
  ]);
});

test('values follow their inputs through additions, removals, renamings and undos', async () => {
  const variables = ['a', 'b'].map((name) => ({ name, example: name }));
  const first = routineOf(
    { variables, steps: [typing('t', 'Note', 'one two')] },
    { schedule: { variables: { a: 'a', b: 'B' } } },
  );
  await expect(edit(first, { makeConstant: 'b' })).rejects.toThrow(/schedule has its own value/);
  const edited = await edit(first, {
    renameVariable: { from: 'b', to: 'c' },
    makeConstant: 'a',
    makeInput: { step: 't', name: 'b', value: 'one' },
  });
  expect([edited.schedule.variables, undo(undo(edited).value).value.schedule.variables]).toEqual([
    { c: 'B' },
    { b: 'B' },
  ]);
  const other = await edit(undo(edited).value, { makeInput: { step: 't', name: 'b', value: 'two' } });
  expect(carryValues({ b: '1', c: '2' }, procedureOf(edited).variables, procedureOf(other).variables)).toEqual({
    values: { c: '2' },
    lost: ['b'],
  });
});

test("a literal recording's unexplained text waits for one of three choices", async () => {
  const procedure = recorded('Write a note', type('Note', 'Call back'), click(control('button', 'Save')));
  const routine = routineOf(procedure, { literal: { code: 'routine_literal_no_model' } });
  const [step] = stepsOf(routine);
  expect([awaitsChoice(routine, step), stepNotes(step, word)]).toEqual([true, ['Recorded: “Call back”']]);
  for (const [edits, line] of [
    [{ takeBack: step.id }, 'Type “Call back” into “Note”'],
    [{ makeInput: { step: step.id, name: 'note', value: 'Call back' } }, 'Type “{note}” into “Note”'],
    [{ handToModel: step.id }, 'Fill in “Note” from the task and the page'],
  ]) {
    const edited = await edit(routine, edits);
    expect([lines(edited)[0], awaitsChoice(edited, stepsOf(edited)[0])]).toEqual([line, false]);
  }
  await expect(edit(RAISE, { handToModel: 'sum' })).rejects.toThrow(/acts on the page/);
  const answering = routineOf({ steps: [{ id: 'a', kind: 'ask', action: 'done' }] });
  await expect(edit(answering, { takeBack: 'a' })).rejects.toThrow(/Only the model/);
});

test('a date that was unclear is written in the chosen order', async () => {
  const routine = routineOf(recorded('Book 03/04/2027', type('Day', '03/04/2027')));
  const edited = await edit(routine, { dateFormat: { name: 'day', format: 'DD/MM/YYYY' } });
  const values = resolveValues(procedureOf(edited).variables, { day: '2027-12-01' }, new Date()).value;
  expect(fill(stepsOf(edited)[0].text, values)).toBe('01/12/2027');
  await expect(edit(routine, { dateFormat: { name: 'day', format: 'YYYYMMDD' } })).rejects.toThrow(/not one of/);
});

test('a review shows all of a long text, and the content of a file', () => {
  const long = 'word '.repeat(100);
  const saving = { id: 's', kind: 'act', action: 'save_file', params: { name: 'a.txt', append: true }, text: [long] };
  const routine = routineOf({ steps: [typing('t', 'Note', long), saving] });
  expect(lines(routine)[0]).toContain(long);
  expect(stepNotes(stepsOf(routine)[1], word, true)).toEqual([`Text: “${long}”`, 'name: "a.txt", append: true']);
});
