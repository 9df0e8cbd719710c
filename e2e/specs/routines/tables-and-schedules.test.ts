import { afterEach, describe, expect, test } from 'vitest';
import { done, latch, steps, useApp } from '../../harness';
import { usePanel } from '../panel/use-panel';
import { ledgerSite } from './ledger';
import { contactRoutine, deleteRoutines, NO_MODEL, routineOf, save, saveProgram } from './office';

const app = useApp();
const openWithPanel = usePanel(app);
afterEach(() => deleteRoutines(app));

const rowsOf = (...names: string[]) => names.map((name) => ({ name, email: 'team@example.com', topic: 'Returns' }));
const statusesOf = ({ rows }) => rows.map(({ status }) => status);

async function tableWhen(tableId: string, status: string) {
  await expect
    .poll(async () => (await app.control('table.get', { tableId })).status, { timeout: 50_000, interval: 100 })
    .toBe(status);
  return app.control('table.get', { tableId });
}

/** Looks up an account's limit and notes. */
async function lookUpRoutine() {
  const site = ledgerSite(app);
  const page = await app.open(site.url);
  const script = steps((r) => r.click('Ändern', 0));
  const { routineId } = await saveProgram(app, page, script, 'Limit und Notizen von Dev Lee?', {
    inputs: [{ name: 'person', example: 'Dev Lee' }],
    steps: [
      { read: 'limit', type: 'number', row: '{person}', example: '100' },
      { act: 1, by: ['person'] },
      { read: 'notes', field: 'Notizen', example: 'Zahlt per Karte.' },
      { output: 'Limit', value: '{limit}' },
      { output: 'Notes', value: '{notes}' },
    ],
  });
  return { site, page, routineId };
}

