import { describe, expect, test } from 'vitest';
import { done, steps, useApp } from '../../harness';
import { keys, LOG, seenBy } from '../actions/helpers';

const app = useApp();
const SEND = `<button onclick="log('sent'); return false">Send</button>`;

/** Plays one list, and returns what the page saw and what the model was told. */
async function playList(html, list) {
  const page = await app.open(LOG + html);
  const run = await app.run(page, steps(list), { settings: { approvals: 'never', vision: 'always' } });
  const outcomes = run.steps[0].actions.map(({ outcome }) => outcome);
  return { page, run, outcomes, told: run.requests.at(-1).history };
}

describe('a list runs through', () => {
  test.each([
    [
      'choices that show as chips',
      `<form><div role=combobox tabindex=0 aria-label=Owner onclick="list.hidden ^= true">Owner</div>
      <div id=list role=listbox hidden onclick="hidden = true; chip.innerHTML = '<a href=/u>Kim</a>'"><div role=option>Kim</div></div><p id=chip></p>${SEND}</form>`,
      (r) => [r.select('Owner', 'Kim'), r.click('Send')],
    ],
    [
      'a panel that opens beside the rest',
      `<button onclick="more.hidden = false">More</button>${SEND}<div id=more hidden>Details <button>One</button><button>Two</button></div>`,
      (r) => [r.click('More'), r.click('Send')],
    ],
    [
      "an editor's floating toolbar, and its draft's address",
      `<div contenteditable aria-label=Text onfocus="bar.hidden = false" oninput="history.replaceState(0, '', '/draft')">Hi</div>${SEND}
      <div id=bar hidden style="position:fixed;bottom:0;cursor:pointer"><button>Bold</button><button>Link</button></div>`,
      (r) => [
        r.click('Text'),
        { type_text: { text: 'one' } },
        keys('Enter'),
        { type_text: { text: 'two' } },
        { select_text: { text: 'one' } },
        keys('Control+b'),
        { edit_text: { index: r.index('Text'), find: 'two', text: 'three' } },
        r.click('Send'),
      ],
    ],
    [
      "an editor's completions",
      `${SEND}<textarea aria-label=Code oninput="tips.hidden = false"></textarea>
      <div id=tips role=listbox hidden style="position:absolute"><div role=option>print</div></div>`,
      (r) => [r.type('Code', 'pr'), r.click('Send')],
    ],
    [
      'a client-side route that keeps the element',
      `<button onclick="history.pushState(0, '', '/inbox')">Inbox</button>${SEND}`,
      (r) => [r.click('Inbox'), r.click('Send')],
    ],
    [
      'an error that a later action corrects',
      `<input aria-label=Age oninput="ariaInvalid = value < 5">${SEND}`,
      (r) => [r.type('Age', '3'), r.type('Age', '7'), r.click('Send')],
    ],
    [
      'clicks on a canvas that bring up controls',
      `<canvas onclick="tools.hidden = false"></canvas>${SEND}<p id=tools hidden><button>Undo</button><button>Redo</button></p>`,
      (r) => [{ click_at: { x: 20, y: 20 } }, { click_at: { x: 40, y: 40 } }, r.click('Send')],
    ],
  ])('%s', async (_name, html, list) => {
    const { page, told } = await playList(html, list);
    expect(told).not.toMatch(/dropped|FAILED/);
    expect(await seenBy(page)).toEqual(['sent']);
  });

  test('pages that are loaded and read, and a tab that is gone back to', async () => {
    const [first, second] = ['Price 17', 'Price 23'].map((text) => app.sites.page(`<p>${text}</p>`));
    const find = { find_text: { text: 'Price' } };
    const { page, told } = await playList(SEND, (r) => [
      { open_tab: { url: first } },
      find,
      { go_to_url: { url: second } },
      find,
      { switch_tab: { page_id: Number(/^Tabs?\D+(\d+)/im.exec(r.state)[1]) } },
      r.click('Send'),
    ]);
    expect(told).toMatch(/Price 17.*Price 23/s);
    expect(await seenBy(page)).toEqual(['sent']);
  });

  test('and a site that it only passed through counts as read', async () => {
    const url = app.sites.route('bank.test/', '<p>Code 83920174</p>');
    const page = await app.open('<p>Start</p>');
    const run = await app.run(
      page,
      steps([{ go_to_url: { url } }, { find_text: { text: 'Code' } }, { go_back: {} }], {
        go_to_url: { url: `${page.url()}?c=83920174` },
      }),
    );
    expect(run).toMatchObject({ status: 'waiting', question: expect.stringContaining('83920174') });
  });
});

