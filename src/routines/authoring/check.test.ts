import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { runQuery } from '../../data/query/run-query';
import { ok } from '../../result';
import { evaluate } from '../expression';
import { resolveValues } from '../inputs';
import { fill } from '../template';
import { answer, click, control, runOf, type } from '../test-fixtures';
import { checkDraft } from './check';
import { parseDraft } from './draft';
import { writeRoutine } from './write';

const select = (sql) => runQuery({ sql, whole: true, files: [] });
const check = (run, draft) => checkDraft(() => parseDraft(draft), run, select);
const POSTED = { changed: true, requests: [{ method: 'POST', path: '/save', status: 200 }] };
const EDITS = '[1]<button>Edit</button>\n[2]<button>Edit</button>';
const rows = (...all) => all.map((cells) => ({ list: 'tbody > tr', columns: ['Name', 'Limit'], cells }));

const RAISE = runOf(
  'Raise the limit of dev lee by 50',
  click(control('button', 'Edit', { row: ['Dev Lee', '100'] }), { page: EDITS }),
  type('', '150', {
    target: control('textbox', 'Limit', { value: '100' }),
    page: '[3]<input value="100">Limit</input>',
  }),
  click(control('button', 'Save'), { effects: POSTED }),
  answer('Done.', 'Saved.\nDev Lee | 150'),
);
const INPUTS = [
  { name: 'person', example: 'dev lee' },
  { name: 'amount', example: '50', type: 'number' },
];
const [EDIT, READ, SUM, TYPE, SAVE] = [
  { act: 1, by: ['person'] },
  { read: 'limit', type: 'number', field: 2, example: '100' },
  { compute: 'raised', type: 'number', sql: '{limit} + {amount}' },
  { act: 2, text: '{raised}' },
  { act: 3, success: 'Saved.' },
];

