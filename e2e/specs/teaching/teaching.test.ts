import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, expect, onTestFinished, test } from 'vitest';
import { useApp } from '../../harness';
import { contactSite, deleteRoutines, replay, TASK } from '../routines/office';
import { linesOf, marked, press, record, recorded, storedText } from './hands';

const app = useApp();
afterEach(async () => {
  await app.control('teach.discard');
  await deleteRoutines(app);
});

const stop = () => app.control('teach.stop');
const save = (task: string) => app.control('teach.save', { task, name: task.slice(0, 60) });
const DONE = { status: 'done', result: { success: true } };

test('a form that was filled in by hand replays with other values', async () => {
  const site = contactSite(app);
  site.extra = '<label><input type=checkbox name=copy> <span>Send me a copy</span></label>';
  const page = await app.open(site.url);
  await record(app, page);
  await page.click('[name=name]');
  await page.keyboard.type('Ada Lovelxx');
  await press(page, 'Backspace', 'Backspace');
  await page.keyboard.type('ace');
  await press(page, 'Tab', 'Tab', 'b');
  await page.click('span');
  await page.click('[name=email]');
  await page.keyboard.sendCharacter('ada@example.com');
  // A page's own events are no part of what the person did.
  await page.$eval('span', (span) => span.dispatchEvent(new PointerEvent('pointerdown', { bubbles: true })));
  await press(page, 'Enter');
  const state = await stop();
  expect(linesOf(state)).toEqual([
    'input_text | Name | Ada Lovelace',
    'select_dropdown_option | Topic | Billing',
    'click_element | Send me a copy',
    'input_text | Email | ada@example.com',
    'send_keys | Email | Enter',
  ]);
  expect(state.gaps).toEqual([]);
  expect(state.steps.at(-1).effects).toMatchObject({
    navigatedTo: site.url,
    requests: [{ method: 'POST', path: '/contact', status: 200 }],
  });
  await marked(page, false);

  const { routineId, runId } = await save(TASK);
  expect(await app.control('run.get', { runId })).toMatchObject({ ...DONE, task: TASK });
  const stored = await storedText(app);
  expect(stored).toContain('Thank you. Your reference is M-1.');
  expect(stored).toMatch(/"name":"Topic".{0,200}"value":"Delivery"/);
  expect(stored).toMatch(/"name":"Send me a copy".{0,200}"checked":false/);
  const grace = { name: 'Grace Hopper', email: 'grace@example.com', topic: 'Returns' };
  expect(await replay(app, routineId, await app.open('<p>Elsewhere'), grace)).toMatchObject(DONE);
  expect(site.sent.at(-1)).toEqual({ ...grace, copy: 'on' });
});

test('only what was added or changed in a text is typed again, in a frame of another site and in an editor', async () => {
  let old = 'Opening hours\nMonday: closed\nTuesday: open';
  const editor = app.sites.route('editor.test/', ({ method }) =>
    method === 'POST'
      ? `<p>Saved.<script>parent.postMessage('Page stored', '*')</script>`
      : `<form method=post onsubmit="note.value = rich.innerText"><textarea aria-label=Text name=text rows=5>${old}</textarea>
        <div id=rich contenteditable aria-label=Note><p>Checked <b>twice</b></p></div><input type=hidden name=note><button>Save</button></form>`,
  );
  const page = await app.open(`<h1>Wiki</h1><iframe title=Editor src="${editor}" width=500 height=300></iframe>
    <p role=status id=note></p><script>onmessage = ({ data }) => data.startsWith('Page') && note.append(data)</script>`);
  await record(app, page);
  const frame = page.frames()[1];
  await frame.click('textarea');
  await press(page, 'Control+End', 'Enter');
  await page.keyboard.type('Friday: late');
  await press(page, 'Control+Home', 'ArrowDown', 'End', 'Control+Backspace');
  await page.keyboard.type('noon');
  await frame.click('#rich');
  await press(page, 'Control+Home');
  const input = await page.createCDPSession();
  await input.send('Input.imeSetComposition', { text: 'yi', selectionStart: 2, selectionEnd: 2 });
  await input.send('Input.insertText', { text: '已' });
  await frame.click('button');
  const state = await stop();
  expect(linesOf(state)).toEqual([
    'edit_text | Text | \nFriday: late',
    'edit_text | Text | closed | noon',
    'edit_text | Note | Checked | 已Checked',
    'click_element | Save',
  ]);
  expect(state.steps[0].effects.restructured).toBeFalsy();
  expect(state.steps.at(-1).effects.toasts).toEqual(['Page stored']);
  const { routineId } = await save(
    'Add the line "Friday: late", put noon for closed, and start the note with 已Checked, not Checked.',
  );
  old = 'Other shop\nSunday: closed';
  expect(await replay(app, routineId, await app.open('<p>'))).toMatchObject(DONE);
  expect(app.sites.hitsAt('editor.test/').at(-1).form).toEqual({
    text: 'Other shop\r\nSunday: noon\r\nFriday: late',
    note: '已Checked twice',
  });
});

