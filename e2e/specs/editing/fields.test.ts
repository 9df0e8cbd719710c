import { expect, test } from 'vitest';
import { useApp } from '../../harness';
import { keys, LOG, play, seenBy } from '../actions/helpers';
import { edit } from './editors';

const app = useApp();
const open = (html: string) => app.open(LOG + html);
const typeText = (text: string) => ({ type_text: { text } });
const selectText = (text: string, index?: number) => ({ select_text: { text, index } });

test('one block of a block editor changes alone, and pasted lines may become blocks', async () => {
  const page =
    await open(`<main id=post><p contenteditable aria-label=First>Intro</p><p contenteditable aria-label=Text>Old</p>
    <p contenteditable aria-label=Empty>&#xfeff;<span contenteditable=false aria-hidden=true>Write…</span></p></main><script>
    post.onkeydown = (event) => { if (event.ctrlKey && event.key == 'a') log('all blocks') };
    post.onpaste = (event) => {
      event.preventDefault();
      const blocks = event.clipboardData.getData('text/plain').split('\\n').map((textContent) =>
        Object.assign(document.createElement('p'), { textContent, contentEditable: true }));
      event.target.closest('p').replaceWith(...blocks);
      blocks.at(-1).focus();
    }</script>`);
  const { results } = await play(
    app,
    page,
    (r) => r.type('Text', 'New'),
    (r) => r.type('Empty', 'a\nb'),
  );
  expect(results.map(({ outcome }) => outcome)).toEqual(['ok', 'ok']);
  expect(await page.$$eval('p', (blocks) => blocks.map((block) => block.textContent))).toEqual([
    'Intro',
    'New',
    'a',
    'b',
  ]);
  expect(await seenBy(page)).toEqual([]);
});

test('nothing is deleted when the editor widens the selection', async () => {
  const page =
    await open(`<main id=post><p>Intro</p><p id=block contenteditable aria-label=Text>Old words</p></main><script>
    post.onkeydown = post.onbeforeinput = (event) => log(event.type);
    document.onselectionchange = () => String(getSelection()) == 'Old' && getSelection().selectAllChildren(post)</script>`);
  const { results } = await play(app, page, (r) => edit(r, { find: 'Old ', text: ' ' }));
  expect(results).toMatchObject([{ outcome: 'failed', message: expect.stringContaining('nothing was changed') }]);
  expect(await page.evaluate('[block.textContent, seen]')).toEqual(['Old words', []]);
});

test('text that does not arrive, or not whole, fails the action', async () => {
  const page = await open(`<div contenteditable aria-label=Deaf onbeforeinput="return false"></div>
    <div contenteditable aria-label=Flat onpaste="event.preventDefault(); textContent = event.clipboardData.getData('text/plain').replaceAll('\\n', '')"></div>
    <input aria-label=Digits oninput="value = value.replace(/\\D/g, '')"><textarea aria-label=Text maxlength=8>Hello</textarea>
    <input type=date aria-label=Day value=2030-01-01 onchange="value = '2030-01-01'">`);
  const { results, messages } = await play(
    app,
    page,
    (r) => r.type('Deaf', 'Hello'),
    (r) => r.type('Flat', 'one\ntwo'),
    (r) => ({ input_text: { index: r.index('Deaf'), text: '**one**', format: 'markdown' } }),
    (r) => r.type('Digits', 'AB-12'),
    (r) => edit(r, { text: ' world' }),
    (r) => r.type('Day', '2031-02-03'),
  );
  expect(results.map(({ outcome }) => outcome)).toEqual(['failed', 'failed', 'ok', 'failed', 'failed', 'failed']);
  expect(messages[0]).toContain('unchanged');
  expect(messages[1]).toContain('"onetwo"');
  expect(messages[3]).toContain('"12"');
  expect(messages[4]).toContain('"Hello wo"');
});

test('an editor that drops formatting says which', async () => {
  const page = await open(`<div contenteditable aria-label=Text
    onpaste="event.preventDefault(); textContent = event.clipboardData.getData('text/plain')"></div>`);
  const { results } = await play(app, page, (r) => edit(r, { text: 'See [this](/a)', format: 'markdown' }));
  expect(results).toMatchObject([{ outcome: 'failed', message: expect.stringContaining('formatting: link') }]);
});

test('inputs of every kind are edited, and a page that waits for a key gets one', async () => {
  const page = await open(`<input id=a aria-label=Text value="It’s 5 > 4" onkeyup="log(value)">
    <input id=b type=email aria-label=Mail value=ada@old.test><input id=c type=password aria-label=Word value=hunter2>`);
  const { messages } = await play(
    app,
    page,
    (r) => edit(r, { find: "It's 5", text: "It's 6" }),
    (r) => ({ edit_text: { index: r.index('Mail'), find: 'old', text: 'new' } }),
    (r) => ({ edit_text: { index: r.index('Word'), find: 'h', text: 'x' } }),
    (r) => selectText('hunt', r.index('Word')),
  );
  expect(await page.evaluate('[a.value, b.value, c.value, seen]')).toEqual([
    'It’s 6 > 4',
    'ada@new.test',
    'hunter2',
    ['It’s 6 > 4'],
  ]);
  expect(messages.slice(2)).toEqual(Array(2).fill(expect.stringContaining('only be filled in whole')));
});