describe('the check', () => {
  test('accepts a program that gives the recorded actions', async () => {
    const { value } = await check(RAISE, { inputs: INPUTS, steps: [EDIT, READ, SUM, TYPE, SAVE] });
    expect(value.procedure.steps).toMatchObject([
      { kind: 'act', target: { keys: [{ slot: { variable: 'person' } }] } },
      { kind: 'read', from: { in: 'control' } },
      { kind: 'compute', example: '150' },
      { kind: 'act', text: [{ variable: 'raised' }] },
      { commits: true, expects: { signs: [['Saved.']], proof: { requests: [{ status: 200 }] } } },
    ]);
  });

  test.each([
    [
      'another result',
      [EDIT, READ, { ...SUM, sql: '{limit} - {amount}' }, TYPE, SAVE],
      /gives "50", but the run had "150"/,
    ],
    ['a worked-out value as a constant', [EDIT, { act: 2 }, SAVE], /"150", which is not in the task/],
    ['an input that changes nothing', [EDIT, { act: 2, fixed: true }, SAVE], /No step uses the input "amount"/],
    ['a row that no value picks', [{ act: 1, by: [] }, READ, SUM, TYPE, SAVE], /no value picks it/],
    ['a write left out', [EDIT, READ, SUM, TYPE], /took action 3/],
    ['an action twice', [EDIT, READ, SUM, TYPE, SAVE, SAVE], /used twice/],
    ['an action that the run did not take', [EDIT, READ, SUM, TYPE, SAVE, { act: 9 }], /no action 9/],
    ['an action of its own', [{ go_to_url: 'https://other.test' }], /is no step/],
    [
      'an action in a branch not taken',
      [EDIT, READ, SUM, TYPE, SAVE, { if: '{limit} > 900', do: [{ act: 1 }] }],
      /never came this way/,
    ],
    ['a value that the page did not show', [EDIT, { ...READ, field: undefined, after: 'Credit' }], /finds nothing/],
    [
      'a success that the page did not show',
      [EDIT, READ, SUM, TYPE, { act: 3, success: 'Stored' }],
      /did not newly show/,
    ],
    ['a number as the sign of success', [EDIT, READ, SUM, TYPE, { act: 3, success: '{raised}' }], /by chance/],
    ['a save as optional', [EDIT, READ, SUM, TYPE, { act: 3, optional: true }], /closes a notice/],
    ['a number compared as text', [EDIT, { ...READ, type: 'text' }, { if: '{limit} < 200' }], /1000 is less than 200/],
    ['a misspelled name', [EDIT, READ, { ...SUM, sql: '{limt} + 1' }], /gives "limt"/],
  ])('refuses %s', async (_name, steps, problem) => {
    expect((await check(RAISE, { inputs: INPUTS, steps })).error).toMatch(problem);
  });

  test("refuses a field's old content as a constant, even one called fixed", async () => {
    const notes = control('textbox', 'Notes', { value: 'Pays by card.' });
    const run = runOf('Add "Moved"', type('', 'Pays by card.\nMoved', { target: notes }));
    const draft = {
      inputs: [{ name: 'line', example: 'Moved' }],
      steps: [{ act: 1, text: 'Pays by card.\n{line}', fixed: true }],
    };
    expect((await check(run, draft)).error).toMatch(/what was in the field before/);
  });

  test.each([
    ['{limit} > 200', undefined],
    ['{limit} > 50', /For the row "Al"/],
    ['{limit} > 400', /took action 2/],
  ])('holds a loop where %s to the rows that the run did', async (where, problem) => {
    const hold = (...row) =>
      click(control('button', 'Edit', { row }), {
        effects: POSTED,
        page: EDITS,
        rows: rows(['Al', '100'], ['Gus', '500'], ['Eva', '250']),
      });
    const each = [
      { name: 'who', example: 'Gus' },
      { name: 'limit', type: 'number', example: '500' },
    ];
    const run = runOf('Hold the large ones', hold('Gus', '500'), hold('Eva', '250'));
    const { error } = await check(run, { steps: [{ each, where, do: [{ act: 1, by: ['who'] }] }] });
    expect(error).toEqual(problem && expect.stringMatching(problem));
  });

  test('lets no input stay behind in an address, and takes one in the start page for what picks the record', async () => {
    const inputs = [{ name: 'who', example: 'Dev Lee' }];
    const output = { output: 'page', value: '{who}' };
    const opened = runOf('Open Dev Lee', { name: 'go_to_url', params: { url: 'https://app.test/wiki/Dev_Lee' } });
    expect((await check(opened, { inputs, steps: [{ act: 1 }, output] })).error).toMatch(/holds the value of \{who\}/);
    const there = runOf('Watch Dev Lee', click(control('button', 'Watch')));
    const draft = { inputs, steps: [{ act: 1 }, output] };
    expect((await check(there, draft)).error).toMatch(/No step uses the input/);
    const { procedure } = (await check({ ...there, startUrl: 'https://app.test/wiki/Dev_Lee' }, draft)).value;
    expect([procedure.startUrl, fill(procedure.steps[0].text, { who: 'Gus Ray' })]).toEqual([
      '',
      'https://app.test/wiki/Gus_Ray',
    ]);
  });

  test('learns how the site spells numbers, dates and addresses', async () => {
    const run = runOf(
      'Book 1200.5 for Ada Lee on 3 April 2027',
      { name: 'go_to_url', params: { url: 'https://app.test/find?q=Ada+Lee' } },
      type('Betrag', '1.200,50'),
      type('Tag', '03/04/2027'),
    );
    const inputs = [
      { name: 'who', example: 'Ada Lee' },
      { name: 'sum', example: '1200.5', type: 'number' },
      { name: 'day', example: '3 April 2027', type: 'date' },
    ];
    const texts = ['https://app.test/find?q={who}', '{sum}', '{day}'];
    const { procedure } = (await check(run, { inputs, steps: texts.map((text, at) => ({ act: at + 1, text })) })).value;
    const given = (values) => resolveValues(procedure.variables, values, new Date());
    const { value } = given({ who: 'A&B', sum: '7', day: '3/24/2027' });
    expect(procedure.steps.map(({ text }) => fill(text, value))).toEqual([
      'https://app.test/find?q=A%26B',
      '7,00',
      '24/03/2027',
    ]);
    expect([given({ sum: 'n/a' }).error.code, given({ day: 'soon' }).error.code]).toEqual([
      'routine_error_not_number',
      'routine_error_not_date',
    ]);
  });
});

test('a value stays a value in an expression, whatever it holds', async () => {
  const texts = fc
    .array(fc.constantFrom("'", '"', '--', ')', ';', '\n', ' OR 1', '7', '灯'), { minLength: 1 })
    .map((parts) => `x${parts.join('')}x`);
  await fc.assert(
    fc.asyncProperty(texts, async (a) => {
      const sql = [{ variable: 'a' }, " || '", { variable: 'a' }, "'"];
      expect(await evaluate(select, sql, [{ a }])).toEqual(ok([a + a]));
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('no reply makes the writing throw, and a refused one is told why before the run is kept as it was', async () => {
  const part = fc.constantFrom(
    EDIT,
    READ,
    SUM,
    TYPE,
    SAVE,
    { seek: 1 },
    { ask: 4 },
    { each: [{ name: 'a', example: '*' }], do: [EDIT] },
  );
  await fc.assert(
    fc.asyncProperty(fc.array(fc.oneof(part, fc.jsonValue({ maxDepth: 2 })), { maxLength: 6 }), async (steps) => {
      expect(await check(RAISE, { inputs: INPUTS, steps })).toHaveProperty('ok');
    }),
    { seed: 1, numRuns: 100 },
  );
  const prompts = [];
  const complete = async ({ user }) => prompts.push(user) && ok(JSON.stringify({ inputs: INPUTS, steps: [EDIT] }));
  const { literal, procedure } = await writeRoutine(RAISE, { complete, tokens: 9000 }, select);
  expect([literal.code, prompts.length, procedure.steps[1].kind]).toEqual(['routine_literal_refused', 3, 'ask']);
  expect(prompts[1]).toMatch(/The check refused it: The run took action 2/);
});
