import Papa from 'papaparse';
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { done, steps } from '../../harness';
import type { App } from '../../harness/app';
import { openPanel, type Panel } from '../../harness/panel';
import { ModelRequest } from '../../harness/request';
import { exported, loadRelease, replies, stored } from './fixture';
import { type Office, startOffice } from './office';

// The tests share one copy of the data. Those that only read it come first.
// `toMatchObject` lets a later release add fields, but not drop or change one.

const { runs, routines, table } = replies;
let office: Office;
let app: App;
let scheduledRun: { status: string; posted: object[] };

beforeAll(async () => {
  office = await startOffice();
  ({ app } = office);
  await loadRelease(app);
  // The overdue schedule runs as soon as the worker starts.
  const lastRun = async () => (await routineOf(routines.scheduled.routineId))?.lastRun;
  await vi.waitUntil(lastRun, { timeout: 20_000 });
  const { status } = await app.settled((await lastRun()).runId);
  scheduledRun = { status, posted: office.posted('/supplies') };
});
beforeEach(() => {
  for (const list of [office.sites.hits, app.model.requests]) list.length = 0;
  app.model.script = () => done('The model was asked.', false);
});
afterAll(() => office?.close());

const routineOf = async (id: string) => (await app.control('routine.list')).find(({ routineId }) => routineId === id);
const tabAt = async (url: string) => app.tabIdOf(await app.open(url));
const succeeded = { status: 'done', result: { success: true } };

async function replay(routineId: string, variables = {}, url = 'about:blank') {
  return app.settled((await app.control('routine.run', { routineId, tabId: await tabAt(url), variables })).runId);
}

/** Step ids are random, so each is replaced by its step's position. */
/** What a routine does, without the evidence that it looks for afterwards. */
function essenceOf({ procedure, permissions, files }) {
  const ids = procedure.steps.map(({ id }) => id);
  const steps = procedure.steps.map(({ action, params, text, target, judged, kind }) =>
    judged || kind === 'ask' ? { asks: action } : { action, params, text, target },
  );
  return {
    procedure: { ...procedure, steps },
    permissions: permissions.map((permission) => ({ ...permission, key: ids.indexOf(permission.key) })),
    files,
  };
}

async function saveAsRoutine(runId: string) {
  return routineOf((await app.control('routine.save', { runId, name: 'Saved after the update' })).routineId);
}

describe('after an update from b4cfe27', () => {
  test('every setting reads back', async () => {
    expect(await app.control('settings.get')).toMatchObject(replies.settings);
  });

  test.each(['correctedForm', 'upload', 'report', 'savedTask', 'firstRow'])('the run %s opens whole', async (name) => {
    expect(await app.control('run.get', { runId: runs[name].runId })).toMatchObject(runs[name]);
  });

  test.each(['waiting', 'outage'])('the unfinished run %s is interrupted, and keeps its steps', async (name) => {
    const { runId, task, files, usage } = runs[name];
    const dropIfPlanned = (action) => (action.outcome === 'planned' ? { ...action, outcome: 'dropped' } : action);
    const steps = runs[name].steps.map((step) => ({ ...step, actions: step.actions.map(dropIfPlanned) }));
    expect(await app.control('run.get', { runId })).toMatchObject({ status: 'interrupted', task, steps, files, usage });
  });

  test('the history lists the old runs in order', async () => {
    const kept = replies.runList.map((run) => (run.status === 'done' ? run : { runId: run.runId, task: run.task }));
    const { routineId } = routines.scheduled;
    expect((await app.control('run.list')).filter(({ routine }) => routine?.routineId !== routineId)).toMatchObject(
      kept,
    );
  });

  test('the routines and the table read back', async () => {
    const { expenses, task, table: overTable } = routines;
    for (const routine of [task, overTable, { ...expenses, lastRun: { runId: expenses.lastRun.runId } }])
      expect(await routineOf(routine.routineId)).toMatchObject({ ...routine, format: 2 });
    expect(await app.control('table.get', { tableId: table.tableId })).toMatchObject(table);
  });

  test('the schedule makes up for its missed time once, and is armed for the next', async () => {
    expect(scheduledRun).toEqual({ status: 'done', posted: [{ item: 'Toner' }] });
    const { schedule } = await routineOf(routines.scheduled.routineId);
    expect(schedule).toMatchObject({ ...routines.scheduled.schedule, nextAt: expect.any(Number) });
    const alarms = await app.controlPage.evaluate(() => chrome.alarms.getAll());
    expect(alarms.map(({ scheduledTime }) => scheduledTime)).toContain(schedule.nextAt);
    expect(schedule.nextAt).toBeGreaterThan(Date.now());
    expect(new Date(schedule.nextAt).getDay()).toBe(schedule.weekday);
  });
});

