import { expect, test } from 'vitest';
import { isAtPage, originOf } from './url';

test.each([
  ['https://shop.test:8443/a?b#c', 'https://shop.test:8443'],
  ['blob:https://shop.test/1', 'https://shop.test'],
  ['file:///notes.txt', 'file://'],
  ['about:blank', 'about://'],
  ['not a URL', ''],
])('the origin of %s is "%s"', (url, origin) => expect(originOf(url)).toBe(origin));

test.each([
  ['/list/index.html?sort=name&page=2', true],
  ['/list?sort=name#top', true],
  ['/list?sort=date', false],
  ['/list?sort=name#/settings', false],
])('%s is the page /list/?sort=name: %s', (path, expected) => {
  expect(isAtPage(`https://shop.test${path}`, 'https://shop.test/list/?sort=name')).toBe(expected);
});
