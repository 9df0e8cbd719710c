import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  appendRows,
  describeRemarks,
  describeSheet,
  isTableName,
  readRunTable,
  readRunTables,
  tableFile,
} from './run-tables';

test('what tableFile wrote comes back exactly', async () => {
  const cell = fc
    .array(fc.constantFrom(',', ';', '"', '\n', '\r', ' ', '\ufeff', '=', '0', '灯', 'Total'), { maxLength: 3 })
    .map((parts) => parts.join(''));
  const table = fc
    .integer({ min: 1, max: 3 })
    .chain((width) => fc.array(fc.array(cell, { minLength: width, maxLength: width }), { minLength: 1 }));
  await fc.assert(
    fc.asyncProperty(table, async ([columns, ...rows]) => {
      expect((await readRunTable(tableFile('a.csv', { columns, rows }))).value).toEqual({ columns, rows, remarks: [] });
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('appends by column name', async () => {
  const file = await appendRows(new File(['a,b\n1,2'], 'a.csv'), { columns: ['c', 'a'], rows: [['3', '4']] });
  expect(await file.value.text()).toBe('a,b,c\r\n1,2,\r\n4,,3\r\n');
});

test('tells the model why a file is no table', async () => {
  expect((await readRunTables(new File(['a,b\n"1,2\n3,4'], 'a.csv'))).error.message).toMatch(/a\.csv.*quotation mark/);
  expect(['a.CSV', 'a.xlsx', 'a.pdf'].map(isTableName)).toEqual([true, true, false]);
});

test('a description does not grow with the rows', () => {
  const rows = Array.from({ length: 5000 }, (_, at) => [`n${at}`, '']);
  expect(describeSheet({ columns: ['a', 'b'], rows })).toBe(
    '5000 rows; columns: "a", "b" (5000 empty)\nrow 1: "n0", ""\nrow 2: "n1", ""\nrow 5000: "n4999", ""',
  );
  expect(describeRemarks([])).toBe('');
});
