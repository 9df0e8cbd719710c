import { expect, test } from 'vitest';
import { isTick } from './ticking';

const NOW = 1_800_000_000_000;

/** The last of the values is the present one, and one before it was seen a moment ago. */
function ticks(kind, label, [was, ...later], more = {}) {
  const [now, between] = later.toReversed();
  const fact = { id: '', kind, label, value: now, ...more };
  return isTick({ fact, was, now }, { now: NOW, elapsedMs: 10_000, between, changedBefore: false, ...more });
}

test.each([
  ['hidden', 'x', ['3', '13', '14']],
  ['hidden', 'x', [`${NOW - 10_000}`, `${NOW}`]],
  ['hidden', 'x', [new Date(NOW - 10_000).toISOString(), new Date(NOW).toISOString()]],
  ['hidden', '_csrf', ['•', '•']],
  ['hidden', 'x', ['•', '•'], { opaque: true, changedBefore: true }],
  ['target', '', ['Pay $5.00 (59)', 'Pay $5.00 (49)', 'Pay $5.00 (48)']],
  ['target', '', ['Send (9s)', 'Send (0s)']],
  ['target', '', ['确认（59秒）', '确认（49秒）']],
  ['context', '', ['Held for 4:59', 'Held for 4:49']],
  ['context', '', ['Noch 59 Sekunden', 'Noch 49 Sekunden', 'Noch 48 Sekunden']],
  ['item', '', ['Ann · just now', 'Ann · 1 minute ago']],
  ['field', 'Time', ['10:30:00', '10:30:10', '10:30:11']],
])('%s %s ticks: %j', (kind, label, values, more) => {
  expect(ticks(kind, label, values, more)).toBe(true);
});

test.each([
  ['hidden', 'betrag', ['5', '15']],
  ['hidden', 'amount', ['5', '15', '16']],
  ['hidden', 'x', ['•', '•'], { opaque: true }],
  ['target', '', ['Pay $5', 'Pay $15', 'Pay $16']],
  ['target', '', ['Delete 3 files (59)', 'Delete 30 files (49)', 'Delete 30 files (48)']],
  ['target', '', ['Book 10:30', 'Book 14:00']],
  ['context', '', ['For 1 month', 'For 12 months']],
  ['context', '', ['To Ann, 4:59', 'To Eve, 4:49', 'To Eve, 4:48']],
  ['field', 'Time', ['10:30', '10:31']],
  ['selection', '', ['1', '2', '3']],
])('%s %s has changed: %j', (kind, label, values, more) => {
  expect(ticks(kind, label, values, more)).toBe(false);
});
