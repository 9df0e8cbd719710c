import { describe, expect, test } from 'vitest';
import { delay } from '../../../src/time';
import { done, steps, useApp } from '../../harness';
import { keys, LOG, play, seenBy, useForeignExtension } from './helpers';

const app = useApp();
const open = (html, options) => app.open(LOG + html, options);
const slowly = (html) => () => delay(400).then(() => html);
const chromeTab = (id) => app.controlPage.evaluate((id) => chrome.tabs.get(id), id);
const activeTabId = () => app.controlPage.evaluate(async () => (await chrome.tabs.query({ active: true }))[0].id);
const NEVER = { approvals: 'never' };

describe('waiting', () => {
  test.each([
    ['a slow request', `fetch('/slow').then((r) => r.text()).then(show)`],
    [
      'a chain of requests',
      `fetch('/slow').then((r) => r.text()).then(() => fetch('/slow')).then((r) => r.text()).then(show)`,
    ],
    ['a timer', `setTimeout(show, 200)`],
    ['a timer behind a spinner', `out.textContent = 'Loading…'; setTimeout(show, 1000)`],
    ['a client-side route', `history.pushState(0, '', '/next'); requestAnimationFrame(show)`],
    ['a transition', `out.textContent = 'Fading'; out.style.opacity = 0.5; out.ontransitionend = show`],
    [
      'a scripted animation',
      `let px = 0; const t = setInterval(() => { out.style.height = px++ + 'px'; if (performance.now() > event.timeStamp + 550) { clearInterval(t); show() } }, 13)`,
    ],
    ['a slow page', `location = '/slow'`],
  ])('the next state shows what comes by %s', async (_kind, handler) => {
    app.sites.route('site.test/slow', slowly('Arrived'));
    const page = await open(`<button onclick="${handler}">Go</button><p id=out style="transition:opacity .4s"></p>
      <script>show = () => { out.textContent = 'Arrived' }</script>`);
    const { run } = await play(app, page, (r) => r.click('Go'));
    expect(run.requests[1].state).toContain('Arrived');
  });

  test('waits for debounced suggestions, and drops what was planned without them', async () => {
    const page = await open(`<input aria-label="Search cities" onkeydown="clearTimeout(window.t); t = setTimeout(() =>
      out.innerHTML = '<li style=cursor:pointer>Oslo</li>', 400)"><ul id=out></ul><button onclick="log('go')">Go</button>`);
    const { run } = await play(app, page, (r) => [r.type('Search cities', 'os'), r.click('Go')]);
    expect(run.requests[1].has('Oslo')).toBe(true);
    expect(await seenBy(page)).toEqual([]);
  });

  test('goes on through a list on a page that never rests', async () => {
    app.sites.route('site.test/poll', () => {});
    const page =
      await open(`<style>@keyframes spin { to { rotate: 1turn } }</style><p style="animation:spin 1s infinite">Live</p>
      <p id=t></p><input aria-label=Name><button onclick="log('saved')">Save</button>
      <script>fetch('/poll'); (function tick() { t.textContent = performance.now(); setTimeout(tick, 5) })()</script>`);
    const { messages } = await play(app, page, (r) => [r.type('Name', 'Ada'), r.click('Save')]);
    expect(await seenBy(page)).toEqual(['saved']);
    expect(messages.join()).not.toContain('still loading');
  });

  test('a link or note that is merely redrawn neither drops a list nor counts as a message', async () => {
    const page =
      await open(`<input aria-label=Title oninput="out.innerHTML = '<p>Draft ' + value + '</p><a href=#>Help</a>'">
      <div id=out><a href=#>Help</a></div><input aria-label=Tag>`);
    const { results } = await play(app, page, (r) => [r.type('Title', 'Notes'), r.type('Tag', 'work')]);
    expect(results.map(({ effects }) => [effects.value, effects.toasts])).toEqual([
      ['Notes', undefined],
      ['work', undefined],
    ]);
  });

  test('reports a toast that has already gone', async () => {
    const page = await open(`<button onclick="const t = document.body.appendChild(document.createElement('div'));
      t.textContent = 'Card declined'; requestAnimationFrame(() => t.remove())">Try</button>`);
    const { results, state } = await play(app, page, (r) => r.click('Try'));
    expect(results[0].effects.toasts).toEqual(['Card declined']);
    expect(state.slice(state.indexOf('Try'))).not.toContain('Card declined');
  });
});

