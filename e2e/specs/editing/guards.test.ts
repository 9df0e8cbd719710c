import { afterEach, expect, test } from 'vitest';
import { steps, useApp } from '../../harness';
import { play } from '../actions/helpers';
import { deleteRoutines, NO_MODEL, replay, save } from '../routines/office';
import { edit } from './editors';

const app = useApp();
afterEach(() => deleteRoutines(app));

const NOTE = '<textarea id=note aria-label=Text autofocus>Hello</textarea>';
/** More than is known of a field's value. */
const LONG = 'word '.repeat(600);

test('only input_text fills in a secret, and only as plain text', async () => {
  await app.configure({ secrets: [{ name: 'pin', value: 'a*b*c-7731', sites: ['site.test'] }] });
  const page = await app.open(NOTE);
  const text = '<secret>pin</secret>';
  const { results } = await play(
    app,
    page,
    (r) => edit(r, { text }),
    { type_text: { text } },
    (r) => ({ input_text: { index: r.index('Text'), text, format: 'markdown' } }),
  );
  expect(results.map(({ outcome }) => outcome)).toEqual(['failed', 'failed', 'failed']);
  expect(await page.evaluate('note.value')).toBe('Hello');
});

test('a secret in a field is neither edited nor copied in parts', async () => {
  await app.configure({ secrets: [{ name: 'key', value: 'Zq81xw-Lm55ttR9', sites: ['site.test'] }] });
  const { results, run } = await play(
    app,
    await app.open(NOTE),
    (r) => r.type('Text', 'Use <secret>key</secret> today'),
    (r) => edit(r, { find: '-', text: ' and ' }),
    { send_keys: { keys: `Home ${'Shift+ArrowRight '.repeat(12)}Control+c` } },
    (r) => edit(r, { find: 'today', text: 'now' }),
  );
  expect(results.map(({ outcome }) => outcome)).toEqual(['ok', 'failed', 'failed', 'ok']);
  expect(run.requests.map(({ raw }) => raw).join()).not.toContain('Zq81xw');
});

test('setting a slider asks where dragging it would', async () => {
  const page = await app.open('<div role=slider tabindex=0 aria-valuenow=0 aria-label="Slide to pay">Slide</div>');
  const run = await app.run(
    page,
    steps((r) => r.type('Slide to pay', '100')),
  );
  expect(run.status).toBe('waiting');
});

test('text that a failed edit quotes counts as read', async () => {
  const page = await app.open(
    `<title>Notes</title><textarea aria-label=Text>${'word '.repeat(600)}Account 4471-9920</textarea>`,
  );
  const url = `${app.sites.page('', 'other.test')}?q=4471-9920`;
  const run = await app.run(
    page,
    steps((r) => edit(r, { find: 'account', text: '' }), { go_to_url: { url } }),
  );
  expect(run.question).toContain('4471-9920');
});

test.each([
  ['edit_text', [(r) => edit(r, { find: 'Hello', text: 'Hello 4471-9920' })], 'Hello'],
  ['type_text', [(r) => r.click('Text'), { type_text: { text: ' 4471-9920' } }], 'Hello'],
  [
    'pieces',
    [(r) => edit(r, { text: ' 447' }), (r) => edit(r, { text: '1-9' }), (r) => edit(r, { text: '920' })],
    'Hello 447',
  ],
])('%s asks before it carries text to another site', async (_name, scripts, left) => {
  const page = await app.open(app.sites.page('<title>Bank</title><p>Account 4471-9920', 'bank.test'));
  const run = await app.run(
    page,
    steps({ go_to_url: { url: app.sites.page(NOTE.replace('Hello', `${LONG}Hello`), 'other.test') } }, ...scripts),
  );
  expect(JSON.stringify(run.question)).toContain('bank.test');
  expect(await page.evaluate('note.value')).toBe(LONG + left);
});

test('a routine replays edits with new values', async () => {
  const url = app.sites.page(`<div id=note contenteditable aria-label=Text>Owner: nobody. Status: open.</div>`);
  const script = steps((r) => [
    edit(r, { find: 'nobody', text: 'Ada Lovelace' }),
    { select_text: { text: 'open', index: r.index('Text') } },
    { type_text: { text: 'closed' } },
    edit(r, { text: ' **Checked**', format: 'markdown' }),
  ]);
  const task = 'Make "Ada Lovelace" the owner, set the status to "closed", and add Checked in bold.';
  const { routineId, variables } = await save(app, await app.open(url), script, task);
  const nameOf = (example: string) => variables.find((variable) => variable.example === example).name;
  await app.configure(NO_MODEL);
  const page = await app.open(url);
  const run = await replay(app, routineId, page, {
    [nameOf('Ada Lovelace')]: 'Grace Hopper',
    [nameOf('closed')]: 'parked',
  });
  expect(run.status).toBe('done');
  expect(await page.evaluate('note.innerHTML')).toMatch(
    /^Owner: Grace Hopper\. Status: parked\.( |&nbsp;)<strong>Checked<\/strong>$/,
  );
});
