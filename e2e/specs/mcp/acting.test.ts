import { afterEach, describe, expect, test } from 'vitest';
import { done, latch, steps, useApp } from '../../harness';
import { contactRoutine, contactSite, deleteRoutines, fillIn, NO_MODEL, TASK } from '../routines/office';
import { accountPage, useMcp } from './use-mcp';

const app = useApp();
const { pair, latestRun, runWhen } = useMcp(app);
afterEach(() => deleteRoutines(app));

const ADA = { name: 'Ada Lovelace', email: 'ada@example.com', topic: 'Billing' };
const urlsOfTabs = async () => (await app.browser.pages()).map((page) => page.url());

describe('act', () => {
  test('fills in a form with no model, and its work becomes a routine that the client runs', async () => {
    const site = contactSite(app);
    const { open, act, call } = await pair({ ...NO_MODEL, approvals: 'never' });
    const blanks = (await urlsOfTabs()).filter((url) => url === 'about:blank');
    const sent = await act(...fillIn(await open(site.url, TASK)));
    expect(site.sent).toEqual([ADA]);
    expect(sent).toMatchObject({ isError: false, state: expect.stringContaining('Your reference is M-1') });
    expect((await urlsOfTabs()).filter((url) => url === 'about:blank')).toEqual(blanks);
    await act(done('Sent.'));
    const run = await latestRun();
    expect(run).toMatchObject({ task: TASK, status: 'done', client: { name: 'Test Client' } });

    await app.control('routine.save', { runId: run.runId, name: 'Write' });
    const listed = JSON.parse((await call('list_routines')).text);
    expect(listed.inputs.map(({ name }) => name)).toEqual(['name', 'email', 'topic']);
    const partly = await call('run_routine', { name: 'Write', variables: { name: 'Bo' } });
    expect(partly).toMatchObject({ isError: true, text: expect.stringContaining('["email","topic"]') });
    const bo = { name: 'Bo Chen', email: 'bo@example.com', topic: 'Returns' };
    expect((await call('run_routine', { name: 'write', variables: bo })).isError).toBe(false);
    expect(site.sent).toEqual([ADA, bo]);
    expect(app.model.requests).toEqual([]);
  });

  test('work that the client neither named nor ended is not called done, and can still be saved', async () => {
    const site = contactSite(app);
    const { open, act, close } = await pair({ ...NO_MODEL, approvals: 'never' });
    await act(...fillIn(await open(site.url)));
    await close();
    const run = await runWhen('stopped');
    expect(run.error).toContain('without saying whether');
    const { variables } = await app.control('routine.save', { runId: run.runId, name: 'Write' });
    expect(Object.fromEntries(variables.map(({ name, example }) => [name, example]))).toEqual(ADA);
  });

  test('bad input runs nothing and names its cause, and failures do not end the run', async () => {
    const { url, nexts } = accountPage(app);
    const { open, act, call } = await pair({ maxSteps: 2 });
    expect((await act({ click_element: { index: 1 } })).text).toContain('open_tab');
    const next = (await open(url)).click('Next');
    for (const [reply, cause] of [
      [await act(next, { update_settings: { approvals: 'never' } }), 'There is no action "update_settings"'],
      [await act(next, { input_text: { index: 1 } }), 'input_text: text'],
      [await call('act', { action: [next], approved: true }), 'approved'],
      [await call('act'), 'at least one'],
      [await call('run.answer', { approved: true }), 'There is no tool'],
    ] as const)
      expect(reply).toMatchObject({ isError: true, text: expect.stringContaining(cause) });
    for (const index of [91, 92, 93, 94]) expect((await act({ click_element: { index } })).isError).toBe(true);
    expect(nexts()).toBe(0);
    await call('act', { action: JSON.stringify([next]) });
    expect(nexts()).toBe(1);
  });

  test('gives a screenshot as an image, and a long page as its own text', async () => {
    const { open, act } = await pair(NO_MODEL);
    await open(app.sites.page('<p style="height:9000px">Top</p><h2>Far below</h2>'));
    const [, image] = (await act({ screenshot: {} })).content;
    expect(image.mimeType).toBe('image/jpeg');
    expect(Buffer.from(image.data, 'base64').toString('hex', 0, 2)).toBe('ffd8');
    const read = await act({ extract_content: { goal: 'all' } });
    expect(read.text).toContain('> ## Far below');
    expect(read.content).toHaveLength(1);
  });

  test('after done, goes on in the same tab once it has seen it, unless the user has taken it elsewhere', async () => {
    const { url, nexts } = accountPage(app);
    const { open, act, look } = await pair();
    const first = await open(url);
    await act(done());
    const again = await act(first.click('Next'));
    expect([again.isError, nexts()]).toEqual([true, 0]);
    await act(again.click('Next'));
    expect(nexts()).toBe(1);
    await act(done());
    const tab = (await app.browser.pages()).find((page) => page.url() === url);
    await tab.goto(app.sites.page('<h1>Private letter</h1>'));
    expect((await look()).text).toMatch(/^You have no tab/);
  });
});

