import { expect, test } from 'vitest';
import { stillRemembered } from './shown';

const piece = (text) => ({ hosts: ['a.test'], text });

test('a client is taken to remember each piece once, and the oldest go first', () => {
  expect(stillRemembered(['one', 'two', 'one'].map(piece))).toEqual(['one', 'two'].map(piece));
  const long = ['a', 'b', 'c'].map((letter) => piece(letter.repeat(1_200_000)));
  expect(stillRemembered(long).map(({ text }) => text[0])).toEqual(['b', 'c']);
});