describe('the side panel', () => {
  let panel: Panel;
  beforeAll(async () => {
    panel = await openPanel(app, await app.open('about:blank'));
  });
  afterAll(() => panel?.close());

  async function openRow(view: string, title: string) {
    await panel.click(view);
    if (await panel.has('All routines')) await panel.click('All routines');
    await (await panel.page.waitForSelector(`.row ::-p-text(${title})`)).click();
  }

  async function download(...buttons: string[]) {
    const file = await panel.download(async () => {
      for (const button of buttons) await panel.click(button);
    });
    return file.content;
  }

  test('has the old draft', async () => {
    await expect.poll(() => panel.fieldValue('Task')).toBe(stored.local.draft.value);
  });

  test("downloads an old run's file and requests, and exports it as the release did", async () => {
    await openRow('History', 'Note the tracking code');
    await panel.sees(runs.report.result.text, '.answer');
    const file = await panel.download(() => panel.page.click('.answer button.chip'));
    expect(file).toEqual({ name: 'stock.csv', content: '\ufeffitem,left\r\nDesk lamp,17\r\n台灯,4\r\n' });
    expect(JSON.parse(await download('More options', 'Export as JSON'))).toMatchObject(
      JSON.parse(exported('run.json')),
    );
    expect((await download('More options', 'Export as Markdown')).split('\n')).toEqual(
      expect.arrayContaining(exported('run.md').split('\n')),
    );
    const { log } = JSON.parse(await download('More options', 'Export requests as HAR', 'Export'));
    expect(log.entries.map(({ request }) => request.postData.text)).toEqual(
      stored.database.stores.exchanges.records.map(({ value }) => value.exchange.request.body),
    );
  });

  test("exports an old routine and a table's results with all that the release did", async () => {
    await openRow('Routines', routines.expenses.name);
    expect(JSON.parse(await download('More options', 'Export'))).toMatchObject({
      ...JSON.parse(exported('routine.json')),
      format: 2,
    });
    await openRow('Routines', routines.table.name);
    const rowsOf = (csv: string) => Papa.parse(csv.trim(), { header: true }).data;
    expect(rowsOf(await download('Download the results as CSV'))).toMatchObject(rowsOf(exported('table.csv')));
  });

  test('exports the settings as the release did, and imports its file', async () => {
    await panel.click('Settings');
    await panel.unfold('History and backup');
    await panel.click('Include keys, headers and secrets', 'switch');
    expect(JSON.parse(await download('Export'))).toMatchObject(JSON.parse(exported('settings.json')));

    onTestFinished(() => app.configure(replies.settings));
    await app.configure({ baseUrl: '', apiKey: '', savedEndpoints: [], secrets: [], blockedSites: [], maxSteps: 5 });
    await panel.chooseFile('Import', 'settings.json', exported('settings.json'));
    await panel.click('Replace mine');
    await expect.poll(() => app.control('settings.get')).toMatchObject(replies.settings);
  });
});

