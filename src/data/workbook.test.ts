import { randomBytes } from 'node:crypto';
import fc from 'fast-check';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { readXlsx, writeXlsx } from 'hucre/xlsx';
import { expect, test } from 'vitest';
import { LARGEST_UNZIPPED_BYTES, MOST_LINES } from './limits';
import { certainRows } from './map-columns';
import { readTableFile } from './parsing';
import { queryTables } from './query/catalog';
import { toXlsx } from './write-workbook';

async function read(bytes) {
  const { tables } = await readTableFile(new File([bytes], 'a.xlsx'));
  return tables.value ?? tables.error.code;
}

const book = (...sheets) => writeXlsx({ sheets: sheets.map((sheet, at) => ({ name: `S${at}`, ...sheet })) });
const kinds = ({ remarks }) => remarks.map(({ kind, line }) => `${kind} ${line}`);

async function withRows(xml: string) {
  const sheet = `<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetData>${xml}</sheetData></worksheet>`;
  return zipSync(
    { ...unzipSync(await book({ rows: [['a']] })), 'xl/worksheets/sheet1.xml': strToU8(sheet) },
    { level: 1 },
  );
}

async function shown(value, numFmt, dateSystem = '1900') {
  const cells = new Map([['1,0', { style: { numFmt } }]]);
  const [table] = await read(await writeXlsx({ dateSystem, sheets: [{ name: 'S', rows: [['a'], [value]], cells }] }));
  return table.rows[0][0];
}

test.each([
  [0.1 + 0.2, 'General', '0.3'],
  [19.9, '#,##0.00 [$€-407]', '19.90'],
  [12.5, '#,##0.00 [$din.-241A]', '12.50'],
  [1.23456, '0.00', '1.23456'],
  [-1200, '#,##0;(#,##0)', '-1200'],
  [0.07, '0%', '7%'],
  [123, '00000', '00123'],
  [7, '"INV-"0000', 'INV-0007'],
  [2125550100, '[<=9999999]###-####;(###) ###-####', '(212) 555-0100'],
  [123456789012345, 'General', '123456789012345'],
  [123456789012, '0.00E+00', '123456789012'],
  [46085, 'm/d/yy', '2026-03-04'],
  [46085, 'yyyy"年"m"月"d"日"', '2026-03-04'],
  [46085.75, 'dd.mm.yyyy hh:mm', '2026-03-04 18:00:00'],
  [46085.9999999, 'dd.mm.yyyy', '2026-03-05'],
  [0.5625, 'h:mm AM/PM', '13:30'],
  [1.5, '[h]:mm:ss', '36:00:00'],
  [true, 'General', 'TRUE'],
  ['00123', '@', '00123'],
])('%j in the format %s is %s', async (value, numFmt, text) => {
  expect(await shown(value, numFmt)).toBe(text);
});

test('dates of the 1904 system are the same days', async () => {
  expect(await shown(46085 - 1462, 'm/d/yy', '1904')).toBe('2026-03-04');
  expect(await shown(0.25, 'h:mm', '1904')).toBe('06:00');
});

test('a formula gives its saved value, and a missing value or lost digits are told of', async () => {
  const [table] = await read(
    await withRows(
      `<row r="1">${[...'ABCD'].map((name) => `<c r="${name}1" t="inlineStr"><is><t>${name}</t></is></c>`).join('')}</row>
      <row r="2"><c r="A2"><f>1+1</f><v>2</v></c><c r="B2"><f>A2*2</f></c><c r="C2" t="e"><f>1/0</f><v>#DIV/0!</v></c>
      <c r="D2"><v>1.10101199003077E+17</v></c><c r="XFD2" s="0"/></row><row r="1048576"><c r="A1048576" s="0"/></row>`,
    ),
  );
  expect(table.rows).toEqual([['2', '', '#DIV/0!', '110101199003077000']]);
  expect(kinds(table)).toEqual(['uncalculated 2', 'rounded 2']);
});

test('a merged label goes to each of its rows, and a merged amount to the first', async () => {
  const rows = [
    ['Sales'],
    [],
    ['region', 'city', 'fee'],
    ['North', 'Oslo', 5],
    [null, 'Bergen', null],
    ['South', 'Rome', 7],
    ['Total', null, 12],
  ];
  const down = (column) => ({ startRow: 3, endRow: 4, startCol: column, endCol: column });
  const [table] = await read(
    await book({ rows, merges: [{ startRow: 0, endRow: 0, startCol: 0, endCol: 2 }, down(0), down(2)] }),
  );
  expect(table.rows.join('/')).toBe('North,Oslo,5/North,Bergen,/South,Rome,7');
  expect(kinds(table)).toEqual(['title 1', 'total 7']);
});

