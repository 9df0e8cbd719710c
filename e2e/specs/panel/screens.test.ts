import { expect, test } from 'vitest';
import { emptySummary } from '../../../src/run/summary';
import { done, latch, useApp } from '../../harness';
import { startAudit } from './audit';
import { SHOP, tour } from './tour';
import { usePanel } from './use-panel';

const app = useApp();
const open = usePanel(app);

/** Stores runs and their events as the worker does, and tells open panels. */
function store(summaries, events = []) {
  return app.controlPage.evaluate(
    async (summaries, events) => {
      const opening = indexedDB.open('tabhand');
      await new Promise((resolve) => opening.addEventListener('success', resolve));
      const transaction = opening.result.transaction(['runs', 'events'], 'readwrite');
      for (const summary of summaries) transaction.objectStore('runs').put(summary);
      for (const event of events) transaction.objectStore('events').put(event, [summaries[0].runId, event.seq]);
      await new Promise((resolve) => transaction.addEventListener('complete', resolve));
      opening.result.close();
      if (events.length) new BroadcastChannel('runs').postMessage({ type: 'events', summary: summaries[0], events });
    },
    summaries,
    events,
  );
}

test('every screen passes axe-core in both themes, and fits 320 px', { timeout: 180_000 }, async () => {
  const { page, panel } = await open(SHOP);
  const { faults, check } = await startAudit(panel.page);
  await tour(app, page, panel, check);
  expect(faults).toEqual([]);
});

test('the first run leads from an empty endpoint to a finished task', async () => {
  await app.configure({ baseUrl: '', model: '', apiKey: '' });
  const { panel } = await open(SHOP);
  await panel.sees('debugging this browser');
  await panel.run('Too early', () => done('A summary.'));
  await panel.sees('Choose an endpoint and a model first');
  expect(await panel.fieldValue('Task')).toBe('Too early');

  await panel.fill('Base URL', ` ${app.model.url}/chat/completions `);
  await panel.page.keyboard.press('Tab');
  await (await panel.find('Offered by this endpoint (1)', 'combobox')).select('scripted');
  await expect.poll(() => panel.text()).not.toContain('Choose an endpoint and a model first');
  const cut = latch();
  const asked = latch();
  app.model.script = () => (response) => {
    response.on('close', cut.open);
    asked.open();
  };
  await panel.click('Test');
  await asked.opened;
  await panel.click('Cancel');
  await cut.opened;
  app.model.script = () => done('A summary.');
  await panel.click('Test');
  await panel.sees('It works');
  await panel.click('Summarize this page in five points');
  await panel.click('Run');
  await panel.sees('A summary.');
});

test('settings keep each key with its endpoint, refuse bad input in place, and travel without keys', async () => {
  const { panel } = await open(SHOP);
  const saved = () => app.control('settings.get');
  await panel.click('Settings');
  await (await panel.find('Provider', 'combobox')).select('openai');
  await expect.poll(saved).toMatchObject({ baseUrl: 'https://api.openai.com/v1', apiKey: '' });
  await panel.page.click('.row [aria-pressed]');
  await expect.poll(saved).toMatchObject({ baseUrl: app.model.url, apiKey: 'test-key' });
  for (const section of ['Model endpoint', 'Approvals and sites', 'Secrets']) await panel.unfold(section);
  await panel.fill('Blocked sites', 'bank.test, no..site');
  await panel.click('Add a secret');
  await panel.sees('no..site', '.problem');
  expect(await panel.fieldValue('Blocked sites')).toBe('bank.test, no..site');
  await panel.fill('Blocked sites', 'bank.test, https://Mail.test/');
  await panel.fill('Name', '<pin>');
  await panel.fill('Value', 'secret-4711');
  await panel.fill('Sites where it may be typed', 'shop.test');
  await panel.click('Save');
  await panel.sees('name cannot hold < or >');
  await panel.fill('Name', 'pin');
  await panel.click('Save');
  await expect.poll(() => panel.text(':focus')).toMatch(/pin|Add a secret/);
  await expect.poll(saved).toMatchObject({
    blockedSites: ['bank.test', 'https://Mail.test/'],
    secrets: [{ name: 'pin', value: 'secret-4711', sites: ['shop.test'] }],
  });

  const before = await saved();
  await panel.unfold('History and backup');
  const { content } = await panel.download(() => panel.click('Export'));
  expect(content).not.toMatch(/test-key|secret-4711/);
  await app.configure({ blockedSites: [], maxSteps: 5 });
  await panel.chooseFile('Import', 'cut.json', content.slice(0, 50));
  await panel.sees('not valid JSON');
  await panel.chooseFile('Import', 'settings.json', content);
  await panel.click('Replace mine');
  await expect.poll(saved).toEqual(before);
});

