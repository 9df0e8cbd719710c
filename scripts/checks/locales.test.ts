import { expect, test } from 'vitest';
import english from '../../public/_locales/en/messages.json';
import chinese from '../../public/_locales/zh_CN/messages.json';

function slotsByKey(messages) {
  return Object.fromEntries(
    Object.entries(messages).map(([key, { message }]) => [key, [...new Set(message.match(/\{\w+\}/g))].sort()]),
  );
}

test('both languages have the same messages with the same slots', () => {
  expect(slotsByKey(chinese)).toEqual(slotsByKey(english));
});

test('no message holds a $, which Chrome would read as a placeholder of its own', () => {
  expect([english, chinese].flatMap(Object.values).filter(({ message }) => message.includes('$'))).toEqual([]);
});
