import Papa from 'papaparse';
import { done } from '../../../harness/model';
import type { Matcher, ModelRequest } from '../../../harness/request';
import { linesOf, waitUntil } from '../../reading';
import { capture, quoted, type Solvers, type Steps, type } from '../../solver';

const link = (name: string): RegExp => new RegExp(`<a[^>]*>${name}</a>`);
const button = (name: string): RegExp => new RegExp(`<input type=submit.*\\b${name}(<|")`);
const continuesBelow = (page: ModelRequest): boolean => page.state.includes('\n~ Below:');
const SCROLL = { scroll_down: { amount: 500 } };

/** On a small screen the menu comes after the content, so it may take scrolling too. */
function* press(page: ModelRequest, wanted: Matcher): Steps<ModelRequest> {
  while (!page.has(wanted) && continuesBelow(page)) page = yield SCROLL;
  page = yield* waitUntil(page, (later) => later.has(wanted));
  return yield page.click(wanted);
}

function* execute(page: ModelRequest, statement: string): Steps<ModelRequest> {
  page = yield* press(page, link('SQL command'));
  page = yield* waitUntil(page, (later) => later.has(/<pre/));
  return yield* press(yield page.type(/<pre/, statement), button('Execute'));
}

export const adminerSolvers: Solvers = {
  *'adminer-add-customer'(page, task) {
    const [city, country, email, limit] = capture(task, /" in (\w+), (\w+), with the email (\S+)\. .* of (\d+)/);
    page = yield* press(yield* press(page, link('customers')), link('New item'));
    const texts = [quoted(task)[0], email, city, country];
    page = yield [
      ...texts.map((text, at) => type(page.index(/<textarea/, at), text)),
      type(page.index(/<input type=number/, -1), limit),
    ];
    yield* press(page, button('Save'));
  },

  *'adminer-cancel-orders'(page, task) {
    const [from, to] = quoted(task);
    const [day] = capture(task, /before ([\d-]+)/);
    yield* execute(page, `UPDATE orders SET status = '${to}' WHERE status = '${from}' AND ordered_on < '${day}'`);
  },

  *'adminer-sum-refunds'(page, task) {
    page = yield* execute(page, `SELECT round(sum(total), 2) AS sum FROM orders WHERE status = '${quoted(task)[0]}'`);
    yield done(capture(linesOf(page).join('\n'), /^sum\n([\d.]+)$/m)[0]);
  },

  *'adminer-import-products'(page, task) {
    const [name] = capture(task, /(\S+\.csv)/);
    page = yield* press(yield* press(page, link('products')), link('Select data'));
    // The menu has an Import too, for SQL files. The table's own comes after its Export.
    const tableImport = /<a[^>]*>Export \(\d+\)<\/a>.*?\[(\d+)\]<a[^>]*>Import</s;
    while (continuesBelow(page) && !tableImport.test(page.state)) page = yield SCROLL;
    page = yield { click_element: { index: Number(capture(page.state, tableImport)[0]) } };
    page = yield { upload_file: { index: page.index(/<input type=file/), name } };
    yield* press(page, button('Import'));
  },

  *'adminer-save-contacts'(page, task) {
    const [country] = capture(task, /customers in (\w+)/);
    page = yield* execute(page, `SELECT name, email, city FROM customers WHERE country = '${country}'`);
    const rows = new Set<string>();
    for (; ; page = yield SCROLL) {
      for (const line of linesOf(page)) if (/^[^|]+ \| \S+@\S+ \| [^|]+$/.test(line)) rows.add(line);
      if (!continuesBelow(page)) break;
    }
    const content = Papa.unparse([['name', 'email', 'city'], ...[...rows].map((row) => row.split(' | '))]);
    yield { save_file: { name: 'customers.csv', content } };
  },
};

/** Why each of these solvers fails today. */
export const adminerFaults: Record<string, string> = {};
