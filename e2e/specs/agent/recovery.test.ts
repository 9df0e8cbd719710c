import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { done, latch, steps, useApp } from '../../harness';
import { startApp } from '../../harness/app';
import { runWithKills } from '../../harness/killed-run';

const app = useApp();
const hang = () => () => {};
const PAY = `<form method=post action=/pay><input name=amount aria-label=Amount value=40><button>Pay now</button></form>`;
const payOnce = (r) => (r.state.includes('Paid') ? done() : r.click('Pay now'));

async function openCheckout(target = app, onPay = () => '<p>Paid</p>') {
  target.sites.route('bank.test/pay', onPay);
  return target.open(target.sites.route('bank.test/', PAY));
}

const payments = (target = app) => target.sites.hitsAt('bank.test/pay').length;
const badge = () => app.controlPage.evaluate(() => chrome.action.getBadgeText({}));

describe('taking over', () => {
  test('after a pause the model reads the page afresh and is told that the user acted', async () => {
    const page = await app.open('<input aria-label=Name>');
    const runId = await app.start(page, hang);
    await expect.poll(() => app.model.requests.length).toBe(1);
    await app.control('run.pause', { runId });
    await page.type('input', 'Typed by hand');
    app.model.script = (r) => done(r.text);
    await app.control('run.resume', { runId });
    expect((await app.settled(runId)).result.text).toMatch(/the user may have acted.*value="Typed by hand"/s);
  });

  test.each([
    ['types in', (page) => page.type('input', 'private'), /you typed/],
    ['navigates', (page) => page.goto(app.sites.page('<p>private</p>', 'mail.test')), /another page/],
  ])('the run pauses before it reads again when the user %s its tab', async (_name, act, reason) => {
    const page = await app.open('<input aria-label=Name>');
    const run = await app.run(page, async () => {
      await act(page);
      return { wait: { seconds: 0 } };
    });
    expect(run).toMatchObject({ status: 'paused', error: expect.stringMatching(reason) });
    expect(run.requests.map(({ raw }) => raw).join()).not.toContain('private');
  });

  test('cancelling the debugging bar pauses the run, and it goes on with real clicks', async () => {
    const page = await app.open('<button onclick="document.title = event.isTrusted">Go</button>');
    const runId = await app.start(page, hang);
    await expect.poll(() => app.model.requests.length).toBe(1);
    // No test can press the bar's button, so this does what Chrome does then.
    const worker = await (await app.workerTarget()).worker();
    await worker.evaluate(
      async (tabId) => {
        await chrome.debugger.detach({ tabId });
        chrome.debugger.onDetach.dispatch({ tabId }, 'canceled_by_user');
      },
      await app.tabIdOf(page),
    );
    expect(await app.settled(runId)).toMatchObject({
      status: 'paused',
      error: expect.stringContaining('debugging bar'),
    });
    app.model.script = steps((r) => r.click('Go'));
    await app.control('run.resume', { runId });
    await app.settled(runId);
    expect(await page.title()).toBe('true');
  });

  test('with the panel closed, the badge and a notification say that a run needs the user', async () => {
    const { runId } = await app.run(await openCheckout(), payOnce);
    const notifications = () => app.controlPage.evaluate(async () => Object.keys(await chrome.notifications.getAll()));
    await expect.poll(badge).toBe('!');
    await expect.poll(notifications).toEqual([runId]);
    await app.control('run.answer', { runId, approved: true });
    await expect.poll(badge).toBe('');
    await expect.poll(notifications).toEqual([]);
  });
});

