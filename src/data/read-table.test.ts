import fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { withEncoding } from './encodings';
import { MOST_ROWS } from './limits';
import { certainRows, mapColumns, valuesOfRows } from './map-columns';
import { readTableFile } from './parsing';
import { readTable } from './read-table';

const NAMES = ['full_name', 'zip'];
const CLEAN = 'full_name,zip\n张三丰,00123\n"Lee, Ann",4711\n';
const ROWS = [
  { full_name: '张三丰', zip: '00123' },
  { full_name: 'Lee, Ann', zip: '4711' },
];

const fileOf = (content) => new File([content], 'a.csv');
const bytes = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part, 'latin1')));

/** What a routine would submit. */
async function submitted(content, names = NAMES) {
  const { tables } = await readTableFile(fileOf(content), names);
  return tables.ok ? valuesOfRows(certainRows(tables.value[0]), mapColumns(tables.value[0], names)) : tables.error;
}

/** What a query would see. */
function queried(text) {
  const { value, error } = readTable(text, []);
  return (
    error ?? {
      grid: [value.columns, ...value.rows].join('/'),
      remarks: value.remarks.map(({ kind, line }) => `${kind} ${line}`).join(),
    }
  );
}

describe('a routine', () => {
  test.each([
    ['clean', CLEAN],
    ['a byte order mark and CRLF', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
    ['UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le').swap16()],
    ['UTF-16 with no mark', Buffer.from(CLEAN, 'utf16le')],
    ['big-endian UTF-16 with no mark', Buffer.from(CLEAN, 'utf16le').swap16()],
    ['GB18030', bytes('full_name,zip\n\xd5\xc5\xc8\xfd\xb7\xe1,00123\n"Lee, Ann",4711')],
    ['a chat, with its fence and no-break spaces', `\`\`\`csv\n${CLEAN.replace(' ', '\u00a0')}\`\`\`\n`],
    ['semicolons', 'full_name;zip\n张三丰;00123\nLee, Ann;4711'],
    ['a declared separator', 'sep=;\nfull_name;zip\n张三丰;00123\nLee, Ann;4711'],
    ['a paste', 'full_name\tzip\n张三丰\t00123\nLee, Ann\t4711\n'],
    ['a title and empty rows', 'Customers, March\nzip\n,\n\nfull_name,zip\n\n张三丰,00123\n,\n"Lee, Ann",4711\n,\n'],
    ['other names, order and spacing', 'Note, ZIP , Full Name\nx, 00123, 张三丰\ny, 4711, "Lee, Ann"'],
    ['zeros kept by a formula', 'fullName,zip\n张三丰,="00123"\n"Lee, Ann",4711'],
    ['a total', `${CLEAN}Total,2`],
    ['a note', `${CLEAN}\nChecked by Bo,`],
    ['what may be a note', `${CLEAN}Confidential,`],
    ['a heading among the rows', 'full_name,zip\n张三丰,00123\nEurope\n"Lee, Ann",4711'],
  ])('gets the same rows from %s', async (_kind, input) => {
    expect(await submitted(input)).toEqual(ROWS);
  });

  test.each([
    ['units', ',pcs,EUR\nlamp,2,10\ndesk,1,200'],
    ['units in brackets', '(text),(pieces),(EUR per piece)\nlamp,2,10\ndesk,1,200'],
    ['subtotals', 'lamp,2,10\nSubtotal,2,10\n,,\ndesk,1,200\nSubtotal,1,200'],
    ['notes', 'lamp,2,10\nAsk Bo about these,,\ndesk,1,200\n,,\nPrices without tax,,'],
  ])('does not submit %s, padded as Excel saves them', async (_kind, body) => {
    expect(await submitted(`item,qty,price\n${body}`, ['item'])).toEqual([{ item: 'lamp' }, { item: 'desk' }]);
  });

  test.each(['"Call, then write"', 'Call, then write'])('keeps the comma of %s in a single column', async (row) => {
    expect(await submitted(`Task\nBuy milk\n${row}`, ['task'])).toEqual([
      { task: 'Buy milk' },
      { task: 'Call, then write' },
    ]);
  });

  test.each([
    ['', 'empty', undefined],
    ['full_name,zip,ZIP\na,1,2', 'column_twice', { name: 'ZIP' }],
    ['full_name,zip\na,1\nLee, Ann,2', 'wide_row', { line: 3 }],
    ['full_name,zip\n"Ann,1\nBo,2', 'open_quote', { line: 2 }],
    ['a,b;c\n1,2;3', 'two_delimiters', undefined],
    ['<html><table><tr><td>1', 'web_page', undefined],
    [bytes('\x89PNG\r\n\x1a\n\0\0\0\rIHDR'), 'not_text', undefined],
  ])('refuses %j and names the cause', async (input, code, params) => {
    expect(await submitted(input)).toMatchObject({ code: `table_${code}`, ...(params && { params }) });
  });
});

