import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { MOST_ROWS } from './limits';
import { mapColumns, readTable, readTableFile, valuesOfRows } from './read-table';

const NAMES = ['full_name', 'zip'];
const CLEAN = 'full_name,zip\n张三丰,00123\n"Lee, Ann",4711\n';
const ROWS = [
  { full_name: '张三丰', zip: '00123' },
  { full_name: 'Lee, Ann', zip: '4711' },
];

function read(input: string | Uint8Array, names = NAMES) {
  const sheet = typeof input === 'string' ? readTable(input, names) : readTableFile(input, names);
  return sheet.ok ? valuesOfRows(sheet.value, mapColumns(sheet.value, names)) : sheet.error;
}

test.each([
  ['clean', Buffer.from(CLEAN)],
  ['a byte order mark and CRLF', Buffer.from(`\ufeff${CLEAN.replaceAll('\n', '\r\n')}`)],
  ['UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
  [
    'GB18030',
    Buffer.concat([
      Buffer.from('full_name,zip\n'),
      Buffer.from('d5c5c8fdb7e1', 'hex'),
      Buffer.from(',00123\n"Lee, Ann",4711'),
    ]),
  ],
  ['a chat, with its fence and no-break spaces', `\`\`\`csv\n${CLEAN.replace(' ', '\u00a0')}\`\`\`\n`],
  ['semicolons', 'full_name;zip\n张三丰;00123\nLee, Ann;4711'],
  ['a declared separator', 'sep=;\nfull_name;zip\n张三丰;00123\nLee, Ann;4711'],
  ['a paste', 'full_name\tzip\n张三丰\t00123\nLee, Ann\t4711\n'],
  ['a title and empty rows', 'Customers, March\nzip\n,\n\nfull_name,zip\n\n张三丰,00123\n,\n"Lee, Ann",4711\n,\n'],
  ['other names, order and spacing', 'Note, ZIP , Full Name\nx, 00123, 张三丰\ny, 4711, "Lee, Ann"'],
  ['zeros kept by a formula', 'fullName,zip\n张三丰,="00123"\n"Lee, Ann",4711'],
])('reads the same rows from %s', (_kind, input) => {
  expect(read(input)).toEqual(ROWS);
});

test('a single column keeps its commas out of harm', () => {
  expect(read('Task\nBuy milk\n"Call, then write"', ['task'])).toEqual([
    { task: 'Buy milk' },
    { task: 'Call, then write' },
  ]);
  expect(read('Task\nBuy milk\nCall, then write', ['task'])).toEqual([
    { task: 'Buy milk' },
    { task: 'Call, then write' },
  ]);
});

test.each([
  ['full_name,zip', 'empty', undefined],
  ['full_name,zip,ZIP\na,1,2', 'column_twice', { name: 'ZIP' }],
  ['full_name,zip\na,1\nLee, Ann,2', 'wide_row', { line: 3 }],
  ['full_name,zip\n"Ann,1\nBo,2', 'open_quote', { line: 2 }],
  ['full_name,zip\na,1\nTotal,1', 'stray_row', { line: 3 }],
  ['a,b;c\n1,2;3', 'two_delimiters', undefined],
  [Buffer.from('PK\x03\x04…'), 'workbook', undefined],
])('refuses %j and names the cause', (input, code, params) => {
  expect(read(input)).toMatchObject({ code: `routine_table_${code}`, ...(params && { params }) });
});

test('takes rows up to the limit, and refuses one more', () => {
  const table = (count) => `full_name,zip\n${'a,1\n'.repeat(count)}`;
  expect(read(table(MOST_ROWS))).toHaveLength(MOST_ROWS);
  expect(read(table(MOST_ROWS + 1)).code).toBe('routine_table_too_large');
});

test('whatever a spreadsheet writes comes back cell for cell', () => {
  const cell = fc
    .array(fc.constantFrom(',', ';', '"', '\n', '\t', ' ', '0', '灯', 'zip'), { maxLength: 5 })
    .map((parts) => `0${parts.join('')}x`);
  fc.assert(
    fc.property(
      fc.array(fc.record({ full_name: cell, zip: cell }), { minLength: 1 }),
      fc.constantFrom(',', ';', '\t'),
      (rows, delimiter) => {
        expect(read(Papa.unparse(rows, { delimiter, columns: NAMES }))).toEqual(rows.map((row) => ({ ...row })));
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});
