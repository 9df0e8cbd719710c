// The database of a wholesaler of bicycle parts. Figures come from remainders, so they look irregular and never vary.

export type Row = Record<string, string | number>;

const SCHEMA = [
  'CREATE TABLE suppliers (id INTEGER PRIMARY KEY, name TEXT NOT NULL, email TEXT NOT NULL, lead_days INTEGER NOT NULL)',
  `CREATE TABLE products (sku TEXT NOT NULL PRIMARY KEY, name TEXT NOT NULL,
    supplier_id INTEGER NOT NULL REFERENCES suppliers (id), price REAL NOT NULL, stock INTEGER NOT NULL)`,
  `CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT NOT NULL, email TEXT NOT NULL, city TEXT NOT NULL,
    country TEXT NOT NULL, credit_limit INTEGER NOT NULL DEFAULT 1000)`,
  `CREATE TABLE orders (id INTEGER PRIMARY KEY, customer_id INTEGER NOT NULL REFERENCES customers (id),
    ordered_on TEXT NOT NULL, status TEXT NOT NULL, total REAL NOT NULL)`,
];

const slug = (name: string): string => name.toLowerCase().replaceAll(' ', '-');

const SUPPLIERS = ['Ferro Drivetrains', 'Halden Rubber', 'Brightwell Optics', 'Stopwell Brakes'].map((name, at) => ({
  id: at + 1,
  name,
  email: `sales@${slug(name)}.test`,
  lead_days: 5 + ((at * 7) % 16),
}));

/** One range a supplier, by the start of its SKUs. */
const RANGES = {
  DR: ['Chain 8-speed', 'Chain 9-speed', 'Chain 11-speed', 'Cassette 11-32', 'Cassette 11-34', 'Chainring 42T'],
  TY: ['Road tyre 28 mm', 'Road tyre 32 mm', 'Gravel tyre 40 mm', 'Inner tube 26 in', 'Inner tube 28 in', 'Rim tape'],
  LI: ['Front light 40 lux', 'Front light 80 lux', 'Rear light', 'Rear light for racks', 'Spoke reflectors'],
  BR: ['Disc pads resin', 'Disc pads sintered', 'Rotor 160 mm', 'Rotor 180 mm', 'Brake cable', 'Brake lever pair'],
};

const PRODUCTS = Object.entries(RANGES).flatMap(([prefix, names], range) =>
  names.map((name, at) => ({
    sku: `${prefix}-${101 + at}`,
    name,
    supplier_id: range + 1,
    price: (450 + ((at * 1135 + range * 715) % 3200)) / 100,
    stock: 12 + ((at * 53 + range * 89) % 230),
  })),
);

const PLACES = [
  ['Utrecht', 'Netherlands'],
  ['Ghent', 'Belgium'],
  ['Bremen', 'Germany'],
  ['Aarhus', 'Denmark'],
  ['Leiden', 'Netherlands'],
  ['Graz', 'Austria'],
  ['Leipzig', 'Germany'],
];
const SHOP_NAMES = 'Harbour Canal Summit Meadow Lantern Copper Northgate Willow Station Heron Orchard Old-Town';
const SHOP_KINDS = ['Cycles', 'Bike Works', 'Wheels', 'Velo', 'Bicycle Repair', 'Pedal House'];

export const CUSTOMERS = SHOP_KINDS.flatMap((kind) => SHOP_NAMES.split(' ').map((name) => `${name} ${kind}`)).map(
  (name, at) => {
    const [city, country] = PLACES[(at * at + at * 3 + Math.floor(at / 5)) % PLACES.length];
    const email = `orders@${slug(name)}.test`;
    return { id: at + 1, name, email, city, country, credit_limit: 1000 + ((at * 7) % 11) * 500 };
  },
);

const STATUSES = ['delivered', 'pending', 'delivered', 'refunded', 'shipped', 'refund requested', 'cancelled'];

/** Four pages of them, two a day from 1 January. */
export const ORDERS = Array.from({ length: 164 }, (_, at) => ({
  id: 1001 + at,
  customer_id: 1 + ((at * 31) % CUSTOMERS.length),
  ordered_on: new Date(Date.UTC(2026, 0, 1 + Math.floor(at / 2))).toISOString().slice(0, 10),
  // The first two orders of March just miss a filter on "before March".
  status: at === 118 || at === 119 ? 'pending' : STATUSES[((at * at * 5 + at * 3) % 53) % STATUSES.length],
  total: (4000 + ((at * at * 977 + at * 7919) % 86_011)) / 100,
}));

export function insert(table: string, row: Row): string {
  const values = Object.values(row).map((value) => `'${String(value).replaceAll("'", "''")}'`);
  return `INSERT INTO ${table} (${Object.keys(row).join(', ')}) VALUES (${values.join(', ')})`;
}

const TABLES = { suppliers: SUPPLIERS, products: PRODUCTS, customers: CUSTOMERS, orders: ORDERS };

export const SEED: string[] = [
  ...SCHEMA,
  ...Object.entries(TABLES).flatMap(([table, rows]) => rows.map((row) => insert(table, row))),
];