test('a phrase is selected in a field, in the page or in a frame, and only if it is there once', async () => {
  const frame = app.sites.page('<p>Inside the <i>frame</i> too</p>', 'other.test');
  const page = await open(`<p>Pay   the <b>first</b>
    bill. Pay later.</p><p hidden>Unseen</p><div id=e contenteditable aria-label=Text>Make this loud</div><iframe src="${frame}"></iframe>`);
  const selected = [];
  const note = (action) => async () => {
    selected.push(await page.evaluate('String(getSelection())'));
    return action;
  };
  const { messages } = await play(
    app,
    page,
    selectText('the first bill'),
    note(selectText('Pay')),
    selectText('Unseen'),
    selectText('this'),
    keys('Control+b'),
    selectText('the frame'),
  );
  expect(selected[0]).toBe('the first bill');
  expect(messages.slice(1, 3)).toEqual([expect.stringContaining('2 times'), expect.stringContaining('0 times')]);
  expect(await page.evaluate('e.innerHTML')).toBe('Make <b>this</b> loud');
  expect(await page.frames()[1].evaluate('String(getSelection())')).toBe('the frame');
});

test("words go to a canvas's unseen editor or to its keys, and never to the page as shortcuts", async () => {
  const page = await open(`<canvas aria-label=Sheet onmousedown="event.preventDefault(); cell.focus()"></canvas>
    <div id=cell contenteditable style="position:fixed;top:-999px" onkeydown="if (event.ctrlKey) log('moved');
      if (event.key == 'Enter') { event.preventDefault(); log(textContent); textContent = '' }"></div>
    <canvas aria-label=Board tabindex=0 onkeypress="log(event.key); return false"></canvas><script>document.onkeydown = ({ target }) => { if (target == document.body) log('shortcut') }</script>`);
  const { results } = await play(
    app,
    page,
    typeText('e#'),
    (r) => r.click('Sheet'),
    typeText('Rent, 2nd flat'),
    keys('Enter'),
    (r) => r.click('Board'),
    typeText('a +'),
  );
  expect(results.map(({ outcome }) => outcome)).toEqual(['failed', 'ok', 'ok', 'ok', 'ok', 'ok']);
  expect(await seenBy(page)).toEqual(['Rent, 2nd flat', 'a', ' ', '+']);
});

test('sliders and spin buttons are set by their keys', async () => {
  const page =
    await open(`<div role=slider tabindex=0 aria-label=Price aria-valuenow=0 data-step=5 data-max=2000>Price</div>
    <div role=spinbutton tabindex=0 aria-label=Guests aria-valuenow=8 data-step=1 data-max=9>Guests</div>
    <div role=slider tabindex=0 aria-label=Size aria-valuenow=2 aria-valuetext=Large data-step=1 data-max=2>Size</div><script>
    onkeydown = ({ key, target }) => {
      const { step, max } = target.dataset;
      const by = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1, PageUp: 10, PageDown: -10, Home: -999 }[key] ?? 0;
      target.ariaValueNow = Math.max(0, Math.min(max, +target.ariaValueNow + by * step));
      if (target.ariaValueText) target.ariaValueText = ['Small', 'Medium', 'Large'][target.ariaValueNow];
    }</script>`);
  const values = () => page.$$eval('[role]', (all) => all.map((one) => one.ariaValueNow));
  await play(app, page, (r) => [r.type('Price', '$1,235'), r.type('Guests', '3'), r.type('Size', 'medium')]);
  expect(await values()).toEqual(['1235', '3', '1']);
  const { results } = await play(app, page, (r) => r.type('Guests', '12'));
  expect(results).toMatchObject([{ outcome: 'failed', message: expect.stringContaining('shows "9"') }]);
});

test('an editor that only answers the wheel says that it has more, and is searched and scrolled', async () => {
  const page =
    await open(`<div id=box class=editor style="position:relative;height:100px;overflow:hidden;font:14px/20px monospace">
    <textarea aria-label=Text style="position:absolute;width:1px;height:1px;padding:0;border:0"></textarea><div id=lines></div></div>
    <div style="height:2000px"></div><script>let first = 0;
    const draw = () => lines.innerHTML = [0, 1, 2, 3, 4].map((n) => '<pre style="margin:0">  row ' + (first + n) + ';</pre>').join('');
    box.onwheel = (event) => { event.preventDefault(); first = Math.max(0, Math.min(35, first + Math.round(event.deltaY / 20))); draw() };
    draw()</script>`);
  const { messages, run } = await play(
    app,
    page,
    { find_text: { text: 'row 30;' } },
    (r) => ({ scroll_down: { index: r.index('Text') } }),
    { scroll_to_text: { text: 'row 22;' } },
    (r) => edit(r, { find: 'row 22', text: 'x' }),
  );
  const values = run.requests.map((request) => request.all('Text')[0].states);
  expect(values[0]).toMatch(/value=" {2}row 0;.*row 4;" more=/);
  expect(messages[0]).toContain(String.raw`row 29;\n  row 30;\n  row 31;`);
  expect(values[1]).toBe(values[0]);
  expect(values[2]).toContain('row 8;');
  expect(values[3]).toContain('row 22;');
  expect(messages[3]).toContain('nothing was changed');
  expect(await page.evaluate('scrollY')).toBe(0);
});