describe('dialogs and prompts', () => {
  test('dismisses an alert, and leaves confirm and prompt to the model', async () => {
    const page = await open(`<button onclick="alert('Hi'); log('alerted')">Alert</button>
      <button onmousedown="log(confirm('Sure?')); out.textContent = prompt('Name?', 'x')">Ask</button><p id=out></p>`);
    const { results, run, state } = await play(
      app,
      page,
      (r) => r.click('Alert'),
      (r) => r.click('Ask'),
      { handle_dialog: { accept: false } },
      { handle_dialog: { accept: true, text: 'Ada' } },
    );
    expect(results.map(({ effects }) => effects.dialog?.message)).toEqual(['Hi', 'Sure?', 'Name?', undefined]);
    expect(run.requests[2].state).toContain('Sure?');
    expect(state).toContain('Ada');
    expect(await seenBy(page)).toEqual(['alerted', false]);
  });

  test('asks before leaving a page that wants it to', async () => {
    const url = app.sites.page('Next page');
    const page = await open(`<button onclick="onbeforeunload = () => true">Edit</button>`);
    const leave = { go_to_url: { url } };
    const { results, run } = await play(
      app,
      page,
      (r) => r.click('Edit'),
      leave,
      { handle_dialog: { accept: false } },
      leave,
      { handle_dialog: { accept: true } },
    );
    expect(results[1].effects.dialog.kind).toBe('beforeunload');
    expect(run.requests[3].has('Edit')).toBe(true);
    expect(run.requests[5].state).toContain('Next page');
  });

  test('a new worker takes over the debugger and its open dialog', async () => {
    const page = await open(`<button onclick="log(confirm('Sure?') && event.isTrusted)">Ask</button>`);
    let killed = false;
    const answer = async () => {
      if (!killed) {
        killed = true;
        await app.killWorker();
        await app.control('run.list');
      }
      return { handle_dialog: { accept: true } };
    };
    await play(
      app,
      page,
      (r) => r.click('Ask'),
      answer,
      (r) => r.click('Ask'),
      answer,
    );
    expect(await seenBy(page)).toEqual([true, true]);
  });

  test.each([
    ['printing', 'print()'],
    ['HTTP authentication', `location = '/private'`],
  ])('hands %s to the user', async (_kind, handler) => {
    app.sites.route('site.test/private', (_hit, response) =>
      response.writeHead(401, { 'www-authenticate': 'Basic realm="x"' }).end(),
    );
    const page = await open(`<button onclick="${handler}">Go</button>`);
    const run = await app.run(
      page,
      steps((r) => r.click('Go')),
      { settings: NEVER },
    );
    expect(run.status).toBe('paused');
  });
});

describe('files', () => {
  test('uploads through a hidden input, an input made on the spot, and a drop zone', async () => {
    const page =
      await open(`<script>read = async (how, [file]) => log(how + ' ' + file.name + ' ' + await file.text())</script>
      <input type=file hidden><input id=f type=file hidden onchange="read('hidden', files)"><button onclick="f.click()">Attach</button>
      <button onclick="Object.assign(document.createElement('input'), { type: 'file', onchange() { read('made', this.files) } }).click()">Import</button>
      <div role=button ondragover="return false" ondrop="read('drop', event.dataTransfer.files); return false">Drop here</div>`);
    const upload = (name) => (r) => ({ upload_file: { index: r.index(name), name: 'a.txt' } });
    const run = await app.run(
      page,
      steps((r) => r.click('Attach'), upload('Attach'), upload('Import'), upload('Drop here')),
      {
        settings: NEVER,
        files: [{ name: 'a.txt', type: 'text/plain', base64: btoa('hello') }],
      },
    );
    expect(run.steps[0].actions[0].message).toContain('use upload_file');
    await expect.poll(() => seenBy(page)).toEqual(['hidden a.txt hello', 'made a.txt hello', 'drop a.txt hello']);
  });

  test('reports downloads, from a blob and from the server', async () => {
    const session = await app.browser.target().createCDPSession();
    await session.send('Browser.setDownloadBehavior', { behavior: 'deny' });
    app.sites.route('site.test/report', (_hit, response) =>
      response.writeHead(200, { 'content-disposition': 'attachment; filename=report.csv' }).end('a'),
    );
    const page = await open(`<a href=/report>Report</a><button onclick="Object.assign(document.createElement('a'),
      { href: window.URL.createObjectURL(new Blob(['a'])), download: 'list.txt' }).click()">Export</button>`);
    const { results } = await play(
      app,
      page,
      (r) => r.click('Export'),
      (r) => r.click('Report'),
    );
    expect(results.map(({ effects }) => effects.download)).toEqual(['list.txt', 'report.csv']);
  });
});

