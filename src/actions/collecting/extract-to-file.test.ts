import { expect, test } from 'vitest';
import { sheetIn } from './extract-to-file';

const KNOWN = ['name', 'city'];

test.each([
  ['City,Name\nOslo,Ada', { columns: ['city', 'name'], rows: [['Oslo', 'Ada']] }],
  ['Here you are:\n```csv\nname,city\n"Li, Bo",Rome\n```', { columns: KNOWN, rows: [['Li, Bo', 'Rome']] }],
  ['Ada,Oslo', { columns: KNOWN, rows: [['Ada', 'Oslo']] }],
  ['name,city', { rows: [] }],
  ['Sorry, the page names nobody.', { rows: [] }],
])('reads the answer %j', (answer, value) => {
  expect(sheetIn(answer, KNOWN)).toMatchObject({ value });
});

test.each(['name,city\nLi, Bo,Rome', 'name,city\n"Ada,Oslo', 'a,b,c\n1,2,3'])('refuses the answer %j', (answer) => {
  expect(sheetIn(answer, KNOWN).ok).toBe(false);
});