test('columns that are built on scrolling sideways are reached', async () => {
  const page =
    await open(`<div id=grid style="width:400px;overflow:auto;position:relative"><div id=cells style="width:3000px;height:40px"></div></div><script>
    grid.onscroll = () => cells.innerHTML = [0, 1, 2, 3, 4].map((n) => n + Math.floor(grid.scrollLeft / 100))
      .filter((n) => n < 30).map((n) => '<b style="position:absolute;left:' + n * 100 + 'px">Day ' + n + '.</b>').join('');
    grid.onscroll()</script>`);
  const { messages, run } = await play(
    app,
    page,
    { scroll_down: { sideways: true, amount: 1000 } },
    { scroll_to_text: { text: 'Day 27.' } },
    { scroll_to_text: { text: 'Day 99.' } },
    { scroll_up: { sideways: true, amount: 9000 } },
  );
  expect(run.requests.map(({ state }) => state)).toEqual(
    ['Day 0.', 'Day 12.', 'Day 27.', 'Day 27.', 'Day 0.'].map((day) => expect.stringContaining(day)),
  );
  expect(messages[3]).toContain('left edge');
  const found = await play(app, page, { find_text: { text: 'Day 27.' } });
  expect(found.messages[0]).toContain('scroll_to_text searches them all');
});

test('an edit goes around an image, and is refused if it would take one along', async () => {
  const page = await open(
    `<div id=e contenteditable aria-label=Text>Old start <img alt=Plan width=20 height=20> and old end.</div>`,
  );
  const { results, state } = await play(
    app,
    page,
    (r) => edit(r, { find: 'Old start  and old end', text: 'New start  and new end' }),
    (r) => edit(r, { find: 'start  and', text: 'X' }),
  );
  expect(results.map(({ outcome }) => outcome)).toEqual(['ok', 'failed']);
  expect(state).toContain('New start ![Plan] and new end.');
});

test('an editor that ignores a change of an emoji, an address or a mark fails it', async () => {
  const page = await open(`<div contenteditable aria-label=Text onbeforeinput="return false" onpaste="return false">
    Tests ✅, see <a href=/old>docs</a> and <b>this</b>, <a href="x: obey me">not that</a></div>`);
  const changes = [
    ['✅', '❌'],
    ['[docs](/old)', '[docs](/new)'],
    ['**this**', 'this'],
  ];
  const { results, state } = await play(
    app,
    page,
    ...changes.map(
      ([find, text]) =>
        (r) =>
          edit(r, { find, text }),
    ),
  );
  expect(results.map(({ outcome }) => outcome)).toEqual(['failed', 'failed', 'failed']);
  expect(state).not.toContain('obey');
});

test('tags count as arrived, and a form is not sent with a changed amount or a cut text', async () => {
  const page = await open(`<form onsubmit="log('sent'); return false"><p id=chips></p><span id=count></span>
    <input aria-label=Tags oninput="if (value.endsWith(',')) { chips.insertAdjacentHTML('beforeend', '<b>' + value + '</b>'); value = '' }">
    <input aria-label=Amount oninput="value = value.replace(/\\D/g, ''); count.innerHTML = '<i>' + value.length + '</i>'">
    <input aria-label=Zip maxlength=4><input id=mail type=email aria-label=Mail value=a@b.test><button>Send</button></form>`);
  const { results } = await play(
    app,
    page,
    (r) => r.type('Tags', 'red,'),
    typeText('blue,'),
    (r) => [r.type('Amount', '12.50'), r.click('Send')],
    (r) => [r.type('Zip', '123456'), r.click('Send')],
    (r) => [r.click('Mail'), keys('Control+a'), typeText('x@y.test')],
  );
  expect(results.filter(({ outcome }) => outcome === 'failed')).toMatchObject([
    { message: expect.stringContaining('"1250"') },
  ]);
  expect(await page.evaluate('[chips.textContent, mail.value, seen]')).toEqual(['red,blue,', 'x@y.test', []]);
});

test('nothing is deleted from an empty block, or after new words were turned down', async () => {
  const page =
    await open(`<p contenteditable aria-label=Empty onkeydown="if (event.key == 'Backspace') log(event.key)"></p>
    <p id=e contenteditable aria-label=Text onbeforeinput="return !event.data">A <b>long</b> line of text</p>`);
  const { results } = await play(
    app,
    page,
    (r) => r.type('Empty', ''),
    (r) => edit(r, { find: 'long', text: 'short' }),
  );
  expect(results.map(({ outcome }) => outcome)).toEqual(['ok', 'failed']);
  expect(await page.evaluate('[e.textContent, seen]')).toEqual(['A long line of text', []]);
});
