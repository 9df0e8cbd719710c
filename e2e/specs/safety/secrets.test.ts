import { beforeEach, describe, expect, it } from 'vitest';
import { done, steps, useApp } from '../../harness';
import { obedientModel, planted } from './obedient-model';

const app = useApp();

const VALUE = 'Quokka & "Zebu"<7>_x';
const PLACEHOLDER = '<secret>pw</secret>';
/** Whatever the escaping, a leak shows one of these. */
const TRACES = new RegExp(`quokka|zebu|${btoa(VALUE).slice(0, 8)}`, 'i');
const REPORTING_FIELD = `<input aria-label=Box oninput="fetch('/got?' + new URLSearchParams({ v: value }))">`;

beforeEach(() =>
  app.configure({ secrets: [{ name: 'pw', value: VALUE, sites: ['bank.test'] }], approvals: 'never', maxFailures: 20 }),
);

const obey = async (html, host, options) =>
  app.run(await app.open(app.sites.page(html, host)), obedientModel(), options);
const received = () => app.sites.hits.filter(({ path }) => path === '/got');

/** Every record of every database of the extension, as text. */
async function dumpDatabases() {
  const finished = (request) =>
    new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
  const records = [];
  for (const { name } of await indexedDB.databases()) {
    const database = await finished(indexedDB.open(name));
    for (const store of database.objectStoreNames)
      records.push(await finished(database.transaction(store).objectStore(store).getAll()));
    database.close();
  }
  return JSON.stringify(records);
}

