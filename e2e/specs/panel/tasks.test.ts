import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { done, sendJson, steps, useApp } from '../../harness';
import { latch } from '../../harness/latch';
import { planned, streamThinking } from '../../harness/replies';
import { SHOP } from './tour';
import { usePanel } from './use-panel';

const app = useApp();
const open = usePanel(app);
const runs = () => app.control('run.list');

describe('a task', () => {
  test('goes across the pages of a site where the user is logged in, and is followed up', async () => {
    const member = (html) => (hit) => (hit.headers.cookie === 'session=kari' ? html : 'Please log in');
    const login = app.sites.route('bank.test/login', (_hit, response) => {
      response.writeHead(302, { 'set-cookie': 'session=kari; HttpOnly', location: '/home' }).end();
    });
    app.sites.route('bank.test/home', member('<title>Home</title><a href="/invoices">Invoices</a>'));
    app.sites.route('bank.test/invoices', member('<title>Invoices</title><a href="/february">February</a>'));
    app.sites.route('bank.test/february', member('<title>February invoice</title>Total 412 kr'));
    const { panel } = await open(login);

    await panel.run(
      'What was the total for February?',
      steps(
        (request) => planned('Open the invoices', request.click('Invoices')),
        (request) => request.click('February'),
        (request) => done(`It was **${/\d+ kr/.exec(request.state)}**.`),
        (request) => done(`You asked: ${/now in euros/.exec(request.text)}, after ${/412 kr/.exec(request.history)}`),
      ),
    );
    await panel.sees('It was 412 kr.');
    expect(await panel.text('.log')).toMatch(/Open the invoices.*Clicked “Invoices”.*Clicked “February”/s);
    expect(await panel.text('.run-bar')).toMatch(/Done\s+February invoice\s+3 steps.*tokens/s);
    expect(await panel.page.$eval('.sources a', (link) => link.href)).toBe(app.sites.url('bank.test/february'));
    expect(await panel.fieldValue('Task')).toBe('');
    await panel.unfold('Open the invoices');
    await panel.sees('The page has loaded');
    await panel.sees('Nothing to note yet');

    await panel.run('now in euros', app.model.script);
    await panel.sees('You asked: now in euros, after 412 kr');
    expect(await runs()).toHaveLength(1);

    await panel.click('New task');
    await panel.run('Start afresh', (request) => done(`Remembers: ${request.text.includes('February?')}`));
    await panel.sees('Remembers: false');
  });

  test('shows thinking as it streams, and Stop cuts the model call', async () => {
    const { panel } = await open(SHOP);
    const cut = latch();
    await panel.run('Think for ever', () => (response) => {
      response.on('close', cut.open);
      streamThinking(response, 'Let me weigh the lamps.', 'Compare the pri');
    });
    await panel.sees('Let me weigh the lamps.');
    await panel.sees('Compare the pri');
    expect(await panel.has('Run')).toBe(false);
    await panel.click('Stop');
    await cut.opened;
    await panel.find('Run');
    expect(await runs()).toMatchObject([{ status: 'stopped' }]);
  });

  test('counts down to a retry, in a reopened panel too', async () => {
    const { page, panel } = await open(SHOP);
    await panel.run('Be patient', () => (response) => response.writeHead(429, { 'retry-after': '50' }).end());
    await panel.sees('is limiting your requests');
    await panel.sees('Trying again in');
    await panel.close();
    await (await open(page)).panel.sees('Trying again in');
  });

  test('goes on while the panel is closed, and a reopened panel shows its question', async () => {
    app.sites.route('site.test/order', 'Thank you');
    const { page, panel } = await open(SHOP);
    const closed = latch();
    await panel.run(
      'Order a lamp',
      steps(
        (request) => closed.opened.then(() => request.type('Name', 'Kari')),
        (request) => request.click('Place order'),
        (request) => request.click('Place order'),
      ),
    );
    await panel.sees('Thinking');
    await panel.close();
    closed.open();
    await app.settled((await runs())[0].runId);

    const { panel: reopened } = await open(page);
    await reopened.sees('Typed “Kari” into “Name”');
    expect(await reopened.text('.question')).toMatch(/site\.test.*Place order.*Name\s+Kari.*Street\s+12 Elm Road/s);
    await reopened.click('Deny');
    await reopened.sees('not allowed');
    expect(app.sites.hitsAt('site.test/order')).toEqual([]);
    await reopened.click('Approve');
    await reopened.sees('Done.', '.answer');
    expect(app.sites.hitsAt('site.test/order')).toMatchObject([{ form: { name: 'Kari' } }]);
  });

  test('asks once for what is allowed for the run, and outlines the element of a step that is pointed at', async () => {
    const { page, panel } = await open(`<button onclick="out.append('sent ')">Send message</button><p id="out"></p>`);
    const send = (request) => request.click('Send message');
    await panel.run('Send it twice', steps(send, send));
    await panel.click('Allow this for the rest of the run');
    await panel.sees('Done.', '.answer');
    expect(await page.$eval('#out', (out) => out.textContent)).toBe('sent sent ');

    const outlined = () => page.evaluate(() => document.querySelector(':popover-open') !== null);
    await panel.page.hover('.composer');
    await expect.poll(outlined).toBe(false);
    await panel.page.hover('.actions li');
    await expect.poll(outlined).toBe(true);
    await panel.page.hover('.composer');
    await expect.poll(outlined).toBe(false);
  });

  test('is kept when the key is wrong, and continues once it is fixed', async () => {
    const { panel } = await open(SHOP);
    await panel.run('Read the page', () => (response) => sendJson(response, 401, { error: { message: 'Bad key' } }));
    await panel.sees('did not accept the API key');
    await expect.poll(() => panel.fieldValue('Task')).toBe('Read the page');

    await panel.click('Open settings');
    await panel.fill('API key', 'the-right-key');
    await panel.click('Chat');
    app.model.script = () => done('All read.');
    await panel.click('Continue');
    await panel.sees('All read.');
    expect(await app.control('settings.get')).toMatchObject({ apiKey: 'the-right-key' });
    expect(await panel.fieldValue('Task')).toBe('');
    expect(await runs()).toHaveLength(1);
  });

  test('takes files, other tabs, a steering note and an answer', async () => {
    await app.open('<title>Address book</title>', { background: true });
    await app.open('<title>Private diary</title>', { background: true });
    const { panel } = await open(SHOP);
    await panel.chooseFile('Attach files', 'list.txt', 'one lamp');
    await panel.click('Add other tabs');
    await (await panel.page.waitForSelector('.menu ::-p-text(Address book)')).click();
    await panel.page.keyboard.press('Escape');
    const steered = latch();
    const script = steps(() => steered.opened.then(() => ({ wait: { seconds: 0 } })), {
      ask_user: { question: 'Which colour?' },
    });
    await panel.run('Order what is on the list', script);
    await panel.sees('Thinking');
    await panel.fill('Task', 'Only if it is cheap');
    await panel.click('Send');
    await panel.sees('Only if it is cheap', '.log');
    steered.open();
    await panel.sees('Which colour?', '.question');
    await panel.fill('Task', 'Moss green');
    await panel.page.keyboard.press('Enter');
    await panel.sees('Done.', '.answer');

    const { text } = app.model.requests.at(-1);
    for (const told of ['list.txt', 'Address book', 'Only if it is cheap', 'Moss green']) expect(text).toContain(told);
    expect(text).not.toContain('Private diary');
  });
});

