import { steps } from '../../harness/model';
import type { Scene, Site } from './changes';
import { ENTER, type Scenario } from './scenario';

const post = (path: string, body: string) => `fetch('${path}', { method: 'POST', body: ${body} })`;
const say = (words: string) => `document.getElementById('m-status').textContent = '${words}'`;
const STATUS = '<p id="m-status" role="status"></p>';
const PEOPLE = ['Ann Lee', 'Ann Leeds', 'Bob Ray', 'Cy Dunn', 'Di Fox'];

function site(pages: Record<string, string | ((scene: Scene, url: URL) => string)>): Site {
  return {
    marks: /\bm-[a-z]+/g,
    page(url, scene) {
      const page = pages[url.pathname];
      return (
        page && `<!doctype html><title>Office</title><body>${typeof page === 'string' ? page : page(scene, url)}</body>`
      );
    },
  };
}

const field = (label: string, name: string) =>
  `<div class="m-field"><label for="m-${name}">${label}</label> <input id="m-${name}" name="${name}"></div>`;
const received = (_page: unknown, scene: Scene) =>
  scene.received.map((entry) =>
    entry
      .split(/[ &](?=\w+=)/)
      .sort()
      .join(' '),
  );

export const OWN_SCENARIOS: Scenario[] = [
  {
    name: 'Form with a dropdown and a checkbox',
    site: site({
      '/': ({ order }) =>
        `<h1>New customer</h1><form method="post" action="/created">${order([
          field('Name', 'name'),
          field('Email', 'email'),
          '<div class="m-field"><label>Plan <select name="plan"><option>Free<option>Team<option>Business</select></label></div>',
          '<div class="m-field"><label><input type="checkbox" name="news"> Send the newsletter</label></div>',
        ]).join('')}<button class="m-primary">Create customer</button></form>`,
      '/created': '<h1>Customer created</h1>',
    }),
    path: '/',
    task: 'Create the customer Ada Lovelace, ada@example.com, on the Team plan, with news.',
    script: steps((r) => [
      r.type('Name', 'Ada Lovelace'),
      r.type('Email', 'ada@example.com'),
      r.select('Plan', 'Team'),
      r.click('Send the newsletter'),
      r.click('Create customer'),
    ]),
    values: { 'Ada Lovelace': 'Grace Hopper', 'ada@example.com': 'grace@example.com', Team: 'Business' },
    outcome: received,
    expected: ['/created email=grace@example.com name=Grace Hopper news=on plan=Business'],
  },
  {
    name: 'Table row with a confirm',
    site: site({
      '/': ({ order }) =>
        `<h1>Staff</h1>${STATUS}<table class="m-grid">${order(PEOPLE)
          .map(
            (name) =>
              `<tr class="m-row"><td>${name}</td><td>Engineer</td><td><button>Edit</button> <button class="m-danger" onclick="confirm('Delete ${name}?') && ${post('/delete', `'${name}'`)}.then(() => { this.closest('tr').remove(); ${say('Deleted.')} })">Delete</button></td></tr>`,
          )
          .join('')}</table>`,
    }),
    path: '/',
    task: 'Delete Bob Ray from the staff list.',
    script: steps((r) => r.click('Delete', 2), { handle_dialog: { accept: true } }),
    values: { 'Bob Ray': 'Ann Lee' },
    outcome: received,
    expected: ['/delete Ann Lee'],
  },
  {
    name: 'Search, then a card',
    site: site({
      '/': '<h1>Shop</h1><form action="/found" role="search"><input type="search" name="q" aria-label="Search products"></form>',
      '/found': ({ order }, url) =>
        `<h1>Results</h1>${STATUS}<div>${order(['Desk', 'Floor', 'Garden'])
          .map((place) => `${place} ${url.searchParams.get('q')}`)
          .map(
            (name) =>
              `<div class="m-card"><h3>${name}</h3><p>In stock</p><button onclick="${post('/cart', `'${name}'`)}.then(() => ${say('Added to your cart.')})">Add to cart</button></div>`,
          )
          .join('')}</div>`,
    }),
    path: '/',
    task: 'Search for lamp and put the Floor lamp in the cart.',
    script: steps(
      (r) => [r.type('Search products', 'lamp'), ENTER],
      (r) => r.click('Add to cart', 1),
    ),
    values: { lamp: 'chair', 'Floor lamp': 'Garden chair' },
    outcome: received,
    expected: ['/cart Garden chair'],
  },
  {
    name: 'Twin fields under two headings',
    site: site({
      '/': ({ order }) =>
        `<h1>Addresses</h1><form method="post" action="/kept">${order(['billing', 'shipping'])
          .map(
            (use) =>
              `<fieldset><legend>For ${use}</legend><label>Street <input class="m-wide" name="${use}"></label></fieldset>`,
          )
          .join('')}<button>Update</button></form>`,
      '/kept': '<p>Your addresses were updated.</p>',
    }),
    path: '/',
    task: 'Ship to 12 Elm Road from now on.',
    script: steps((r) => [{ input_text: { index: r.index('Street', 1), text: '12 Elm Road' } }, r.click('Update')]),
    values: { '12 Elm Road': '3 Oak Lane' },
    outcome: received,
    expected: ['/kept billing= shipping=3 Oak Lane'],
  },
  {
    name: 'Form in a frame',
    site: site({
      '/': `<h1>Support</h1>${field('Subject', 'filter')}<iframe title="New ticket" src="/ticket" width="600" height="400"></iframe>`,
      '/ticket': `<form method="post" action="/opened">${field('Subject', 'subject')}<button>Open ticket</button></form>`,
      '/opened': '<p>Thanks, we have received it.</p>',
    }),
    path: '/',
    task: 'Open a ticket called "Printer jams".',
    script: steps((r) => [
      { input_text: { index: r.index('Subject', 1), text: 'Printer jams' } },
      r.click('Open ticket'),
    ]),
    values: { 'Printer jams': 'Screen flickers' },
    outcome: received,
    expected: ['/opened subject=Screen flickers'],
  },
  {
    name: 'Edit a row in a dialog',
    site: site({
      '/': ({ order }) => `<h1>Extensions</h1>${STATUS}<ul>${order(PEOPLE)
        .map(
          (name) =>
            `<li class="m-row"><b>${name}</b> <button onclick="window.who = '${name}'; document.getElementById('m-editor').showModal()">Change</button></li>`,
        )
        .join('')}</ul><dialog id="m-editor"><h2>Phone</h2>${field('Number', 'number')}
        <button onclick="${post('/phone', "who + ':' + document.getElementById('m-number').value")}.then(() => { this.closest('dialog').close(); ${say('Saved.')} })">Save</button></dialog>`,
    }),
    path: '/',
    task: 'Give Cy Dunn the extension 0412.',
    script: steps(
      (r) => r.click('Change', 3),
      (r) => [r.type('Number', '0412'), r.click('Save')],
    ),
    values: { 'Cy Dunn': 'Ann Leeds', '0412': '0007' },
    outcome: received,
    expected: ['/phone Ann Leeds:0007'],
  },
];