describe('a table', () => {
  test("of look-ups runs through with no review and no model, and adds its outputs to the user's columns", async () => {
    const { site, page, routineId } = await lookUpRoutine();
    await app.configure({ approvals: 'risky' });
    site.named('Eva Berg').notes = '=1+1';
    const { panel } = await openWithPanel(page);
    await panel.click('Routines');
    await panel.sees('Test');
    await panel.page.click('.row button');
    await panel.unfold('Run over a table');
    await panel.fill(
      'Paste rows from a spreadsheet, with their header',
      'No,Person,Limit\nA1,Gus Ray,5\nA2,,6\nA3,Eva Berg,7',
    );
    const question = await panel.find('Where person is empty (rows: 1)', 'combobox');
    expect(await (await panel.find('Run 3 rows')).evaluate(({ disabled }) => disabled)).toBe(true);
    await question.select('skip');
    await panel.sees('Row 2: “person” is empty');
    await panel.click('Run 2 rows');
    await panel.sees('Table finished');
    await panel.unfold('Rows');
    await panel.sees('Limit: 1500.5');
    const { content } = await panel.download(() => panel.click('Download the results as CSV'));
    expect(content.trim().split('\r\n')).toEqual([
      'Row,No,Person,Limit,Limit_2,Notes,Status,Detail',
      '1,A1,Gus Ray,5,1500.5,Nicht vor zehn anrufen.,Done,',
      '2,A2,,6,,,Failed,"“person” is empty, so the row is left out."',
      `3,A3,Eva Berg,7,250,"'=1+1",Done,`,
    ]);
    expect([site.saves, app.model.requests, (await routineOf(app, routineId)).revision]).toEqual([0, [], 1]);
  });

  test('reads numbers by their column, keeps what an empty cell would blank, and waits after the first change', async () => {
    const site = ledgerSite(app);
    const page = await app.open(site.url);
    const script = steps(
      (r) => r.click('Ändern', 0),
      (r) => [r.type('Limit', '130'), r.type('Notizen', 'Erhöht'), r.click('Sichern')],
    );
    const { routineId } = await saveProgram(app, page, script, 'Hebe das Limit von Dev Lee auf 130, Notiz: Erhöht', {
      inputs: [
        { name: 'person', example: 'Dev Lee' },
        { name: 'neu', example: '130', type: 'number' },
        { name: 'notiz', example: 'Erhöht' },
      ],
      steps: [
        { read: 'limit', type: 'number', row: '{person}', example: '100' },
        {
          if: '{limit} < {neu}',
          do: [{ act: 1, by: ['person'] }, { act: 2, text: '{neu}' }, { act: 3, text: '{notiz}' }, { act: 4 }],
        },
      ],
    });
    await app.configure({ approvals: 'risky' });
    const [{ key }] = (await routineOf(app, routineId)).permissions;
    await app.control('routine.update', { routineId, allow: { key, allowed: true } });
    const rows = [
      ['Eva Berg', '7,5'],
      ['Eva Berg', 'viel'],
      ['Gus Ray', '2.000'],
      ['Dev Lee', '1'],
    ].map(([person, neu]) => ({ person, neu, notiz: '' }));
    const { tableId } = await app.control('table.start', { routineId, rows, rules: { notiz: { empty: 'keep' } } });
    const table = await tableWhen(tableId, 'review');
    expect(statusesOf(table)).toEqual(['done', 'failed', 'done', 'pending']);
    expect(table.rows[1].reason).toEqual({ code: 'routine_error_not_number', params: { name: 'neu', value: 'viel' } });
    expect(site.named('Gus Ray')).toMatchObject({ limit: '2000', notes: 'Nicht vor zehn anrufen.' });
    expect(site.saves).toBe(2);
  });

  test('asks for the first row only, keeps out of the history, and retries just the failed row', async () => {
    const { site, routineId } = await contactRoutine(app);
    await app.configure({ ...NO_MODEL, approvals: 'risky' });
    site.check = ({ name }) => (name === 'Bea' ? 'That name is not valid.' : undefined);
    const { tableId } = await app.control('table.start', { routineId, rows: rowsOf('Abe', 'Bea', 'Col') });
    const first = await app.settled((await app.control('table.get', { tableId })).rows[0].runId);
    expect(first.question).toContain('Abe');
    await app.control('run.answer', { runId: first.runId, approved: true });
    expect(statusesOf(await tableWhen(tableId, 'review'))).toEqual(['done', 'pending', 'pending']);

    await app.control('table.resume', { tableId, allowRest: true });
    const table = await tableWhen(tableId, 'finished');
    expect(statusesOf(table)).toEqual(['done', 'failed', 'done']);
    expect(table.rows[1].reason.params.problem).toContain('That name is not valid');
    site.check = () => undefined;
    await app.control('table.retry', { tableId });
    expect((await tableWhen(tableId, 'finished')).counts).toMatchObject({ done: 3, failed: 0 });
    expect(site.sent.map(({ name }) => name)).toEqual(['Abe', 'Col', 'Bea']);
    expect(await app.control('run.list')).toHaveLength(1);
  });

  test('pauses on request, and goes on with no row lost or doubled', async () => {
    const { site, page, routineId } = await contactRoutine(app);
    const { panel } = await openWithPanel(page);
    await panel.click('Routines');
    const [arrived, paused] = [latch(), latch()];
    site.check = () => arrived.open() ?? paused.opened;
    const { tableId } = await app.control('table.start', { routineId, rows: rowsOf('Abe', 'Bea', 'Col') });
    await arrived.opened;
    await app.control('table.pause', { tableId });
    await panel.sees('Pausing after this row');
    paused.open();
    await panel.sees('Table paused');
    await expect
      .poll(async () => statusesOf(await tableWhen(tableId, 'paused')))
      .toEqual(['done', 'pending', 'pending']);
    await app.control('table.resume', { tableId });
    await tableWhen(tableId, 'finished');
    expect(site.sent.map(({ name }) => name)).toEqual(['Abe', 'Bea', 'Col']);
  });

  test('waits after the extension is updated in a submit, and then does no row twice', async () => {
    const { site, routineId } = await contactRoutine(app);
    await app.configure(NO_MODEL);
    const [arrived, updated] = [latch(), latch()];
    site.check = ({ name }) => (name === 'Bea' ? (arrived.open() ?? updated.opened) : undefined);
    const { tableId } = await app.control('table.start', { routineId, rows: rowsOf('Abe', 'Bea', 'Col') });
    await arrived.opened;
    await app.reinstall();
    updated.open();
    await tableWhen(tableId, 'paused');
    await app.control('table.resume', { tableId });
    expect(statusesOf(await tableWhen(tableId, 'finished'))).toEqual([
      'done',
      expect.stringMatching(/done|unknown/),
      'done',
    ]);
    expect(site.sent.map(({ name }) => name)).toEqual(['Abe', 'Bea', 'Col']);
  });

  test("does not retry a row whose stopped request was sent in the page's stead", async () => {
    app.sites.route('site.test/names', 'ok');
    const page = await app.open(`<label>Name <input id=field></label><button id=go>Tidy</button><p id=out></p><script>
      go.onclick = () => {
        fetch('/names', { method: 'PUT', body: field.value })
          .then(() => out.textContent = 'Thank you', () => out.textContent = 'Error: could not save');
        field.value = '';
      }</script>`);
    const { routineId } = await save(
      app,
      page,
      steps((r) => [r.type('Name', 'Ada'), r.click('Tidy')]),
      'Enter Ada.',
    );
    await app.configure({ ...NO_MODEL, approvals: 'risky' });
    const { tableId } = await app.control('table.start', { routineId, rows: [{ name: 'Abe' }] });
    const { runId } = await app.settled((await app.control('table.get', { tableId })).rows[0].runId);
    await app.control('run.answer', { runId, approved: true });
    expect(statusesOf(await tableWhen(tableId, 'finished'))).toEqual(['unknown']);
    expect(app.sites.hitsAt('site.test/names').map(({ body }) => body)).toEqual(['Ada', 'Abe']);
  });

  test('leaves a row unknown, and not to the model, if its submit shows no effect', async () => {
    const { site, routineId } = await contactRoutine(app);
    site.extra = `<script>addEventListener('submit', (event) => event.preventDefault())</script>`;
    const { tableId } = await app.control('table.start', { routineId, rows: rowsOf('Abe') });
    expect(statusesOf(await tableWhen(tableId, 'finished'))).toEqual(['unknown']);
    expect(app.model.requests).toEqual([]);
  });

  test('stops after three failed rows in a row', async () => {
    const { site, routineId } = await contactRoutine(app);
    await app.configure(NO_MODEL);
    site.check = () => 'Error: we are closed.';
    const { tableId } = await app.control('table.start', { routineId, rows: rowsOf('Abe', 'Bea', 'Col', 'Dot') });
    expect(statusesOf(await tableWhen(tableId, 'paused'))).toEqual(['failed', 'failed', 'failed', 'pending']);
  });

  test('goes on after the worker dies in a submit, and leaves a row that the page cannot confirm out of the retry', async () => {
    const { site, routineId } = await contactRoutine(app);
    const received = [];
    site.check = async ({ name }) => {
      received.push(name);
      if (name === 'Bea' || name === 'Col') await app.killWorker();
      // The site takes this one, and says nothing of it.
      return name === 'Col' ? ' ' : undefined;
    };
    const { tableId } = await app.control('table.start', { routineId, rows: rowsOf('Abe', 'Bea', 'Col', 'Dot') });
    const finished = () =>
      app.control('table.get', { tableId }).then(
        ({ status }) => status,
        () => 'dead',
      );
    await expect.poll(finished, { timeout: 50_000, interval: 100 }).toBe('finished');
    await app.control('table.retry', { tableId });
    expect(statusesOf(await tableWhen(tableId, 'finished'))).toEqual(['done', 'done', 'unknown', 'done']);
    expect(received).toEqual(['Abe', 'Bea', 'Col', 'Dot']);
    expect(app.model.requests).toEqual([]);
  });
});

