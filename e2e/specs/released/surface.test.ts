/** The names that release b4cfe27 gave programs, models and scripts. Add to these lists, and never take from them. */
import { resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { connectionFrom } from '../../../scripts/start/environment';
import { EXIT, parseOptions } from '../../../scripts/start/options';
import { done, steps, useApp } from '../../harness';
import { replies } from './fixture';

const app = useApp();

describe('settings', () => {
  const ENDPOINT_DEFAULTS = {
    baseUrl: '',
    apiKey: '',
    model: '',
    extraHeaders: {},
    extraBody: {},
    contextTokens: 32_000,
    callMode: null,
    prices: null,
  };
  const DEFAULTS = {
    ...ENDPOINT_DEFAULTS,
    savedEndpoints: [],
    maxSteps: 100,
    maxActionsPerStep: 10,
    maxFailures: 3,
    tokenCap: 2_000_000,
    vision: 'auto',
    highlights: true,
    searchUrl: 'https://www.google.com/search?q=%s',
    approvals: 'risky',
    blockedSites: [],
    allowedSites: [],
    secrets: [],
    instructions: '',
    siteInstructions: [],
    keepBodiesDays: 7,
    keepBodiesMegabytes: 200,
    keepRunsDays: 0,
  };
  const SITES = [
    'shop.test',
    '*.shop.test',
    '.shop.test',
    'https://Shop.test:8443/cart',
    '*://shop.test/*',
    '例子.test',
  ];
  /** Beside its default: every choice, and the ends of every range. */
  const ACCEPTED: Record<keyof typeof DEFAULTS, unknown[]> = {
    baseUrl: ['model.test', ' https://model.test/v1/ '],
    apiKey: ['any text'],
    model: ['owner/name:Q8_0'],
    extraHeaders: [{ 'X-Team': 'accounts' }],
    extraBody: [{ seed: 7, provider: { order: ['a'], fallback: false, note: null } }],
    contextTokens: [2000, 10_000_000],
    callMode: ['named', 'required', 'auto', 'json_schema', 'prompt'],
    prices: [
      { input: 0, output: 0 },
      { input: 2.5, cachedInput: 0.25, output: 10 },
    ],
    savedEndpoints: [[{ name: 'Bare' }], [{ ...ENDPOINT_DEFAULTS, name: 'Whole' }], replies.settings.savedEndpoints],
    maxSteps: [1, 999_999],
    maxActionsPerStep: [1, 1000],
    maxFailures: [1, 1000],
    tokenCap: [0, 1e12],
    vision: ['off', 'always'],
    highlights: [false],
    searchUrl: ['http://search.test/%s/all'],
    approvals: ['always', 'never'],
    blockedSites: [SITES],
    allowedSites: [SITES],
    secrets: [[{ name: 'my pin', value: '1', sites: [] }], [{ name: '密码', value: 'made-up', sites: SITES }]],
    instructions: ['Two\nlines'],
    siteInstructions: [[{ site: 'shop.test', text: '' }]],
    keepBodiesDays: [0, 0.5, 36_500],
    keepBodiesMegabytes: [0, 0.5, 100_000],
    keepRunsDays: [0.5, 36_500],
  };

  test('keep their defaults', async () => {
    await app.controlPage.evaluate(() => chrome.storage.local.clear());
    await app.reinstall();
    const settings = await app.control('settings.get');
    expect(Object.fromEntries(Object.keys(DEFAULTS).map((key) => [key, settings[key]]))).toEqual(DEFAULTS);
  });

  test('take the values that they took', async () => {
    for (const [key, values] of Object.entries(ACCEPTED)) {
      for (const value of [...values, DEFAULTS[key]]) {
        await app.configure({ [key]: value });
        expect(await app.control('settings.get')).toMatchObject({ [key]: value });
      }
    }
  });
});

describe('actions', () => {
  const index = 0;
  /** The first call of each has only the required parameters. The others have the rest, and the ends of each range. */
  const CALLS: Record<string, object[]> = {
    done: [
      { text: '', success: true },
      { text: 'No.', success: false },
    ],
    go_to_url: [{ url: 'shop.test' }],
    open_tab: [{ url: 'shop.test' }],
    search_google: [{ query: 'a' }],
    go_back: [{}],
    wait: [{}, { seconds: 0 }, { seconds: 600.5 }],
    click_element: [
      { index },
      { index, button: 'left', count: 1, ask_approval: true },
      { index, button: 'right', count: 3 },
      { index, button: 'middle' },
    ],
    input_text: [{ index, text: '' }],
    send_keys: [{ keys: 'a' }, { keys: 'Control+a Enter', ask_approval: false }],
    scroll_down: [{}, { amount: 0, index }, { amount: 10_000.5 }],
    scroll_up: [{}, { amount: 0, index }, { amount: 10_000.5 }],
    scroll_to_text: [{ text: 'a' }],
    get_dropdown_options: [{ index }],
    select_dropdown_option: [{ index, text: '' }],
    switch_tab: [{ page_id: 0 }],
    close_tab: [{ page_id: 0 }],
    extract_content: [{ goal: 'a' }, { goal: 'a', part: 1 }],
    find_text: [{ text: 'a' }],
    hover: [{ index }],
    drag_drop: [
      { index, to_index: 1 },
      { index, dx: -0.5 },
      { index, dy: -0.5 },
    ],
    handle_dialog: [{ accept: false }, { accept: true, text: '' }],
    upload_file: [{ index, name: 'a.txt' }],
    save_file: [
      { name: 'a', content: '' },
      { name: `${'名'.repeat(116)}.csv`, content: 'a', append: true },
    ],
    screenshot: [{}],
    click_at: [
      { x: 0, y: 0 },
      { x: 0.5, y: 5000.5, ask_approval: true },
    ],
    ask_user: [{ question: 'a' }],
  };

  test('are offered to the model with their parameters, and with no new required one', async () => {
    const { body } = await app.look(await app.open('<p>A page'));
    const { name, parameters } = body.tools[0].function;
    expect(name).toBe('AgentOutput');
    const thoughts = ['evaluation_previous_goal', 'memory', 'next_goal'];
    expect(parameters.properties.current_state.required).toEqual(thoughts);
    const offered = parameters.properties.action.items.properties;
    expect(Object.keys(offered)).toEqual(expect.arrayContaining(Object.keys(CALLS)));
    for (const [action, calls] of Object.entries(CALLS)) {
      const { properties, required = [] } = offered[action];
      for (const call of calls) {
        expect(Object.keys(call), action).toEqual(expect.arrayContaining(required));
        for (const [param, value] of Object.entries(call)) {
          expect(properties, action).toHaveProperty(param);
          expect(properties[param].enum ?? [value], action).toContain(value);
        }
      }
    }
  });

  test('are accepted with the values that they took', async () => {
    const calls = Object.entries(CALLS).flatMap(([name, calls]) => calls.map((params) => ({ name, params })));
    // A reply is validated whole, and `done` comes first, so none of the others runs.
    const reply = calls.map(({ name, params }) => ({ [name]: params }));
    const run = await app.run(await app.open('<p>A page'), () => reply, { settings: { maxActionsPerStep: 100 } });
    expect(run.steps[0].problem).toBeUndefined();
    expect(run.steps[0].actions).toMatchObject(calls);
  });
});

describe('control messages', () => {
  const [runId, routineId, tableId, tabId] = ['none', 'none', 'none', 0];
  const files = [
    { name: 'a.txt', type: 'text/plain', base64: 'YQ==' },
    { name: 'b', base64: '' },
  ];
  const schedules = [
    null,
    { every: 'hour', time: '00:00' },
    { every: 'day', time: '23:59', variables: { name: 'Kari' } },
    { every: 'week', time: '09:30', weekday: 0 },
    { every: 'week', time: '09:30', weekday: 6 },
  ];
  /** The required fields of each message, and then sets of optional ones. */
  const MESSAGES: Record<string, object[]> = {
    'settings.get': [{}],
    'settings.update': [{ settings: {} }],
    'endpoint.test': [{ endpoint: {} }],
    'endpoint.models': [{ endpoint: {} }],
    'run.start': [
      { task: 'a', tabId },
      { otherTabIds: [1], files },
    ],
    'run.get': [{ runId }],
    'run.list': [{}],
    'run.stop': [{ runId }],
    'run.pause': [{ runId }],
    'run.resume': [{ runId }, { tabId }],
    'run.message': [
      { runId, text: 'a' },
      { tabId, otherTabIds: [1], files },
    ],
    'run.answer': [{ runId }, { approved: true, text: '', always: true, key: 'a' }],
    'run.delete': [{ runId }],
    'run.deleteAll': [{}],
    'run.spotlight': [{ runId, tabId, index: 0 }, { index: null }],
    'routine.save': [{ runId, name: 'a' }, { name: 'a'.repeat(200) }],
    'routine.saveTask': [{ name: 'a', task: 'a' }, { startUrl: '' }, { startUrl: 'http://shop.test/' }],
    'routine.run': [{ routineId, tabId }, { variables: { name: '' } }],
    'routine.list': [{}],
    'routine.update': [
      { routineId },
      { name: 'a', mode: 'steps', reviewed: true, renameVariable: { from: 'a', to: 'b'.repeat(60) } },
      { mode: 'task', removeStep: 'a', allow: { key: 'a', allowed: false } },
      ...schedules.map((schedule) => ({ schedule })),
    ],
    'routine.undo': [{ routineId }],
    'routine.delete': [{ routineId }],
    'routine.export': [{ routineId }],
    'routine.import': [{ text: '' }],
    'table.start': [
      { routineId, rows: [{}] },
      { tabId, rows: Array(20_000).fill({ name: '' }) },
    ],
    'table.get': [{ tableId }, { from: 0, count: 0 }],
    'table.pause': [{ tableId }],
    'table.resume': [{ tableId }, { allowRest: true }],
    'table.retry': [{ tableId }],
    'table.delete': [{ tableId }],
  };
  const MALFORMED = 'That message was not understood';

  // The ids name nothing, so most messages are refused, but only after they have been understood.
  test('are understood, and every field is still read', async () => {
    expect(await app.send({ type: 'no.such' })).toEqual({ ok: false, error: expect.stringContaining(MALFORMED) });
    for (const [type, [required, ...optional]] of Object.entries(MESSAGES)) {
      for (const fields of [{}, ...optional]) {
        const { error = '' } = await app.send({ type, ...required, ...fields });
        expect(error, type).not.toContain(MALFORMED);
      }
      // An unknown field is ignored, so only the refusal of a wrong value shows that a field is known.
      for (const field of Object.keys(Object.assign({}, required, ...optional))) {
        const { error } = await app.send({ type, ...required, [field]: [[]] });
        expect(error, `${type} ${field}`).toMatch(new RegExp(`${MALFORMED}.*${field}`));
      }
    }
  });

  // stored-data.test.ts compares the whole replies of run.get, run.list, routine.list and table.get.
  test('reply with the fields that they had', async () => {
    const [text, number] = [expect.any(String), expect.any(Number)];
    const endpoint = { baseUrl: app.model.url, model: 'scripted' };
    expect(await app.send({ type: 'endpoint.models', endpoint })).toEqual({ ok: true, value: ['scripted'] });
    app.model.script = steps();
    const dialect = { callMode: 'named', acceptsImages: true };
    expect(await app.control('endpoint.test', { endpoint })).toMatchObject({ dialect, ms: number });

    const page = await app.open(
      '<form method=post><input aria-label=Item name=item><button>Place order</button></form>',
    );
    const script = steps((r) => [r.type('Item', 'Paper'), r.click('Place order')], done('Ordered.'));
    const runId = await app.start(page, script, { task: 'Order Paper.' });
    const waiting = await app.settled(runId);
    const asked = { ...replies.runs.waiting.asked, call: { name: 'click_element' }, key: text, allowance: text };
    expect(waiting).toMatchObject({
      status: 'waiting',
      question: expect.stringContaining('Place order'),
      asked: { ...asked, site: 'site.test', values: [{ label: 'Item', value: 'Paper' }] },
    });
    await app.control('run.answer', { runId, approved: true, key: waiting.asked.key });
    const report = await app.settled(runId);
    expect(report).toMatchObject({ status: 'done', result: { text: 'Ordered.', success: true }, files: [], notes: [] });
    const [old] = replies.runs.correctedForm.steps;
    const fieldsOf = (value: object) => expect.arrayContaining(Object.keys(value).filter((key) => key !== 'cost'));
    expect(Object.keys(report)).toEqual(fieldsOf(replies.runs.correctedForm));
    expect(Object.keys(report.steps[0])).toEqual(fieldsOf(old));
    expect(Object.keys(report.steps[0].actions[0])).toEqual(fieldsOf(old.actions[0]));
    expect(Object.keys(report.steps[0].actions[0].effects)).toEqual(fieldsOf(old.actions[0].effects));

    const saved = { routineId: text, variables: [{ name: 'item', example: 'Paper' }] };
    const { routineId, ...rest } = await app.control('routine.save', { runId, name: 'Order' });
    expect({ routineId, ...rest }).toMatchObject(saved);
    const file = await app.control('routine.export', { routineId });
    expect(await app.control('routine.import', { text: file })).toMatchObject(saved);
    const task = await app.control('routine.saveTask', { name: 'Look', task: 'Look around.' });
    expect(task).toMatchObject({ routineId: text, variables: [] });

    await app.configure({ baseUrl: '' });
    const tabId = await app.tabIdOf(page);
    const started = await app.control('routine.run', { routineId: task.routineId, tabId });
    expect(await app.settled(started.runId)).toMatchObject({ status: 'failed', error: text });
    const { tableId } = await app.control('table.start', {
      routineId,
      tabId,
      rows: [{ item: 'Ink' }, { item: 'Glue' }],
    });
    const { rows } = await app.control('table.get', { tableId, from: 1, count: 1 });
    expect(rows).toMatchObject([{ row: 1, values: { item: 'Glue' }, status: 'pending' }]);
    await app.control('table.delete', { tableId });
  });
});

describe('the command line', () => {
  const parse = (...args: string[]) => parseOptions(args, { DISPLAY: ':0' }, 'linux');

  test('takes its options', () => {
    const args = '--task a --url shop.test --model b --local --headless --max-steps 999999 --profile /p --extension /e';
    expect(parse(...args.split(' '))).toMatchObject({
      task: 'a',
      url: 'https://shop.test/',
      model: 'b',
      local: true,
      headless: true,
      settings: { maxSteps: 999_999 },
      profile: resolve('/p'),
      extension: resolve('/e'),
    });
    for (const approvals of ['risky', 'always', 'never'])
      expect(parse('--task', 'a', '--approvals', approvals).settings).toMatchObject({ approvals });
    for (const flag of ['--help', '-h']) expect(parse(flag).help).toBe(true);
  });

  test("reads the endpoint's variables", () => {
    for (const name of ['OPENAI_BASE_URL', 'OPENAI_API_BASE']) {
      const env = { [name]: 'http://model.test/v1', OPENAI_API_KEY: 'a', OPENAI_MODEL: 'b' };
      expect(connectionFrom(env)).toMatchObject({ baseUrl: 'http://model.test/v1', apiKey: 'a', model: 'b' });
    }
  });

  test('keeps its exit codes', () => {
    expect(EXIT).toMatchObject({ success: 0, taskFailed: 1, cannotStart: 2, needsPerson: 3, interrupted: 130 });
  });
});
