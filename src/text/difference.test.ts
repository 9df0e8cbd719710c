import { expect, test } from 'vitest';
import { differenceOf } from './difference';

const lines = Array.from({ length: 500 }, (_, n) => `Line ${n} of the text.`).join('\n');

test('short texts stay whole', () => {
  expect(differenceOf('100', '150')).toEqual({ was: '100', now: '150' });
});

test('shows each changed part of a long text, and little else', () => {
  const { was, now } = differenceOf(lines, lines.replace('Line 20 ', 'Row 20 ').replace('Line 480 ', 'Row 480 '));
  expect(was).toMatch(/^….*Line 20.*….*Line 480.*…$/s);
  expect(now).toMatch(/Row 20.*Row 480/s);
  expect(now.length).toBeLessThan(100);
});

test('cuts a long sentence between words', () => {
  const [start, end] = ['alpha '.repeat(100), ' omega'.repeat(100)];
  const { was, now } = differenceOf(`${start}old${end}`, `${start}new${end}`);
  expect(was).toMatch(/^…(alpha ){5,6}old( omega){5,6}…$/);
  expect(now).toBe(was.replace('old', 'new'));
});

test('shows lines that have only moved', () => {
  const { was, now } = differenceOf(`First.\nSecond.\n${lines}`, `Second.\nFirst.\n${lines}`);
  expect([was, now]).toEqual([expect.stringMatching(/^First/), expect.stringMatching(/^Second/)]);
});