describe('a call that ends early', () => {
  test('reports progress, and when cancelled does nothing more', async () => {
    const { url, nexts } = accountPage(app);
    const { open, act, call } = await pair();
    const next = (await open(url)).click('Next');
    const cancel = new AbortController();
    const onprogress = ({ message }) => /Wait/.test(message) && cancel.abort();
    const action = [{ wait: { seconds: 30 } }, next];
    await expect(call('act', { action }, { signal: cancel.signal, onprogress })).rejects.toThrow();
    await expect.poll(async () => (await latestRun()).steps[1].actions[1].outcome).toBe('dropped');
    expect((await act(next)).isError).toBe(false);
    expect(nexts()).toBe(1);
  });

  test('withdraws its question when cancelled', async () => {
    const { url, deletions } = accountPage(app);
    const { open, call, look } = await pair();
    const cancel = new AbortController();
    const acting = call('act', { action: [(await open(url)).click('Delete account')] }, { signal: cancel.signal });
    const { runId } = await runWhen('waiting');
    cancel.abort();
    await expect(acting).rejects.toThrow();
    await runWhen('running');
    await expect(app.control('run.answer', { runId, approved: true })).rejects.toThrow();
    expect((await look()).text).toContain('dropped');
    expect(deletions()).toBe(0);
  });

  test('leaves its question when it times out, and a retry does not do the approved action again', async () => {
    const { url, deletions } = accountPage(app);
    app.sites.route('shop.test/delete', (_hit, response) => void response.writeHead(204).end());
    const { open, act, call, look } = await pair();
    const page = await open(url);
    const action = [page.click('Delete account')];
    const patience = new AbortController();
    const acting = call('act', { action }, { signal: patience.signal });
    const { runId } = await runWhen('waiting');
    patience.abort(new Error('Request timed out'));
    await expect(acting).rejects.toThrow();
    expect((await look()).text).toMatch(/waits for the user.*\n> .*Delete account/);
    expect((await act(...action)).text).toMatch(/^Nothing was run/);
    await app.control('run.answer', { runId, approved: true });
    await expect.poll(async () => (await latestRun()).steps[1].timing).toBeDefined();
    expect((await act(...action)).text).toMatch(/^Nothing was run.*click_element.* on "Delete account"/s);
    expect(deletions()).toBe(1);
  });
});

describe('run_task', () => {
  test("gives the answer of Tabhand's own model, or says that there is none", async () => {
    const { call } = await pair();
    const args = { task: 'What is the total?', url: app.sites.page('<p>Total: 41 euros</p>') };
    app.model.script = (request) => done(/Total: (.*)/.exec(request.state)[1]);
    expect(await call('run_task', args)).toMatchObject({ isError: false, text: expect.stringContaining('> 41 euros') });
    expect(app.model.requests).toHaveLength(1);
    app.model.script = () => done('It is not there.', false);
    expect(await call('run_task', args)).toMatchObject({
      isError: true,
      text: expect.stringContaining('NOT completed'),
    });
    await app.configure(NO_MODEL);
    expect((await call('run_task', args)).text).toContain('no model');
  });

  test('with no address, takes over the page that the client is on', async () => {
    const { url, nexts } = accountPage(app);
    const { open, call, look } = await pair();
    await open(url);
    app.model.script = steps((request) => request.click('Next'));
    await call('run_task', { task: 'Press Next.' });
    expect(nexts()).toBe(1);
    expect((await look()).has('Next')).toBe(true);
  });

  test('stops when it is cancelled', async () => {
    const { call } = await pair();
    const cancel = new AbortController();
    const never = latch();
    app.model.script = () => {
      cancel.abort();
      return never.opened;
    };
    await expect(call('run_task', { task: 'Think.' }, { signal: cancel.signal })).rejects.toThrow();
    expect((await runWhen('stopped')).error).toBe('The client cancelled this.');
  });
});

test("run_routine fails with the site's words, and asks before a risky step", async () => {
  const { site } = await contactRoutine(app);
  const { call } = await pair({ ...NO_MODEL, approvals: 'risky' });
  site.check = () => '<b role=alert>Error: we are closed.</b>';
  const running = call('run_routine', { name: 'Test', variables: ADA });
  const { runId } = await runWhen('waiting');
  await app.control('run.answer', { runId, approved: true });
  expect(await running).toMatchObject({ isError: true, text: expect.stringContaining('we are closed') });
  expect(site.sent).toEqual([]);
});
