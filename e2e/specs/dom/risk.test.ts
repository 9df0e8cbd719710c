import { describe, expect, it } from 'vitest';
import { assessRisk } from '../../../src/policy/risk';
import { useDom } from './use-dom';

const show = useDom();

/** The risk of working the element marked `it`: a click, or what the mark's value says. */
async function riskIn(html: string) {
  const page = await show(`<base href="https://app.test/">${html}`);
  const [target, how] = await page.$eval('[it]', (it) => [dom.elementInfoOf(it, 1), it.getAttribute('it')]);
  if (how === 'Enter') return assessRisk({ kind: 'keys', keys: how, target });
  if (how === 'type') return assessRisk({ kind: 'type', text: 'x', target });
  return assessRisk(how ? { kind: 'select', option: how, target } : { kind: 'click', target });
}

const post = (inner: string, action = '/x') => `<form method=post action="${action}">${inner}</form>`;
const TOKEN = '<input type=hidden name=_csrf value=k3j2>';
const PASSWORD = '<input type=password value=x>';
const OPTIONS = '<option>Yksi<option>Kaksi</select>';

describe('a write asks, in any language', () => {
  it.each([
    post('<button it>Tallenna</button>'),
    post('<input type=search placeholder="Search people"><button it>Lisää</button>'),
    post('<input it=Enter placeholder="Search people">'),
    post('<input name=title value=Crash><textarea></textarea><button it>Create</button>'),
    post('<button it>Update</button>'),
    post('<button it aria-haspopup=dialog>Tähti</button>'),
    post('<button it type=button onclick="this.form.submit()">Tähti</button>'),
    post(`<select it=Kaksi onchange="this.form.requestSubmit()">${OPTIONS}`),
    post('<input it type=checkbox onclick="form.submit()">'),
    post('<input it=type onchange="this.form.submit()" placeholder=Search>'),
    '<form method=post action=/x onchange="this.submit()"><input it type=checkbox></form>',
    '<form action=/x><button it formmethod=POST>Tähti</button></form>',
    '<form action=/x><input it=Enter><button formmethod=post>Tähti</button></form>',
    '<form id=f method=post action=/x></form><button it form=f>Tähti</button>',
    `<form action=/x>${TOKEN}<button it>Tähti</button></form>`,
    '<form hx-put=/x><input it=Enter name=attributes><input name=elements><button>Tähti</button></form>',
    '<a it href="/x?_wpnonce=9f2c">Palauta</a>',
    '<a it href="/x" data-turbo-method=post>Tähti</a>',
    '<a it href="/x" onclick="document.getElementById(\'f\').submit(); return false">Tähti</a>',
    '<a it href="javascript:__doPostBack(\'star\')">Tähti</a>',
    '<button it hx-patch=/x>Tähti</button>',
    "<button it onclick=\"fetch('/x', { method: 'POST' })\">Tähti</button>",
    `<select it=Kaksi hx-post=/x>${OPTIONS}`,
    `<dialog open>We use cookies. ${post('<button it>OK</button>')}</dialog>`,
  ])('%s', async (html) => expect(await riskIn(html)).toBe('write'));
});

describe('a posted form is exempt only for what its own button or fields say', () => {
  it.each([
    post('<input><button it>Search</button>'),
    post('<input it=Enter><button>Suchen</button>'),
    post('<textarea>Hi</textarea><button>Save</button><button it>Preview</button>'),
    post('<button>Delete</button><button it>Cancel</button>', '/pages/7/delete'),
    post('<button it name=page value=2>2</button>'),
    post(`<select it=Kaksi aria-label="Sort by" onchange="this.form.submit()">${OPTIONS}`),
    post(`${TOKEN}<input value=ann>${PASSWORD}<button it>Kirjaudu</button>`),
    post('<input it=Enter type=email><button>Next</button>', '/login'),
    `<dialog open>We use cookies. ${post('<button it>Accept all cookies</button>')}</dialog>`,
  ])('passes: %s', async (html) => expect(await riskIn(html)).toBeUndefined());

  it.each([
    post('<input><button it>Save search</button>'),
    post('<input><input><button it>Find and replace</button>'),
    post('<input type=hidden name=action value=delete><button it>Search</button>'),
    post('<button it>Cancel</button>'),
    post(`${PASSWORD}<button it>Poista</button>`),
    post(`<input value=ann>${PASSWORD}<button it>Delete my account</button>`),
    post(`<input type=email>${PASSWORD}<button it>Tallenna</button>`, '/settings/email'),
    post('<input type=email><input type=password autocomplete=new-password><button it>Liity</button>'),
  ])('asks: %s', async (html) => expect(await riskIn(html)).toBeDefined());
});

describe('what only shows something does not ask', () => {
  it.each([
    '<a it href="/view?issue=7">Refund is late</a>',
    '<a it href="/issues/7/delete-button" onclick="count()">Delete button</a>',
    '<a it href="/a" onclick="fetch(\'/e\', { method: \'POST\' })">Pay less</a>',
    '<a it href="#part">Delete your account</a><h2 id=part>Part</h2>',
    '<button it role=tab>Publish</button>',
    '<ul><li><button it>Post</button><li><button>Media</button></ul>',
    '<div class=nav-tabs><button it>Send</button><button>Receive</button></div>',
    '<button it aria-expanded=false>Publish</button>',
    '<button it aria-haspopup=dialog>Delete</button>',
    '<button it aria-controls=p>Pay</button><div id=p hidden></div>',
    '<button it popovertarget=p>Send</button><div id=p popover></div>',
    '<button it commandfor=d command=show-modal>Delete</button><dialog id=d></dialog>',
    '<button it data-bs-toggle=modal>Delete</button>',
    '<details><summary it>Delete account</summary></details>',
    '<button it data-method=zoom>Lähemmäs</button>',
    "<button it onclick=\"fetch('/graphql', { method: 'POST' })\">Lisää</button>",
    '<textarea it=type hx-post=/x></textarea>',
  ])('%s', async (html) => expect(await riskIn(html)).toBeUndefined());
});

describe('a scripted button with a plain command still asks', () => {
  it.each([
    '<ul><li><button>Edit</button><li><button it>Delete</button></ul>',
    '<button it data-bs-toggle=tooltip>Delete</button>',
    '<button it aria-controls=t>Delete</button><table id=t><tr><td>Ann</table>',
    '<div id=m role=dialog><button it data-toggle=modal data-target=#m>Delete</button></div>',
    '<a it href="#">Delete</a>',
    '<textarea>Hi</textarea><div><button>Cancel</button><button it>Post</button></div>',
  ])('%s', async (html) => expect(await riskIn(html)).toBeDefined());
});

describe('the reason is true or neutral', () => {
  it.each([
    ['write', post('<input aria-label="New owner" value=ann><button it>Transfer repository</button>')],
    ['write', post('<textarea>DELETE FROM orders</textarea><input it type=submit value=Execute>')],
    ['write', post('<button it>Save purchase order</button>')],
    ['write', '<button it>Unpublish</button>'],
    ['write', '<dialog open>Archive this purchase? <button it>Yes</button></dialog>'],
    ['delete', post('<input type=hidden name=_method value=DELETE><button it>Poista</button>')],
    ['delete', '<button it hx-delete=/x>Poista</button>'],
    ['pay', post('<input autocomplete=cc-number><button it>Maksa</button>')],
    ['permissions', '<dialog open>Notes wants access to your mail. <button it>Allow</button> We use cookies.</dialog>'],
  ])('%s: %s', async (kind, html) => expect(await riskIn(html)).toBe(kind));
});
