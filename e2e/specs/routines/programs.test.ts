import { afterEach, expect, test } from 'vitest';
import { done, steps, useApp } from '../../harness';
import { ledgerSite } from './ledger';
import { deleteRoutines, NO_MODEL, replay, routineOf, save, saveProgram } from './office';

const app = useApp();
afterEach(() => deleteRoutines(app));

const PERSON = { name: 'person', example: 'Ida Horn' };
const next = (r) => r.click('Vorwärts');
const open = (nth: number) => (r) => r.click('Ändern', nth);
const block = (r) => [
  { select_dropdown_option: { index: Number(/\[(\d+)\]<select/.exec(r.state)[1]), text: 'gesperrt' } },
  r.click('Sichern'),
];

test('finds a record on any page, adds to what it holds, and stops at a refusal or a value that is no number', async () => {
  const site = ledgerSite(app);
  const page = await app.open(site.url);
  const script = steps(next, open(0), (r) => [r.type('Limit', '130'), r.type('Notizen', 'Erhöht'), r.click('Sichern')]);
  const { routineId, outputs } = await saveProgram(
    app,
    page,
    script,
    'Limit von Ida Horn um 50 erhöhen, Notiz: Erhöht',
    {
      inputs: [PERSON, { name: 'betrag', example: '50', type: 'number' }, { name: 'notiz', example: 'Erhöht' }],
      steps: [
        { seek: 1 },
        { act: 2, by: ['person'] },
        { read: 'limit', type: 'number', field: 3, example: '80', decimal: ',' },
        { read: 'bisher', field: 'Notizen', example: '' },
        { compute: 'neu', type: 'number', sql: '{limit} + {betrag}' },
        { act: 3, text: '{neu}' },
        { act: 4, text: '{bisher}{notiz}' },
        { act: 5, success: 'Gespeichert.' },
        { output: 'Limit', value: '{neu}' },
      ],
    },
  );
  expect(outputs).toEqual(['Limit']);
  const gus = { person: 'Gus Ray', betrag: '10', notiz: ' Neu' };

  const dry = await replay(app, routineId, page, gus, { dry: true });
  expect([dry.result.text, site.saves]).toEqual([expect.stringContaining('| Limit | 1.500,50 | 1510,5 |'), 1]);
  expect(await page.$eval('[name=limit]', ({ value }) => value)).toBe('1.500,50');

  expect(await replay(app, routineId, page, gus)).toMatchObject({ status: 'done', outputs: { Limit: '1510.5' } });
  expect(site.named('Gus Ray')).toMatchObject({ limit: '1510,5', notes: 'Nicht vor zehn anrufen. Neu' });
  expect((await replay(app, routineId, page, { person: 'Lia Stern' })).status).toBe('done');
  expect(site.named('Lia Stern').limit).toBe('90');

  for (const [values, error] of [
    [{ person: 'Dev Lee', betrag: '-500' }, /refused.*Das Limit darf nicht unter null liegen/],
    [{ person: 'Jon Wald' }, /“offen” is not the kind of value/],
    [{ person: 'Niemand' }, /not on the page/],
  ])
    expect(await replay(app, routineId, page, values)).toMatchObject({
      status: 'failed',
      error: expect.stringMatching(error),
    });
  expect(site.saves).toBe(3);
});

test('acts only if its condition holds, and gives what it looked up', async () => {
  const site = ledgerSite(app);
  const page = await app.open(site.url);
  const { routineId } = await saveProgram(
    app,
    page,
    steps(open(0), block),
    'Sperre Dev Lee, wenn sein Limit unter 300 liegt',
    {
      inputs: [{ ...PERSON, example: 'Dev Lee' }],
      steps: [
        { read: 'limit', type: 'number', row: '{person}', example: '100' },
        { output: 'Limit', value: '{limit}' },
        { if: '{limit} < 300', do: [{ act: 1, by: ['person'] }, { act: 2 }, { act: 3 }] },
      ],
    },
  );
  const spared = await replay(app, routineId, page, { person: 'Gus Ray' });
  expect(spared.result.text).toMatch(/nothing to change.*Limit: 1500.5/s);
  expect((await replay(app, routineId, page, { person: 'Eva Berg' })).status).toBe('done');

  // The model's way to the form is kept, and what it did under the condition stays under it.
  site.link = 'Bearbeiten';
  await app.configure({ baseUrl: app.model.url, model: 'scripted' });
  app.model.script = (r) =>
    r.has('Sichern') ? block(r) : r.state.includes('Gespeichert') ? done() : r.click('Bearbeiten', 1);
  expect((await replay(app, routineId, page, { person: 'Ida Horn' })).status).toBe('done');
  await app.configure(NO_MODEL);
  site.named('Jon Wald').limit = '5';
  for (const person of ['Gus Ray', 'Jon Wald'])
    expect((await replay(app, routineId, page, { person })).status).toBe('done');
  expect(site.accounts.flatMap(({ name, state }) => (state === 'aktiv' ? name : []))).toEqual([
    'Gus Ray',
    'Kai Moos',
    'Lia Stern',
  ]);
});