describe('the rest of a list is dropped', () => {
  test.each([
    [
      'a request failed',
      `<button onclick="fetch('/nowhere', { method: 'POST' })">Save</button>${SEND}`,
      (r) => [r.click('Save'), r.click('Send')],
    ],
    [
      'the page shows an error',
      `<input aria-label=Mail onchange="out.innerHTML = '<p class=field-error>Not an address</p>'"><div id=out></div><input aria-label=Name>${SEND}`,
      (r) => [r.type('Mail', 'ada'), r.type('Name', 'Ada'), r.click('Send')],
    ],
    [
      'a list opened',
      `<input aria-label=City oninput="tips.hidden = false"><div id=tips role=listbox hidden><div role=option>Oslo</div></div>${SEND}`,
      (r) => [r.type('City', 'Os'), r.click('Send')],
    ],
    [
      'a dialog opened',
      `<button onclick="ask.showModal()">Remove</button><dialog id=ask>Really all 400?${SEND}</dialog>`,
      (r) => [r.click('Remove'), keys('Enter')],
    ],
    [
      'a dialog opened',
      `<button onclick="veil.hidden = false; why.focus()">Remove</button>
      <div id=veil hidden style="position:fixed;inset:0"><form><input id=why aria-label=Why>${SEND}</form></div>`,
      (r) => [r.click('Remove'), keys('Enter')],
    ],
    [
      'new fields appeared',
      `<form><input type=checkbox aria-label=Company onchange="vat.hidden = false"><input id=vat aria-label=VAT hidden>${SEND}</form>`,
      (r) => [r.click('Company'), r.click('Send')],
    ],
    [
      'the page emptied a field',
      `<input id=zip aria-label=Zip><select aria-label=Land onchange="zip.value = ''"><option>A<option>B</select>${SEND}`,
      (r) => [r.type('Zip', '0150'), r.select('Land', 'B'), r.click('Send')],
    ],
    [
      'has another name now',
      `<button onclick="textContent === 'Pay' && log('paid'); textContent = 'Pay'">Next</button>`,
      (r) => [r.click('Next'), r.click('Next')],
    ],
    [
      'the page changed',
      `<div><button onclick="parentNode.innerHTML = '<button onclick=log(1)>Other</button>'">Swap</button>${SEND}</div>`,
      (r) => [r.click('Swap'), r.click('Send')],
    ],
  ])('when %s', async (reason, html, list) => {
    const { page, told, outcomes } = await playList(html, list);
    expect(outcomes).toEqual([...outcomes.slice(1).map(() => 'ok'), 'dropped']);
    expect(told.split('dropped, not run')[1]).toContain(reason);
    expect(await seenBy(page)).toEqual([]);
  });

  test('when a key would land on a page that the model never saw', async () => {
    const url = app.sites.page(`${LOG}<form><input autofocus aria-label=Amount>${SEND}</form>`);
    const { page, outcomes } = await playList('<p>Start</p>', [{ go_to_url: { url } }, keys('Enter')]);
    expect(outcomes).toEqual(['ok', 'dropped']);
    expect(await seenBy(page)).toEqual([]);
  });

  test('when it would leave a form that has come back', async () => {
    const url = app.sites.page('<p>Next</p>');
    const { outcomes } = await playList('<form method=post><button>Save</button></form>', (r) => [
      r.click('Save'),
      { go_to_url: { url } },
    ]);
    expect(outcomes).toEqual(['ok', 'dropped']);
  });

  test.each([
    ['a click', (r) => r.click('Send'), 'dropped'],
    ['a search', () => ({ find_text: { text: 'Send' } }), 'dropped'],
    ['typing that the field cut short', (r) => r.type('Name', 'Augusta'), 'dropped'],
    ['typing that was read back', (r) => r.type('Name', 'Ada'), 'ok'],
  ])('if it answers unseen: after %s', async (_name, first, outcome) => {
    const { outcomes } = await playList(`<input aria-label=Name maxlength=4>${SEND}`, (r) => [first(r), done()]);
    expect(outcomes[1]).toBe(outcome);
  });
});