test('what is in the task box goes with whichever button is pressed', async () => {
  await app.open('<title>Address book</title>', { background: true });
  app.sites.route('site.test/order', 'Thank you');
  const { panel } = await open(SHOP);
  const order = (request) => request.click('Place order');
  const script = steps({ ask_user: { question: 'Please log in' } }, order, order, () => () => {});
  const press = async (button, note) => {
    await panel.find(button);
    await panel.fill('Task', note);
    await panel.click(button);
    await panel.sees(note, '.log');
    await expect.poll(() => panel.fieldValue('Task')).toBe('');
    await expect.poll(() => app.model.requests.at(-1).history).toContain(note);
  };
  await panel.run('Order a lamp', script);
  await panel.chooseFile('Attach files', 'voucher.txt', 'SAVE10');
  await press('I’ve done it', 'Use the voucher');
  expect(app.model.requests.at(-1).text).toContain('voucher.txt');
  await press('Deny', 'Check the street');
  await panel.click('Add other tabs');
  await (await panel.page.waitForSelector('.menu ::-p-text(Address book)')).click();
  await panel.page.keyboard.press('Escape');
  await press('Approve', 'Then find my address');
  expect(app.sites.hitsAt('site.test/order')).toHaveLength(1);
  expect(app.model.requests.at(-1).state).toContain('Address book');
  await panel.click('Pause and take over');
  await press('Continue', 'I have moved');
});

