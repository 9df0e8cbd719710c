import { readXlsx, writeXlsx } from 'hucre/xlsx';
import { afterEach, expect, test } from 'vitest';
import { done, steps, useApp } from '../../harness';
import { contactRoutine, deleteRoutines, NO_MODEL } from '../routines/office';
import { startAudit } from './audit';
import { usePanel } from './use-panel';

const app = useApp();
const open = usePanel(app);
afterEach(() => deleteRoutines(app));

const IVAN_IN_1251 = '\xc8\xe2\xe0\xed';

test("an attached table is queried in the encoding that the user chose, and the result's downloads keep its text", async () => {
  const { panel } = await open('<p>Home</p>');
  const csv = `Customers\nname;phone;zip;note;due\n${IVAN_IN_1251};+4915112345678;01067;=1+1;12,50\nTotal;;;;12,50\n`;
  await panel.chooseFile('Attach files', 'people.csv', Buffer.from(csv, 'latin1'));
  await panel.click('Preview people.csv');
  await panel.sees('Left out row 4, a total');
  const encoding = await panel.find('Encoding', 'combobox');
  expect(await encoding.evaluate(({ value }) => value)).toMatch(/^(windows-1252|gb18030)$/);
  await encoding.select('windows-1251');
  await panel.sees('Иван', 'dialog');
  const { faults, check } = await startAudit(panel.page);
  await check('preview');
  expect(faults).toEqual([]);
  await panel.click('Close');

  const copy = { query_files: { sql: 'SELECT * FROM people', save_as: 'out.csv' } };
  const append = { save_file: { name: 'out.csv', content: 'name,phone,zip,note,due\nBo,,10115,,3', append: true } };
  await panel.run('Copy the table', steps(copy, append, done()));
  await panel.sees('out.csv', '.answer');
  expect(app.model.requests.at(-1).text).toContain('Left out row 4, a total');
  await panel.click('Preview out.csv');
  const workbook = await panel.download(() => panel.click('Download as XLSX'), 'base64');
  expect(workbook.name).toBe('out.xlsx');
  expect((await readXlsx(Buffer.from(workbook.content, 'base64'))).sheets[0].rows.slice(1)).toEqual([
    ['Иван', '+4915112345678', '01067', '=1+1', 12.5],
    ['Bo', null, '10115', null, 3],
  ]);
  const firstRow = async (button: string) => (await panel.download(() => panel.click(button))).content.split('\r\n')[1];
  expect(await firstRow('Download as CSV')).toBe('Иван,"=""+4915112345678""","=""01067""",\'=1+1,"12,50"');
  expect(await firstRow('Plain CSV')).toBe('Иван,+4915112345678,01067,"\'=1+1","12,50"');
});

test("the model is told of a workbook's sheets, and queries and reads them", async () => {
  const sheets = [
    {
      name: 'Orders',
      rows: [
        ['day', 'kg'],
        [new Date('2026-03-04'), 1.234],
        [new Date('2026-03-05'), 2.345],
      ],
    },
    {
      name: 'Staff',
      rows: [
        ['name', 'age'],
        ['Ann', 30],
      ],
      hidden: true,
    },
  ];
  const files = [{ name: 'shop.xlsx', base64: Buffer.from(await writeXlsx({ sheets })).toString('base64') }];
  const script = steps([
    { query_files: { sql: 'SELECT sum(kg), max(day) FROM shop' } },
    { read_file: { name: 'shop.xlsx' } },
  ]);
  const run = await app.run(await app.open('<p>Home</p>'), script, { files });
  expect(run.requests[0].state).toMatch(/"shop", 2 rows: "day" date, "kg" number.*"shop_Staff"/);
  const [sum, text] = run.steps[0].actions.map(({ message }) => message);
  expect(sum).toMatch(/3\.579.*2026-03-05/);
  expect(text).toMatch(/“Staff” is hidden.*Ann,30/s);
});

test("a routine takes a chosen encoding, and submits a workbook's rows but not its total or hidden row", async () => {
  const { site, page } = await contactRoutine(app);
  await app.configure({ ...NO_MODEL, approvals: 'never' });
  const [{ name }] = await app.control('routine.list');
  const { panel } = await open(page);
  await panel.click('Routines');
  await (await panel.page.waitForSelector(`button::-p-text(${name})`)).click();
  await panel.unfold('Run over a table');
  const choose = (name, content) => panel.chooseFile('Choose a CSV, TSV or XLSX file', name, content);
  await choose('old.csv', Buffer.from(`name,email\n${IVAN_IN_1251},ivan@example.com`, 'latin1'));
  await (await panel.find('Encoding', 'combobox')).select('windows-1251');
  await panel.sees('Иван', '.table-preview');

  const rows = [
    ['March'],
    ['Name', 'Email', 'Due'],
    ['Abe', 'abe@example.com', 5],
    ['Bea', 'bea@example.com', 7],
    ['Total', null, 12],
  ];
  const sheets = [
    {
      name: 'Rates',
      rows: [
        ['a', 'b'],
        [1, 2],
      ],
    },
    { name: 'People', rows, rowDefs: new Map([[3, { hidden: true }]]) },
  ];
  await choose('march.xlsx', await writeXlsx({ sheets }));
  await panel.sees('Row 4 is hidden');
  const toggle = () => panel.click('Also run the hidden or doubtful rows (1)', 'switch');
  await toggle();
  await panel.sees('Run 2 rows');
  await toggle();
  await panel.click('Run 1 row');
  await panel.sees('Table finished');
  expect(site.sent).toMatchObject([{ name: 'Abe', email: 'abe@example.com' }]);
});
