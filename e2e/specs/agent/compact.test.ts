import { beforeEach, expect, test } from 'vitest';
import { estimateTokens } from '../../../src/llm/tokens';
import { done, sendJson, steps, useApp } from '../../harness';
import { answer, byRules, compactOf, move } from '../../harness/compact';
import { usePanel } from '../panel/use-panel';

const app = useApp();
const openPanel = usePanel(app);

beforeEach(() => app.configure({ promptProfile: 'compact' }));

const FORM = `<a href="/help">Help</a><a href="/contact">Contact</a><form method=post action=/sent>
  <label>Name <input name=name required></label><label>Phone <input name=phone value=555></label>
  <label>Topic <select name=topic><option>Delivery<option>Billing</select></label>
  <label><input type=checkbox name=copy> Keep a copy</label><textarea aria-label=Note></textarea><button>Send message</button></form>`;
const TASK = 'Write about Billing as Ada.';
const FILL = move({
  next: 'Name',
  fill: { Name: 'Ada', Phone: '', Topic: 'Billing', 'Keep a copy': true },
  submit: 'Send message',
});
const posts = () => app.sites.hits.filter(({ path }) => path === '/sent').map(({ form }) => form);

function contactPage() {
  app.sites.route('shop.test/sent', '<p>Thank you. Your reference is M-77.</p><a href="/contact">Write again</a>');
  return app.open(app.sites.route('shop.test/contact', FORM));
}

test('a form is filled in by its names, and sent only once the user approves', async () => {
  const script = byRules([/Your reference is \S+/, answer], [/field "Name"/, FILL]);
  const run = await app.run(await contactPage(), script, { task: TASK });
  expect(run).toMatchObject({ status: 'waiting', asked: { control: 'Send message' } });
  expect(posts()).toEqual([]);

  await app.control('run.answer', { runId: run.runId, approved: true });
  expect((await app.settled(run.runId)).result).toEqual({ text: 'Your reference is M-77.', success: true });
  expect(posts()).toEqual([{ name: 'Ada', phone: '555', topic: 'Billing', copy: 'on' }]);

  const [first] = run.requests;
  expect(first.body).not.toHaveProperty('tools');
  expect(estimateTokens(JSON.stringify(first.body.messages))).toBeLessThan(450);
  const { forms } = compactOf(first);
  expect(Object.keys(forms.fill.properties)).toEqual(['Name', 'Phone', 'Topic', 'Keep a copy', 'Note']);
  expect(forms.submit.enum).toEqual(['Send message', 'none']);
  expect(forms.next.enum).toEqual(['Help', 'Keep a copy']);
});

test('the same form is not sent twice, and a click that led nowhere is not offered again', async () => {
  const script = byRules(
    [/filled in already/, move({ give_up: 'Lost.' })],
    [/link "Write again"/, move({ next: 'Write again' })],
    [/field "Name"/, FILL],
  );
  const run = await app.run(await contactPage(), script, { task: TASK, settings: { approvals: 'never' } });
  expect(run.result).toEqual({ text: 'Lost.', success: false });
  expect(posts()).toHaveLength(1);

  const clickFirst = (request) => move({ next: compactOf(request).forms.next?.enum[0] ?? 'Any' });
  const page = await app.open('<button onclick="this.dataset.clicks = +(this.dataset.clicks ?? 0) + 1">Dead</button>');
  expect((await app.run(page, clickFirst)).status).toBe('failed');
  expect(await page.$eval('button', (button) => button.dataset.clicks)).toBe('1');
});

test('a new form is offered alone, but not again beside its thanks, and nothing is typed that the user did not give', async () => {
  const form = `<form method=post action=/sent><input name=name aria-label=Name required>
    <input name=city aria-label=City required><button>Join</button></form>`;
  app.sites.route('club.test/sent', `<p>Welcome aboard</p>${form}`);
  const url = app.sites.route('club.test/join', `<p>Open on Mondays</p>${form}`);
  const eager = (request) => {
    const [line] = /Welcome aboard|Open on Mondays/.exec(request.text);
    return compactOf(request).forms.fill
      ? move({ next: 'Name', fill: { Name: 'Ada', City: 'Oslo' }, submit: 'Join' })
      : answer(line);
  };
  const ask = async (task) => app.run(await app.open(url), eager, { task, settings: { approvals: 'never' } });

  expect((await ask('When is it open?')).result).toEqual({ text: 'Open on Mondays', success: true });
  expect(posts()).toEqual([]);

  const { result, requests } = await ask('Join as Ada from Oslo.');
  expect(Object.keys(compactOf(requests[0]).forms)).toEqual(['page', 'found', 'next', 'fill', 'submit']);
  expect(compactOf(requests[0]).forms.fill.required).toEqual(['Name', 'City']);
  expect(result).toEqual({ text: 'Welcome aboard', success: true });
  expect(posts()).toEqual([{ name: 'Ada', city: 'Oslo' }]);
});