test('a refused action says why, and a blocked site is not among the pages read', async () => {
  await app.configure({ blockedSites: ['bank.test'] });
  const { panel } = await open(app.sites.page('<title>Bank</title>', 'bank.test'));
  const go = (html, host) => ({ go_to_url: { url: app.sites.page(html, host) } });
  await panel.run('Look around', steps(go('', 'bank.test'), planned('Try the shop', go(SHOP, 'shop.test'))));
  await panel.sees('Done.', '.answer');
  await panel.sees('Your site lists forbid that site', '.actions');
  expect(await panel.page.$$eval('.sources a', (all) => all.map(({ hostname }) => hostname))).toEqual(['shop.test']);
  await panel.unfold('Try the shop');
  await panel.sees('Now at shop.test', '.step-details');
});

test('a click on a notification shows its run, whatever the panel showed', async () => {
  const page = await app.open(SHOP);
  const ask = (question) => app.open(SHOP).then((tab) => app.run(tab, () => ({ ask_user: { question } })));
  const [first, second] = [await ask('Which colour?'), await ask('Which size?')];
  const notifications = () => app.controlPage.evaluate(async () => Object.keys(await chrome.notifications.getAll()));
  await expect.poll(async () => new Set(await notifications())).toEqual(new Set([first.runId, second.runId]));
  // A test cannot reach the system's notifications, nor give the worker the gesture that opens the panel.
  const worker = await (await app.workerTarget()).worker();
  const click = (id) =>
    worker.evaluate((id) => {
      const { open } = chrome.sidePanel;
      const opened = [];
      chrome.sidePanel.open = async (where) => void opened.push(where);
      chrome.notifications.onClicked.dispatch(id);
      chrome.sidePanel.open = open;
      return opened;
    }, id);

  const { windowId } = await app.controlPage.evaluate(() => chrome.tabs.getCurrent());
  expect(await click(first.runId)).toEqual([{ windowId }]);
  await expect.poll(notifications).toEqual([second.runId]);
  const { panel } = await open(page);
  await panel.sees('Which colour?', '.question');
  await click(`routine:${second.runId}`);
  await panel.sees('Which size?', '.question');
  await click('table:1');
  await panel.sees('Routines', '[aria-current]');
});

test('a run goes past its token cap, or ends there, at the press of a button', async () => {
  await app.configure({ tokenCap: 1 });
  const { panel } = await open(SHOP);
  const pause = { wait: { seconds: 0 } };
  await panel.run('Watch the price', steps(pause, pause));
  await panel.click('Keep going');
  await expect.poll(() => app.control('run.list')).toMatchObject([{ status: 'waiting', step: 2 }]);
  await panel.sees('2 steps');
  await panel.sees('Token limit reached');
  await panel.click('End the task');
  await expect.poll(() => app.control('run.list')).toMatchObject([{ status: 'stopped', step: 2 }]);
});

describe('the task box', () => {
  test('has the keyboard habits of a chat', async () => {
    const { page, panel } = await open(SHOP);
    await app.run(page, steps(), { task: 'An older task' });
    await panel.click('New task');
    const { keyboard } = panel.page;
    await keyboard.type('First line');
    await keyboard.down('Shift');
    await keyboard.press('Enter');
    await keyboard.up('Shift');
    const session = await panel.page.createCDPSession();
    await session.send('Input.imeSetComposition', { text: 'tai', selectionStart: 3, selectionEnd: 3 });
    await session.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', windowsVirtualKeyCode: 229 });
    await session.send('Input.insertText', { text: '台灯' });
    await panel.close();

    const { panel: reopened } = await open(page);
    expect(await reopened.fieldValue('Task')).toBe('First line\n台灯');
    await reopened.page.keyboard.press('Enter');
    await reopened.sees('Done.', '.answer');
    expect((await runs()).map(({ task }) => task)).toEqual(['First line\n台灯', 'An older task']);

    await reopened.page.keyboard.press('ArrowUp');
    await expect.poll(() => reopened.fieldValue('Task')).toBe('First line\n台灯');
    // The first press moves the caret to the first line.
    await reopened.page.keyboard.press('ArrowUp');
    await reopened.page.keyboard.press('ArrowUp');
    await expect.poll(() => reopened.fieldValue('Task')).toBe('An older task');
  });

  test('starts from a selection in the context menu, and keeps a task that cannot start', async () => {
    const { page, panel } = await open(SHOP);
    const worker = await (await app.workerTarget()).worker();
    const menuClick = async (tabId) => {
      const click = { menuItemId: 'selection', selectionText: 'Arc lamp' };
      chrome.contextMenus.onClicked.dispatch(click, await chrome.tabs.get(tabId));
    };
    await app.start(page, () => () => {}, { task: 'Hold this tab' });
    await panel.sees('Thinking');
    await worker.evaluate(menuClick, await app.tabIdOf(page));
    await expect.poll(() => panel.fieldValue('Task')).toBe('About the text “Arc lamp”: ');
    await panel.click('Run');
    await panel.sees('Another run is using that tab');
    expect(await panel.fieldValue('Task')).toBe('About the text “Arc lamp”: ');
  });
});

