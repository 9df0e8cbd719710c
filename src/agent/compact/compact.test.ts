import fc from 'fast-check';
import { expect, test } from 'vitest';
import { estimateTokens } from '../../llm/tokens';
import { doubtAbout, isFromUser, isOnPage } from './grounding';
import { compactPage, plainPage } from './page';

const turn = (task = '') => ({ task, entries: [] });

test.each([
  ['link "Lamp"\n $1,034.50', 'Lamp: $1,034.50', 'It costs 1034.5 dollars.'],
  ['1018 | 2026-03-05', '2026-03-05', 'On March 5, 2026.'],
  ['Preis 12,90 €', 'preis 12,90', 'It is €12.90.'],
  ['台灯 库存１２件', '库存12件', '还有12件。'],
])('an answer from %j is borne out however it writes the figures', (page, found, answer) => {
  expect(isOnPage(found, plainPage(page), turn())).toBe(true);
  expect(doubtAbout(answer, found, plainPage(page), turn())).toBeUndefined();
});

const doubt = (page, answer, task = '') => doubtAbout(answer, page, plainPage(page), turn(task));

test('a figure must be whole on the page or in the task', () => {
  expect(doubt('Lamp $340', 'It is $34.')).toContain('show 34.');
  expect(doubt('Lamp $34.50', 'It is $3450.')).toContain('show 3450.');
  expect(doubt('Shipped', 'Order 1039 has shipped.', 'Where is order 1039?')).toBeUndefined();
});

test("an answer must take more from the page than the task's own words", () => {
  expect(doubt('Desk lamp $34.50', 'The desk lamp is red.', 'What colour is the desk lamp?')).toContain(
    'not on the page',
  );
  expect(doubt('Desk lamp, red', 'The desk lamp is red.', 'What colour is the desk lamp?')).toBeUndefined();
});

test.each([
  ['lamp', 'Find me some lamps', true],
  ['When does order 1047 ship?', 'Ask when order 1047 ships', true],
  ['台灯', '搜索台灯的价格', true],
  ['<secret>pin</secret>', 'Secrets: <secret>pin</secret>', true],
  ['N/A', 'Find a lamp in the shop', false],
  ['kim@example.com', 'Write to them as Kim', false],
])('typing %j for the task %j comes from the user: %s', (typed, task, isGiven) => {
  expect(isFromUser(typed, task)).toBe(isGiven);
});

test('an empty field, or our words about a field, are no evidence', () => {
  const field = (text, states) => ({ kind: 'control', tag: 'input', depth: 0, text, states });
  const page = compactPage([field('Message', {}), field('Phone', { value: '555' })], (same) => same, 200);
  const found = ['Phone 555', 'Message', 'field "Phone" (holds "555")', '…'];
  expect(found.filter((copied) => isOnPage(copied, page, turn()))).toEqual(['Phone 555']);
});

test("the task's own words are evidence in the page's text, and not in a link or in what was typed", () => {
  const shows = (line) =>
    isOnPage(
      'Call me',
      compactPage([{ depth: 0, ...line }], (same) => same, 200),
      turn('Send "Call me"'),
    );
  expect(shows({ kind: 'text', text: 'Call me' })).toBe(true);
  expect(shows({ kind: 'control', tag: 'a', text: 'Call me', states: {} })).toBe(false);
  expect(shows({ kind: 'control', tag: 'textarea', text: 'Message', states: { value: 'Call me' } })).toBe(false);
});

test('labels are unique, no line poses as a heading, and the page keeps to its room', () => {
  const text = fc
    .array(fc.constantFrom('\n', '"', '\\', '# Task', 'Save', ' 2', 'none', '__proto__', '灯😀'), { maxLength: 4 })
    .map((pieces) => pieces.join(''));
  const line = fc.record({
    kind: fc.constantFrom('control', 'text'),
    tag: fc.constantFrom('a', 'input'),
    text,
    states: fc.record({ value: text }),
    depth: fc.nat(2),
  });
  fc.assert(
    fc.property(fc.array(line, { maxLength: 60, size: 'max' }), (lines) => {
      const page = compactPage(lines, (same) => same, 200);
      const labels = ['none', '__proto__', ...page.controls.map(({ label }) => label)];
      expect(new Set(labels).size).toBe(labels.length);
      for (const { kind, label } of page.controls) expect(page.text).toContain(`${kind} "${label}"`);
      expect(page.text).not.toMatch(/^\s*#/m);
      expect(estimateTokens(page.text)).toBeLessThanOrEqual(200);
    }),
    { seed: 1, numRuns: 100 },
  );
});
