import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { rewriteCsv, toCsv, toSpreadsheetCsv } from './csv';

const read = (csv) => Papa.parse(csv.slice(1, -2), { delimiter: ',', newline: '\r\n' }).data;

test.each(['=1+1', '+A1', '-2+3', '@SUM(A1)', ' =1', '\t1', '＝1', '=1\n+2', '-1\n=2'])('%j is no formula', (cell) => {
  expect(read(toCsv([['a', cell]]))).toEqual([['a', `'${cell}`]]);
});

test.each(['-5', '+3.5%', '-€1,200.50', '-', 'a=b', '台灯'])('%j stays as it is', (cell) => {
  expect(read(toCsv([['a', cell]]))).toEqual([['a', cell]]);
});

test('any cells come back, changed by a leading apostrophe at most', () => {
  const cell = fc.string({ unit: fc.constantFrom(...'a台,;"\n =-1') });
  const check = (rows) =>
    void expect(read(toCsv(rows)).map((row) => row.map((it) => it.replace(/^'/, '')))).toEqual(rows);
  fc.assert(fc.property(fc.array(fc.tuple(cell, cell), { minLength: 1 }), check), { seed: 1 });
});

test("a model's file keeps its delimiter, and gains one byte order mark", () => {
  expect(rewriteCsv('\ufeffa\tb\n1,5\t=2\n')).toBe('\ufeffa\tb\r\n1,5\t"\'=2"\r\n');
});

test('for a spreadsheet, only digits that it would alter are marked as text, and nothing else can be a formula', () => {
  const ids = ['007', '+4915112345678', '+49 30 1234-5', '12345678901234567890', '12E3', '1-2'];
  const kept = ['0', '0.5', '-5', '+1234567.50', '19.90', '03.04.2026'];
  const formulas = ['="007"', '=1+1', '+49"&A1&"12345'];
  expect(read(toSpreadsheetCsv([ids, kept, formulas]))).toEqual([
    ids.map((id) => `="${id}"`),
    kept,
    formulas.map((cell) => `'${cell}`),
  ]);
});
