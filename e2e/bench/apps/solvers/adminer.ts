import Papa from 'papaparse';
import { done } from '../../../harness/model';
import type { Matcher, ModelRequest } from '../../../harness/request';
import { linesOf, waitUntil, wordsOf } from '../../reading';
import { capture, quoted, type Solvers, type Steps, type } from '../../solver';

const link = (name: string): RegExp => new RegExp(`<a[^>]*>${name}</a>`);
const button = (name: string): RegExp => new RegExp(`<input type=submit[^>]*>${name}</input>`);

function* press(page: ModelRequest, wanted: Matcher): Steps<ModelRequest> {
  page = yield* waitUntil(page, (later) => later.has(wanted));
  return yield page.click(wanted);
}

function* browse(page: ModelRequest, table: string): Steps<ModelRequest> {
  return yield* press(yield* press(page, link(table)), link('Select data'));
}

function* search(
  page: ModelRequest,
  ...conditions: [column: string, operator: string, value: string][]
): Steps<ModelRequest> {
  page = yield* press(page, link('Search'));
  for (const [column, operator, value] of conditions) {
    // Filling in the last row adds an empty one below it.
    yield { select_dropdown_option: { index: page.index('(anywhere)|', -1), text: column } };
    yield { select_dropdown_option: { index: page.index('[op]', -1), text: operator } };
    page = yield type(page.index('[val]', -1), value);
  }
  return yield* press(page, button('Select'));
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
    page = yield* search(yield* browse(page, 'orders'), ['status', '=', from], ['ordered_on', '<', day]);
    page = yield* press(yield* press(page, /<input type=checkbox.*>\d+ rows</), button('Edit'));
    yield* press(yield page.type('fields[status]', to), button('Save'));
  },

  *'adminer-sum-refunds'(page, task) {
    const statement = `SELECT round(sum(total), 2) AS sum FROM orders WHERE status = '${quoted(task)[0]}'`;
    page = yield* press(page, link('SQL command'));
    page = yield* waitUntil(page, (later) => later.has(/<pre/));
    page = yield* press(yield page.type(/<pre/, statement), button('Execute'));
    yield done(capture(linesOf(page).join('\n'), /^sum\n([\d.]+)$/m)[0]);
  },

  *'adminer-import-products'(page, task) {
    const [name] = capture(task, /(\S+\.csv)/);
    yield* browse(page, 'products');
    page = yield { scroll_down: {} };
    // The menu, which comes later, has an Import too, for SQL files.
    page = yield* press(page, link('Import'));
    page = yield { upload_file: { index: page.index(/<input type=file/), name } };
    yield* press(page, button('Import'));
  },

  *'adminer-save-contacts'(page, task) {
    const [country] = capture(task, /customers in (\w+)/);
    page = yield* search(yield* browse(page, 'customers'), ['country', '=', country]);
    const rows = new Map<string, string[]>();
    for (; ; page = yield { scroll_down: { amount: 500 } }) {
      for (const [, id, ...row] of wordsOf(page).matchAll(/^(?:\(id\) )?(\d+) \| (.+)\n(\S+@\S+)\n(.+?) \|/gm))
        rows.set(id, row);
      if (!page.state.includes('\n~ Below:')) break;
    }
    const content = Papa.unparse([['name', 'email', 'city'], ...rows.values()]);
    yield { save_file: { name: 'customers.csv', content } };
  },
};