test('hidden sheets and rows are read and told of, and a routine leaves such rows out', async () => {
  const rows = [
    ['a', 'b'],
    ['x', 1],
    ['y', 2],
  ];
  const tables = await read(
    await book(
      { rows, hidden: true },
      { rows: [] },
      { rows: [['Cover']] },
      { rows, rowDefs: new Map([[1, { hidden: true }]]) },
    ),
  );
  expect(tables.map((table) => [table.sheetName, table.rows.length, ...kinds(table)])).toEqual([
    ['S3', 2, 'hidden_row 2'],
    ['S2', 0],
    ['S0', 2, 'hidden_sheet 0'],
  ]);
  expect(certainRows(tables[0])).toEqual([['y', '2']]);
});

test('a query knows that the number 1.234 has decimals, but not that the text has, and keeps currencies apart', async () => {
  const kindOf = async (sheet) => queryTables('a.xlsx', 'a', await read(await book(sheet)))[0].typed[0].kind;
  const cells = new Map([
    ['1,0', { style: { numFmt: '"$"0.00' } }],
    ['2,0', { style: { numFmt: '0.00 [$€-407]' } }],
  ]);
  expect(await kindOf({ rows: [['kg'], [1.234]] })).toBe('number');
  expect(await kindOf({ rows: [['kg'], ['1.234']] })).toBe('unclear');
  expect(await kindOf({ rows: [['price'], [1], [2]], cells })).toBe('unclear');
});

test('says why a workbook cannot be read', async () => {
  expect(await read(Buffer.from('d0cf11e0a1b11ae1', 'hex'))).toBe('table_old_or_locked');
  expect(await read(zipSync({ 'content.xml': strToU8('<a/>') }))).toBe('table_other_format');
  expect(await read((await book({ rows: [['a']] })).slice(0, 500))).toBe('table_damaged');
  expect(await read(await book({ rows: [] }))).toBe('table_empty');
});

test('refuses what would not fit in memory', async () => {
  const row = (number, column = 'A') => `<row r="${number}"><c r="${column}${number}"><v>1</v></c></row>`;
  expect(await read(await withRows(Array.from({ length: MOST_LINES + 1 }, (_, at) => row(at + 1)).join('')))).toBe(
    'table_too_large',
  );
  expect(await read(await withRows(row(1_000_000, 'XFD')))).toBe('table_too_many_cells');
  const zip = Buffer.from(zipSync({ 'xl/workbook.xml': randomBytes(400_000) }));
  for (const claimed of [LARGEST_UNZIPPED_BYTES + 1, 0]) {
    zip.writeUInt32LE(claimed, zip.lastIndexOf('PK\x01\x02') + 24);
    expect(await read(zip)).toBe('table_too_large');
  }
});

test.each([
  [
    ['1', '-2.5', '19.90', '0'],
    [1, -2.5, 19.9, 0],
  ],
  [
    ['1.234,50', '7,25'],
    [1234.5, 7.25],
  ],
  [
    ['5', 'soon', '+49301234567'],
    [5, 'soon', '+49301234567'],
  ],
  [
    ['3', '123456789012'],
    [3, 123456789012],
  ],
  ...[
    ['01067', '10115'],
    ['+4915112345678'],
    ['12345678901234567890'],
    ['=1+1', '@A1', '-2+3'],
    ['1.234'],
    ['5 €'],
  ].map((texts) => [texts, texts]),
])('the column %j is written as %j', async (column, values) => {
  const [sheet] = (await readXlsx(await toXlsx([['a'], ...column.map((cell) => [cell])]))).sheets;
  expect(sheet.rows.slice(1).flat()).toEqual(values);
});

test('a written workbook reads back as the same text', async () => {
  const text = fc
    .array(fc.constantFrom(...'0=+<&"灯\n\x01😀', '_x000D_'), { maxLength: 4 })
    .map((parts) => `x${parts.join('')}x`);
  const price = fc.integer({ min: -1e9, max: 1e9 }).map((cents) => (cents / 100).toFixed(2));
  const check = async (rows) => {
    const [table] = await read(await toXlsx([['text', 'price', 'id'], ...rows]));
    expect(table.rows).toEqual(rows);
  };
  const row = fc.tuple(text, price, fc.stringMatching(/^\d{1,20}$/));
  await fc.assert(fc.asyncProperty(fc.array(row, { minLength: 1 }), check), { seed: 1, numRuns: 60 });
});