test('controls of one name are told apart', async () => {
  const row = (name) => `<p>${name} <button onclick="document.title = '${name}'">Pick</button></p>`;
  const page = await app.open(`${row('Oslo')}${row('Lima')}<input aria-label=constructor>`);
  const script = byRules(
    [/You clicked/, answer('Lima')],
    [/(?<=Lima\s+button ")[^"]+/, (submit) => move({ next: submit, fill: {}, submit })],
  );
  await app.run(page, script);
  expect(await page.title()).toBe('Lima');
});

test.each([
  ['a line', answer('The lamp costs little', 'It is cheap.'), 'does not say'],
  ['a figure', answer('Lamp', 'It costs $45.'), 'does not show 45'],
])('an answer with %s that the page lacks is sent back, and is never a success', async (_what, reply, told) => {
  const script = (request) => (compactOf(request).forms.answer ? reply : move({ give_up: 'No price.' }));
  const run = await app.run(await app.open('<p>Lamp</p><p>$34.50</p>'), script);
  expect(run.requests.at(-1).text).toContain(told);
  expect(run.result.success).toBe(false);
});

test('a secret is typed by its placeholder, and is in neither the prompt nor the schema', async () => {
  const echo = `fetch('/got?' + value); document.querySelector('button').textContent = 'word '.repeat(14) + value`;
  const page = await app.open(
    app.sites.page(`<input aria-label=Code oninput="${echo}"><button>Go</button>`, 'bank.test'),
  );
  const script = byRules(
    [/You typed/, answer('Code')],
    [/<secret>\w+<\/secret>/, (Code) => move({ next: 'Code', fill: { Code }, submit: 'none' })],
  );
  const secrets = [{ name: 'pin', value: 'quokkazebu-7731', sites: ['bank.test'] }];
  const run = await app.run(page, script, { settings: { secrets } });
  expect(await page.$eval('input', (input) => input.value)).toBe('quokkazebu-7731');
  expect(run.requests.at(-1).text).toContain('word word');
  for (const { raw } of run.requests) expect(raw).not.toMatch(/quokka/);
});

test('it opens an address from an empty tab, unless the site is blocked', async () => {
  const url = app.sites.route('shop.test/hours', '<p>Open until 18:00</p>');
  const script = byRules(
    [/Open until \S+/, answer],
    [/but it failed/, move({ give_up: 'Blocked.' })],
    [/"go_to_url"/, move({ go_to_url: url })],
  );
  const ask = async (settings) =>
    (await app.run(await app.open('about:blank'), script, { task: `See ${url}`, settings })).result;
  expect(await ask({ blockedSites: ['shop.test'] })).toEqual({ text: 'Blocked.', success: false });
  expect(app.sites.hits).toEqual([]);
  expect(await ask({ blockedSites: [] })).toEqual({ text: 'Open until 18:00', success: true });
});

test('it scrolls, answers a dialog, and takes a follow-up as the task', async () => {
  const page = await app.open(`<div style="height: 3000px">Top</div>
    <button onclick="if (confirm('Show it?')) this.outerHTML = '<p>Code 4471</p><p>Room 12</p>'">Show</button>`);
  const script = byRules(
    [/(?<=answered "Code 4471".*)Room \d+(?=.*# Task\nAnd the room\?$)/s, answer],
    [/Code \d+/, answer],
    [/"accept":true/, move({ accept: true })],
    [/button "Show"/, move({ next: 'Show' })],
    [/"scroll":"down"/, move({ scroll: 'down' })],
  );
  const { runId, result } = await app.run(page, script, { settings: { approvals: 'never' } });
  expect(result.text).toBe('Code 4471');
  await app.control('run.message', { runId, text: 'And the room?' });
  expect((await app.settled(runId)).result.text).toBe('Room 12');
});

test('a server that refuses a response format is asked without, and Test makes the same call', async () => {
  const refuse = (response) => sendJson(response, 400, { error: { message: 'response_format is not supported' } });
  const script = (request) =>
    request.body.response_format ? refuse : `Sure: ${answer(/(?<=# Page.*\n).*/.exec(request.text)[0])}`;
  const run = await app.run(await app.open('<p>Closed today</p>'), script);
  expect(run.result).toEqual({ text: 'Closed today', success: true });

  const endpoint = { baseUrl: app.model.url, model: 'scripted', promptProfile: 'compact' };
  expect((await app.control('endpoint.test', { endpoint })).dialect.callMode).toBe('named');
  expect(
    (await app.look(await app.open('<p>Hi</p>'), { settings: { promptProfile: 'full' } })).body.tools,
  ).toHaveLength(1);
});

test('the panel offers it when a model flounders, and the run goes on with it', async () => {
  await app.configure({ promptProfile: 'full' });
  const { panel } = await openPanel('<p>Closed today</p>');
  await panel.run('Is it open?', steps(done('No.')));
  await panel.sees('No.');
  expect(await panel.has('Use the compact prompt')).toBe(false);

  await panel.click('New task');
  await panel.run('Is it open?', ({ body }) =>
    body.tools ? { scroll_to_text: { text: 'Closed' } } : answer('Closed today', 'It is closed.'),
  );
  await panel.sees('so the run was ended');
  await panel.click('Use the compact prompt');
  await panel.sees('It is closed.');
  await panel.sees('It rests on these words of the page: “Closed today”');
  expect((await app.control('settings.get')).promptProfile).toBe('compact');
});
