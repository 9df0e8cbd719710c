import { afterEach, describe, expect, test } from 'vitest';
import { done, steps, useApp } from '../../harness';
import { contactRoutine, contactSite, deleteRoutines, fillIn, NO_MODEL, replay, routineOf, save, TASK } from './office';

const app = useApp();
afterEach(() => deleteRoutines(app));

const GRACE = { name: 'Grace Hopper', email: 'grace@example.com', topic: 'Returns' };

function staffList(names: string[], salt = 'a') {
  const rows = names.map(
    (name) =>
      `<tr class=${salt}><td>${name}<td>Engineer<td><button id=${salt}${name.length} onclick="remove_(this)">Remove</button>`,
  );
  return `<h1>Staff</h1><table>${rows.join('')}</table><script>
    function remove_(button) {
      const row = button.closest('tr');
      if (confirm('Remove ' + row.cells[0].textContent + '?')) fetch('/removed?name=' + row.cells[0].textContent).then(() => row.remove());
    }</script>`;
}

async function staffRoutine() {
  const page = await app.open(app.sites.route('staff.test/', staffList(['Ann Lee', 'Bob Ray', 'Cy Dunn'])));
  const script = steps((r) => r.click('Remove', 1), { handle_dialog: { accept: true } });
  const saved = await save(app, page, script, 'Remove Bob Ray from the staff.');
  app.sites.hits.length = 0;
  return { page, ...saved, removed: () => app.sites.hitsAt('staff.test/removed').map(({ query }) => query.name) };
}