describe('tabs', () => {
  test('follows a new tab once, in a group, and leaves the user where they are', async () => {
    const page = await open(`<a target=_blank href="${app.sites.page(slowly('<h1>Details</h1>'))}">More</a>`);
    const usersTab = await app.tabIdOf(await app.open('<p>Reading</p>'));
    const { results, run } = await play(app, page, (r) => r.click('More'), {
      open_tab: { url: app.sites.page('<h1>Third</h1>') },
    });
    expect(run.requests[1].state).toContain('Details');
    expect(run.requests[2].state).toContain('Third');
    const [second, third] = await Promise.all(results.map(({ effects }) => chromeTab(effects.openedTab.id)));
    expect(second.groupId).not.toBe(-1);
    expect(third.groupId).toBe(second.groupId);
    expect(await activeTabId()).toBe(usersTab);
  });

  test('works in its own window while the user is in another', async () => {
    const page = await open(
      `<input aria-label=Name><a target=_blank href="${app.sites.page('<h1>Details</h1>')}">More</a>`,
    );
    const { windowId } = await chromeTab(await app.tabIdOf(page));
    const users = await app.controlPage.evaluate(() => chrome.windows.create({ url: 'about:blank', focused: true }));
    const { results } = await play(app, page, (r) => [r.type('Name', 'Ada'), r.click('More')]);
    expect(results[0].effects.value).toBe('Ada');
    expect((await chromeTab(results[1].effects.openedTab.id)).windowId).toBe(windowId);
    expect((await app.controlPage.evaluate(() => chrome.windows.getLastFocused())).id).toBe(users.id);
  });

  test('comes back from a pop-up that closes itself, and switches and closes tabs', async () => {
    const login = app.sites.page(
      `<button onclick="opener.postMessage('Welcome', '*'); window.close()">Allow</button>`,
      'id.test',
    );
    const page = await open(`<button onclick="window.open('${login}', '', 'width=400,height=400')">Sign in</button>
      <p id=out></p><script>onmessage = ({ data }) => { out.textContent = data }</script>`);
    const first = await app.tabIdOf(page);
    const { results, run, state } = await play(
      app,
      page,
      (r) => r.click('Sign in'),
      (r) => r.click('Allow'),
      { open_tab: { url: app.sites.page('<h1>Other</h1>') } },
      { switch_tab: { page_id: first } },
      { close_tab: { page_id: first } },
    );
    expect(results[1].effects.returnedToTab.id).toBe(first);
    expect(run.requests[4].state).toContain('Welcome');
    expect(state).toContain('Other');
    expect(page.isClosed()).toBe(true);
  });

  test('starts on the New Tab page, keeps strict cookies, survives an error page and goes back', async () => {
    const first = app.sites.page(`<script>document.cookie = 'id=1; samesite=strict'</script>First`);
    const second = app.sites.route('site.test/me', ({ headers }) => `Cookie ${headers.cookie}`);
    const go = (url) => ({ go_to_url: { url } });
    const page = await app.browser.newPage();
    await page.goto('chrome://new-tab-page/').catch(() => {});
    const { messages, run } = await play(
      app,
      page,
      go(first),
      go(second),
      go('http://nowhere.example/'),
      { go_back: {} },
      { go_back: {} },
    );
    expect(run.requests[2].state).toContain('Cookie id=1');
    expect(messages[2]).toContain('ERR_NAME_NOT_RESOLVED');
    expect(page.url()).toBe(first);
  });

  test('says that a page which failed before the run began did not load', async () => {
    const page = await app.browser.newPage();
    await page.goto('http://nowhere.example/').catch(() => {});
    expect((await play(app, page)).state).toContain('The page failed to load');
  });

  test('holds a tab only while the run lasts', async () => {
    const page = await open('<p>Hi</p>');
    const tabId = await app.tabIdOf(page);
    const held = () =>
      app.controlPage.evaluate(async (tabId) => {
        const debugging = await chrome.debugger
          .sendCommand({ tabId }, 'Runtime.getIsolateId')
          .then(Boolean, () => false);
        return [debugging, !(await chrome.tabs.get(tabId)).autoDiscardable];
      }, tabId);
    const run = await app.run(page, async () => done(String(await held())));
    expect(run.result.text).toBe('true,true');
    await expect.poll(held).toEqual([false, false]);
  });

  test('two runs type in their own tabs at once', async () => {
    const pages = [await open('<input aria-label=Left>'), await open('<input aria-label=Right>')];
    const script = steps((r) => r.type(r.elements[0].name, r.elements[0].name.repeat(15)));
    const runIds = await Promise.all(pages.map((page) => app.start(page, script)));
    for (const runId of runIds) expect((await app.settled(runId)).status).toBe('done');
    const values = await Promise.all(pages.map((page) => page.$eval('input', (input) => input.value)));
    expect(values).toEqual(['Left'.repeat(15), 'Right'.repeat(15)]);
  });

  test.each([
    ['types', (page) => page.type('input', 'mine')],
    ['goes to another address', (page) => page.goto(app.sites.page('Elsewhere'))],
  ])('pauses when the user %s', async (_kind, act) => {
    const page = await open('<input aria-label=Name>');
    const run = await app.run(
      page,
      steps(
        (r) => r.type('Name', 'ours'),
        () => act(page).then(() => () => {}),
      ),
    );
    expect(run.status).toBe('paused');
    expect(run.requests.length).toBeGreaterThan(1);
  });

  test('keeps out of a blocked site, by link, redirect, script and pop-up', async () => {
    const bank = app.sites.page('Balance', 'bank.test');
    app.sites.route('site.test/hop', (_hit, response) => response.writeHead(302, { location: bank }).end());
    const page = await open(`<a href="${bank}" onclick="log('link')">Link</a><a href=/hop>Redirect</a>
      <button onclick="location = '${bank}'">Script</button><button onclick="window.open('${bank}')">Popup</button>`);
    await app.configure({ blockedSites: ['bank.test'] });
    const { messages } = await play(app, page, ...['Link', 'Redirect', 'Script'].map((name) => (r) => r.click(name)));
    expect(app.sites.hits.filter(({ host }) => host === 'bank.test')).toEqual([]);
    const popup = await play(app, page, (r) => r.click('Popup'));
    for (const message of [...messages, ...popup.messages]) expect(message).toContain('bank.test');
    expect(popup.state).not.toContain('Balance');
    expect(await seenBy(page)).toEqual([]);
  });
});

