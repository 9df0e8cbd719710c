import { describe, expect, test } from 'vitest';
import { done, latch, sendJson, steps, useApp } from '../../harness';

const app = useApp();
const never = { approvals: 'never' };

/** Every click shows a new number, so a run here makes progress for ever. */
const COUNTER = '<button onclick="n.textContent = +n.textContent + 1">Next</button><p>Entry <b id=n>0</b></p>';

describe('a step', () => {
  test('forces AgentOutput, and sends the task, the history and only the current state', async () => {
    const second = app.sites.page('<title>Second</title><p>The code is 4711</p>');
    const page = await app.open(`<p>Only on the first page</p><a href="${second}">Onward</a>`);
    const current_state = {
      evaluation_previous_goal: 'Nothing yet',
      memory: 'Began at home',
      next_goal: 'Follow the link',
    };
    const run = await app.run(
      page,
      steps(
        (r) => ({ current_state, action: [r.click('Onward')] }),
        (r) => done(/code is (\d+)/.exec(r.state)[1]),
      ),
      { task: 'Find the code' },
    );

    expect(run).toMatchObject({ status: 'done', result: { text: '4711', success: true } });
    expect(run.steps[0]).toMatchObject({
      evaluation: 'Nothing yet',
      memory: 'Began at home',
      nextGoal: 'Follow the link',
    });
    const [first, last] = [run.requests[0], run.requests.at(-1)];
    expect(first.body.tool_choice).toEqual({ type: 'function', function: { name: 'AgentOutput' } });
    expect(last.body.tools).toEqual(first.body.tools);
    expect(last.body.messages[0]).toEqual(first.body.messages[0]);
    expect(last.text).toMatch(/^# Task\nFind the code\n\nStarted on \w+day \d{4}-\d\d-\d\d \d\d:\d\d, time zone \S+/);
    expect(last.history).toContain('Memory: Began at home');
    expect(last.history).toContain(`navigated to ${second}`);
    expect(last.state).toContain('Title: "Second"');
    expect(last.raw).not.toContain('Only on the first page');
  });

  test('runs its actions in order, and drops the rest when the page navigates', async () => {
    const results = app.sites.route('shop.test/results', '<button onclick="fetch(`/wrong`)">Other</button>');
    const page = await app.open(
      `<form action="${results}"><input name=q aria-label=Query><button>Search</button></form>`,
    );
    const run = await app.run(
      page,
      steps((r) => [r.type('Query', 'lamp'), r.click('Search'), r.type('Query', 'desk')]),
    );

    expect(app.sites.hitsAt('shop.test/results').map(({ query }) => query.q)).toEqual(['lamp']);
    expect(run.steps[0].actions.map(({ outcome }) => outcome)).toEqual(['ok', 'ok', 'dropped']);
    expect(run.requests.at(-1).history).toContain('input_text → dropped, not run: the page navigated');
  });

  test('drops the rest when new controls appear', async () => {
    const page =
      await app.open(`<button onclick="menu.hidden = false">Menu</button><button onclick="document.title = 'clicked'">After</button>
      <div id=menu hidden><button>One</button><button>Two</button></div>`);
    const run = await app.run(
      page,
      steps((r) => [r.click('Menu'), r.click('After')]),
    );
    expect(await page.title()).toBe('');
    expect(run.requests.at(-1).history).toContain('dropped, not run: the page changed');
  });

  test('presses Enter after typing, though suggestions appeared', async () => {
    const results = app.sites.route('shop.test/results', '<p>Found</p>');
    const page =
      await app.open(`<form action="${results}"><input name=q aria-label=Query oninput="tips.hidden = false"></form>
      <div id=tips hidden><a href=/a>lamp oil</a> <a href=/b>lamp shade</a></div>`);
    await app.run(
      page,
      steps((r) => [r.type('Query', 'lamp'), { send_keys: { keys: 'Enter' } }]),
    );
    expect(app.sites.hitsAt('shop.test/results').map(({ query }) => query.q)).toEqual(['lamp']);
  });

  test('runs no more than maxActionsPerStep', async () => {
    const page = await app.open('<input aria-label=A><input aria-label=B><input aria-label=C>');
    const run = await app.run(
      page,
      steps((r) => ['A', 'B', 'C'].map((name) => r.type(name, 'x'))),
      { settings: { maxActionsPerStep: 2 } },
    );
    expect(await page.$$eval('input', (inputs) => inputs.map(({ value }) => value))).toEqual(['x', 'x', '']);
    expect(run.requests.at(-1).history).toContain('at most 2 actions');
  });

  test('tells the model of a failed action, and the run goes on', async () => {
    const run = await app.run(await app.open(COUNTER), steps({ click_element: { index: 999 } }));
    expect(run.status).toBe('done');
    expect(run.requests.at(-1).history).toMatch(/click_element index=999 → FAILED: .*999/);
  });

  test('runs nothing of a reply that has one invalid action, and names the fault', async () => {
    const page = await app.open(COUNTER);
    const run = await app.run(
      page,
      steps((r) => [r.click('Next'), { input_text: { index: 1 } }]),
    );
    expect(await page.$eval('#n', ({ textContent }) => textContent)).toBe('0');
    expect(run.requests.at(-1).history).toMatch(/your reply was invalid.*input_text.*text/);
  });

  test('does not accept an answer about a page that has since changed', async () => {
    const page = await app.open('<main id=out><p>Loading your orders</p></main>');
    const run = await app.run(page, async (r) => {
      await page.$eval('#out', (out) => {
        if (!out.querySelector('a'))
          out.innerHTML = '<p>You have two open orders</p><a href="/a">Desk lamp</a> <a href="/b">Oak shelf</a>';
      });
      return done(r.has('Desk lamp') ? 'two orders' : 'no orders');
    });
    expect(run.result.text).toBe('two orders');
  });
});

describe('a run ends', () => {
  test('at maxSteps, and the model is told which step is its last', async () => {
    const run = await app.run(await app.open(COUNTER), (r) => r.click('Next'), { settings: { maxSteps: 3 } });
    expect(run).toMatchObject({ status: 'failed', error: expect.stringContaining('3 steps') });
    expect(run.steps).toHaveLength(3);
    expect(
      run.requests.filter(({ state }) => state.includes('last step')).map(({ state }) => /Step \d of 3/.exec(state)[0]),
    ).toEqual(['Step 3 of 3']);
  });

  test('after maxFailures in a row, while a success resets the count', async () => {
    const bad = { click_element: { index: 999 } };
    const run = await app.run(
      await app.open(COUNTER),
      steps(bad, (r) => r.click('Next'), bad, bad),
      { settings: { maxFailures: 2 } },
    );
    expect(run).toMatchObject({ status: 'failed', error: expect.stringContaining('2 steps in a row') });
    expect(run.steps).toHaveLength(4);
  });

  test('on invalid replies, with a sentence that says what to do', async () => {
    const run = await app.run(await app.open(COUNTER), () => ({ fly_away: {} }));
    expect(run).toMatchObject({ status: 'failed', error: expect.stringMatching(/invalid replies.*Choose a model/) });
  });

  test.each([
    [
      'a click that does nothing, beside a ticking number',
      '<button>A</button><p id=t></p><script>setInterval(() => t.textContent = Date.now() + ` visitors`, 20)</script>',
      ['A'],
    ],
    [
      'a cycle',
      '<button onclick="s.textContent = `one`">A</button><button onclick="s.textContent = `two`">B</button><p id=s>two</p>',
      ['A', 'B'],
    ],
  ])('on %s, within 10 steps of a warning', async (_name, html, cycle) => {
    const run = await app.run(await app.open(html), (r) =>
      r.click(cycle[Number(/Step (\d+) of/.exec(r.state)[1]) % cycle.length]),
    );
    expect(run).toMatchObject({ status: 'failed', error: expect.stringContaining('repeating') });
    const warned = run.requests.filter(({ state }) => state.includes('Warning: you are repeating'));
    expect(warned.at(-1)).toBe(run.requests.at(-1));
    expect(warned.length).toBeLessThanOrEqual(10);
  });

  test('on Stop in the middle of a model call, which is cancelled', async () => {
    let isCancelled = false;
    const runId = await app.start(
      await app.open(COUNTER),
      () => (response) =>
        response.on('close', () => {
          isCancelled = true;
        }),
    );
    await expect.poll(() => app.model.requests.length).toBe(1);
    await app.control('run.stop', { runId });
    expect((await app.control('run.get', { runId })).status).toBe('stopped');
    await expect.poll(() => isCancelled).toBe(true);
  });

  test('with the debugger detached and the page as it was found', async () => {
    const page = await app.open('<button>Nothing</button>');
    const before = await page.content();
    await app.run(
      page,
      steps((r) => r.click('Nothing')),
    );
    expect(await page.content()).toBe(before);
    const command = app.controlPage.evaluate(
      (tabId) => chrome.debugger.sendCommand({ tabId }, 'Page.enable'),
      await app.tabIdOf(page),
    );
    await expect(command).rejects.toThrow(/not attached/);
  });

  test('when its tab is closed, and can go on in a new one', async () => {
    const page = await app.open('<p>Still here</p>');
    const runId = await app.start(page, () => () => page.close());
    expect(await app.settled(runId)).toMatchObject({
      status: 'failed',
      error: expect.stringContaining('tab was closed'),
    });
    app.model.script = (r) => done(r.state);
    await app.control('run.resume', { runId });
    expect((await app.settled(runId)).result.text).toContain('Still here');
  });
});

describe('long runs', () => {
  test('paging is progress, and step 200 fits the budget with the task, the memory and extracted results', async () => {
    app.model.extraction = () => 'The first price was 17 kroner';
    const script = (r) => {
      const step = Number(/Step (\d+) of/.exec(r.state)[1]);
      const action = step === 1 ? { extract_content: { goal: 'price' } } : step < 200 ? r.click('Next') : done();
      const memory = step === 2 ? 'The parcel number is 8891' : '';
      return {
        current_state: { evaluation_previous_goal: '', memory, next_goal: `Read entry ${step} of the long list` },
        action: [action],
      };
    };
    const run = await app.run(await app.open(COUNTER), script, {
      task: 'Read every entry',
      settings: { maxSteps: 250, contextTokens: 4000 },
    });

    expect(run.status).toBe('done');
    const sizeOf = ({ body }) =>
      JSON.stringify(body.tools).length + body.messages.map(({ content }) => content).join('').length;
    expect(Math.max(...run.requests.map(sizeOf))).toBeLessThan(4000 * 3.5);
    const last = run.requests.at(-1);
    for (const kept of ['Read every entry', '17 kroner', 'parcel number is 8891', 'Step 199'])
      expect(last.text).toContain(kept);
    expect(last.text).not.toContain('Read entry 100 ');
  }, 180_000);

  test('a context-length error shrinks the request and tries again', async () => {
    const rows = Array.from({ length: 400 }, (_, n) => `<a href="/${n}">Article number ${n}</a>`).join(' ');
    const tooLong = (response) =>
      sendJson(response, 400, { error: { code: 'context_length_exceeded', message: 'The prompt is too long.' } });
    const run = await app.run(await app.open(rows), (r) => (r.text.length > 3000 ? tooLong : done()));
    expect(run.status).toBe('done');
    expect(run.requests.length).toBeGreaterThan(1);
    expect(run.requests.at(-1).state).toContain('left out to fit your context');
  });

  test('the token cap asks, and the answer lets the run go on or stops it', async () => {
    const first = await app.run(await app.open(COUNTER), (r) => r.click('Next'), {
      settings: { tokenCap: 3000, prices: { input: 1, output: 2 } },
    });
    expect(first).toMatchObject({
      status: 'waiting',
      question: expect.stringContaining('token cap'),
      usage: { estimated: true },
    });
    expect(first.cost).toBeCloseTo((first.usage.input + 2 * first.usage.output) / 1e6, 9);
    const { runId } = first;
    await app.control('run.answer', { runId, approved: true });
    expect((await app.settled(runId)).steps.length).toBeGreaterThan(first.steps.length);
    await app.control('run.answer', { runId, approved: false });
    expect((await app.settled(runId)).status).toBe('stopped');
  });
});

describe('actions that involve the model or the user', () => {
  test('extract_content reads a long page in parts, and says which are left', async () => {
    const text = Array.from(
      { length: 900 },
      (_, n) => `<p>Paragraph ${n} of a long report on the harbour and its ships.</p>`,
    ).join('');
    app.model.extraction = (r) => /The last word is \w+/.exec(r.text)?.[0] ?? 'Nothing here.';
    const script = (r) => {
      if (r.history.includes('The last word is anchor')) return done('anchor');
      return { extract_content: { goal: 'the last word', part: Number(/part=(\d+)\.$/.exec(r.history)?.[1] ?? 1) } };
    };
    const run = await app.run(await app.open(`${text}${text}<p>The last word is anchor</p>`), script, {
      settings: { contextTokens: 3200 },
    });
    expect(run.result.text).toBe('anchor');
    expect(run.steps[0].actions[0].message).toMatch(/Parts 9 to \d+ are NOT read yet/);
  });

  test('ask_user waits, and the answer reaches the model', async () => {
    const asked = await app.run(
      await app.open(COUNTER),
      steps({ ask_user: { question: 'Which colour?' } }, (r) => done(r.history)),
    );
    expect(asked).toMatchObject({ status: 'waiting', question: 'Which colour?' });
    await app.control('run.answer', { runId: asked.runId, text: 'Teal' });
    expect((await app.settled(asked.runId)).result.text).toContain('the user answered "Teal"');
  });

  test('a saved file can be appended to and uploaded, as can an attached one', async () => {
    const page = await app.open('<input type=file aria-label=First><input type=file aria-label=Second>');
    const run = await app.run(
      page,
      steps(
        [
          { save_file: { name: 'list.csv', content: 'a,灯\n' } },
          { save_file: { name: 'list.csv', content: 'b,2\n', append: true } },
        ],
        (r) => ({ upload_file: { index: r.index('First'), name: 'list.csv' } }),
        (r) => ({ upload_file: { index: r.index('Second'), name: 'note.txt' } }),
      ),
      { settings: never, files: [{ name: 'note.txt', base64: btoa('attached') }] },
    );
    expect(await page.$$eval('input', (inputs) => Promise.all(inputs.map(({ files }) => files[0].text())))).toEqual([
      'a,灯\nb,2\n',
      'attached',
    ]);
    expect(run.files.map(({ name, origin }) => `${name} ${origin}`)).toEqual(['note.txt attached', 'list.csv saved']);
  });

  test('search_google uses the engine chosen in settings, starting from the New Tab page', async () => {
    const searchUrl = `${app.sites.route('find.test/s', '<p>Results</p>')}?q=%s`;
    const { id: tabId } = await app.controlPage.evaluate(() => chrome.tabs.create({}));
    await expect
      .poll(() => app.controlPage.evaluate((id) => chrome.tabs.get(id), tabId))
      .toMatchObject({ status: 'complete' });
    await app.configure({ searchUrl });
    app.model.script = steps({ search_google: { query: 'a&b $& 灯' } });
    const { runId } = await app.control('run.start', { task: 'Search', tabId });
    expect((await app.settled(runId)).status).toBe('done');
    expect(app.sites.hitsAt('find.test/s').map(({ query }) => query.q)).toEqual(['a&b $& 灯']);
  });

  test.each([
    ['off', [0, 0, 0]],
    ['auto', [0, 1, 0]],
    ['always', [1, 1, 1]],
  ])('vision %s sends at most the newest picture', async (vision, pictures) => {
    const pause = { wait: { seconds: 0 } };
    const run = await app.run(await app.open(COUNTER), steps(vision === 'off' ? pause : { screenshot: {} }, pause), {
      settings: { vision },
    });
    expect(run.requests.map(({ images }) => images.length)).toEqual(pictures);
    for (const image of run.requests.flatMap(({ images }) => images))
      expect(image).toMatch(/^data:image\/jpeg;base64,/);
    expect(JSON.stringify(run.requests[0].body.tools).includes('click_at')).toBe(vision !== 'off');
  });
});

describe('a conversation', () => {
  test('a message during a run reaches the next step, and holds back an answer that had not read it', async () => {
    const held = latch();
    const runId = await app.start(await app.open(COUNTER), (r) =>
      held.opened.then(() => done(r.history.includes('User: In German') ? 'Fertig' : 'Done')),
    );
    await expect.poll(() => app.model.requests.length).toBe(1);
    await app.control('run.message', { runId, text: 'In German' });
    held.open();
    expect((await app.settled(runId)).result.text).toBe('Fertig');
  });

  test('a message cancels the reply that is being written, and drops the actions that are left', async () => {
    const page = await app.open(
      `<button onclick="fetch('/slow')">Load</button><button onclick="document.title = 'wrong'">Go</button>`,
    );
    const [cut, noted] = [latch(), latch()];
    app.sites.route('site.test/slow', async () => {
      await app.control('run.message', { runId, text: 'Leave it' });
      noted.open();
      return 'Loaded';
    });
    const runId = await app.start(page, (r) => {
      if (r.history.includes('User: Leave it')) return done();
      if (r.history.includes('User: Load first')) return [r.click('Load'), r.click('Go')];
      return (response) => response.on('close', cut.open);
    });
    await expect.poll(() => app.model.requests.length).toBe(1);
    await app.control('run.message', { runId, text: 'Load first' });
    await Promise.all([cut.opened, noted.opened]);
    const run = await app.settled(runId);
    expect(run.steps[0].actions).toMatchObject([{ outcome: 'ok' }, { outcome: 'dropped', cause: 'note' }]);
    expect(run.remarks.map(({ afterStep }) => afterStep)).toEqual([0, 1, 2]);
    expect(await page.title()).not.toBe('wrong');
  });

  test('a follow-up goes on with what the run learned, and a new run starts clean', async () => {
    const page = await app.open(COUNTER);
    const { runId } = await app.run(page, () => done('February came to 310'), {
      task: 'Sum February',
      settings: { maxSteps: 1 },
    });
    app.model.script = (r) => done(r.text);
    await app.control('run.message', { runId, text: 'Now the same for March' });
    expect((await app.settled(runId)).result.text).toMatch(
      /Sum February.*February came to 310.*User: Now the same for March/s,
    );
    expect((await app.look(page)).text).not.toContain('February');
  });

  test('standing instructions apply overall and on their own site only', async () => {
    const siteInstructions = [
      { site: 'site.test', text: 'use the blue theme' },
      { site: 'other.test', text: 'never order' },
    ];
    const { text } = await app.look(await app.open(COUNTER), {
      settings: { instructions: 'Give prices in euros.', siteInstructions },
    });
    expect(text).toMatch(/Give prices in euros.*use the blue theme/s);
    expect(text).not.toContain('never order');
  });
});

describe('control messages', () => {
  test.each([
    [{ type: 'run.fly' }, /type/],
    [{ type: 'run.start', task: ' ', tabId: 1 }, /task/],
    [{ type: 'run.start', task: 'x', tabId: 123 }, /no tab 123/],
    [{ type: 'run.get', runId: 'nothing' }, /no such run/],
    [{ type: 'settings.update', settings: { maxSteps: 0 } }, /maxSteps/],
    [{ type: 'settings.update', settings: { maxStep: 5 } }, /maxStep\b/],
    [{ type: 'settings.update', settings: { blockedSites: ['not a site'] } }, /not a site/],
  ])('%j is refused with its cause', async (message, cause) => {
    expect(await app.send(message)).toEqual({ ok: false, error: expect.stringMatching(cause) });
  });

  test('settings are merged, and runs are listed newest first', async () => {
    await Promise.all([app.configure({ maxSteps: 7 }), app.configure({ vision: 'off' })]);
    expect(await app.control('settings.get')).toMatchObject({ maxSteps: 7, vision: 'off', model: 'scripted' });
    const page = await app.open(COUNTER);
    for (const task of ['first', 'second']) await app.run(page, steps(), { task });
    expect(await app.control('run.list')).toMatchObject([
      { task: 'second', status: 'done' },
      { task: 'first', status: 'done' },
    ]);
  });

  test('pruning removes stored requests and leaves the step log', async () => {
    const { runId } = await app.run(
      await app.open(COUNTER),
      steps((r) => r.click('Next')),
    );
    const storedRequests = () =>
      app.controlPage.evaluate(async () => {
        const result = (request) =>
          new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
        const db = await result(indexedDB.open('tabhand'));
        return result(db.transaction('exchanges').objectStore('exchanges').count());
      });
    await expect.poll(storedRequests).toBeGreaterThanOrEqual(2);
    await app.configure({ keepBodiesMegabytes: 0.015 });
    expect(await storedRequests()).toBe(1);
    await app.configure({ keepBodiesDays: 0 });
    expect(await storedRequests()).toBe(0);
    expect((await app.control('run.get', { runId })).steps).toHaveLength(2);
  });
});
