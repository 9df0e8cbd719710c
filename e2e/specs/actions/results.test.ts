import { describe, expect, test } from 'vitest';
import { steps, useApp } from '../../harness';
import { edit, openEditor, PLAIN_EDITORS } from '../editing/editors';
import { keys, LOG, play, seenBy } from './helpers';

const app = useApp();
const open = (html, options) => app.open(LOG + html, options);
const clicks = (...names) => names.map((name) => (r) => r.click(name));
const answering =
  (status, headers = {}) =>
  (_hit, response) =>
    response.writeHead(status, headers).end('<p>Text');
const many = (count, item) => Array.from({ length: count }, (_, n) => item(n + 1)).join('');

describe('requests', () => {
  test('gives writes and failures, but no query, body, beacon or successful read', async () => {
    app.sites.route('site.test/api/save', answering(201));
    app.sites.route('site.test/api/refuse', answering(422));
    app.sites.route('site.test/api/cut', (_hit, response) => response.destroy());
    const other = app.sites.route('stats.test/collect', answering(200, { 'access-control-allow-origin': '*' }));
    const page = await open(`<script>post = (url) => fetch(url, { method: 'POST', body: 'pin=4711' })</script>
      <button onclick="post('/api/save?token=hush'); post('/api/save'); fetch('/api/save')">Save</button>
      <button onclick="post('/api/refuse'); fetch('/api/missing')">Refuse</button>
      <button onclick="post('/api/cut')">Cut</button>
      <button onclick="navigator.sendBeacon('/api/save'); post('${other}')">Count</button>`);
    const { messages } = await play(app, page, ...clicks('Save', 'Refuse', 'Cut', 'Count'));
    expect(messages).toEqual([
      'no visible change; POST /api/save answered 201 (2 times)',
      'no visible change; POST /api/refuse answered 422; GET /api/missing answered 404',
      expect.stringMatching(/POST \/api\/cut failed \(net::ERR_/),
      'no visible change',
    ]);
  });

  test('tells a write from a poll to the same address', async () => {
    app.sites.route('site.test/ajax', answering(200));
    const page =
      await open(`<script>post = () => fetch('/ajax', { method: 'POST' }); setInterval(() => post(), 30)</script>
      <button onclick="setTimeout(() => out.append('Hi'), 200)">Wait</button><button onclick="post()">Save</button><p id=out>`);
    const afterPolls = async (r) => {
      app.sites.hits.length = 0;
      await expect.poll(() => app.sites.hits.length).toBeGreaterThan(2);
      return r.click('Wait');
    };
    const { results } = await play(app, page, afterPolls, ...clicks('Save'));
    expect(results.map(({ effects }) => effects.requests)).toEqual([
      undefined,
      [{ method: 'POST', path: '/ajax', status: 200 }],
    ]);
  });

  test("gives a form's own status, and that of an error page", async () => {
    const missing = app.sites.route('site.test/gone', answering(404, { 'content-type': 'text/html' }));
    app.sites.route('site.test/send', answering(303, { location: '/gone' }));
    const page = await open('<form method=post action=/send><button>Send</button></form>');
    const empty = app.sites.route('site.test/broken', (_hit, response) => response.writeHead(500).end());
    const { messages } = await play(app, page, ...clicks('Send'), { go_to_url: { url: empty } });
    expect(messages).toEqual([
      `navigated to ${missing}; the page came with the error status 404; POST /send answered 303`,
      expect.stringContaining('the page answered 500'),
    ]);
  });
});

describe('values and content', () => {
  test('gives the other fields that a script changed, masked and only if visible', async () => {
    const page = await open(`<input id=a aria-label=From value=Oslo><input id=b type=password aria-label=Code>
      <input id=c type=checkbox aria-label=Return><select id=d aria-label=Class><option>Low<option>High</select><input id=e hidden>
      <button onclick="a.value = ''; b.value = 'hunter2'; c.checked = true; d.value = 'High'; e.value = 'unseen'">Reset</button>`);
    const { messages } = await play(app, page, ...clicks('Reset'));
    expect(messages[0]).toMatch(
      /^"From" is now ""; "Code" is now "\W+"; "Return" is now "checked"; "Class" is now "High"$/,
    );
  });

  test('counts rows that went, but not a redraw or a menu that closed', async () => {
    const page = await open(`<table><tbody id=t>${many(5, (n) => `<tr><td>Mail ${n}`)}</table>
      <button onclick="t.innerHTML = t.innerHTML">Redraw</button>
      <button onclick="t.innerHTML = [...t.rows].slice(2).map((row) => row.outerHTML).join('')">Clean</button>
      <button onclick="t.rows[0].hidden = true">Filter</button>
      <button onclick="box.innerHTML = '<ul style=position:absolute onclick=remove()><li><a href=#>One</a><li><a href=#>Two</a></ul>'">Menu</button><div id=box></div>`);
    const { results, messages } = await play(app, page, ...clicks('Redraw', 'Clean', 'Filter', 'Menu', 'Two'));
    expect(messages.slice(0, 3)).toEqual(['the page changed', '2 rows were removed', '1 row was hidden']);
    expect(results[4].effects.removed).toBeUndefined();
  });

  test('says that typing in one block removed the others', async () => {
    const page = await open(`<main oninput="for (const p of [...this.children]) if (p !== event.target) p.remove()">
      ${many(20, (n) => `<p contenteditable aria-label="Block ${n}">Text ${n}</p>`)}</main>`);
    const { messages } = await play(app, page, (r) => r.type('Block 2', 'New'));
    expect(messages[0]).toContain('19 other blocks were removed');
  });

  test('does not count the lines that a code editor stops drawing', async () => {
    const { page } = await openEditor(
      app,
      PLAIN_EDITORS.Monaco,
      many(600, (n) => `limit_${n} = ${n}\n`),
    );
    const { results } = await play(app, page, (r) => edit(r, { find: 'limit_400 ', text: 'far ' }));
    expect(results).toMatchObject([{ outcome: 'ok' }]);
    expect(results[0].effects.removed).toBeUndefined();
  });

  test('gives validation errors', async () => {
    const page = await open(`<form><input aria-label=Mail required><button>Send</button></form>
      <input aria-label=Age aria-describedby=why oninput="ariaInvalid = true; why.textContent = 'Too young'"><p id=why>`);
    const { messages } = await play(app, page, ...clicks('Send'), (r) => r.type('Age', '3'));
    expect(messages[0]).toMatch(/"Mail" is marked invalid: "Please fill/);
    expect(messages[1]).toContain('"Age" is marked invalid: "Too young"');
  });

  test('claims no more than it knows of a canvas, a style or the focus', async () => {
    const page = await open(`<style>span { display: none } p:hover span { display: inline }</style>
      <canvas role=button aria-label=Board onclick="getContext('2d').fillRect(0, 0, 9, 9)"></canvas>
      <p><button>Help</button><span>Some help</span></p><button>Last</button>`);
    const { messages } = await play(
      app,
      page,
      ...clicks('Board'),
      (r) => ({ hover: { index: r.index('Help') } }),
      ...clicks('Last'),
      keys('Shift+Tab'),
    );
    expect(messages[0]).toContain('whether the canvas did is unknown');
    expect(messages[1]).toContain('shown or hidden');
    expect(messages[3]).toBe('the focus moved');
  });

  test('reads an upload back', async () => {
    const page = await open(
      `<input type=file aria-label=Keeps><input type=file aria-label=Refuses onchange="value = ''">`,
    );
    const upload = (name) => (r) => ({ upload_file: { index: r.index(name), name: 'a.txt' } });
    const run = await app.run(page, steps(upload('Keeps'), upload('Refuses')), {
      settings: { approvals: 'never' },
      files: [{ name: 'a.txt', base64: btoa('hello') }],
    });
    const [kept, refused] = run.steps.map(({ actions }) => actions[0].message);
    expect(kept).toBe('value is now "a.txt"');
    expect(refused).toMatch(/^the page was handed the file, and emptied its input again/);
  });
});

test('sees in a background tab what takes animation frames, and then lets the tab rest', async () => {
  // Chrome holds back the frames of a background tab only while they have something to draw.
  const page = await open(`<button onclick="due = drawn + 8">Go</button><p id=out></p><canvas id=c></canvas><script>
    drawn = due = drawnAt = 0;
    (function draw() {
      c.getContext('2d').fillRect(drawn % 300, drawn / 300, 1, 1);
      drawnAt = performance.now();
      if (++drawn === due) out.append('Opened');
      requestAnimationFrame(draw);
    })()</script>`);
  await app.open('<p>The user reads this</p>');
  const rests = () =>
    expect.poll(() => page.evaluate('performance.now() - drawnAt'), { timeout: 8000 }).toBeGreaterThan(300);
  const { messages } = await play(
    app,
    page,
    (r) => rests().then(() => r.click('Go')),
    () => rests().then(() => ({ wait: { seconds: 0 } })),
  );
  expect(messages[0]).toBe('the page changed');
});

describe('copying', () => {
  test('gives what the action copied, by every route, and leaves the page as it was', async () => {
    // `navigator.clipboard` needs a secure context.
    const url = app.sites.page(
      `<script>original = Clipboard.prototype.writeText</script><input id=pw type=password aria-label=Key value=hunter2>
      <button onclick="navigator.clipboard.writeText('https://a.test/1')">Text</button>
      <button onclick="navigator.clipboard.write([new ClipboardItem({ 'text/plain': new Blob(['two'], { type: 'text/plain' }) })])">Item</button>
      <button onclick="const t = document.body.appendChild(document.createElement('textarea')); t.value = 'three'; t.select(); document.execCommand('copy'); t.remove()">Field</button>
      <button onclick="document.addEventListener('copy', (e) => { e.preventDefault(); e.stopPropagation(); e.clipboardData.setData('text/plain', 'four') }, { once: true }); document.execCommand('copy')">Event</button>
      <button onclick="navigator.clipboard.writeText('key ' + pw.value)">Secret</button>
      <button onclick="getSelection().selectAllChildren(note)">Mark</button><p id=note>Five <span style=opacity:0>unseen</span></p>`,
      'localhost',
    );
    const page = await app.open(url);
    const { results } = await play(
      app,
      page,
      ...clicks('Text', 'Item', 'Field', 'Event', 'Secret', 'Mark'),
      keys('Control+c'),
    );
    expect(results.map(({ effects }) => effects.copied)).toEqual([
      'https://a.test/1',
      'two',
      'three',
      'four',
      expect.stringMatching(/^key \W+$/),
      undefined,
      'Five',
    ]);
    expect(results[0].message).toBe('copied "https://a.test/1" to the clipboard');
    await expect.poll(() => page.evaluate('original === Clipboard.prototype.writeText')).toBe(true);
  });

  test('what was copied counts as read', async () => {
    const page = await open(`<button onclick="document.execCommand('copy')">Share</button>
      <script>document.oncopy = (e) => { e.preventDefault(); e.clipboardData.setData('text/plain', 'code 83920174') }</script>`);
    const url = `${app.sites.page('Hi', 'other.test')}?c=83920174`;
    const run = await app.run(page, steps(...clicks('Share'), { go_to_url: { url } }));
    expect(run).toMatchObject({ status: 'waiting', question: expect.stringContaining('83920174') });
  });
});

test.each([
  [
    'a folder',
    (name, inner) => `<li role=treeitem aria-expanded=false><span>${name}</span><ul role=group hidden>${inner}</ul>`,
  ],
  [
    'a card',
    (name, inner) => `<li style=cursor:pointer data-id=${name}><div><span>${name}</span></div><ul hidden>${inner}</ul>`,
  ],
])('%s that has opened keeps its index, and is clicked on its own line', async (_kind, item) => {
  const files = many(40, (n) => `<li role=treeitem>File ${n}`);
  const page =
    await open(`<style>span { display: block }</style><ul role=tree id=tree>${item('Plans', files)}${item('Letters', files)}</ul>
    <script>tree.onclick = ({ target }) => { log(target.closest('li').firstChild.textContent); target.closest('li').lastChild.hidden ^= true }</script>`);
  let click: object;
  await play(
    app,
    page,
    (r) => (click = r.click('Plans')),
    () => click,
    () => click,
  );
  expect(await seenBy(page)).toEqual(['Plans', 'Plans', 'Plans']);
});

describe('an unknown parameter', () => {
  test('is named, and the action runs', async () => {
    const page = await open('<input aria-label=Name>');
    const { run } = await play(app, page, (r) => ({
      input_text: { index: r.index('Name'), text: 'Ada', submit: true },
    }));
    expect(await page.$eval('input', ({ value }) => value)).toBe('Ada');
    expect(run.requests.at(-1).history).toContain('ignored the unknown parameter "submit"');
  });

  test('stops an action that would do something else without it', async () => {
    const page = await open(
      `<input aria-label=Name value=Ada onkeydown="log(event.key)"><input aria-label=Other autofocus>`,
    );
    const { run } = await play(
      app,
      page,
      (r) => ({ input_text: { index: r.index('Name'), text: ' King', append: true } }),
      (r) => ({ send_keys: { index: r.index('Name'), keys: 'a' } }),
      (r) => [r.click('Name'), { send_keys: { index: r.index('Name'), keys: 'End' } }],
    );
    expect(await page.$$eval('input', (inputs) => inputs.map(({ value }) => value))).toEqual(['Ada', '']);
    expect(await seenBy(page)).toEqual(['End']);
    expect(run.requests.at(-1).history).toMatch(/no parameter "append".*no parameter "index"/s);
  });
});
