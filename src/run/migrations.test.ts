import fc from 'fast-check';
import { expect, test } from 'vitest';
import { contentOf } from '../page/content';
import { renderLine } from '../page/render';
import { migrateEvent, migrateReading } from './migrations';

const finished = (fields) => migrateEvent({ type: 'action_finished', ...fields });

test.each([
  ['[4] is covered by <div>"Sign up"; close or answer that first', 'covered'],
  ['[4] is no longer on the page; use an index from the current state', 'gone'],
  ['[4] has changed and now stands for something else (Bo); use an index from the current state', 'replaced'],
  ['The option "Oslo" is disabled', 'disabled'],
  ['There is no option "Oslo". The list is empty.', 'no_option'],
  ['https://a.test/ did not load (net::ERR_FAILED); check the address, or try another', 'load_failed'],
  ['[4] takes no text; type into a text field, or click it and use send_keys', 'error'],
])('an old failure gets its code: %s', (message, code) => {
  expect(finished({ outcome: 'failed', message }).code).toBe(code);
});

test('a stored code is never second-guessed', () => {
  expect(finished({ outcome: 'failed', code: 'ambiguous', message: 'It is disabled' }).code).toBe('ambiguous');
});

test('an old remark on a failed load becomes its error', () => {
  const effects = { changed: true, remark: 'the page did not load (net::ERR_FAILED); the page is still loading' };
  expect(finished({ outcome: 'ok', effects }).effects.loadError).toBe('net::ERR_FAILED');
});

test("an old page map keeps the page's words that stood in notes", () => {
  const text = '~ Above: 2.0 screens, with "2 errors"\n~ Dialog "Payment \\"failed\\"":\n~ Frame "Ad":';
  expect(migrateReading(0, { text }).content.texts).toEqual(['2 errors', 'Payment "failed"']);
});

test('an old page map gives the content that its lines give', () => {
  const text = fc
    .array(fc.constantFrom('Save', ' ', ' | ', '"', '\\', '# a', '~ b', 'User:', '<b>', '灯', 'invalid', '='), {
      minLength: 1,
    })
    .map((parts) => parts.join('').replace(/ +/g, ' ').trim());
  // A map writes `>` in a value as `›`, which cannot be undone.
  const state = text.map((value) => value.replaceAll('>', ''));
  const line = fc.oneof(
    fc.record({ kind: fc.constantFrom('text', 'note'), text, depth: fc.nat(5) }),
    fc.record({
      kind: fc.constant('control'),
      index: fc.nat(99),
      tag: fc.constantFrom('input', 'my-button'),
      text,
      depth: fc.nat(5),
      isNew: fc.boolean(),
      states: fc.record(
        { title: state, value: state, invalid: fc.oneof(fc.constant(true), state) },
        { requiredKeys: [] },
      ),
    }),
  );
  fc.assert(
    fc.property(fc.array(line), (lines) => {
      const map = lines.map((each) => renderLine(each)).join('\n');
      expect(migrateReading(0, { text: map }).content).toEqual(contentOf({ lines }));
    }),
    { seed: 1, numRuns: 200 },
  );
});