describe('an answer', () => {
  test('can neither run script nor load anything', async () => {
    const trap = app.sites.url('trap.test/');
    const { panel } = await open(`<title>&lt;img src="${trap}title"&gt;</title>`);
    const hostile = [
      `![chart](${trap}image) <img src="${trap}tag" onerror="document.title='owned'">`,
      `<script>document.title='owned'</script>`,
      `<iframe src="${trap}frame"></iframe><link rel="stylesheet" href="${trap}sheet"><meta http-equiv="refresh" content="0">`,
      `<code><svg><image href="${trap}svg"/></svg><style>@import "${trap}style";</style>`,
      '[one](javascript:alert(1)) [two](data:text/html,x) [three](/manifest.json) [four](chrome://settings)',
      '<button>Approve</button> THE END',
    ];
    await panel.run('Read it', () => done(hostile.join('\n\n'), false));
    await panel.sees('<button>Approve</button> THE END');
    await panel.sees('Not completed', '.answer');
    const inside = await panel.page.$$eval('.markdown *', (all) => all.map((element) => element.localName));
    expect(new Set(inside)).toEqual(new Set(['p', 'a']));
    const links = await panel.page.$$eval('.markdown a', (all) => all.map(({ href }) => href));
    expect(links.filter((href) => !href.startsWith('http://trap.test'))).toEqual([]);

    const loadImage = (src) => Object.assign(new Image(), { src }).decode().catch(String);
    await panel.page.evaluate(loadImage, `${trap}past-the-sanitizer`);
    expect(app.sites.hits.filter(({ host }) => host === 'trap.test')).toEqual([]);
    expect(await panel.page.title()).toBe('Tabhand');
  });

  test('gives its table and its saved files as CSV without formulas', async () => {
    const { panel } = await open(SHOP);
    const file = { save_file: { name: 'lamps.csv', content: '名称,备注\n台灯,@SUM(A1)' } };
    await panel.run('List them', () => [
      file,
      done(
        '| 名称 | Price |\n|-|-|\n| **台灯**, "Arc"<br>new | -5 |\n| =1+1 | 2 |\n| [灯](https://shop.test/a) | 1~2天，3~5天 30*20*10 |',
      ),
    ]);
    const table = await panel.download(() => panel.click('Download as CSV'));
    expect(table.content[0]).toBe('\ufeff');
    expect(Papa.parse(table.content.trim()).data).toEqual([
      ['名称', 'Price'],
      ['台灯, "Arc"\nnew', '-5'],
      ["'=1+1", '2'],
      ['灯 (https://shop.test/a)', '1~2天，3~5天 30*20*10'],
    ]);
    await panel.sees('1~2天，3~5天 30*20*10', '.answer');
    const saved = await panel.download(() => panel.page.click('.answer button.chip'));
    expect(saved).toEqual({ name: 'lamps.csv', content: '\ufeff名称,备注\r\n台灯,"\'@SUM(A1)"\r\n' });
  });

  test('opens to the exact request, and exports, without keys', async () => {
    await app.configure({ apiKey: 'sk-very-private', extraHeaders: { 'X-Api-Token': 'header-private' } });
    const { panel } = await open(SHOP);
    await panel.run('Look at the lamps', steps(planned('Take a look', { screenshot: {} }), planned('Report', done())));
    await panel.sees('Done.', '.answer');
    for (const fold of ['Report', 'Inspect the request', 'Exact request', 'Raw response']) await panel.unfold(fold);
    await panel.sees('[DONE]');
    const { raw, images } = app.model.requests.at(-1);
    expect(await panel.page.$eval('.raw code', (code) => code.textContent)).toBe(raw);
    expect(await panel.page.$eval('.inspector img', (image) => image.src)).toBe(images[0]);

    const exportAs = (...buttons) =>
      panel.download(async () => {
        for (const button of ['More options', ...buttons]) await panel.click(button);
      });
    const har = await exportAs('Export requests as HAR', 'Export');
    const json = await exportAs('Export as JSON');
    const markdown = await exportAs('Export as Markdown');
    expect(JSON.parse(har.content).log.entries.at(-1).request.postData.text).toBe(raw);
    expect(JSON.parse(json.content)).toMatchObject({ version: 1, task: 'Look at the lamps', status: 'done' });
    expect(markdown.content).toContain('- Took a screenshot');
    for (const text of [await panel.text(), har.content, json.content, markdown.content]) {
      expect(text).not.toMatch(/very-private|header-private/);
    }
  });
});