describe('a query', () => {
  const TABLE = 'item,qty,price\nlamp,2,10.5\ndesk,1,200\n';
  const GRID = 'item,qty,price/lamp,2,10.5/desk,1,200';

  test.each([
    [TABLE, ''],
    [`Orders\n${TABLE}`, 'title 1'],
    [`Orders,,\nAccount:,123,\n,,\n${TABLE}`, 'title 1,title 2'],
    [`Orders,March\n${TABLE}`, 'title 1'],
    [TABLE.replace('\n', '\n-,pcs,EUR\n'), 'note 2'],
    [`Account,123,EUR\nPeriod,March,all\n\n${TABLE}`, 'title 1,title 2'],
    [`# made by x, y, z\n${TABLE}`, 'title 1'],
    ['|item|qty|price|\n|---|---|---:|\n|lamp|2|10.5|\n|desk|1|200|', 'note 2'],
    [`${TABLE}Total,3,210.5`, 'total 4'],
    [`${TABLE}合计：,,999`, 'total 4'],
    [`${TABLE}Total (2 items),,210.50`, 'total 4'],
    [`${TABLE},3,210.5`, 'total 4'],
    [`${TABLE}Summe,3,210.5\nDanke,,`, 'total 4,note 5'],
    [`${TABLE}Source: the shop,,`, 'note 4'],
    [`${TABLE}All prices are without tax,,`, 'note 4'],
    [`${TABLE}\nPrinted:,2026-03-04,`, 'note 5'],
    [`${TABLE}\ncity,staff,\nRome,4,`, 'other_table 5'],
    [
      'item,qty,price\nlamp,2,10.5\nLamps Total,,10.5\nitem,qty,price\ndesk,1,200\nSubtotal,1,200\nGrand total,3,210.5',
      'total 3,repeated_header 4,total 6,total 7',
    ],
    [',item,qty,price,\n,lamp,2,10.5,\n,desk,1,200,', ''],
  ])('sees the same table in %j, and is told of the rest', (text, remarks) => {
    expect(queried(text)).toEqual({ grid: GRID, remarks });
  });

  test.each([
    ['a,b', 'a,b', ''],
    ['item;price\nlamp;1,5\ndesk;1.200,00', 'item,price/lamp,1,5/desk,1.200,00', ''],
    ['tags,n\na;b;c,1\nd;e;f,2', 'tags,n/a;b;c,1/d;e;f,2', ''],
    ['Orders, March\nitem;price\nx;1,5\ny;2,5', 'item,price/x,1,5/y,2,5', 'title 1'],
    ['id,qty\nA1,many\nA2,5', 'id,qty/A1,many/A2,5', ''],
    ['Ann,a@x.org\nBo,b@x.org', 'column_1,column_2/Ann,a@x.org/Bo,b@x.org', 'no_header 1'],
    ['no,item,n\n1,a,5\n2,b,6\n3,Total,11', 'no,item,n/1,a,5/2,b,6', 'total 4'],
    ['mark,n\nGood,5\nAverage,3', 'mark,n/Good,5/Average,3', 'doubtful 3'],
    ['a,n\nx,1\n\na,n\ny,2', 'a,n/x,1/y,2', 'repeated_header 4'],
    ['url\nhttp://a/?1;2\nhttp://b/?3;4', 'url/http://a/?1;2/http://b/?3;4', ''],
    ['price\n1,5\n2,5', 'price/1,5/2,5', ''],
    ['task\nBuy milk\nCall, then write\nRest', 'task/Buy milk/Call, then write/Rest', ''],
    [',value\n0,5\n1,6', 'column_1,value/0,5/1,6', ''],
    ['a,a,\nx,y,z\nu,v,w', 'a,a_2,column_3/x,y,z/u,v,w', ''],
    ['lamp,2\ndesk,1', 'column_1,column_2/lamp,2/desk,1', 'no_header 1'],
    ['city,2024,2025\nRome,7,8', 'city,2024,2025/Rome,7,8', ''],
    [
      'city,Q1,,Q2,\n,in,out,in,out\nRome,1,2,3,4\nOslo,5,6,7,8',
      'city,Q1 in,Q1 out,Q2 in,Q2 out/Rome,1,2,3,4/Oslo,5,6,7,8',
      '',
    ],
    ['firm,sales\nBP,5\nTotal,7\nEni,9', 'firm,sales/BP,5/Total,7/Eni,9', 'doubtful 3'],
    ['item,price\nSoap,5\nTotal Care,5', 'item,price/Soap,5/Total Care,5', ''],
    ['a,b,c\nx,1,2\ny,3\nz,4', 'a,b,c/x,1,2/y,3,/z,4,', ''],
  ])('reads %j', (text, grid, remarks) => {
    expect(queried(text)).toEqual({ grid, remarks });
  });

  test('is refused rows that do not fit the header', () => {
    expect(queried('item,price\nlamp,1,5\ndesk,2,5')).toMatchObject({ code: 'table_wide_row', params: { line: 2 } });
  });

  test('gets the same rows however the file was saved', () => {
    const row = fc.tuple(
      fc.constantFrom('lamp', 'a, b', 'c;d', '台灯', '5" nail', 'x\ny'),
      fc.nat(999).map(String),
      fc.constantFrom('1,5', '2.25', '007', ''),
    );
    const saved = fc.record({
      delimiter: fc.constantFrom(',', ';', '\t', '|'),
      newline: fc.constantFrom('\n', '\r\n', '\r'),
      quotes: fc.boolean(),
      above: fc.constantFrom([], [['Orders']], [['Orders, March', '', ''], []], [['Shop:', '12', '']]),
      below: fc.constantFrom([], [['Total', '5', '']], [[], ['Checked by Bo', '', '']]),
    });
    const check = (rows, { above, below, ...options }) => {
      const { value } = readTable(Papa.unparse([...above, ['item', 'qty', 'size'], ...rows, ...below], options), []);
      expect(value).toMatchObject({ columns: ['item', 'qty', 'size'], rows });
    };
    fc.assert(fc.property(fc.array(row, { minLength: 1 }), saved, check), { seed: 1, numRuns: 500 });
  });
});

