import { expect, test } from 'vitest';
import { validateCall } from './registry';

test.for([
  ['done', { text: 'a'.repeat(100_001), success: true }, 'text has 100001 characters, and the limit is 100000'],
  ['done', { text: 'a', success: true, rows: Array(100_000).fill(1) }, 'rows has'],
  ['go_to_url', { url: `https://a.test/${'a'.repeat(3e6)}` }, 'the limit is 16000'],
  ['search_google', { query: '灯'.repeat(2000) }, 'the limit is 1500'],
  ['drag_drop', { index: 1, dx: 1e300 }, 'dx is far too large'],
  ['click_at', { x: 1, y: 1e300 }, 'y is far too large'],
  ['switch_tab', { page_id: -(2 ** 40) }, 'page_id is far too large'],
])('%s is refused in a short sentence that names the parameter', ([name, params, words]) => {
  const { error } = validateCall({ name, params }, true);
  expect(error.message).toContain(words);
  expect(error.message.length).toBeLessThan(200);
});

test('a long answer and a scroll to the very end pass', () => {
  expect(validateCall({ name: 'done', params: { text: 'a'.repeat(100_000), success: true } }, true).ok).toBe(true);
  expect(validateCall({ name: 'scroll_down', params: { amount: 999_999_999 } }, true).ok).toBe(true);
});
