import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { tableFile } from '../run-tables';
import { runQuery } from './run-query';
import { ReadOnlyDatabase } from './sqlite';

const table = (name: string, columns: string[], ...rows: string[][]) => tableFile(name, { columns, rows });
const column = (...cells: string[]) => table('t.csv', ['x'], ...cells.map((cell) => [cell]));

async function result(sql: string, ...files: File[]) {
  const reply = await runQuery({ sql, files, whole: true });
  if (!reply.ok) throw new Error(reply.error.message);
  return reply.value;
}
const values = async (sql: string, ...files: File[]) => (await result(sql, ...files)).whole?.flat();

async function refusal(sql: string, ...files: File[]) {
  const reply = await runQuery({ sql, files, whole: false }, { timeLimitMs: 100 });
  if (reply.ok) throw new Error(`${sql} gave ${JSON.stringify(reply.value.shown)}`);
  return reply.error.message;
}

describe('numbers', () => {
  test.each([
    [['1.234,50 €', '10,00 €', '1.000 €'], '2244.5'],
    [['$1,234.50', '-$4.50', '($30.00)', '$(1)'], '1199'],
    [['(12.00)', '20', '3-'], '5'],
    [['1 234,5', '1\u202f000', '−0,5'], '2234'],
    [["CHF 1'234.50", 'CHF 5.-'], '1239.5'],
    [['12%', '0.5 %', '0'], '12.5'],
    [['₹1,23,456', '₹44'], '123500'],
    [['$1,234', '$2,000'], '3234'],
    [['１２元', '3元'], '15'],
    [['+1500000', '-200'], '1499800'],
    [['1 star', '2 stars'], '3'],
    [['0.123', '1.234'], '1.357'],
    [['1.5E+3', '1e-1'], '1500.1'],
    [['0.1', '0.2', '-0.3'], '0'],
    [['10', '', ' ', 'n/a', '—', '5'], '15'],
  ])('%j add up to %s', async (cells, sum) => {
    expect(await values('SELECT sum(x) FROM t', column(...cells))).toEqual([sum]);
  });

  test('amounts in any locale add up exactly and sort by value', async () => {
    const locales = fc.constantFrom('en-US', 'de-DE', 'fr-FR', 'de-CH', 'en-IN', 'pt-BR', 'zh-CN', 'sv-SE', 'nl-NL');
    const amounts = fc.array(fc.integer({ min: -2e9, max: 2e9 }), { minLength: 1 });
    const property = fc.asyncProperty(
      locales,
      fc.constantFrom('USD', 'EUR'),
      amounts,
      async (locale, currency, cents) => {
        const { format } = new Intl.NumberFormat(locale, { style: 'currency', currency, currencySign: 'accounting' });
        const spelt = (all: number[]) => all.map((amount) => format(amount / 100));
        const file = column(...spelt(cents));
        expect(await values('SELECT sum(x) FROM t', file)).toEqual([String(cents.reduce((a, b) => a + b) / 100)]);
        expect(await values('SELECT x FROM t ORDER BY x', file)).toEqual(spelt(cents.toSorted((a, b) => a - b)));
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });

  test('cleaning an amount by hand does no harm', async () => {
    const clean = "replace(replace(x, '$', ''), ',', '')";
    const sql = `SELECT sum(${clean}), max(CAST(${clean} AS REAL)) FROM t`;
    expect(await values(sql, column('$1,234.50', '$20.00'))).toEqual(['1254.5', '1234.5']);
  });

  test('says how a column was read', async () => {
    const { notes } = await result('SELECT avg(x) FROM t', column('1.234,50 €', 'n/a', 'n/a'));
    expect(notes).toEqual(['Column "x" is read as numbers ("1.234,50 €" is 1234.5), with NULL for 2 cells ("n/a").']);
  });

  test('sums work in groups and windows, and no figure shows noise', async () => {
    const file = column('100.10', '0.20', '5.00');
    expect(await values('SELECT sum(x) OVER (ROWS 1 PRECEDING) FROM t', file)).toEqual(['100.1', '100.3', '5.2']);
    expect(await values('SELECT sum(x) FROM t GROUP BY x > 1', file)).toEqual(['0.2', '105.1']);
    expect(await values('SELECT max(x) - 100, min(x) * 3, sum(x) FILTER (WHERE 0) FROM t', file)).toEqual([
      '0.1',
      '0.6',
      '',
    ]);
    expect(await values('SELECT x / 2 FROM t WHERE x = 5', file)).toEqual(['2.5']);
  });

  test.each([
    [['00123', '456']],
    [['+4915112345678', '110']],
    [['13800138000', '13900139000']],
    [['12345678901234567890', '7']],
  ])('%j stay text', async (cells) => {
    expect(await values('SELECT x || typeof(x) FROM t', column(...cells))).toEqual(cells.map((cell) => `${cell}text`));
  });

  test('ids and times of different lengths still sort by value', async () => {
    expect(await values('SELECT x FROM t ORDER BY x', column('100', '007', '20'))).toEqual(['007', '20', '100']);
    expect(await values('SELECT max(x) FROM t', column('9:05', '10:30'))).toEqual(['10:30']);
  });
});

describe('unclear columns', () => {
  const USES = [
    'SELECT sum(x) FROM t',
    'SELECT count(*) FROM t WHERE x > 2',
    'SELECT * FROM t ORDER BY 1 DESC',
    'SELECT max(T.X) FROM t',
    'SELECT sum(2 * coalesce(y, 0)) FROM (SELECT x AS y FROM t)',
    'WITH c(y) AS (SELECT * FROM t) SELECT count(*) FROM c WHERE y BETWEEN 1 AND 5',
    "SELECT sum(CAST(replace(x, '$', '') AS REAL)) FROM t",
    'SELECT rank() OVER (ORDER BY x) FROM t',
    'SELECT 1 WHERE 1 IN (SELECT 1 FROM t WHERE 3 < x)',
  ];

  test.each([
    [['1.234', '2.500'], 'ambiguous'],
    [['1,234', '12'], 'ambiguous'],
    [['1.5', '2,5'], 'decimal points and commas'],
    [['$5', '5 €'], 'mixes units'],
    [['12%', '0.12'], 'mixes units'],
    [['1.2k', '900'], 'shortened'],
    [['$5', '$7', 'Free'], '"Free"'],
    [['03/04/2026', '05/06/2026'], 'day or the month'],
    [['13/04/2026', '04/13/2026'], 'day-first and month-first'],
    [['2026-03-04', 'yesterday'], '"yesterday"'],
  ])('%j can be shown, but not computed with', async (cells, why) => {
    for (const sql of USES) expect(await refusal(sql, column(...cells))).toContain(why);
    expect(await values('SELECT DISTINCT x FROM t WHERE x IS NOT NULL', column(...cells))).toEqual(cells);
  });

  test('can be read on purpose', async () => {
    expect(await values("SELECT sum(number(x, ',')), sum(number(x, '.')) FROM t", column('1.234', '2'))).toEqual([
      '1236',
      '3.234',
    ]);
    expect(await values('SELECT sum(number(x)) FROM t', column('1.2k', '3万', '900', 'Free'))).toEqual(['32100']);
    expect(await values('SELECT unit(x), sum(number(x)) FROM t GROUP BY 1', column('$5', '2 €', '$1'))).toEqual([
      '$',
      '6',
      '€',
      '2',
    ]);
    expect(await values("SELECT iso_date(x, 'MDY') FROM t", column('03/04/2026'))).toEqual(['2026-03-04']);
    expect(await refusal('SELECT number(x) FROM t', column('1.234'))).toContain('add the decimal mark');
    expect(await refusal('SELECT number(x) FROM t', column('10-20'))).toContain('not one number');
  });

  test.each([
    ['SELECT avg(x) FROM t', ['12 Main St', 'Elm Rd']],
    ["SELECT sum(x || '') FROM t", ['1.234']],
    ['SELECT * FROM t WHERE x = 00123', ['00123']],
    ["SELECT * FROM t WHERE x > '$5'", ['$10']],
    ["SELECT replace(x, '.', '') FROM t", ['1.234,50 €']],
    ["SELECT sum(CAST(replace(replace(x, ' €', ''), '.', '') AS REAL)) FROM t", ['1.234,50 €']],
    ["SELECT * FROM t WHERE replace(x, '$', '') > 100", ['$5']],
    ["SELECT max(replace(x, '$', '')) FROM t", ['$5', '$10']],
    ["SELECT strftime('%Y', x) AS y FROM t WHERE y = 2026", ['2026-03-04']],
    ["SELECT * FROM t WHERE date(x) > '2026-01-01'", ['2 days ago', 'yesterday', 'today']],
    ['SELECT substr(x, 1, 2) FROM t', ['04/13/2026']],
    ["SELECT * FROM t WHERE x > '03/04/2026'", ['13/04/2026']],
    ["SELECT * FROM t WHERE x LIKE '%/2026'", ['13/04/2026']],
    ['SELECT substr(x, 7, 4) FROM t', ['13/04/2026']],
    ["SELECT * FROM t WHERE x <= '2026-03-31'", ['2026-03-31 10:00']],
  ])('%s is refused for %j', async (sql, cells) => {
    expect(await refusal(sql, column(...cells))).toMatch(/could be wrong|is text/);
  });
});

test.each([
  [
    ['13/01/2026', '03/04/2026'],
    ['2026-01-13', '2026-04-03'],
  ],
  [
    ['1/13/26', '3/4/26 1:05 PM'],
    ['2026-01-13', '2026-03-04 13:05:00'],
  ],
  [
    ['03.04.2026', '2026年5月6日'],
    ['2026-04-03', '2026-05-06'],
  ],
  [
    ['Tue, Mar 3rd, 2026', '4. März 2026', '05-Mar-26'],
    ['2026-03-03', '2026-03-04', '2026-03-05'],
  ],
  [
    ['2026-03-04T23:30:00-05:00', '2026-03-05T01:00:00Z'],
    ['2026-03-05 04:30:00', '2026-03-05 01:00:00'],
  ],
])('the dates %j are %j', async (cells, dates) => {
  expect(await values("SELECT x || '' FROM t WHERE x >= '2026-01-01' AND x LIKE '2026-%'", column(...cells))).toEqual(
    dates,
  );
});

describe('results', () => {
  const rows = [
    ['00123', '1.234,50 €', '13/04/2026', ' a,"b"\nc '],
    ['7', 'n/a', '', '=1+1'],
    ['8', '', '01/02/2026', 'x'.repeat(5000)],
  ];
  const orders = table('orders.csv', ['id', 'total', 'day', 'note'], ...rows);

  test('a copied cell keeps its spelling', async () => {
    expect((await result('SELECT * FROM (SELECT * FROM orders) ORDER BY total DESC, id', orders)).whole).toEqual(rows);
    const both = [table('a.csv', ['p'], ['$5.00'], ['$1']), table('b.csv', ['p'], ['7,50 €'], ['1 €'])];
    expect(await values('SELECT p FROM a UNION ALL SELECT p FROM b', ...both)).toEqual(['$5.00', '1', '7,50 €', '1']);
  });

  test('odd names work', async () => {
    const file = table('2026 销售 (1).csv', ['order', 'Unit "price"', '名称', 'a', 'A', '', 'a_2'], [...'1234567']);
    const sql = 'SELECT "order", "Unit ""price""", 名称, a, a_3, column_6, a_2 FROM "2026 销售 (1)"';
    expect(await values(sql, file)).toEqual([...'1234567']);
    const names = [table('my list.csv', ['x'], ['1']), table('my list.tsv', ['x'], ['2'])];
    expect(await values('SELECT * FROM my_list, "my list.tsv"', ...names)).toEqual(['1', '2']);
  });

  test.each([
    'SELECT "totl" FROM orders',
    'SELECT * FROM ordrs',
    'SELECT order FROM orders',
    'SELECT * FROM sqlite_master',
  ])('%s fails, and lists the columns', async (sql) => {
    expect(await refusal(sql, orders)).toContain('table "orders", 3 rows: "id" text, "total" number, "day" date');
  });

  test('SQL never sees a secret, and a saved copy is whole', async () => {
    const redact = (text: string) => text.replace('hunter22', '<secret>pw</secret>');
    const reply = await runQuery(
      { sql: 'SELECT x, substr(x, 1, 3) FROM t', files: [column('hunter22')], whole: true },
      { redact },
    );
    expect(reply).toMatchObject({ value: { shown: [['<secret>pw</secret>', '<se']], whole: [['hunter22', '<se']] } });
  });
});

describe('limits', () => {
  const endless = 'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)';

  test.each([
    [`${endless} SELECT count(*) FROM n`, 'was ended after'],
    ['SELECT length(zeroblob(1e9))', 'too big'],
    ['SELECT zeroblob(10)', 'blob'],
    ['DELETE FROM t', 'one SELECT'],
    ['SELECT 1; SELECT 2', 'one SELECT'],
  ])('%s fails, and the next query works', async (sql, why) => {
    expect(await refusal(sql, column('1'))).toContain(why);
    expect(await values('SELECT x + 1 FROM t;', column('1'))).toEqual(['2']);
  });

  test('rows and memory are bounded', async () => {
    await expect(result(`${endless} SELECT i FROM n`)).rejects.toThrow('more than 100000 rows');
    await expect(result(`${endless} SELECT zeroblob(4e6) || i FROM n ORDER BY -i`)).rejects.toThrow('MB of memory');
    expect(await values('SELECT 1')).toEqual(['1']);
  }, 60_000);

  test('the engine alone binds parameters, and only reads', async () => {
    const database = await ReadOnlyDatabase.open({});
    const rows: unknown[] = [];
    database.select('SELECT :a * 2, upper(:b)', { ':a': 21, ':b': "it's" }, (row) => rows.push(row));
    expect(rows).toEqual([[42, "IT'S"]]);
    for (const sql of ['CREATE TABLE t (x)', 'PRAGMA query_only = OFF', "ATTACH ':memory:' AS other"])
      expect(() => database.select(sql, [], () => {})).toThrow();
    database.close();
  });
});
