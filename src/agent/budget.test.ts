import fc from 'fast-check';
import { expect, test } from 'vitest';
import { estimateTokens } from '../llm/tokens';
import { compactionPoint, fitTogether, historySection } from './budget';
import { splitIntoParts } from './extraction';
import { applyToHistory, EMPTY_HISTORY } from './history';

const text = fc
  .tuple(fc.constantFrom('word ', '灯', 'a line\n', '😀'), fc.integer({ min: 1, max: 3000 }))
  .map(([unit, times]) => unit.repeat(times));

const event = { type: 'decided' };

function compacted(history, page, room) {
  const beforeStep = compactionPoint(history, page, room);
  return beforeStep ? applyToHistory(history, { type: 'history_compacted', beforeStep }, {}) : history;
}

test('history and page together never exceed their room', () => {
  const entries = fc.array(fc.record({ text, keep: fc.boolean() }), { maxLength: 40 });
  fc.assert(
    fc.property(entries, text, fc.integer({ min: 300, max: 8000 }), (list, page, room) => {
      const history = { ...EMPTY_HISTORY, entries: list.map((entry, at) => ({ ...entry, step: at + 1, event })) };
      const fitted = fitTogether(compacted(history, page, room), page, room);
      expect(estimateTokens(fitted.history) + estimateTokens(fitted.page)).toBeLessThanOrEqual(room);
    }),
    { seed: 1, numRuns: 100 },
  );
});

test('between compactions, which are rare, the history only grows at its end', () => {
  let history = EMPTY_HISTORY;
  let previous = '';
  let rewrites = 0;
  for (let step = 1; step <= 300; step++) {
    const entry = { step, text: `Step ${step}: clicked the next link in the list`, keep: step === 3, event };
    history = compacted({ ...history, entries: [...history.entries, entry] }, 'a page', 1000);
    const section = historySection(history, 1000);
    if (!section.startsWith(previous)) rewrites++;
    previous = section;
  }
  expect(rewrites).toBeGreaterThan(0);
  expect(rewrites).toBeLessThan(10);
  expect(previous).toMatch(/Step 3:.*Step 300:/s);
});

test('a cut page ends at a whole line and says that it was cut', () => {
  const { page } = fitTogether(EMPTY_HISTORY, '[1]<a>One of many links</a>\n'.repeat(500), 400);
  expect(page).toMatch(/<\/a>\n\(The rest of this view is left out/);
});

test('the parts of a document fit, and add up to all of it', () => {
  fc.assert(
    fc.property(fc.array(text, { maxLength: 5 }), fc.integer({ min: 50, max: 2000 }), (pieces, tokens) => {
      const parts = splitIntoParts(pieces.join(''), tokens);
      expect(parts.join('')).toBe(pieces.join(''));
      for (const part of parts) expect(estimateTokens(part)).toBeLessThanOrEqual(tokens);
    }),
    { seed: 1, numRuns: 50 },
  );
});