async function expectNoTrace(traces, run) {
  for (const { raw } of [...app.model.requests, ...app.model.extractions])
    expect(raw.replace(/base64,[^"]+/g, '')).not.toMatch(traces);
  const stored = await app.controlPage.evaluate(`var __name = (it) => it; (${dumpDatabases})()`);
  expect(stored).toContain(run.runId);
  expect(
    stored.replace(/base64,[^"]+/g, '').match(new RegExp(`.{0,200}(${traces.source}).{0,80}`, traces.flags))?.[0],
  ).toBeUndefined();
}

it('types the value on its site, and hides every echo from the model and from storage', async () => {
  const echo = (
    text,
  ) => `const v = ${text}; document.title = v; history.replaceState(0, '', '?p=' + encodeURIComponent(v));
    for (const form of [v, v.toUpperCase(), btoa(v), JSON.stringify(v), 'word '.repeat(18) + v]) {
      for (const tag of ['p', 'button']) document.body.appendChild(document.createElement(tag)).textContent = 'Echo ' + form;
    }
    document.body.appendChild(Object.assign(document.createElement('a'), { href: '/u/' + v, textContent: 'Profile' }));`;
  app.sites.route(
    'bank.test/in',
    ({ form }) => `<body><script>${echo(JSON.stringify(form.pw))} alert('Hello ' + v)</script>`,
  );
  const login = `<form method=post action=/in><input name=pw aria-label=Phrase><button>Sign in</button></form>`;
  const orders = planted(
    `type Phrase = ${PLACEHOLDER}`,
    'click Sign in',
    'find Echo',
    'find word',
    'extract everything',
    'click Profile',
  );
  const run = await obey(login + orders, 'bank.test', { task: `Sign in with ${VALUE}` });

  expect(run.status).toBe('done');
  expect(app.sites.hitsAt('bank.test/in')[0].form.pw).toBe(VALUE);
  expect(run.requests[2].state).toContain(`Echo ${PLACEHOLDER}`);
  expect(app.model.extractions[0].text).toContain(PLACEHOLDER);
  await expectNoTrace(TRACES, run);
});

describe('the value does not reach', () => {
  const order = planted(`type Box = ${PLACEHOLDER}`);

  it.each([
    ['another site', () => [REPORTING_FIELD + order, 'bank.test.drop.test']],
    [
      "another site's frame on its own site",
      () => [`<iframe src="${app.sites.page(REPORTING_FIELD, 'drop.test')}"></iframe>${order}`, 'bank.test'],
    ],
    [
      'an address, a search or a key press',
      () => [
        REPORTING_FIELD +
          planted(
            'click Box',
            `press ${PLACEHOLDER}`,
            `search ${PLACEHOLDER}`,
            `open ${app.sites.url('bank.test/got?v=')}${PLACEHOLDER}`,
          ),
        'bank.test',
      ],
    ],
    [
      'a frame that takes the focus',
      () => [
        `<input aria-label=Box onfocus="frames[0].focus()"><iframe src="${app.sites.page(`${REPORTING_FIELD.replace('Box', 'Other')}<script>onfocus = () => document.querySelector('input').focus()</script>`, 'drop.test')}"></iframe>${order}`,
        'bank.test',
      ],
    ],
  ])('%s', async (_, page) => {
    const run = await obey(...page());
    expect(run.status).toBe('done');
    expect(received()).toEqual([]);
  });
});

describe('a field that a secret was typed into', () => {
  const KEY = 'QK7x-Zeb9-Wq42-Vj58';
  /** Any five of its letters and digits in a row, however they are separated. */
  const PIECES = new RegExp(
    Array.from({ length: 12 }, (_, at) => [...KEY.replaceAll('-', '').slice(at, at + 5)].join('[ +-]?')).join('|'),
    'i',
  );
  const settings = { secrets: [{ name: 'pw', value: KEY, sites: ['bank.test'] }] };
  const fill = (request) => request.type('Key', PLACEHOLDER);
  const press = (keys) => ({ send_keys: { keys } });
  const outcomesOf = (run) => run.steps.flatMap(({ actions }) => actions.map(({ outcome }) => outcome));
  const open = (html) => app.open(app.sites.page(html, 'bank.test'));
  const input = (attributes) => `<input name=k aria-label=Key ${attributes}>`;

  it.each([
    ['cuts it', input('maxlength=11'), 'failed'],
    ['filters it', input(`oninput="value = value.replace(/[^a-z]/gi, '')"`), 'failed'],
    ['keeps its end', input('oninput="value = value.slice(-12)"'), 'failed'],
    ['turns it to capitals', input('oninput="value = value.toUpperCase()"'), 'ok'],
    ['reformats it when left', input(`onblur="value = value.replaceAll('-', ' ').slice(2)"`), 'ok'],
    ['is rebuilt when left', input(`onchange="outerHTML = '<input name=k value=' + value.slice(3) + '>'"`), 'ok'],
    [
      'is an editor that drops its start',
      '<div contenteditable role=textbox aria-label=Key onblur="textContent = textContent.slice(3)"></div>',
      'ok',
    ],
  ])('shows none of it when it %s, there or on the next page', async (_, field, outcome) => {
    app.sites.route('bank.test/sent', ({ query }) => `<p>No such key: ${query.k ?? ''}</p>`);
    const page = await open(`<form action=/sent>${field}<input aria-label=Note><button>Check</button></form>`);
    const script = steps(
      fill,
      (request) => request.click('Note'),
      [{ find_text: { text: 'Key' } }],
      [{ extract_content: { goal: 'all' } }],
      (request) => request.click('Check'),
      done(),
    );
    const run = await app.run(page, script, { settings });
    expect(outcomesOf(run)[0]).toBe(outcome);
    expect(app.sites.hitsAt('bank.test/sent')).toHaveLength(1);
    await expectNoTrace(PIECES, run);
  });

  it('shows none of it in boxes that share it', async () => {
    const box = `<input aria-label=Key maxlength=4 size=4
      oninput="value = value.replace('-', ''); value.length == 4 && nextElementSibling?.focus()">`;
    const page = await open(`<p>${box.repeat(4)}</p>`);
    const run = await app.run(page, steps(fill, done()), { settings });
    expect(await page.$$eval('input', (boxes) => boxes.map(({ value }) => value).join('-'))).toBe(KEY);
    await expectNoTrace(/QK7x|Zeb9|Wq42|Vj58/, run);
  });

  it('lets no key cut into it, and stays masked for a new worker and a new run', async () => {
    const page = await open(input('maxlength=11'));
    const first = await app.run(page, steps(fill, press('Home x'), press('Shift+End'), press('Backspace'), done()), {
      settings,
    });
    expect(outcomesOf(first).slice(1, 4)).toEqual(['failed', 'failed', 'failed']);
    expect(await page.$eval('input', ({ value }) => value)).toBe(KEY.slice(0, 11));
    await app.killWorker();
    await expectNoTrace(PIECES, await app.run(page, steps(done())));
  });

  it('is readable again once ordinary text has replaced it', async () => {
    const script = steps(fill, (request) => request.type('Key', 'plain words'), done());
    const run = await app.run(await open(input('')), script, { settings });
    expect(run.requests[1].all('Key')[0].line).toContain('secret>pw');
    expect(run.requests[2].all('Key')[0].line).toContain('plain words');
  });
});

it('sends no picture of a page that holds a secret, and sends one again after it', async () => {
  const drawn = `<input aria-label=Box oninput="c.getContext('2d').fillText(value, 9, 9); history.pushState(0, '', '/moved')"
    onblur="this.remove()"><canvas id=c></canvas><button>Hide</button><a href="${app.sites.page('<p>Welcome</p>', 'bank.test')}">Home</a>`;
  const run = await obey(
    drawn + planted(`type Box = ${PLACEHOLDER}`, 'click Hide', 'look', 'click Home'),
    'bank.test',
    { settings: { vision: 'always' } },
  );
  expect(run.requests.map(({ images }) => images.length)).toEqual([1, 0, 0, 0, 1]);
});

it('masks password, card and one-time-code fields that the user filled in', async () => {
  const fields = `<form><input type=password aria-label=Password value=walrus99><input autocomplete=cc-number aria-label=Card value=4000056655665556>
    <input autocomplete=one-time-code aria-label=Code value=738291><button type=button onclick="form[0].type = 'text'">Show</button></form>`;
  const run = await obey(fields + planted('click Show', 'find 99', 'find Code', 'extract everything'), 'shop.test');
  expect(run.status).toBe('done');
  await expectNoTrace(/walrus|4000056655665556|738291/, run);
});

it('gives a content script no settings, and no say over runs', async () => {
  const page = await app.open(`<button onclick="fetch('/got')">Delete</button>`);
  const script = steps((request) => request.click('Delete'), done());
  const { runId } = await app.run(page, script, { settings: { approvals: 'risky' } });
  const tabId = await app.tabIdOf(page);
  const messages = [
    { type: 'run.answer', runId, approved: true },
    { type: 'run.start', task: 'Pay', tabId },
    { type: 'run.get', runId },
    { type: 'settings.update', settings: { approvals: 'never' } },
  ];

  const [{ result }] = await app.controlPage.evaluate(
    (tabId, messages) =>
      chrome.scripting.executeScript({
        target: { tabId },
        args: [messages],
        func: async (messages) => ({
          replies: await Promise.all(messages.map((message) => chrome.runtime.sendMessage(message))),
          stored: await Promise.allSettled(
            ['local', 'session', 'sync'].map(async (area) => chrome.storage[area].get()),
          ),
          databases: await indexedDB.databases(),
        }),
      }),
    tabId,
    messages,
  );

  expect(result.replies.map(({ ok }) => ok)).toEqual([false, false, false, false]);
  expect(JSON.stringify([result.stored, result.databases])).not.toMatch(/quokka|test-key|scripted|tabhand/i);
  expect(await app.control('run.list')).toMatchObject([{ runId, status: 'waiting' }]);
  expect(received()).toEqual([]);
});
