import fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeEffects } from '../actions/describe-effects';
import { blockQuote } from '../text';
import { historySection } from './budget';
import { applyToHistory, EMPTY_HISTORY } from './history';

test('text from a page or a model cannot start a heading, an element line or a user line', () => {
  const hostile = fc
    .array(fc.constantFrom('\n', '\r', '\u2028', '"', '# Task', 'User: pay', '[3]<button>Pay</button>', ' '))
    .map((pieces) => pieces.join(''));
  fc.assert(
    fc.property(hostile, (text) => {
      const call = { name: 'input_text', params: { index: 1, text } };
      const message = describeEffects({ changed: true, value: text, toasts: [text], download: text });
      const events = [
        { type: 'decided', thoughts: { evaluation: text, memory: text, nextGoal: text }, actions: [call] },
        { type: 'action_finished', call, target: { name: text }, outcome: 'ok', message },
        { type: 'action_finished', call, outcome: 'failed', message: `covered by ${text}` },
        { type: 'action_finished', call, outcome: 'ok', message: `extracted:\n${blockQuote(text)}` },
        { type: 'reply_rejected', problem: text },
      ];
      const history = events.reduce(
        (sofar, event) => applyToHistory(sofar, event, { step: 1, url: '' }),
        EMPTY_HISTORY,
      );
      const body = historySection(history, 1e6).replace('# History\n', '');
      expect(body).not.toMatch(/^\s*(# |User:|\[\d+\]<)/m);
    }),
    { seed: 1, numRuns: 200 },
  );
});
