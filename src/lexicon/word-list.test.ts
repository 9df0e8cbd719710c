import { expect, test } from 'vitest';
import { wordList } from './word-list';

const LIST = wordList({
  en: `delete, -search-, no,? thanks,
    ^ok$`,
  ru: 'удалить',
  zh: '删除',
});

test.each(['Delete it', 'mySearchBox', 'No, thanks', 'OK', 'Удалить файл', 'a删除b'])('matches "%s"', (text) =>
  expect(text).toMatch(LIST),
);

test.each(['Undeleted', 'no', 'OK then', 'удалиться', ''])('does not match "%s"', (text) =>
  expect(text).not.toMatch(LIST),
);
