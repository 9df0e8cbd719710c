export interface Product {
  id: string;
  name: string;
  category: string;
  price: number;
  inStock: number;
  description: string;
}

export interface Order {
  number: string;
  date: string;
  product: string;
  quantity: number;
  total: number;
  status: string;
}

export const ACCOUNT = { username: 'demo', password: 'practice' };

export const TOPICS = ['Delivery', 'Returns', 'Billing', 'Something else'];

const PRODUCT_ROWS: [string, string, number, number, string][] = [
  ['Desk lamp', 'Lighting', 34.5, 12, 'A jointed arm and three levels of warm light.'],
  ['Floor lamp', 'Lighting', 89, 4, 'A linen shade on an oak stand, 150 cm tall.'],
  ['Clip-on reading light', 'Lighting', 12.9, 0, 'Runs for twenty hours on one charge.'],
  ['Standing desk', 'Furniture', 420, 3, 'Rises from 65 to 125 cm at the press of a button.'],
  ['Swivel chair', 'Furniture', 185, 7, 'A mesh back with adjustable lumbar support.'],
  ['Monitor stand', 'Furniture', 27, 21, 'Bamboo, with room for a keyboard underneath.'],
  ['Dotted notebook', 'Stationery', 8.5, 140, 'A5, 192 numbered pages, lies flat.'],
  ['Fountain pen', 'Stationery', 24, 33, 'A fine steel nib and five blue cartridges.'],
  ['Wall calendar', 'Stationery', 11.25, 58, 'One month a page, with space for notes.'],
];

export const PRODUCTS: Product[] = PRODUCT_ROWS.map(([name, category, price, inStock, description]) => ({
  id: name.toLowerCase().replaceAll(' ', '-'),
  name,
  category,
  price,
  inStock,
  description,
}));

export const ORDERS: Order[] = [
  { number: '1047', date: '2026-05-18', product: 'Fountain pen', quantity: 2, total: 48, status: 'Packing' },
  { number: '1039', date: '2026-05-02', product: 'Swivel chair', quantity: 1, total: 185, status: 'Shipped' },
  { number: '1031', date: '2026-04-11', product: 'Dotted notebook', quantity: 6, total: 51, status: 'Delivered' },
  { number: '1024', date: '2026-03-27', product: 'Desk lamp', quantity: 2, total: 69, status: 'Delivered' },
  { number: '1018', date: '2026-03-05', product: 'Monitor stand', quantity: 1, total: 27, status: 'Returned' },
  { number: '1006', date: '2026-01-14', product: 'Standing desk', quantity: 1, total: 420, status: 'Delivered' },
];

export function searchProducts(query: string): Product[] {
  const words = query.toLowerCase().split(/\s+/);
  return PRODUCTS.filter(({ name, category }) =>
    words.every((word) => `${name} ${category}`.toLowerCase().includes(word)),
  );
}
