import { expect, test } from 'vitest';
import messages from '../../public/_locales/zh_CN/messages.json';
import { fillSlots, notice } from '../notice';
import { attachedSource } from '../policy/site-pairs';
import { cardReason } from './card-wording';
import { resultLines } from './result-wording';

const t = (key, params) => fillSlots(messages[key].message, params);
const linesOf = (result) => resultLines({ name: 'input_text', params: {}, message: 'In English', ...result }, t);

test("a result is worded from its types, and never from the model's text", () => {
  const effects = { changed: true, value: 'Kari', requests: [{ method: 'POST', path: '/save', status: 200 }] };
  expect(linesOf({ outcome: 'ok', effects })).toEqual(['现在的值是“Kari”', 'POST /save → 200']);
  expect(linesOf({ outcome: 'ok', effects, target: { sensitive: true } }).join()).not.toContain('Kari');
  expect(linesOf({ outcome: 'failed', code: 'blocked', rule: 'secret' })).toEqual([t('result_blocked_secret')]);
});

test('a result that was stored without its rule or cause is still worded', () => {
  expect(linesOf({ outcome: 'failed', code: 'blocked' })).toEqual([t('result_blocked')]);
  expect(linesOf({ outcome: 'dropped' })).toEqual([t('action_outcome_dropped')]);
});

test('an approval names an attached file as a file', () => {
  const reason = notice('approval_carried', { text: '4471', from: attachedSource('bug.txt'), to: 'other.test' });
  expect(cardReason({ reason }, t)).toContain('你的文件 bug.txt');
});
