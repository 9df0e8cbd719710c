import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { appendCsv } from './append-csv';
import { withEncoding } from './encodings';
import { readRunTable, tableFile } from './run-tables';

async function append(earlier, content) {
  const file = await appendCsv(earlier instanceof File ? earlier : new File([earlier], 'a.csv'), content);
  return file.ok ? file.value.text() : file.error.message;
}

test.each([
  ['a,b\n1,2', '3,4', 'a,b\n1,2\n3,4\n'],
  ['a,b\r\n1,2\r\n', '\n3,4\n', 'a,b\r\n1,2\r\n3,4\r\n'],
  ['a,b\n1,2\n', 'a,b\n3,4', 'a,b\n1,2\n3,4\n'],
  ['a,b\n1,2\n', 'B,A\n4,3', 'a,b\n1,2\n3,4\n'],
  ['Title\na;b\nx;1,5\n', 'y,"2,5"', 'Title\na;b\nx;1,5\ny;2,5\n'],
  ['a\n1', 'a\n2', 'a\n1\n2'],
  ['', 'a,b', 'a,b'],
])('%j and %j give %j', async (earlier, content, whole) => {
  expect(await append(earlier, content)).toBe(whole);
});

test('adds nothing where rows would run together or shift', async () => {
  expect(await append('a,b\n1,"2', '3,4')).toMatch(/^Nothing was added.*quotation mark/);
  expect(await append('a,b\n1,2', '"3,4\n5,6')).toMatch(/^Nothing was added.*quotation mark/);
  expect(await append('a,b\n1,2', 'Lee, Ann,4')).toMatch(/^Nothing was added.*more cells/);
});

test('a file in another encoding becomes UTF-8 as a whole', async () => {
  const file = withEncoding(new File([Buffer.from('a,b\n\xc8\xe2\xe0\xed,1', 'latin1')], 'a.csv'), 'windows-1251');
  expect((await readRunTable((await appendCsv(file, '灯,2')).value)).value.rows.join('/')).toBe('Иван,1/灯,2');
});

test('a table has the rows of all its parts, however they end and whether or not they repeat the header', async () => {
  const columns = ['name', 'n'];
  const rows = fc.array(fc.tuple(fc.constantFrom('x', 'y, z', 'a\nb', '"q"', '灯;'), fc.nat(99).map(String)), {
    minLength: 1,
    maxLength: 3,
  });
  const part = fc.record({ rows, hasHeader: fc.boolean(), end: fc.constantFrom('', '\n', '\r\n\r\n') });
  const textOf = ({ rows, hasHeader, end }) => Papa.unparse(hasHeader ? [columns, ...rows] : rows) + end;
  const check = async (isOwn, first, parts) => {
    let file = isOwn
      ? tableFile('a.csv', { columns, rows: first.rows })
      : new File([textOf({ ...first, hasHeader: true })], 'a.csv');
    for (const each of parts) file = (await appendCsv(file, textOf(each))).value;
    expect((await readRunTable(file)).value).toEqual({
      columns,
      rows: [first, ...parts].flatMap((each) => each.rows),
      remarks: [],
    });
  };
  await fc.assert(fc.asyncProperty(fc.boolean(), part, fc.array(part, { maxLength: 3 }), check), { seed: 1 });
});
