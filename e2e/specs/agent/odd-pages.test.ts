import { describe, expect, test } from 'vitest';
import { done, latch, steps, useApp } from '../../harness';

const app = useApp();
const dismiss = { handle_dialog: { accept: false } };

describe('a discarded tab', () => {
  /** Opened by the extension: puppeteer's own pages do not survive a discard. */
  async function backgroundTab() {
    app.sites.route('site.test/seen', 'Seen');
    const url = app.sites.page(`<button onclick="location = '/seen?' + innerWidth">Go</button>`);
    const { id } = await app.controlPage.evaluate((url) => chrome.tabs.create({ url, active: false }), url);
    await expect
      .poll(() => app.controlPage.evaluate((id) => chrome.tabs.get(id), id))
      .toMatchObject({ status: 'complete' });
    return id;
  }
  const discard = async (tabId) => (await app.controlPage.evaluate((id) => chrome.tabs.discard(id), tabId)).id;

  test.each([
    ['running', async () => {}],
    ['asleep', () => app.killWorker()],
  ])('is followed under its new id and gets a size, with the worker %s', async (_name, meanwhile) => {
    app.model.script = steps({ ask_user: { question: 'Ready?' } }, (request) => request.click('Go'));
    const tabId = await backgroundTab();
    const { runId } = await app.control('run.start', { task: 'Go', tabId });
    await app.settled(runId);
    await meanwhile();
    const newId = await discard(tabId);
    await expect.poll(() => app.control('run.get', { runId })).toMatchObject({ status: 'waiting', tabIds: [newId] });
    await app.control('run.answer', { runId, text: 'Yes' });
    expect(await app.settled(runId)).toMatchObject({ status: 'done', url: expect.stringMatching(/seen\?1\d{3}$/) });
  });
});

describe('going back', () => {
  async function runWhile(goBack) {
    const first = app.sites.page('<p>The list</p>', 'list.test');
    const page = await app.open(first);
    await page.goto(app.sites.page('<p>Saved</p>'));
    return app.run(page, async (request) => {
      if (request.state.includes('The list')) return done('Back at the list');
      await page.waitForFunction(() => !History.prototype.back.toString().includes('back'));
      await Promise.all([page.waitForNavigation(), goBack(page)]);
      return { wait: { seconds: 0 } };
    });
  }

  test("by the page's own script does not pause the run, however long after an action", async () => {
    const run = await runWhile((page) => page.evaluate(() => history.back()));
    expect(run).toMatchObject({ status: 'done', result: { text: 'Back at the list' } });
  });

  test('by the user does', async () => {
    expect(await runWhile((page) => page.goBack())).toMatchObject({ status: 'paused' });
  });
});

test.each(["for (let n = 0; ; n++) confirm('Stay? ' + n);", "for (;;) alert('Stay');"])(
  'a page that runs %s can be left for another of its site',
  async (loop) => {
    const page = await app.open(`<button onclick="${loop}">Start</button>`);
    const url = app.sites.page('<title>Elsewhere</title><button>Next</button>');
    const script = steps(
      (r) => r.click('Start'),
      dismiss,
      { go_to_url: { url } },
      (r) => r.click('Next'),
    );
    const run = await app.run(page, script);
    expect(run.requests[2].state).toContain('If dialogs keep coming');
    expect(run.steps[3]).toMatchObject({ page: { title: 'Elsewhere' }, actions: [{ outcome: 'ok' }] });
  },
);

test('a follow-up that races the deletion of its run leaves nothing running', async () => {
  const page = await app.open('<p>Quiet</p>');
  for (const types of [
    ['run.deleteAll', 'run.message'],
    ['run.message', 'run.deleteAll'],
  ]) {
    const { runId } = await app.run(page, steps());
    app.model.script = () => latch().opened.then(() => done());
    await app.controlPage.evaluate(
      (types, runId) => Promise.all(types.map((type) => chrome.runtime.sendMessage({ type, runId, text: 'More' }))),
      types,
      runId,
    );
    expect(await app.control('run.list')).toEqual([]);
    expect(await app.send({ type: 'run.get', runId })).toMatchObject({ ok: false });
    const tabId = await app.tabIdOf(page);
    expect(await app.controlPage.evaluate((id) => chrome.tabs.get(id), tabId)).toMatchObject({ autoDiscardable: true });
  }
});

test("a file whose name holds a secret is uploaded, under that name only to the secret's site", async () => {
  await app.configure({ approvals: 'never', secrets: [{ name: 'user', value: 'kari1987', sites: ['jobs.test'] }] });
  const files = [{ name: 'kari1987-cv.txt', base64: btoa('My life') }];
  const upload = (request) => ({
    upload_file: { index: request.index('CV'), name: /<secret>\S+\.txt/.exec(request.text)[0] },
  });
  for (const [host, name] of [
    ['jobs.test', 'kari1987-cv.txt'],
    ['other.test', 'user-cv.txt'],
  ]) {
    const page = await app.open(app.sites.page('<input type=file aria-label=CV>', host));
    const { requests } = await app.run(page, steps(upload), { files });
    expect(await page.$eval('input', async ({ files: [file] }) => [file.name, await file.text()])).toEqual([
      name,
      'My life',
    ]);
    expect(requests.map(({ raw }) => raw).join()).not.toContain('kari1987');
  }
});
