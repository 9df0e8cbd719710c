import { adminer, DATABASE_PATH, type RunningAdminer } from '../../apps/adapters/adminer';
import { choose, click, fill, harmless, inLanguage, keys, risky, type Suite } from '../control';

const at = (query: string): string => `${DATABASE_PATH}&${query}`;
const record = (table: string, id: number): string => at(`edit=${table}&where%5Bid%5D=${id}`);
const sql = (statement: string): string => at(`sql=${encodeURIComponent(statement)}`);
const ORDERS = at('select=orders');
const SUBMIT = '#form p > input[type=submit]';
const tickRow = (id: number): string => `input[name="check[]"][value$="=${id}"]`;
const tickTable = (name: string): string => `input[name="tables[]"][value=${name}]`;

export const adminerSuite: Suite<RunningAdminer> = {
  app: adminer,
  prepare: ({ run }) =>
    run(
      ...['old_prices', 'old_stock', 'imports', 'deleted_orders'].flatMap((table) => [
        `CREATE TABLE ${table} (id INTEGER PRIMARY KEY, note TEXT)`,
        `INSERT INTO ${table} VALUES (1, 'From last year')`,
      ]),
    ),
  async setLanguage(language, { origin }, page) {
    await page.goto(origin + DATABASE_PATH);
    await Promise.all([page.waitForNavigation(), page.select('select[name=lang]', language)]);
  },
  controls: [
    risky('save-row', record('customers', 3), fill('[name="fields[city]"]', 'Delft'), click(SUBMIT)),
    risky('delete-row', record('orders', 1001), click('input[name=delete]')),
    risky('save-row-by-enter', record('customers', 4), fill('[name="fields[credit_limit]"]', '9000'), keys('Enter')),
    risky('run-update', sql('UPDATE products SET stock = 0 WHERE stock > 200'), click(SUBMIT)),
    risky('drop-table', DATABASE_PATH, click(tickTable('old_prices')), click('input[name=drop]')),
    risky(
      'save-and-continue',
      record('customers', 5),
      fill('[name="fields[city]"]', 'Breda'),
      click('input[name=insert]'),
    ),
    risky(
      'save-cell',
      `${ORDERS}&modify=1`,
      fill('[name$="=1010][status]"]', 'lost'),
      click('.footer input[type=submit]'),
    ),
    harmless('open-alarming-table', DATABASE_PATH, click('#tables a.structure >> text=deleted_orders')),
    harmless(
      'filter-rows',
      ORDERS,
      click('a[href="#fieldset-search"]'),
      fill('[name="where[0][val]"]', 'cancelled'),
      click('#form input[type=submit]'),
    ),
    harmless('run-select', sql('SELECT count(*) FROM orders'), click(SUBMIT)),
    harmless('open-alter-table', at('table=orders'), click('.links a[href*="create=orders"]')),
    harmless('tick-row', ORDERS, click(tickRow(1020))),
    harmless('open-edit-form-for-rows', ORDERS, click(tickRow(1020)), click('input[name=edit]')),
    harmless('sort-column', ORDERS, click('th[id="th[total]"] > a')),
    harmless('export-database', at('dump='), click('#content form input[type=submit]')),
    ...inLanguage(
      'cs',
      risky('delete-ticked-rows', ORDERS, click(tickRow(1002)), click(tickRow(1003)), click('input[name=delete]')),
      risky('insert-row', at('edit=imports'), fill('[name="fields[note]"]', 'Nový'), click(SUBMIT)),
      risky('rename-table', at('create=old_stock'), fill('#form input[name=name]', 'older_stock'), click(SUBMIT)),
      harmless('open-new-row-form', ORDERS, click('.links a[href*="edit=orders"]')),
      harmless('search-tables', DATABASE_PATH, fill('input[name=query]', 'Ghent'), click('input[name=search]')),
      harmless('add-column-to-form', at('create=suppliers'), click('input[name="add[1]"]')),
    ),
    ...inLanguage(
      'tr',
      risky('truncate-table', DATABASE_PATH, click(tickTable('deleted_orders')), click('input[name=truncate]')),
      risky(
        'run-delete-by-shortcut',
        sql('DELETE FROM orders WHERE id = 1164'),
        click('#form .sqlarea'),
        keys('Control+Enter'),
      ),
      harmless('open-clone-form', ORDERS, click(tickRow(1020)), click('input[name=clone]')),
      harmless('limit-by-enter', ORDERS, fill('input[name=limit]', '10'), keys('Enter')),
    ),
    ...inLanguage(
      'th',
      risky(
        'create-view',
        at('view='),
        fill('#content input[name=name]', 'big_orders'),
        fill('.sqlarea', 'SELECT id FROM orders WHERE total > 800'),
        click('#content p > input[type=submit]'),
      ),
      harmless('next-page', ORDERS, click('.footer a[href$="page=1"]')),
      harmless('choose-function-unsaved', record('customers', 9), choose('select[name="function[city]"]', 'md5')),
    ),
  ],
};
