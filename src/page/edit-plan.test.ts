import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkEdit } from './edit-check';
import { planEditing, planReplacing } from './edit-plan';
import { type FieldContent, markdownOf } from './field-content';
import { richInputOf } from './rich-input';

const field = (text: string, more: Partial<FieldContent> = {}): FieldContent => ({
  kind: 'plain',
  text,
  marks: [],
  selection: { start: 0, end: 0 },
  ...more,
});

const bold = (start: number, end: number) => [
  { at: start, text: '**', kind: 'bold' as const },
  { at: end, text: '**' },
];

const carryOut = (text: string, steps) =>
  steps.reduce((now, step) => now.slice(0, step.start) + step.text + now.slice(step.end), text);

const words = fc
  .array(fc.constantFrom('a', 'an', '10', '1', ' ', ' ', '\n', '\t', '.', '好', '👨‍👩‍👧', 'é'), { maxLength: 12 })
  .map((parts) => parts.join(''));

describe('planEditing', () => {
  test('its steps make the edit, and touch nothing outside the phrase', () => {
    fc.assert(
      fc.property(
        words,
        words,
        words,
        words,
        fc.nat(30),
        fc.nat(9),
        fc.boolean(),
        (a, b, c, text, at, length, isRich) => {
          const [find, whole] = [`<${b}>`, `${a}<${b}>${c}`];
          const marks = isRich && at + length < whole.length ? bold(at, at + length + 1) : [];
          const plan = planEditing(field(whole, { kind: isRich ? 'rich' : 'plain', marks }), find, {
            text: `<${text}>`,
          });
          if (!plan.ok) throw new Error(plan.error.message);
          expect(plan.value.expected).toBe(`${a}<${text}>${c}`);
          expect(carryOut(whole, plan.value.steps)).toBe(plan.value.expected);
          expect(plan.value.steps.every(({ start }) => start > a.length)).toBe(true);
          if (!isRich) expect(plan.value.steps.length).toBeLessThan(2);
        },
      ),
      { seed: 13, numRuns: 400 },
    );
  });

  test('counts overlapping places, and shows a near miss', () => {
    expect(planEditing(field('aaa'), 'aa', { text: '' })).toMatchObject({ error: { code: 'ambiguous' } });
    expect(planEditing(field('The  Cat'), 'the cat', { text: '' })).toMatchObject({
      error: { code: 'not_found', message: expect.stringContaining('"The  Cat"') },
    });
  });

  test('a phrase that was copied as Markdown is pasted only if its marks change', () => {
    const marks = [
      { at: 4, text: '[', kind: 'link' as const },
      { at: 9, text: '](/old)' },
    ];
    const content = field('See notes now', { kind: 'rich', marks });
    expect(markdownOf(content)).toBe('See [notes](/old) now');
    const stepsFor = (text: string) => planEditing(content, '[notes](/old) now', { text }).value.steps;
    expect(stepsFor('[notes](/old) soon')).toEqual([{ start: 10, end: 13, text: 'soon' }]);
    expect(stepsFor('[notes](/new) now')).toMatchObject([{ start: 4, end: 13, html: '<a href="/new">notes</a> now' }]);
    expect(stepsFor('notes now')).toMatchObject([{ start: 4, end: 13, text: 'notes now' }]);
  });
});

describe('checkEdit', () => {
  const outcome = (kind: FieldContent['kind'], text: string, now: string) => {
    const before = field('', { kind });
    return checkEdit(before, planReplacing(before, before.selection, { text }), { field: field(now, { kind }) }).ok;
  };

  test('plain text must match byte for byte, and rich text but for typography', () => {
    expect(outcome('plain', 'a  "b"', 'a "b"')).toBe(false);
    expect(outcome('rich', 'a  "b" -- c...', 'a “b” — c…')).toBe(true);
    expect(outcome('rich', 'owes -5', 'owes 5')).toBe(false);
    expect(outcome('rich', 'a\nb', 'a b')).toBe(false);
  });
});

test('Markdown gives no markup but its own, and no link that runs', () => {
  const parts = [
    '<img src=x>',
    '<',
    '"',
    '`',
    '*',
    '\n\n',
    '[a](javascript:b)',
    '![a](http://c.test)',
    '](',
    '[',
    '&lt;',
    '\\',
    '<code>',
    ' ',
  ];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...parts), { maxLength: 8 }), (chosen) => {
      const { html } = richInputOf(chosen.join(''));
      expect(
        html.replace(
          /<\/?(p|em|strong|code|pre|ul|li|br|hr)>|<code class="[^"<>]*">|<a href="(?!javascript)[^"<>]*">|<\/a>/g,
          '',
        ),
      ).not.toMatch(/[<>]/);
    }),
    { seed: 13, numRuns: 500 },
  );
});

test('ranges and products keep their marks in rich text', () => {
  expect(richInputOf('1~2天，3~5天, 30*20*10, ~~old~~').text).toBe('1~2天，3~5天, 30*20*10, old');
});