describe('an encoding', () => {
  const read = async (file) => {
    const { tables, encoding } = await readTableFile(file);
    return [encoding, tables.value[0].rows[0][0], tables.value[0].remarks.map(({ kind }) => kind).join()];
  };

  test('is named unless it is Unicode', async () => {
    expect(await read(fileOf('name,n\nJosé,1'))).toEqual([undefined, 'José', '']);
    expect(await read(fileOf('Vendor,Amt\nShell,5\nBP,6\n'))).toEqual([undefined, 'Shell', '']);
    expect(await read(fileOf('BMI,n\nJosé,1'))).toEqual([undefined, 'José', '']);
    expect(await read(fileOf(bytes('name,n\nJos\xe9 M\xfcller \x80,1')))).toEqual([
      'windows-1252',
      'José Müller €',
      'encoding',
    ]);
  });

  test('that the user chose is used, and a wrong one is told of', async () => {
    const file = fileOf(bytes('name,n\n\xc8\xe2\xe0\xed,1'));
    expect(await read(withEncoding(file, 'windows-1251'))).toEqual(['windows-1251', 'Иван', '']);
    expect((await read(withEncoding(withEncoding(file, 'big5'), 'utf-8')))[2]).toBe('undecodable');
  });
});

test('takes rows up to the limit, and refuses one more', () => {
  const table = (count) => readTable(`Title\nfull_name,zip\n${'a,1\n'.repeat(count)}`, NAMES);
  expect(table(MOST_ROWS).value.rows).toHaveLength(MOST_ROWS);
  expect(table(MOST_ROWS + 1).error.code).toBe('table_too_large');
});

test('whatever a spreadsheet writes comes back cell for cell', () => {
  const cell = fc
    .array(fc.constantFrom(',', ';', '"', '\n', '\t', ' ', '0', '灯', 'zip'), { maxLength: 5 })
    .map((parts) => `0${parts.join('')}x`);
  const check = (rows, delimiter) =>
    void expect(readTable(Papa.unparse([NAMES, ...rows], { delimiter }), NAMES).value.rows).toEqual(rows);
  fc.assert(fc.property(fc.array(fc.tuple(cell, cell), { minLength: 1 }), fc.constantFrom(',', ';', '\t'), check), {
    seed: 1,
    numRuns: 300,
  });
});