describe('a schedule', () => {
  const schedule = { every: 'week', time: '03:00', weekday: (new Date().getDay() + 3) % 7 };
  const notifications = async () => Object.keys(await app.controlPage.evaluate(() => chrome.notifications.getAll()));

  /** As if the browser had been closed for a month. */
  function backdate(routineId: string) {
    return app.controlPage.evaluate(async (id) => {
      const result = (request) =>
        new Promise<IDBDatabase>((resolve) => (request.onsuccess = () => resolve(request.result)));
      const store = (await result(indexedDB.open('tabhand')))
        .transaction('routines', 'readwrite')
        .objectStore('routines');
      const routine = await result(store.get(id));
      await result(store.put({ ...routine, schedule: { ...routine.schedule, nextAt: Date.now() - 30 * 86_400_000 } }));
    }, routineId);
  }

  async function lastRun(routineId: string) {
    await expect.poll(async () => (await routineOf(app, routineId).catch(() => undefined))?.lastRun).toBeDefined();
    return app.settled((await routineOf(app, routineId)).lastRun.runId);
  }

  test('runs once for all the times that it missed, in the background, and a risky step waits', async () => {
    const { site, page, routineId } = await contactRoutine(app);
    await app.configure({ approvals: 'risky' });
    await app.control('routine.update', { routineId, schedule: { ...schedule, variables: { name: 'Grace Hopper' } } });
    await backdate(routineId);
    await app.killWorker();
    const { runId, status, currentTabId } = await lastRun(routineId);
    expect([status, site.sent]).toEqual(['waiting', []]);
    expect(currentTabId).not.toBe(await app.tabIdOf(page));
    expect((await app.controlPage.evaluate((id) => chrome.tabs.get(id), currentTabId)).active).toBe(false);
    await app.control('run.answer', { runId, approved: true });
    await expect.poll(notifications).toContain(`routine:${runId}`);
    expect(site.sent.map(({ name }) => name)).toEqual(['Grace Hopper']);
    const alarm = await app.controlPage.evaluate((id) => chrome.alarms.get(`routine:${id}`), routineId);
    expect(new Date(alarm.scheduledTime).getDay()).toBe(schedule.weekday);
    expect(await app.control('run.list')).toHaveLength(2);
  });

  test('notifies only of a change or when its condition holds, and always of a failure', async () => {
    const { site, routineId } = await lookUpRoutine();
    const notifyOn = (notify: object) =>
      app.control('routine.update', { routineId, schedule: { ...schedule, notify } });
    const notifiesAt = async (limit: string) => {
      site.named('Dev Lee').limit = limit;
      const before = (await routineOf(app, routineId)).lastRun?.runId;
      await backdate(routineId);
      await app.controlPage.evaluate((id) => chrome.alarms.create(`routine:${id}`, { when: Date.now() }), routineId);
      await expect.poll(async () => (await routineOf(app, routineId)).lastRun?.runId).not.toBe(before);
      const { runId, currentTabId } = await lastRun(routineId);
      const isNotified = async () => (await notifications()).includes(`routine:${runId}`);
      const isClosed = () =>
        app.controlPage.evaluate(
          (id) =>
            chrome.tabs.get(id).then(
              () => false,
              () => true,
            ),
          currentTabId,
        );
      // The tab of a run that succeeded closes last of all.
      await expect.poll(limit === 'offen' ? isNotified : isClosed).toBe(true);
      return isNotified();
    };
    await notifyOn({ when: 'changed' });
    expect([await notifiesAt('100'), await notifiesAt('100'), await notifiesAt('90')]).toEqual([true, false, true]);
    const condition = { when: 'condition', output: 'Limit', comparison: '>', value: '1000' };
    await expect(notifyOn({ ...condition, value: 'a lot' })).rejects.toThrow('needs a number');
    await notifyOn(condition);
    expect([await notifiesAt('900'), await notifiesAt('1.200,50'), await notifiesAt('offen')]).toEqual([
      false,
      true,
      true,
    ]);
  });

  test('gives a saved task to the model on its start page when the alarm rings', async () => {
    const startUrl = app.sites.page('<p>Invoices: 3 new');
    const { routineId } = await app.control('routine.saveTask', {
      name: 'Invoices',
      task: 'Count the new invoices.',
      startUrl,
    });
    await app.control('routine.update', { routineId, schedule });
    app.model.script = (r) => (r.state.includes('Invoices: 3 new') ? done('3') : { wait: { seconds: 0.1 } });
    await backdate(routineId);
    await app.controlPage.evaluate((id) => chrome.alarms.create(`routine:${id}`, { when: Date.now() }), routineId);
    expect((await lastRun(routineId)).result).toEqual({ text: '3', success: true });
  });
});
