import { expect, test } from 'vitest';
import { secondsToWait } from './obstacles';

const NOW = Date.parse('2030-01-01T00:00:00Z');

test.each([
  ['7', 0, 7],
  ['Tue, 01 Jan 2030 00:00:30 GMT', 0, 30],
  ['0', 3, 3],
  [undefined, 0, 2],
  ['soon', 2, 8],
  ['3600', 0, undefined],
  ['1', 5, undefined],
])('Retry-After %j after %i retries means a wait of %j seconds', (retryAfter, retries, seconds) => {
  expect(secondsToWait(retryAfter, retries, NOW)).toBe(seconds);
});
