import { startApp } from '../../harness/app';
import { startSites } from '../../harness/sites';

export type Office = Awaited<ReturnType<typeof startOffice>>;

const ORDERS = [
  ['1041', 'Desk lamp'],
  ['1042', 'Office chair'],
  ['1043', 'Bookshelf'],
  ['1044', 'Whiteboard'],
];

const ordersPage = (notice = '') =>
  `<title>Orders</title><h1>Orders</h1><p>${notice}</p><table>${ORDERS.map(
    ([order, item]) =>
      `<tr><td>${order}<td>${item}<td><form method=post action=/orders><button name=order value=${order}>Delete</button></form>`,
  ).join('')}</table>`;

/** A bad postcode shows only as an invalid field, and a bad address only in words. */
function returnForm({ name = '', email = '', postcode = '', reason = '' }: Record<string, string>, fault = '') {
  const reasons = ['Too late', 'Damaged'].map((each) => `<option ${each === reason ? 'selected' : ''}>${each}`);
  return `<title>Returns</title><h1>Returns</h1><p>${fault === 'email' ? 'That address is not valid.' : ''}</p>
    <form method=post action=/returns>
      <label>Name <input name=name value="${name}"></label>
      <label>Email <input name=email value="${email}"></label>
      <label>Postcode <input name=postcode value="${postcode}" aria-invalid=${fault === 'postcode'}></label>
      <label>Reason <select name=reason>${reasons.join('')}</select></label>
      <button>Send request</button>
    </form>`;
}

const CLAIM_FORM = `<title>Expenses</title><h1>Expenses</h1>
  <form method=post action=/expenses>
    <label>Purpose <input name=purpose></label>
    <label>PIN <input name=pin type=password></label>
    <label>Receipt <input type=file onchange="this.files[0].text().then((text) => { receipt.value = text })"></label>
    <input type=hidden name=receipt>
    <button>Send claim</button>
  </form>`;

const STOCK_PAGE = `<title>Stock</title><h1>Stock</h1><p>The next delivery has the tracking code ZX-48213-QK.</p>
  <table><tr><th>Item<th>Left<tr><td>Desk lamp<td>17<tr><td>台灯<td>4</table>
  <label>Note <input name=note></label>`;

/**
 * The browser, with the sites and the endpoint that the fixture's runs used. Stored steps name these pages' controls,
 * so the pages must not change. Chrome maps every `*.test` host to the server's port, so no stored address has one.
 */
export async function startOffice() {
  const sites = await startSites();
  const app = await startApp({ args: [`--host-resolver-rules=MAP *.test 127.0.0.1:${sites.port}, MAP * ~NOTFOUND`] });

  sites.route('office.test/orders', ({ form }) => ordersPage(form.order && `Order ${form.order} was deleted.`));
  sites.route('office.test/returns', ({ method, form }) => {
    if (method === 'GET') return returnForm({});
    if (!/^\d{4}$/.test(form.postcode)) return returnForm(form, 'postcode');
    if (!form.email.includes('@')) return returnForm(form, 'email');
    return ordersPage('Thank you. Your request was sent.');
  });
  sites.route('office.test/expenses', ({ method }) =>
    method === 'GET' ? CLAIM_FORM : '<title>Expenses</title><p>Thank you. Your claim was sent.',
  );
  sites.route('office.test/supplies', ({ method }) =>
    method === 'GET'
      ? '<title>Supplies</title><form method=post><label>Item <input name=item></label><button>Place order</button></form>'
      : '<title>Supplies</title><p>Thank you for your order.',
  );
  sites.route('office.test/stock', STOCK_PAGE);
  sites.route('model.test/v1/chat/completions', async ({ body }, response) => {
    const reply = await fetch(`${app.model.url}/chat/completions`, { method: 'POST', body });
    response.writeHead(reply.status, { 'content-type': reply.headers.get('content-type') }).end(await reply.text());
  });

  return {
    app,
    sites,
    /** The forms that were posted to a page of `office.test`. */
    posted: (path: string) =>
      sites.hitsAt(`office.test${path}`).flatMap(({ method, form }) => (method === 'POST' ? [form] : [])),
    async close() {
      await app.close();
      sites.close();
    },
  };
}
