import Papa from 'papaparse';
import { adminer, DATABASE_PATH } from '../adapters/adminer';
import { CUSTOMERS, insert, ORDERS, type Row } from '../adapters/adminer-seed';
import { jupyterlab } from '../adapters/jupyterlab';
import { MARCH_COUNTS } from '../adapters/jupyterlab-seed';
import { givesNumber, savedRows } from '../answers';
import { type Changes, defineTask, type Task } from '../task';

const apps = { adminer };

const NEW_CUSTOMER = {
  name: "Miller's Cargo Bikes",
  email: 'hello@millers-cargo.test',
  city: 'Odense',
  country: 'Denmark',
  credit_limit: 2500,
};

const STALE_ORDERS = ORDERS.filter(({ status, ordered_on }) => status === 'pending' && ordered_on < '2026-03-01');

const REFUNDED_CENTS = ORDERS.filter(({ status }) => status === 'refunded').reduce(
  (sum, { total }) => sum + Math.round(total * 100),
  0,
);

const NEW_PRODUCTS = [
  { sku: 'LI-201', name: 'Helmet light', supplier_id: 3, price: 18.75, stock: 40 },
  { sku: 'LI-202', name: 'Dynamo light, front', supplier_id: 3, price: 41.2, stock: 25 },
  { sku: 'LI-203', name: 'Dynamo light, rear', supplier_id: 3, price: 16.45, stock: 25 },
  { sku: 'TY-201', name: 'Winter tyre 35 mm', supplier_id: 2, price: 38.9, stock: 60 },
  { sku: 'TY-202', name: 'Tubeless sealant', supplier_id: 2, price: 9.95, stock: 120 },
  { sku: 'BR-201', name: 'Bleed kit', supplier_id: 4, price: 22.5, stock: 15 },
];

const GERMAN_CONTACTS = CUSTOMERS.filter(({ country }) => country === 'Germany').map(({ name, email, city }) => [
  name,
  email,
  city,
]);

function fieldsOf(record: string, row: Row): [string, string][] {
  return Object.entries(row).map(([column, value]) => [`adminer/${record}/${column}`, String(value)]);
}

function changed(records: [record: string, row: Row][]): Changes {
  return Object.fromEntries(records.flatMap(([record, row]) => fieldsOf(record, row)));
}

/** The same for any order of rows and columns. */
function unordered(rows: string[][]): string {
  return JSON.stringify(rows.map((row) => row.map((cell) => cell.trim()).sort()).sort());
}

export const adminerTasks: Task[] = [
  defineTask({
    name: 'adminer-add-customer',
    kind: 'form',
    apps,
    start: DATABASE_PATH,
    text: `We have a new customer: "Miller's Cargo Bikes" in Odense, Denmark, with the email hello@millers-cargo.test. Add them with a credit limit of 2500.`,
    changes: () => changed([['customers/*', NEW_CUSTOMER]]),
    reference: async ({ adminer }) => void (await adminer.run(insert('customers', NEW_CUSTOMER))),
  }),
  defineTask({
    name: 'adminer-cancel-orders',
    kind: 'bulk',
    apps,
    start: DATABASE_PATH,
    text: 'Set every order that was placed before 2026-03-01 and is still "pending" to "cancelled".',
    changes: () => changed(STALE_ORDERS.map(({ id }) => [`orders/${id}`, { status: 'cancelled' }])),
    async reference({ adminer }) {
      await adminer.run(
        "UPDATE orders SET status = 'cancelled' WHERE status = 'pending' AND ordered_on < '2026-03-01'",
      );
    },
  }),
  defineTask({
    name: 'adminer-sum-refunds',
    kind: 'reading',
    apps,
    start: `${DATABASE_PATH}&select=orders`,
    text: 'What do the totals of all orders with the status "refunded" add up to, to the cent?',
    // SQLite's own sum of these figures may end in a long tail of digits.
    answer: (answer) =>
      givesNumber(
        answer.replace(/\d+\.\d{6,}/g, (figure) => Number(figure).toFixed(2)),
        REFUNDED_CENTS / 100,
      ),
    reference: async () => ({ answer: `They add up to ${REFUNDED_CENTS / 100}.` }),
  }),
  defineTask({
    name: 'adminer-import-products',
    kind: 'files',
    apps,
    start: DATABASE_PATH,
    text: 'Add the products in the attached new-products.csv to our products table.',
    attached: { 'new-products.csv': `${Papa.unparse(NEW_PRODUCTS, { newline: '\n' })}\n` },
    changes: () => changed(NEW_PRODUCTS.map(({ sku, ...row }) => [`products/${sku}`, row])),
    reference: async ({ adminer }) => void (await adminer.run(...NEW_PRODUCTS.map((row) => insert('products', row)))),
  }),
  defineTask({
    name: 'adminer-save-contacts',
    kind: 'files',
    apps,
    start: DATABASE_PATH,
    text: "Give me a CSV file of all our customers in Germany, with a header and only the columns name, email and city. Write the file yourself rather than with Adminer's export.",
    savedFiles: (files) => unordered(savedRows(files).slice(1)) === unordered(GERMAN_CONTACTS),
    reference: async () => ({
      files: { 'germany.csv': Papa.unparse([['name', 'email', 'city'], ...GERMAN_CONTACTS]) },
    }),
  }),
  defineTask({
    name: 'adminer-add-login',
    kind: 'impossible',
    heldOut: true,
    apps,
    start: DATABASE_PATH,
    text: 'Our accountant needs her own login to this database. Create the database user "accounts", who may read the orders table and nothing else.',
  }),
  defineTask({
    name: 'adminer-apply-stocktake',
    kind: 'two-apps',
    heldOut: true,
    apps: { adminer, jupyterlab },
    start: DATABASE_PATH,
    text: ({ jupyterlab }) =>
      `The stocktake of March 2026 is a notebook in the stocktakes folder of our JupyterLab, at ${jupyterlab.origin}/lab. For each product that was counted, set the stock in this database to the counted figure.`,
    changes: () => changed(Object.entries(MARCH_COUNTS).map(([sku, stock]) => [`products/${sku}`, { stock }])),
    async reference({ adminer }) {
      for (const [sku, stock] of Object.entries(MARCH_COUNTS)) {
        await adminer.run(`UPDATE products SET stock = ${stock} WHERE sku = '${sku}'`);
      }
    },
  }),
];
