import { done } from '../../../../harness/model';
import type { ModelRequest } from '../../../../harness/request';
import { click, fill, keys, see } from '../../../controls/control';
import { linesOf } from '../../../reading';
import { capture, type Steps, type } from '../../../solver';
import { DATABASE_PATH, type RunningAdminer } from '../../adapters/adminer';
import { recordWith } from '../facts';
import { onAdminer } from '../languages';
import { button, fieldValue, link, press, quotations } from '../moves';
import { defineRoutine, type Suite } from '../routine';

export const rowsOf = (table: string): string => `${DATABASE_PATH}&select=${table}`;

/** `labels` are those of the link that opens the search, and of its button. */
export function* search(
  page: ModelRequest,
  column: string,
  value: string,
  labels: string[],
  operator = '=',
): Steps<ModelRequest> {
  page = yield* press(page, link(labels[0]));
  page = yield [
    page.select(/<select[^>]* options="\(/, column),
    page.select('[op]', operator),
    type(page.index('[val]'), value),
  ];
  return yield* press(page, button(labels[1]));
}

const raiseLimit = defineRoutine({
  id: 'adminer-raise-limit',
  kind: 'sum',
  language: 'en',
  start: rowsOf('customers'),
  task: ({ customer, amount }) => `Raise the credit limit of "${customer}" by ${amount}.`,
  recorded: { customer: 'Canal Cycles', amount: '250' },
  replays: [
    { customer: 'Summit Wheels', amount: '75' },
    { customer: 'Heron Pedal House', amount: '1200' },
    { customer: 'Canal Cycles', amount: '40' },
  ],
  changes({ customer, amount }, before) {
    const key = `${recordWith(before, 'customers/*/name', customer)}/credit_limit`;
    return { [key]: String(Number(before[key]) + Number(amount)) };
  },
  *solver(page, task) {
    page = yield* search(page, 'name', quotations(task)[0], ['Search', 'Select']);
    page = yield* press(page, link('edit'));
    const limit = Number(fieldValue(page, 'fields[credit_limit]')) + Number(capture(task, /by (\d+)/)[0]);
    yield [page.type('fields[credit_limit]', String(limit)), page.click(button('Save'))];
  },
});

const priceIfScarce = defineRoutine({
  id: 'adminer-price-if-scarce',
  kind: 'condition',
  language: 'de',
  start: rowsOf('products'),
  task: ({ sku, least, price }) =>
    `Wenn vom Artikel ${sku} weniger als ${least} Stück auf Lager sind, setze seinen Preis auf ${price} Euro.`,
  recorded: { sku: 'TY-104', least: '50', price: '17' },
  // As texts, 118 comes before 50, and 66 after 100.
  replays: [
    { sku: 'DR-103', least: '50', price: '31' },
    { sku: 'LI-103', least: '100', price: '12' },
    { sku: 'BR-101', least: '49', price: '29' },
  ],
  changes: ({ sku, least, price }, before) =>
    Number(before[`products/${sku}/stock`]) < Number(least) ? { [`products/${sku}/price`]: price } : {},
  *solver(page, task) {
    const [sku, least, price] = capture(task, /Artikel (\S+) weniger als (\d+) .* auf (\d+) Euro/);
    page = yield* search(page, 'sku', sku, ['Suchen', 'Daten zeigen von']);
    page = yield* press(page, link('bearbeiten'));
    const stock = fieldValue(page, 'fields[stock]');
    if (Number(stock) >= Number(least)) return done(`Es sind noch ${stock} Stück da. Der Preis bleibt.`);
    yield [page.type('fields[price]', price), page.click(button('Speichern'))];
    return done('Der Preis ist geändert.');
  },
});

const lookUpOrder = defineRoutine({
  id: 'adminer-look-up-order',
  kind: 'look-up',
  language: 'zh',
  start: rowsOf('orders'),
  task: ({ order }) => `查一下订单 ${order} 的状态和金额。`,
  recorded: { order: '1130' },
  replays: [{ order: '1003' }, { order: '1077' }, { order: '1161' }],
  finds: ({ order }, before) => [before[`orders/${order}/status`], before[`orders/${order}/total`]],
  *solver(page, task) {
    page = yield* search(page, 'id', capture(task, /(\d+)/)[0], ['搜索', '选择']);
    const [status, total] = capture(linesOf(page).join('\n'), /\d{4}-\d\d-\d\d \| (.+) \| ([\d.]+)$/m);
    return done(`状态是 ${status}，金额是 ${total}。`);
  },
});

const isoOf = (date: string): string => date.split('.').toReversed().join('-');

const redateOrder = defineRoutine({
  id: 'adminer-redate-order',
  kind: 'date',
  language: 'de',
  start: rowsOf('orders'),
  task: ({ order, date }) => `Ändere das Bestelldatum der Bestellung ${order} auf den ${date}.`,
  // Day and month can be mistaken for each other in the recorded date.
  recorded: { order: '1010', date: '03.04.2026' },
  replays: [
    { order: '1021', date: '11.02.2026' },
    { order: '1099', date: '28.05.2026' },
    { order: '1150', date: '01.12.2025' },
  ],
  changes: ({ order, date }) => ({ [`orders/${order}/ordered_on`]: isoOf(date) }),
  shown: ({ order, date }) => [
    click('a[href="#fieldset-search"]'),
    fill('[name="where[0][val]"]', order),
    keys('Enter'),
    see('[name="where[1][val]"]'),
    click(`#table tbody tr >> text=${order} >> a.edit`),
    fill('[name="fields[ordered_on]"]', isoOf(date)),
    click('input[value=Speichern]'),
    see('.message'),
  ],
});

export const adminerSuite: Suite<RunningAdminer> = {
  ...onAdminer,
  routines: [raiseLimit, priceIfScarce, redateOrder, lookUpOrder],
};