describe('replay', () => {
  test('runs with new values and no endpoint, from another page, and never gives the old answer', async () => {
    const { site, routineId, variables } = await contactRoutine(app);
    expect(variables).toEqual([
      { name: 'name', example: 'Ada Lovelace' },
      { name: 'email', example: 'ada@example.com' },
      { name: 'topic', example: 'Billing' },
    ]);
    await app.configure({ ...NO_MODEL, maxSteps: 2 });
    const run = await replay(app, routineId, await app.open('<p>Elsewhere'), GRACE);
    expect(run).toMatchObject({
      status: 'done',
      result: { success: true },
      task: 'Write to Grace Hopper at grace@example.com about Returns.',
    });
    expect(run.result.text).not.toContain('old answer');
    expect(site.sent).toEqual([GRACE]);
    await expect(replay(app, routineId, await app.open('<p>'), { nmae: 'x' })).rejects.toThrow(
      /no input “nmae”.*name, email, topic/,
    );
  });

  test('picks a row by its variable on a reordered, renamed page that loads late', async () => {
    const { page, routineId, variables, removed } = await staffRoutine();
    expect(variables).toEqual([{ name: 'item', example: 'Bob Ray' }]);
    const [markup, script] = staffList(['Cy Dunn', 'Ann Leeds', 'Bob Ray', 'Ann Lee'], 'zz').split('<script>');
    app.sites.route(
      'staff.test/',
      `<div id=late>Loading…</div><script>setTimeout(() => late.innerHTML = ${JSON.stringify(markup)}, 1500);${script}`,
    );
    await page.reload();
    expect(await replay(app, routineId, page, { item: 'Ann Lee' })).toMatchObject({ status: 'done', requests: [] });
    expect(removed()).toEqual(['Ann Lee']);
  });

  test('closes a cookie wall and an offer that the recorded run never met, agreeing to nothing', async () => {
    const { site, page, routineId } = await contactRoutine(app);
    const wall = (words: string, ...buttons: string[]) =>
      `<div style="position:fixed;inset:0;background:#0008"><div role=dialog style="background:#fff;margin:90px">${words}
      ${buttons.map((name) => `<button type=button onclick="fetch('/chose?name=${name}'); parentNode.parentNode.remove()">${name}</button>`).join('')}</div></div>`;
    site.extra = wall('Get 10% off', 'Subscribe', 'No thanks') + wall('We use cookies', 'Accept all', 'Reject all');
    await page.reload();
    await app.configure(NO_MODEL);
    expect(await replay(app, routineId, page, GRACE)).toMatchObject({ status: 'done' });
    expect(site.sent).toEqual([GRACE]);
    expect(app.sites.hitsAt('office.test/chose').map(({ query }) => query.name)).toEqual(['Reject all', 'No thanks']);
  });

  test('saves a row whose heading has followed what was typed into it', async () => {
    const card = (name: string, follows: boolean) =>
      `<li><h3>${name}</h3><input aria-label=Title ${follows ? 'oninput="previousSibling.textContent = value"' : ''}>
      <button onclick="fetch('/saved?title=' + previousElementSibling.value); this.after('Saved')">Save</button>`;
    const page = await app.open(app.sites.route('notes.test/', `<ul>${card('Garden', false)}</ul>`));
    const script = steps((r) => [r.type('Title', 'Plants'), r.click('Save')]);
    const { routineId } = await save(app, page, script, 'Rename Garden to Plants');
    app.sites.route('notes.test/', `<ul>${card('Garden', true)}</ul>`);
    await page.reload();
    expect(await replay(app, routineId, page, { title: 'Seeds' })).toMatchObject({ status: 'done', requests: [] });
    expect(app.sites.hitsAt('notes.test/saved').at(-1).query.title).toBe('Seeds');
  });

  test('does not guess between two rows that fit, and names the step when there is no model', async () => {
    const { page, routineId, removed } = await staffRoutine();
    app.sites.route('staff.test/', staffList(['Bob Ray', 'Ann Lee', 'Bob Ray']));
    await page.reload();
    await app.configure(NO_MODEL);
    const run = await replay(app, routineId, page);
    expect(run).toMatchObject({
      status: 'failed',
      error: expect.stringMatching(/step 1 \(Click “Remove” in the row of Bob Ray\): several controls/),
    });
    expect(removed()).toEqual([]);
  });

  test('asks the model only for the answer, if that depends on the page', async () => {
    const prices = { lamp: '34.50', chair: '185.00' };
    app.sites.route('shop.test/search', ({ query }) => `<h1>Results</h1><p>Price: ${prices[query.q]}`);
    const page = await app.open(
      app.sites.route('shop.test/', '<form action=/search><input type=search name=q aria-label=Product></form>'),
    );
    const answer = (r) => done(/Price: (\S+)/.exec(r.state)[1]);
    const { routineId } = await save(
      app,
      page,
      steps((r) => [r.type('Product', 'lamp'), { send_keys: { keys: 'Enter' } }], answer),
      'What does a lamp cost?',
    );
    app.model.script = answer;
    const run = await replay(app, routineId, page, { product: 'chair' });
    expect(run.result).toEqual({ text: '185.00', success: true });
    expect(run.requests).toHaveLength(1);
  });

  test('lets the model take just the step that copies from the page', async () => {
    let code = 'K7-4410';
    const url = app.sites.route(
      'desk.test/',
      () =>
        `<p>Ticket code: ${code}</p><form action=/kept method=post><label>Code <input name=code></label><button>Keep</button></form>`,
    );
    app.sites.route('desk.test/kept', '<p>Saved.');
    const copy = (r) => [r.type('Code', /code: (\S+)/.exec(r.state)[1]), r.click('Keep')];
    const page = await app.open(url);
    const { routineId } = await save(app, page, steps(copy), 'Copy the ticket code into the form.');
    code = 'Z9-0021';
    app.model.script = copy;
    const run = await replay(app, routineId, page);
    expect([run.status, run.requests.length]).toEqual(['done', 1]);
    expect(app.sites.hitsAt('desk.test/kept').map(({ form }) => form.code)).toEqual(['K7-4410', 'Z9-0021']);
  });

  test('follows a new tab and back, uploads the file again, and leaves a ticked box ticked', async () => {
    const terms = app.sites.route('jobs.test/terms', '<h1>Terms</h1>');
    const form = (checked) => `<a href=${terms} target=_blank>Read the terms</a><form method=post action=/applied>
      <label><input type=checkbox name=read ${checked}> I have read them</label><label>Letter <input type=file name=letter></label><button>Apply</button></form>`;
    app.sites.route('jobs.test/applied', '<p>Thank you.');
    const page = await app.open(app.sites.route('jobs.test/', form('')));
    const script = steps(
      (r) => r.click('Read the terms'),
      { switch_tab: { page_id: await app.tabIdOf(page) } },
      (r) => [
        r.click('I have read them'),
        { upload_file: { index: r.index('Letter'), name: 'cv.txt' } },
        r.click('Apply'),
      ],
    );
    const { routineId } = await save(app, page, script, 'Apply.', { files: [{ name: 'cv.txt', base64: 'aGk=' }] });
    const other = await app.open(app.sites.route('jobs.test/', form('checked')));
    expect(await replay(app, routineId, other)).toMatchObject({ status: 'done', requests: [] });
    expect(app.sites.hitsAt('jobs.test/applied').map(({ body }) => body)).toEqual(
      Array(2).fill('read=on&letter=cv.txt'),
    );
  });

  test('closes a cookie notice only when there is one', async () => {
    const site = contactSite(app);
    const notice =
      '<div style="position:fixed;inset:0;background:#fff">We use cookies <button type=button onclick="this.parentNode.remove()">Fine</button></div>';
    site.extra = notice;
    const page = await app.open(site.url);
    const { routineId } = await save(
      app,
      page,
      steps((r) => r.click('Fine'), fillIn),
      TASK,
    );
    for (site.extra of ['', notice]) {
      await page.goto(site.url);
      expect(await replay(app, routineId, page)).toMatchObject({ status: 'done', requests: [] });
    }
    expect(site.sent).toHaveLength(3);
  });

  test('keeps secrets as placeholders, and an import runs only once it is reviewed', async () => {
    const url = app.sites.route(
      'bank.test/',
      '<form method=post action=/in><label>Password <input type=password name=word></label><button>Sign in</button></form>',
    );
    app.sites.route('bank.test/in', '<h1>Welcome</h1>');
    await app.configure({ secrets: [{ name: 'bank', value: 'hunter-2-two', sites: ['bank.test'] }] });
    const page = await app.open(url);
    const saved = await save(
      app,
      page,
      steps((r) => [r.type('Password', '<secret>bank</secret>'), r.click('Sign in')]),
      'Sign in.',
    );
    const text = await app.control('routine.export', saved);
    expect(text).toContain('<secret>bank</secret>');
    expect(text).not.toContain('hunter');
    const { routineId } = await app.control('routine.import', { text });
    await expect(replay(app, routineId, page)).rejects.toThrow(/Look over its sites and steps/);
    await app.control('routine.update', { routineId, reviewed: true });
    expect((await replay(app, routineId, page)).status).toBe('done');
    expect(app.sites.hitsAt('bank.test/in').map(({ form }) => form.word)).toEqual(['hunter-2-two', 'hunter-2-two']);

    await app.configure({ blockedSites: ['bank.test'] });
    expect((await replay(app, routineId, await app.open('<p>'))).status).toBe('failed');
    expect(app.sites.hitsAt('bank.test/in')).toHaveLength(2);
  });
});