test('a hover menu, a scripted list, a double click, dialogs and a file replay', async () => {
  const page =
    await app.open(`<style>nav ul { display: none; position: absolute; margin: 0; background: #fff } nav:hover ul { display: block }</style>
    <script>const tell = (what) => fetch('/told', { method: 'POST', body: what })</script>
    <nav style="width: 90px"><a href=#>Tools</a><ul><li><button onclick="tell('archive')"><b>Archive</b></button></ul></nav>
    <p style="margin-top: 80px"><span id=size>Size</span><div id=sizes hidden><div>Small</div><div id=large>Large</div></div>
    <button id=twice ondblclick="tell('twice ' + event.shiftKey)">Open</button>
    <button id=rename onclick="if (confirm('Sure?')) { tell(prompt('Name?')); alert('Renamed') }">Rename</button>
    <button id=attach onclick="file.click()">Attach</button><input id=file type=file hidden onchange="files[0].text().then(tell)">
    <script>
      size.addEventListener('click', () => { sizes.hidden = false });
      for (const option of sizes.children) {
        option.style.cursor = 'pointer';
        option.addEventListener('mousedown', () => { sizes.hidden = true; tell(option.textContent) });
      }
    </script>`);
  const folder = await mkdtemp(join(tmpdir(), 'tabhand-teach-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  await writeFile(join(folder, 'list.txt'), 'the file');
  await record(app, page);
  const answer = (dialog) => dialog.accept('Atlas');
  page.on('dialog', answer);
  await page.hover('nav a');
  await page.click('nav b');
  await page.click('#size');
  await page.click('#large');
  await page.keyboard.down('Shift');
  await page.click('#twice', { count: 2 });
  await page.keyboard.up('Shift');
  await page.click('#rename');
  const [chooser] = await Promise.all([page.waitForFileChooser(), page.click('#attach')]);
  await chooser.accept([join(folder, 'list.txt')]);
  const state = await recorded(app, ({ steps }) => steps.at(-1).name === 'upload_file').then(stop);
  page.off('dialog', answer);
  expect(linesOf(state)).toEqual([
    'hover | Tools',
    'click_element | Archive',
    'click_element | Size',
    'click_element | Large',
    'click_element | Open | 2 | Shift',
    'click_element | Rename',
    'handle_dialog | true',
    'handle_dialog | true | Atlas',
    'upload_file | Attach | list.txt',
  ]);
  const { routineId } = await save('Archive, choose Large, open it, rename it to Atlas and attach the list.');
  app.sites.hits.length = 0;
  expect(await replay(app, routineId, await app.open(page.url()))).toMatchObject(DONE);
  const told = app.sites.hitsAt('site.test/told').map(({ body }) => body);
  expect(told).toEqual(['archive', 'Large', 'twice true', 'Atlas', 'the file']);
});

test("a row's hidden links, reached from afar or by Tab, and an editor frame that is written late replay", async () => {
  app.sites.route('site.test/told', 'Stored');
  const row = (name: string) => `<tr><td><a href=/${name}>${name}</a>
    <div><button id=${name} onclick="edit(id)">Edit ${name}</button></div><td width=300 id=after-${name}>Draft`;
  const page = await app.open(`<style>td div { position: relative; left: -9999em }
    tr:hover div, td div:focus-within { position: static }</style>
    <table>${row('Alpha')}${row('Beta')}</table><iframe srcdoc=Help></iframe><iframe id=editor title=Editor hidden></iframe>
    <button id=send onclick="fetch('/told', { method: 'POST', body: chosen + editor.contentDocument.body.innerText })">Save</button>
    <script>let chosen = '';
      function edit(name) {
        chosen += name + ' ';
        if (name === 'Beta') setTimeout(() => {
          editor.contentDocument.write('<body contenteditable aria-label=Note style="height: 99px">');
          editor.contentDocument.close();
          editor.hidden = false;
        }, 100);
      }</script>`);
  await record(app, page);
  await press(page, 'Tab', 'Tab', 'Enter');
  await page.hover('#after-Beta');
  await page.click('#Beta');
  await (await page.waitForSelector('#editor', { visible: true })).click();
  await page.keyboard.type('hello');
  await page.click('#send');
  expect(linesOf(await stop())).toEqual([
    'hover | Alpha',
    'click_element | Edit Alpha',
    'hover | Beta',
    'click_element | Edit Beta',
    'input_text | Note | hello',
    'click_element | Save',
  ]);
  const { routineId } = await save('Write "hello" for Alpha and Beta.');
  app.sites.hits.length = 0;
  await replay(app, routineId, await app.open(page.url()));
  expect(app.sites.hitsAt('site.test/told').map(({ body }) => body)).toEqual(['Alpha Beta hello']);
});

test('the address bar, Back, Reload and tabs replay, and a tab that was open before is not listened to', async () => {
  const button = (name: string) =>
    `<button onclick="fetch('/pressed?${name}'); this.after('Pressed')">${name}</button>`;
  const popup = app.sites.route('tabs.test/popup', button('Popup'));
  const home = app.sites.route('tabs.test/', `<a href="${popup}" target=_blank>Details</a> ${button('Home')}`);
  const other = app.sites.route('tabs.test/other', button('Other'));
  const earlier = await app.open(button('Private'));
  const page = await app.open(home);
  await record(app, page);
  const settled = (count: number) => recorded(app, ({ steps }) => steps[count - 1]?.effects.changed);
  await page.goto(other);
  await settled(1);
  await page.goBack();
  await settled(2);
  await page.reload();
  await settled(3);
  await marked(page);
  await page.click('a');
  const opened = await (await app.browser.waitForTarget((target) => target.url() === popup)).page();
  await marked(opened);
  await opened.click('button');
  await recorded(app, ({ steps }) => steps[4]?.effects.restructured !== undefined);
  await opened.close();
  await settled(6);
  const own = await app.open(other);
  await marked(own);
  await own.click('button');
  await earlier.bringToFront();
  await earlier.click('button');
  await page.bringToFront();
  await page.click('button');
  const state = await stop();
  expect(linesOf(state)).toEqual([
    `go_to_url | ${other}`,
    'go_back',
    'reload',
    'click_element | Details',
    'click_element | Popup',
    'close_tab',
    `open_tab | ${other}`,
    'click_element | Other',
    'switch_tab',
    'click_element | Home',
  ]);
  expect(state.gaps).toEqual([{ after: 8, text: expect.stringContaining('a tab that was open before') }]);
  const { routineId } = await save('Press the buttons.');
  app.sites.hits.length = 0;
  expect(await replay(app, routineId, await app.open(home))).toMatchObject(DONE);
  expect(app.sites.hitsAt('tabs.test/pressed').flatMap(({ query }) => Object.keys(query))).toEqual([
    'Popup',
    'Other',
    'Home',
  ]);
});

test('a password becomes a secret of its site, and nothing of a blocked site is kept', async () => {
  const bank = app.sites.route('bank.test/vault', '<title>Hoard</title><input aria-label=Hoard>');
  const login = app.sites.route('app.test/login', ({ method, form }) =>
    method === 'POST'
      ? `<p>Welcome. You typed ${form.password}.`
      : `<form method=post><input aria-label=Password type=password name=password><button>Sign in</button></form><iframe src="${bank}"></iframe>`,
  );
  await app.configure({ blockedSites: ['bank.test'] });
  const page = await app.open(bank);
  await expect(record(app, page)).rejects.toThrow('block this site');
  await page.goto(login);
  await record(app, page);
  await page.frames()[1].type('input', 'framed hoard');
  await page.goto(bank);
  await page.type('input', 'gold hoard');
  await page.goto(login);
  await marked(page);
  await page.type('input', 'tr0ub4dor&3');
  await page.click('button');
  const state = await stop();
  expect(state.secrets).toEqual([{ name: 'app.test-password', site: 'app.test' }]);
  expect(state.gaps).toEqual([{ after: 0, text: expect.stringContaining('site rules block') }]);
  expect((await app.control('settings.get')).secrets).toEqual([]);
  const { routineId } = await save('Sign in with tr0ub4dor&3.');
  expect((await app.control('settings.get')).secrets).toEqual([
    { name: 'app.test-password', value: 'tr0ub4dor&3', sites: ['app.test'] },
  ]);
  expect(JSON.stringify(state) + (await storedText(app))).not.toMatch(/tr0ub4dor|bank\.test|hoard/i);
  app.sites.hits.length = 0;
  expect(await replay(app, routineId, await app.open(login))).toMatchObject(DONE);
  expect(app.sites.hitsAt('app.test/login').at(-1).form).toEqual({ password: 'tr0ub4dor&3' });
});

test('a recording ends with its worker or its last tab, says so, and leaves nothing listening', async () => {
  const page = await app.open('<button onclick="this.after(1)">Add</button>');
  const session = await page.createCDPSession();
  const badge = () => app.controlPage.evaluate(() => chrome.action.getBadgeText({}));
  const contexts = [];
  session.on('Runtime.executionContextCreated', ({ context }) => contexts.push(context));
  const listeners = async () => {
    await session.send('Runtime.enable');
    const { id } = contexts.find(({ origin }) => origin.includes(app.extensionId));
    const { result } = await session.send('Runtime.evaluate', { expression: 'window', contextId: id });
    return (await session.send('DOMDebugger.getEventListeners', { objectId: result.objectId })).listeners.map(
      ({ type }) => type,
    );
  };
  await record(app, page);
  expect(await badge()).toBe('REC');
  expect(await listeners()).toContain('keydown');
  await expect(app.control('run.start', { task: 'Go', tabId: await app.tabIdOf(page) })).rejects.toThrow(
    'being recorded',
  );
  await page.click('button');
  await app.controlPage.waitForFunction(
    async () => JSON.stringify(await chrome.storage.session.get()).includes('"click"'),
    { polling: 50 },
  );
  await app.killWorker();
  await marked(page, false);
  const state = await app.control('teach.get');
  expect(state).toMatchObject({ status: 'stopped', reason: expect.stringContaining('restarted') });
  expect(linesOf(state)).toEqual(['click_element | Add']);
  expect(await badge()).toBe('');
  expect((await listeners()).filter((type) => /key|pointer|input|click/.test(type))).toEqual([]);

  await record(app, page);
  await page.close();
  expect((await recorded(app, ({ status }) => status === 'stopped')).reason).toContain('tab was closed');
});
