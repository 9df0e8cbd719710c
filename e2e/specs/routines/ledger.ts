import { escapeHtml } from '../../../src/text';
import type { App } from '../../harness/app';

const PAGE_SIZE = 3;

/** A German list of accounts, three to a page, with a form for each. */
export function ledgerSite(app: App) {
  const accounts = [
    ['Dev Lee', '100', 'Zahlt per Karte.'],
    ['Gus Ray', '1.500,50', 'Nicht vor zehn anrufen.'],
    ['Eva Berg', '250', ''],
    ['Ida Horn', '80', ''],
    ['Jon Wald', 'offen', ''],
    ['Kai Moos', '900', ''],
    ['Lia Stern', '40', ''],
  ].map(([name, limit, notes]) => ({ name, limit, notes, state: 'aktiv' }));
  const site = {
    accounts,
    url: '',
    link: 'Ändern',
    saves: 0,
    named: (name: string) => accounts.find((each) => each.name === name),
  };
  site.url = app.sites.route('ledger.test/konten', ({ query }) => {
    const page = Number(query.seite ?? 1);
    const active = accounts.filter(({ state }) => state === 'aktiv');
    const rows = active
      .slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE)
      .map(({ name, limit }) => `<tr><td>${name}<td>${limit}<td><a href="/konto?name=${name}">${site.link}</a>`);
    return `<h1>Konten</h1>${query.ok ? '<p role=status>Gespeichert.</p>' : ''}
      <table><thead><tr><th>Name<th>Limit<th></thead>${rows.join('')}</table>
      ${page * PAGE_SIZE < active.length ? `<a href="?seite=${page + 1}">Vorwärts</a>` : ''}`;
  });
  app.sites.route('ledger.test/konto', ({ method, query, form }, response) => {
    const account = site.named(query.name);
    const isRefused = method === 'POST' && form.limit.startsWith('-');
    if (method === 'POST' && !isRefused) {
      Object.assign(account, form);
      site.saves++;
      return void response.writeHead(303, { location: '/konten?ok=1' }).end();
    }
    const { limit, notes, state } = { ...account, ...form };
    const states = ['aktiv', 'gesperrt'].map((each) => `<option ${each === state ? 'selected' : ''}>${each}`);
    return `<h1>${account.name}</h1>${isRefused ? '<p>Das Limit darf nicht unter null liegen.</p>' : ''}<form method=post>
      <p><label>Limit <input name=limit value="${limit}"></label><p><select name=state>${states.join('')}</select>
      <p><label>Notizen <textarea name=notes>${escapeHtml(notes)}</textarea></label><p><button>Sichern</button></form>`;
  });
  return site;
}