test('what is typed in Settings is saved when the panel closes, or comes back with the reason', async () => {
  const { page, panel } = await open(SHOP);
  await panel.click('Settings');
  for (const section of ['Model endpoint', 'Approvals and sites', 'Secrets']) await panel.unfold(section);
  await panel.click('Add a secret');
  await panel.fill('Name', 'pin');
  await panel.fill('Blocked sites', 'bank.test\nno..site');
  await panel.close();
  await expect.poll(() => app.control('settings.get')).toMatchObject({ blockedSites: ['bank.test'] });

  const { panel: reopened } = await open(page);
  await reopened.sees('“Add a secret” is not saved yet');
  await reopened.click('Open settings');
  await reopened.sees('no..site', '.problem');
  expect(await reopened.fieldValue('Blocked sites')).toBe('bank.test\nno..site');
  expect(await reopened.fieldValue('Name')).toBe('pin');
  await reopened.click('Cancel');
  await reopened.click('Chat');
  await reopened.sees('“Blocked sites” is not saved as you typed it');
  await reopened.click('Discard');
  await expect.poll(() => reopened.has('Open settings')).toBe(false);

  await reopened.click('Settings');
  await reopened.fill('Model', 'typed-last');
  await app.killWorker();
  await reopened.close();
  await open(page);
  await expect.poll(() => app.control('settings.get')).toMatchObject({ model: 'typed-last' });
});

test('history lists, searches and deletes among 1,000 runs', async () => {
  const { page, panel } = await open(SHOP);
  await app.run(page, () => done('The café opens at nine.'), { task: 'Opening hours' });
  const old = (_, at) => ({
    ...emptySummary(`old-${at}`),
    task: `Old task ${at}`,
    status: 'done',
    startedAt: at * 1e8,
  });
  await store(Array.from({ length: 1000 }, old));
  await panel.click('New task');
  await panel.fill('Task', 'Unsent');
  await panel.click('History');
  await panel.sees('971 left');

  await (await panel.find('Search tasks and answers', 'searchbox')).type('CAFE nine');
  await panel.sees('Found: 1');
  await panel.click('More options');
  await panel.click('Run again');
  expect(await panel.fieldValue('Task')).toBe('Unsent\nOpening hours');
  await panel.click('History');
  await (await panel.page.waitForSelector('.row button')).click();
  await panel.sees('The café opens at nine.');
  for (const button of ['More options', 'Delete', 'Delete']) await panel.click(button);
  await panel.sees('What shall I do?');
  expect(await app.control('run.list')).toHaveLength(1000);

  await panel.click('History');
  await panel.sees('970 left');
  for (const button of ['More options', 'Delete', 'Delete']) await panel.click(button);
  await panel.sees('969 left');
  await panel.sees('Old task 998', ':focus');

  await panel.click('Settings');
  await panel.unfold('History and backup');
  const { content } = await panel.download(() => panel.click('Export'));
  await panel.chooseFile('Import', 'short.json', content.replace('"keepRunsDays": 0', '"keepRunsDays": 30'));
  await panel.sees('will be deleted for good: 999', 'dialog');
  await panel.click('Cancel');
  await panel.fill('Days to keep tasks', '3');
  await panel.page.keyboard.press('Enter');
  await panel.sees('3-day limit', 'dialog');
  await panel.click('Cancel');
  expect(await app.control('run.list')).toHaveLength(999);

  await panel.click('History');
  await panel.sees('969 left');
  for (const button of ['Delete all', 'Delete']) await panel.click(button);
  await panel.sees('Tasks that you run appear here');
  expect(await app.control('run.list')).toEqual([]);
});

test('a log of 500 steps keeps few in the page, follows the end, and leaves a reader in place', async () => {
  const { panel } = await open(SHOP);
  const summary = { ...emptySummary('long'), status: 'stopped' };
  let seq = 0;
  const record = (bodies) =>
    store(
      [summary],
      bodies.map((body) => ({ ...body, seq: seq++, at: Date.now() })),
    );
  const stepsFrom = (first, count) =>
    Array.from({ length: count }, (_, at) => [
      { type: 'step_started', step: first + at, page: { id: 1, url: '', title: '' }, fingerprint: '', nextIndex: 0 },
      {
        type: 'decided',
        thoughts: { evaluation: '', memory: '', nextGoal: `Goal ${first + at}.` },
        actions: [{ name: 'scroll_down', params: {} }],
      },
    ]).flat();
  const position = () =>
    panel.page.$eval('.scroller', (box) => ({
      top: box.scrollTop,
      below: box.scrollHeight - box.scrollTop - box.clientHeight,
    }));
  const shownSteps = () => panel.page.$$eval('.step', (all) => all.length);

  await record([{ type: 'started', task: 'A long one', date: '', vision: false }, ...stepsFrom(1, 490)]);
  await panel.sees('Goal 490.');
  expect(await shownSteps()).toBe(30);
  await expect.poll(async () => (await position()).below).toBeLessThan(2);

  await panel.page.$eval('.scroller', (box) => box.scrollTo(0, 200));
  await panel.find('Jump to the latest');
  await record(stepsFrom(491, 10));
  await panel.sees('Goal 500.');
  expect((await position()).top).toBe(200);
  await panel.click('Show earlier steps (460)');
  await panel.sees('Goal 361.');
  await panel.click('Jump to the latest');
  await expect.poll(shownSteps).toBe(30);
  await expect.poll(async () => (await position()).below).toBeLessThan(2);
});