test('does every matching row of every page, though each one leaves the list, and none if a row cannot be read', async () => {
  const site = ledgerSite(app);
  const page = await app.open(site.url);
  site.named('Jon Wald').limit = '700';
  const script = steps(next, open(0), block, next, open(2), block);
  const { routineId } = await saveProgram(app, page, script, 'Sperre alle Konten mit einem Limit unter 90', {
    inputs: [{ name: 'grenze', example: '90', type: 'number' }],
    steps: [
      {
        each: [PERSON, { name: 'limit', type: 'number', example: '80' }],
        where: '{limit} < {grenze}',
        next: 1,
        do: [{ act: 2, by: ['person'] }, { act: 3 }, { act: 4 }],
      },
    ],
  });
  for (const account of site.accounts) account.state = 'aktiv';
  site.named('Lia Stern').limit = 'offen';
  expect([(await replay(app, routineId, page, { grenze: '800' })).status, site.saves]).toEqual(['failed', 2]);
  site.named('Lia Stern').limit = '40';
  expect((await replay(app, routineId, page, { grenze: '800' })).status).toBe('done');
  expect(site.accounts.flatMap(({ name, state }) => (state === 'aktiv' ? name : []))).toEqual(['Gus Ray', 'Kai Moos']);
  expect(site.saves).toBe(7);
});

test('a repair that finds the record on a later page pages on from then on, and the first page still works', async () => {
  const site = ledgerSite(app);
  const page = await app.open(site.url);
  const { routineId, written } = await save(app, page, steps(open(0), block), 'Sperre Dev Lee');
  expect(written).toBe('literal');
  app.model.script = (r) =>
    r.has('Sichern')
      ? block(r)
      : r.state.includes('Gespeichert')
        ? done()
        : r.state.includes('Kai Moos')
          ? open(1)(r)
          : next(r);
  expect((await replay(app, routineId, page, { item: 'Kai Moos' })).status).toBe('done');
  expect((await routineOf(app, routineId)).current.procedure.steps.map(({ kind }) => kind)).toEqual([
    'seek',
    'act',
    'act',
    'act',
  ]);
  await app.configure(NO_MODEL);
  for (const item of ['Lia Stern', 'Gus Ray'])
    expect((await replay(app, routineId, page, { item })).status).toBe('done');
  expect(site.accounts.flatMap(({ name, state }) => (state === 'aktiv' ? name : []))).toEqual([
    'Eva Berg',
    'Ida Horn',
    'Jon Wald',
  ]);
});

test('a form that asks before it is left, and a save that was taken for a cookie notice, do not mislead it', async () => {
  let button = 'Save';
  const url = app.sites.route(
    'clinic.test/',
    () => `<h1>Patient consent</h1><label>Patient <input id=patient oninput="onbeforeunload = () => true"></label>
      <button onclick="fetch('/kept', { method: 'POST', body: patient.value })">${button}</button>`,
  );
  app.sites.route('clinic.test/kept', 'ok');
  const page = await app.open(url);
  page.on('dialog', () => {});
  const { routineId } = await save(
    app,
    page,
    steps((r) => [r.type('Patient', 'Ada'), r.click('Save')]),
    'Record Ada',
  );
  await app.configure(NO_MODEL);
  const tabId = await app.tabIdOf(page);
  const { tableId } = await app.control('table.start', {
    routineId,
    tabId,
    rows: [{ patient: 'Bo' }, { patient: 'Cy' }],
  });
  await expect.poll(async () => (await app.control('table.get', { tableId })).counts.done, { timeout: 30_000 }).toBe(2);
  button = 'Store';
  await app.control('table.delete', { tableId });
  expect((await replay(app, routineId, await app.open(url))).status).toBe('failed');
  expect(app.sites.hitsAt('clinic.test/kept').map(({ body }) => body)).toEqual(['Ada', 'Bo', 'Cy']);
});