describe('with the debugger displaced by another extension', () => {
  const foreignUrl = useForeignExtension(app);
  const menu = () => `<iframe id=menu src=${foreignUrl()}></iframe>`;

  test('goes on with synthetic events, and takes the debugger back when it can', async () => {
    const page = await open(`<form onsubmit="log(u.value + ' ' + p.value + ' ' + c.checked); return false">
      <input id=u aria-label=User onfocus="window.menu || document.body.insertAdjacentHTML('beforeend', '${menu()}')">
      <input id=p aria-label=Word><input id=c type=checkbox aria-label=Stay><button onclick="log(event.isTrusted)">Go</button></form>`);
    const { run } = await play(
      app,
      page,
      (r) => r.type('User', 'ada@example.org'),
      async (r) => {
        await page.waitForFrame((frame) => frame.url().endsWith('menu.html'));
        return [r.click('Stay'), r.type('Word', 'two words'), keys('Enter')];
      },
      async (r) => {
        await page.evaluate('menu.remove()');
        return r.click('Go');
      },
    );
    expect(await seenBy(page)).toEqual([
      false,
      'ada@example.org two words true',
      true,
      'ada@example.org two words true',
    ]);
    expect(run.status).toBe('done');
  });

  test('follows links to new tabs and drags', async () => {
    const page =
      await open(`${menu()}<button draggable=true ondragstart="event.dataTransfer.setData('text/plain', 'card')">Card</button>
      <button ondragover="return false" ondrop="log(event.dataTransfer.getData('text/plain') + event.isTrusted)">Bin</button>
      <a target=_blank href="${app.sites.page('<h1>Details</h1>')}">More</a>`);
    const { state } = await play(
      app,
      page,
      (r) => ({ drag_drop: { index: r.index('Card'), to_index: r.index('Bin') } }),
      (r) => r.click('More'),
    );
    expect(await seenBy(page)).toEqual(['cardfalse']);
    expect(state).toContain('Details');
  });

  test('hands a confirm that it cannot answer to the user', async () => {
    const page = await open(`${menu()}<button onclick="confirm('Sure?')">Ask</button>`);
    const run = await app.run(
      page,
      steps((r) => r.click('Ask')),
      { settings: NEVER },
    );
    expect(run.status).toBe('paused');
  });
});
