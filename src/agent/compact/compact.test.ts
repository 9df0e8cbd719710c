import fc from 'fast-check';
import { expect, test } from 'vitest';
import { estimateTokens } from '../../llm/tokens';
import { ungroundedPart } from './grounding';
import { compactPage } from './page';

const doubt = (text, found, answer, task = '') => ungroundedPart({ found, answer }, { text }, { task, entries: [] });

test.each([
  ['link "Lamp"\n $1,034.50', 'Lamp: $1,034.50', 'It costs 1034.5 dollars.'],
  ['1018 | 2026-03-05', '2026-03-05', 'On March 5, 2026.'],
  ['Preis 12,90 €', 'preis 12,90', 'It is €12.90.'],
  ['台灯 库存１２件', '库存12件', '还有12件。'],
])('an answer from %j is borne out however it writes the figures', (page, found, answer) => {
  expect(doubt(page, found, answer)).toBeUndefined();
});

test('a figure must be whole on the page or in the task', () => {
  expect(doubt('Lamp $340', 'Lamp', 'It is $34.')).toContain('34');
  expect(doubt('Lamp $34.50', 'Lamp', 'It is $3450.')).toContain('3450');
  expect(doubt('Shipped', 'Shipped', 'Order 1039 has shipped.', 'Where is order 1039?')).toBeUndefined();
  expect(doubt('Lamp', '…', 'Yes.')).toContain('does not say');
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