describe('two runs', () => {
  test('never share a tab', async () => {
    const page = await app.open('<p>Busy</p>');
    const tabId = await app.tabIdOf(page);
    app.model.script = hang;
    const replies = await Promise.all(['one', 'two'].map((task) => app.send({ type: 'run.start', task, tabId })));
    expect(replies.map(({ ok }) => ok).sort()).toEqual([false, true]);
    expect(replies.find(({ ok }) => !ok).error).toContain('Another run is using that tab');
  });

  test('in different tabs do not disturb each other', async () => {
    const script = steps(...[0, 1, 2].map((n) => (r) => r.type(`Field ${n}`, /# Task\n(.*)/.exec(r.text)[1])));
    const html = [0, 1, 2].map((n) => `<input aria-label="Field ${n}">`).join('');
    const pages = [await app.open(html), await app.open(html)];
    const runIds = await Promise.all(pages.map((page, n) => app.start(page, script, { task: `run ${n}` })));
    for (const [n, runId] of runIds.entries()) {
      expect((await app.settled(runId)).status).toBe('done');
      expect(await pages[n].$$eval('input', (inputs) => inputs.map(({ value }) => value))).toEqual(
        Array(3).fill(`run ${n}`),
      );
    }
  });
});

describe('when the worker dies', () => {
  test('the run goes on by itself, with nothing to wake it', async () => {
    const arrived = latch();
    app.sites.route('site.test/arrived', () => arrived.open() ?? '<p>Arrived</p>');
    const runId = await app.start(await app.open('<a href=/arrived>Onward</a>'), hang);
    await expect.poll(() => app.model.requests.length).toBe(1);
    app.model.script = steps((r) => r.click('Onward'));
    await app.killWorker();
    await arrived.opened;
    expect((await app.settled(runId)).status).toBe('done');
  }, 120_000);

  test('an action that may have happened is not repeated without the user', async () => {
    const posted = latch();
    app.sites.route('bank.test/pay', () => posted.open());
    const page = await app.open(
      app.sites.route('bank.test/', `<button onclick="fetch('/pay', { method: 'POST' })">Pay now</button>`),
    );
    const runId = await app.start(page, payOnce, { settings: { approvals: 'never' } });
    await posted.opened;
    await app.killWorker();
    const run = await app.settled(runId);
    expect(run).toMatchObject({ status: 'waiting', question: expect.stringContaining('may already have happened') });
    expect(app.model.requests.at(-1).history).toContain('OUTCOME UNKNOWN');
    expect(payments()).toBe(1);
  });

  test('a pending approval is neither lost nor taken as given', async () => {
    const { runId, question } = await app.run(await openCheckout(), payOnce);
    await app.killWorker();
    expect(await app.settled(runId)).toMatchObject({ status: 'waiting', question });
    expect(payments()).toBe(0);
    await app.control('run.answer', { runId, approved: true });
    expect((await app.settled(runId)).status).toBe('done');
    expect(payments()).toBe(1);
  });

  test.each([1, 2, 3, 4])('at random points (seed %i), nothing is lost or submitted twice', async (seed) => {
    const { report, booked, expected, killed } = await runWithKills(app, seed, 2);
    expect(killed).toBeGreaterThan(0);
    expect(report.status).toBe('done');
    expect(booked).toEqual(expected);
  });
});

describe('after a restart', () => {
  test('of the browser, the run is interrupted, and goes on by finding its page and asking afresh', async () => {
    const profileDir = await mkdtemp(join(tmpdir(), 'tabhand-'));
    const before = await startApp({ profileDir });
    const { runId, status } = await before.run(await openCheckout(before), payOnce);
    expect(status).toBe('waiting');
    await before.browser.close();

    const after = await startApp({ profileDir });
    onTestFinished(async () => {
      await Promise.all([before.close(), after.close()]);
      await rm(profileDir, { recursive: true, force: true });
    });
    expect(await after.control('run.list')).toMatchObject([{ runId, status: 'interrupted' }]);
    expect(await after.send({ type: 'run.answer', runId, approved: true })).toMatchObject({ ok: false });
    after.model.script = payOnce;
    await after.control('run.resume', { runId });
    expect(await after.settled(runId)).toMatchObject({
      status: 'waiting',
      question: expect.stringContaining('Pay now'),
    });
    expect(payments(before)).toBe(0);
    await after.control('run.answer', { runId, approved: true });
    expect((await after.settled(runId)).status).toBe('done');
    expect(payments(before)).toBe(1);
  }, 120_000);

  test('of the extension, the run is interrupted, and goes on in the tab that it was in', async () => {
    const own = await startApp();
    onTestFinished(() => own.close());
    const page = await own.open('<input aria-label=Name>');
    const runId = await own.start(page, hang);
    await expect.poll(() => own.model.requests.length).toBe(1);
    await own.reinstall();
    expect((await own.settled(runId)).status).toBe('interrupted');
    own.model.script = steps((r) => r.type('Name', 'After the update'));
    await own.control('run.resume', { runId });
    expect((await own.settled(runId)).status).toBe('done');
    expect(await page.$eval('input', ({ value }) => value)).toBe('After the update');
  }, 120_000);
});

test('a full disk ends the run with a message before it acts, and loses no earlier run', async () => {
  const page = await openCheckout();
  const earlier = await app.run(page, () => done('Kept'));
  const worker = await (await app.workerTarget()).worker();
  // Chrome sets no quota for an extension with unlimitedStorage, so the disk's refusal is raised where it would surface.
  const setFull = (isFull) =>
    worker.evaluate((isFull) => {
      globalThis.realPut ??= IDBObjectStore.prototype.put;
      const refuse = () => {
        throw new DOMException('No space', 'QuotaExceededError');
      };
      IDBObjectStore.prototype.put = isFull ? refuse : globalThis.realPut;
    }, isFull);
  const run = await app.run(page, (r) => setFull(true).then(() => payOnce(r)), { settings: { approvals: 'never' } });
  expect(run).toMatchObject({ status: 'failed', error: expect.stringContaining('no room left') });
  expect(payments()).toBe(0);
  expect((await app.control('run.get', { runId: earlier.runId })).result.text).toBe('Kept');

  await setFull(false);
  app.model.script = payOnce;
  await app.control('run.resume', { runId: run.runId });
  expect((await app.settled(run.runId)).status).toBe('done');
  expect(payments()).toBe(1);
});
