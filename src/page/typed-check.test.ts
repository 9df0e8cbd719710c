import { expect, test } from 'vitest';
import { holdsTyped } from './typed-check';

test.each([
  ['1250', '$1,250.00', true],
  ['1250.5', '1.250,50 €', true],
  ['20.0', '20', true],
  ['03', '3', true],
  ['4155550134', '(415) 555-0134', true],
  ['4155550134', '+1 415 555 0134', true],
  ['+1 415 555 0134', '(415) 555-0134', true],
  ['1/2/2030', '01/02/2030', true],
  ['01022030', '01.02.2030', true],
  ['de89 3704', 'DE89 3704', true],
  ['', '__/__/____', true],
  ['12.50', '1250', false],
  ['-5', '5', false],
  ['25', '0.25', false],
  ['50', '1500', false],
  ['02134', '2134', false],
  ['AB-12', '12', false],
  ['old', 'the old text', false],
  ['', 'the old text', false],
])('%j shown as %j: %s', (typed, held, holds) => {
  expect(holdsTyped(typed, held, 'the old text')).toBe(holds);
});