describe('repair', () => {
  test('is not tried on a CAPTCHA, which pauses the run', async () => {
    const { site, page, routineId } = await contactRoutine(app);
    site.instead = '<h1>Verify you are human</h1><label><input type=checkbox> I am not a robot</label>';
    await page.reload();
    expect(await replay(app, routineId, page)).toMatchObject({
      status: 'paused',
      error: expect.stringContaining('CAPTCHA'),
      requests: [],
    });
  });

  test('stops and names the step when the endpoint cannot be reached', async () => {
    const { site, page, routineId } = await contactRoutine(app);
    site.button = 'Dispatch';
    await page.reload();
    await app.configure({ baseUrl: 'http://nowhere.invalid/v1' });
    expect(await replay(app, routineId, page)).toMatchObject({
      status: 'failed',
      error: expect.stringContaining('Send message'),
    });
    expect(site.sent).toEqual([]);
  });

  test('saves a version that needs no model, asks again about the changed step, and can be undone', async () => {
    const { site, page, routineId } = await contactRoutine(app);
    await app.configure({ approvals: 'risky' });
    const denied = await replay(app, routineId, page);
    expect(denied.status).toBe('waiting');
    await app.control('run.answer', { runId: denied.runId, approved: false });
    expect([(await app.settled(denied.runId)).status, site.sent]).toEqual(['stopped', []]);
    const [{ key }] = (await routineOf(app, routineId)).permissions;
    await app.control('routine.update', { routineId, allow: { key, allowed: true } });
    expect((await replay(app, routineId, page)).status).toBe('done');

    site.button = 'Send it now';
    await page.goto(site.url);
    app.model.script = (r) => (r.has('Send it now') ? r.click('Send it now') : done());
    const repair = await replay(app, routineId, page, GRACE);
    expect(repair.status).toBe('waiting');
    expect(repair.requests[0].text).toMatch(/Write to Grace Hopper.*Send message.*no longer fits/s);
    await app.control('run.answer', { runId: repair.runId, approved: true });
    expect((await app.settled(repair.runId)).status).toBe('done');

    const next = await replay(app, routineId, page, { ...GRACE, name: 'Alan Turing' });
    expect(next).toMatchObject({ status: 'waiting', requests: [] });
    await app.control('run.answer', { runId: next.runId, approved: true });
    expect((await app.settled(next.runId)).status).toBe('done');
    expect(site.sent.map(({ name }) => name)).toEqual(['Ada Lovelace', 'Grace Hopper', 'Alan Turing']);
    expect((await routineOf(app, routineId)).current).toMatchObject({ number: 2, cause: 'repaired' });
    await app.control('routine.undo', { routineId });
    expect((await routineOf(app, routineId)).current.procedure.steps.at(-1).target.name).toEqual(['Send message']);
  });

  test('notices that the site refused the form, and learns the new field', async () => {
    const { site, page, routineId } = await contactRoutine(app);
    site.extra = '<label><input type=checkbox name=terms> I accept the terms</label>';
    site.check = ({ terms }) => (terms ? undefined : 'Error: accept the terms first.');
    await page.goto(site.url);
    app.model.script = (r) =>
      r.has('Send message') ? [r.click('I accept the terms'), r.click('Send message')] : done();
    expect((await replay(app, routineId, page)).status).toBe('done');
    app.sites.hits.length = 0;
    expect(await replay(app, routineId, page, GRACE)).toMatchObject({ status: 'done', requests: [] });
    expect(app.sites.hits.filter(({ method }) => method === 'POST').map(({ form }) => form)).toEqual([
      { ...GRACE, terms: 'on' },
    ]);
  });

  test('is not tried when the site refuses a value, which the model might change to get it through', async () => {
    const { site, page, routineId } = await contactRoutine(app);
    site.check = ({ email }) => (email.includes('@') ? undefined : 'Adresse ohne Klammeraffe.');
    const run = await replay(app, routineId, page, { email: 'nobody' });
    expect([run.status, run.error, run.requests.length]).toEqual([
      'failed',
      expect.stringContaining('ohne Klammeraffe'),
      0,
    ]);
  });

  test.each([
    [
      'sign in',
      '<h1>Sign in</h1><form><label>Name <input></label><label>Password <input type=password></label><button>Sign in</button></form>',
    ],
    ['not working', '<title>503 Service Unavailable</title><h1>Service Unavailable</h1>'],
  ])('pauses, and never repairs, where the site says "%s"', async (words, html) => {
    const { site, page, routineId } = await contactRoutine(app);
    site.instead = html;
    await page.goto(app.sites.page('<p>Elsewhere'));
    const run = await replay(app, routineId, page);
    expect(run).toMatchObject({ status: 'paused', error: expect.stringContaining(words), requests: [] });
    site.instead = undefined;
    await app.control('run.resume', run);
    expect((await app.settled(run.runId)).status).toBe('done');
    expect([site.sent.length, app.model.requests.length, (await routineOf(app, routineId)).current.number]).toEqual([
      1, 0, 1,
    ]);
  });
});