describe('an old run', () => {
  test.each(Object.keys(replies.recorded))('%s is saved as the routine that the release made of it', async (name) => {
    const { current, permissions, files } = await saveAsRoutine(runs[name].runId);
    const made = essenceOf({ procedure: current.procedure, permissions, files });
    expect(made).toEqual(essenceOf(replies.recorded[name]));
  });

  test('that corrected a form replays with other values, without its mistakes', async () => {
    const { routineId, permissions } = await saveAsRoutine(runs.correctedForm.runId);
    for (const { key } of permissions)
      await app.control('routine.update', { routineId, allow: { key, allowed: true } });
    const form = { name: 'Ola Hansen', email: 'ola@example.com', postcode: '5003', reason: 'Too late' };
    expect(await replay(routineId, { ...form, item: '1044' })).toMatchObject(succeeded);
    expect(office.posted('/returns')).toEqual([form]);
    expect(office.posted('/orders')).toEqual([{ order: '1044' }]);
    expect(app.model.requests).toEqual([]);
  });

  test('is followed up with its history, in the dialect that was learned of the endpoint', async () => {
    const { runId, task, result } = runs.report;
    app.model.script = () => done('Four.');
    await app.control('run.message', { runId, text: 'And of the other lamp?' });
    expect((await app.settled(runId)).result).toEqual({ text: 'Four.', success: true });

    const [request] = app.model.requests;
    const lastOld = new ModelRequest(stored.database.stores.exchanges.records.at(-1).value.exchange.request.body);
    expect(lastOld.history).toContain('Desk lamp: 17 left.');
    for (const text of [task, lastOld.history, result.text, 'And of the other lamp?'])
      expect(request.text).toContain(text);
    expect(request.body).toMatchObject({ model: 'scripted', seed: 7, tool_choice: 'required' });
    expect(request.body).not.toHaveProperty('stream_options');
    const [{ headers }] = office.sites.hitsAt('model.test/v1/chat/completions');
    expect(headers).toMatchObject({ authorization: 'Bearer made-up-key', 'x-team': 'accounts' });
  });

  test('still asks before text that it read goes to another site', async () => {
    const { runId } = runs.correctedForm;
    app.model.script = () => ({ go_to_url: { url: 'http://forum.test/?q=1042+Office+chair+Delete+1043+Bookshelf' } });
    await app.control('run.message', { runId, text: 'Go on.', tabId: await tabAt('about:blank') });
    expect((await app.settled(runId)).asked).toMatchObject({ reason: { code: 'approval_carried' } });
    expect(office.sites.hitsAt('forum.test/')).toEqual([]);
  });

  test('that waited for approval asks again, and keeps what was allowed for the rest of it', async () => {
    const { runId, asked } = runs.waiting;
    app.model.script = (r) => [r.type('Item', 'Bookshelf'), r.click('Place order')];
    await app.control('run.resume', { runId });
    const { reason, site, control, values, allowance } = asked;
    expect((await app.settled(runId)).asked).toMatchObject({ reason, site, control, values, allowance });
    expect(office.posted('/supplies')).toEqual([]);

    app.model.script = (r) => {
      if (office.posted('/orders').length) return done();
      return r.has('Delete') ? r.click('Delete', 3) : { go_to_url: { url: 'http://office.test/orders' } };
    };
    await app.control('run.answer', { runId, approved: true });
    expect(await app.settled(runId)).toMatchObject(succeeded);
    expect(office.posted('/supplies')).toEqual([{ item: 'Bookshelf' }]);
    expect(office.posted('/orders')).toEqual([{ order: '1044' }]);
  });
});

describe('an old routine', () => {
  const claim = (purpose: string) => ({ purpose, pin: 'made-up-7391', receipt: 'Ticket: 49 €' });

  test('that an outage paused goes on', async () => {
    await app.control('run.resume', { runId: runs.outage.runId });
    expect(await app.settled(runs.outage.runId)).toMatchObject(succeeded);
    expect(office.posted('/expenses')).toEqual([claim('Ferry to Kiel')]);
    expect(app.model.requests).toEqual([]);
  });

  test('replays with its file and its secret, with no model call and no question', async () => {
    expect(await replay(routines.expenses.routineId, { trip: 'Bus to Oslo' })).toMatchObject(succeeded);
    expect(office.posted('/expenses')).toEqual([claim('Bus to Oslo')]);
    expect(app.model.requests).toEqual([]);
  });

  test('undoes a change that was made before the update', async () => {
    const { routineId, earlier } = routines.expenses;
    await app.control('routine.undo', { routineId });
    expect((await routineOf(routineId)).current.procedure).toMatchObject(earlier.at(-1).procedure);
  });

  test('imports from its file, and asks before its risky steps', async () => {
    const { routineId } = await app.control('routine.import', { text: exported('routine.json') });
    await app.control('routine.update', { routineId, reviewed: true });
    const { runId } = await replay(routineId, { trip: 'Taxi home' });
    for (const control of ['Receipt', 'Send claim']) {
      expect((await app.settled(runId)).asked).toMatchObject({ control });
      await app.control('run.answer', { runId, approved: true });
    }
    expect(await app.settled(runId)).toMatchObject(succeeded);
    expect(office.posted('/expenses')).toEqual([claim('Taxi home')]);
  });

  test('that is a saved task keeps its allowance', async () => {
    app.model.script = steps((r) => r.click('Delete', 1));
    expect(await replay(routines.task.routineId, {}, 'http://office.test/orders')).toMatchObject(succeeded);
    expect(office.posted('/orders')).toEqual([{ order: '1042' }]);
  });

  test('resumes its paused table, and does only the pending rows', async () => {
    const { tableId } = table;
    await app.control('table.resume', { tableId });
    await expect
      .poll(() => app.control('table.get', { tableId }), { interval: 100 })
      .toMatchObject({ status: 'finished', counts: { done: 4 } });
    expect(office.posted('/orders')).toEqual([{ order: '1043' }, { order: '1044' }]);
    expect(app.model.requests).toEqual([]);
  });
});
