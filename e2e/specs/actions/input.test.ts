import { describe, expect, test } from 'vitest';
import { useApp } from '../../harness';
import { keys, LOG, play, seenBy } from './helpers';

const app = useApp();
const open = (html, options) => app.open(LOG + html, options);

describe('clicking', () => {
  test('sends trusted single, double and right clicks', async () => {
    const page = await open(`<button onclick="log('click ' + event.isTrusted)" ondblclick="log('double')"
      oncontextmenu="log('menu')">Go</button>`);
    const click = (options) => (r) => ({ click_element: { index: r.index('Go'), ...options } });
    const { messages } = await play(app, page, click({}), click({ count: 2 }), click({ button: 'right' }));
    expect(await seenBy(page)).toEqual(['click true', 'click true', 'click true', 'double', 'menu']);
    expect(messages[0]).toContain('no visible change');
  });

  test('gives nothing else a click whose target shrinks away under the pointer', async () => {
    const page =
      await open(`<style>button:hover { width: 0 !important; padding: 0; border: 0; overflow: hidden }</style>
      <p onclick="log(event.target.localName)"><button style="width:80px">More</button></p>`);
    await play(app, page, (r) => r.click('More'));
    expect(await seenBy(page)).not.toContain('p');
  });

  test('names what covers a target, and does not click through it', async () => {
    const page = await open(`<button onclick="log('buy')">Buy</button>
      <div id=c hidden role=dialog aria-label=Cookies style="position:fixed;inset:0" onclick="log('overlay')"></div>`);
    const { results } = await play(app, page, async (r) => {
      await page.evaluate('c.hidden = false');
      return r.click('Buy');
    });
    expect(results[0].message).toMatch(/covered by the dialog "Cookies"/);
    expect(await seenBy(page)).toEqual([]);
  });

  test('stops a press that an overlay would take at the last moment', async () => {
    const page = await open(`<button onpointerover="c.hidden = false" onclick="log('buy')">Buy</button>
      <div id=c hidden style="position:fixed;inset:0" onmousedown="log('ad')" onclick="log('ad')">Advert</div>`);
    const { results } = await play(app, page, (r) => r.click('Buy'));
    expect(results[0].message).toMatch(/covered by .*Advert/);
    expect(await seenBy(page)).toEqual([]);
  });

  test('scrolls a target clear of a sticky header, and waits for one that slides in', async () => {
    const page = await open(`<header style="position:fixed;inset:0 0 auto;height:120px;background:#ccc">Shop</header>
      <div style="height:300px"></div><button onclick="log('save'); p.style.left = 0">Save</button>
      <div id=p style="position:fixed;top:200px;left:-300px;width:200px;transition:left .4s">
      <button onclick="log('panel')">Panel</button></div><div style="height:3000px"></div>`);
    await play(
      app,
      page,
      async (r) => {
        await page.evaluate('scrollTo(0, 260)');
        return r.click('Save');
      },
      (r) => r.click('Panel'),
    );
    expect(await seenBy(page)).toEqual(['save', 'panel']);
  });

  test('reaches styled checkboxes, wrapped links and a card that holds a button', async () => {
    const page =
      await open(`<label><input type=checkbox style="opacity:0;position:absolute;width:1px;height:1px">Agree</label>
      <p style="width:130px">Some more text <a href="#x" onclick="log('link')">wraps over</a> a line</p>
      <div onclick="log('card')" style="cursor:pointer;display:grid;place-items:center;height:90px" aria-label=Card role=link><small style="position:absolute;left:9px">Order</small>
      <button onclick="event.stopPropagation(); log('remove')">Remove</button></div><button id=b>Late</button>`);
    const { messages } = await play(
      app,
      page,
      (r) => r.click('Agree'),
      (r) => r.click('wraps over'),
      (r) => r.click('Card'),
      async (r) => {
        await page.evaluate('b.disabled = true');
        return r.click('Late');
      },
    );
    expect(messages[0]).toContain('"checked"');
    expect(messages[3]).toContain('disabled');
    expect(await seenBy(page)).toEqual(['link', 'card']);
  });

  test('avoids a clickable inside its target, and goes through what is drawn on a field', async () => {
    const page = await open(`<li style="width:max-content;cursor:pointer" onclick="log('show')">Milk
      <span onclick="event.stopPropagation(); log('removed')">Remove from the list</span></li>
      <div style="position:relative"><input id=m aria-label=Email><span style="position:absolute;inset:0">you@</span></div>`);
    await play(app, page, (r) => [r.click(/Milk/), r.type('Email', 'a@b.c')]);
    expect(await page.evaluate('[...seen, m.value]')).toEqual(['show', 'a@b.c']);
  });

  test('opens a menu that only a style sheet shows on hover', async () => {
    const page = await open(`<style>#m a{display:none} #m:hover a{display:block}</style>
      <div id=m><button>Account</button><a href="#" onclick="log('out')">Leave</a></div>`);
    const { results } = await play(
      app,
      page,
      (r) => ({ hover: { index: r.index('Account') } }),
      (r) => r.click('Leave'),
    );
    expect(results[0].effects.restructured).toBe(true);
    expect(await seenBy(page)).toEqual(['out']);
  });

  test('works in a closed shadow root in a scrolled cross-origin frame of a zoomed background tab', async () => {
    const inner = app.sites.page(
      `<div style="height:900px"></div><div id=host></div><div style="height:900px"></div><script>
      const root = host.attachShadow({ mode: 'closed' });
      root.innerHTML = '<input aria-label=Code><button>Send</button>';
      root.lastChild.onclick = (e) => fetch('/sent?' + new URLSearchParams({ code: root.firstChild.value, trusted: e.isTrusted }));
      scrollTo(0, 820)</script>`,
      'other.test',
    );
    const page = await open(
      `<div style="height:150px"></div><iframe src="${inner}" style="border:9px solid;padding:14px;margin-left:80px"></iframe>
      <div style="height:3000px"></div>`,
      { background: true },
    );
    const tabId = await app.tabIdOf(page);
    await app.controlPage.evaluate(
      (id) => chrome.tabs.setZoomSettings(id, { scope: 'per-tab' }).then(() => chrome.tabs.setZoom(id, 1.25)),
      tabId,
    );
    const scrollAway = () =>
      Promise.all(page.frames().map((frame, at) => frame.evaluate(`scrollTo(0, ${at ? 0 : 2000})`)));
    let send = 0;
    await play(
      app,
      page,
      (r) => {
        send = r.index('Send');
        return r.type('Code', 'x1');
      },
      () => scrollAway().then(() => ({ click_element: { index: send } })),
    );
    expect(app.sites.hitsAt('other.test/sent').map(({ query }) => query)).toEqual([{ code: 'x1', trusted: 'true' }]);
  });
});

describe('typing', () => {
  test('replaces, clears, and runs a whole list of ordinary fields', async () => {
    const page = await open(`<form onsubmit="log('submit'); return false">
      <input id=a aria-label=Name value=Old oninput="n.textContent = a.value.length + ' letters ✓'; s.disabled = false"><span id=n></span>
      <input id=b aria-label=City value=Oslo><input id=c aria-label=Zip maxlength=4><input id=d aria-label=Line>
      <textarea id=e aria-label=Notes onkeydown="if (event.key == 'Enter') log('enter')"></textarea>
      <input id=f type=password aria-label=Password><button id=s disabled>Save</button></form>`);
    const { messages } = await play(app, page, (r) => [
      r.type('Name', 'Zoë O"Neil 王😀'),
      r.type('City', ''),
      r.type('Zip', '123456'),
      r.type('Line', 'one\ntwo\n'),
      r.type('Notes', 'one\n\ttwo\n'),
      r.type('Password', 'hunter2'),
    ]);
    expect(await page.evaluate('[a, b, c, d, e, f].map((field) => field.value)')).toEqual([
      'Zoë O"Neil 王😀',
      '',
      '1234',
      'one two',
      'one\n\ttwo\n',
      'hunter2',
    ]);
    expect(await seenBy(page)).toEqual([]);
    expect(messages[2]).toMatch(/"1234".*only 4 characters/);
    expect(messages[5]).toContain('••••••');
  });

  test('sets dates, times, ranges and colours, and explains what it cannot set', async () => {
    const fields = ['date', 'time', 'range', 'color', 'month'].map((type) => `<input type=${type} aria-label=${type}>`);
    const page = await open(
      `<div onchange="log(event.target.value)">${fields.join('')}<input readonly aria-label=Day></div>`,
    );
    const { messages } = await play(
      app,
      page,
      (r) => [
        r.type('date', 'March 5, 2024'),
        r.type('time', '2:30 PM'),
        r.type('range', '70'),
        r.type('color', 'red'),
      ],
      (r) => r.type('month', 'soon'),
      (r) => r.type('Day', '2024-03-05'),
    );
    expect(await seenBy(page)).toEqual(['2024-03-05', '14:30', '70', '#ff0000']);
    expect(messages[4]).toContain('YYYY-MM');
    expect(messages[5]).toContain('read-only');
  });

  test('keeps up with masks, one of which moves the caret late', async () => {
    const page =
      await open(`<input id=a aria-label=Phone oninput="value = value.replace(/\\D/g, '').replace(/(\\d{3})(?=\\d)/g, '$1-')">
      <input id=b aria-label=Slow oninput="setSelectionRange(0, 0); requestAnimationFrame(() => this.setSelectionRange(99, 99))">`);
    await play(app, page, (r) => [r.type('Phone', '555123456'), r.type('Slow', 'abcdef')]);
    expect(await page.evaluate('[a.value, b.value]')).toEqual(['555-123-456', 'abcdef']);
  });

  test('gives every key to a page that listens for keys', async () => {
    const page = await open(
      `<input aria-label=Town><script>addEventListener('keyup', (event) => log(event.key))</script>`,
    );
    await play(app, page, (r) => r.type('Town', 'New York'));
    expect((await seenBy(page)).join('')).toBe('New York');
  });

  test('follows a field that is swapped for another as it gets the focus', async () => {
    const page = await open(
      `<input aria-label=Query onfocus="outerHTML = '<input id=real aria-label=Query>'; real.focus()">`,
    );
    await play(app, page, (r) => r.type('Query', 'lamps'));
    expect(await page.evaluate('real.value')).toBe('lamps');
  });

  test('leaves the next field alone, and does not mind a full one that passes the focus on', async () => {
    const page =
      await open(`<p><input id=a aria-label=Zip maxlength=5><input id=b aria-label=State maxlength=2 value=NY></p>
      <p><input id=c aria-label=First maxlength=1 oninput="d.focus()"><input id=d aria-label=Second maxlength=1></p>`);
    const { results } = await play(app, page, (r) => [
      r.type('Zip', '12345-6789'),
      r.type('First', '1'),
      r.type('Second', '2'),
    ]);
    expect(results.map(({ effects }) => effects?.value)).toEqual(['12345', '1', '2']);
    expect(await page.evaluate('b.value')).toBe('NY');
  });

  test('fills one-digit boxes, whether or not they move the focus themselves', async () => {
    const boxes = (name, handler) =>
      `<fieldset id=${name}>${[1, 2, 3, 4].map((n) => `<input maxlength=1 size=1 aria-label="${name} ${n}" ${handler}>`).join('')}</fieldset>`;
    const page = await open(boxes('a', 'onkeyup="nextSibling?.focus()"') + boxes('b', ''));
    await play(app, page, (r) => [r.type('a 1', '1234'), r.type('b 1', '5678')]);
    expect(await page.$$eval('input', (inputs) => inputs.map((input) => input.value).join(''))).toBe('12345678');
  });

  test('never sends a chat message with a line break, and keeps text in an editor with its own model', async () => {
    const page =
      await open(`<div id=e contenteditable aria-label=Message style="white-space:pre-wrap">draft</div><script>
      let model = 'draft';
      e.onkeydown = (event) => { if (event.key == 'Enter') log('sent') };
      e.addEventListener('beforeinput', (event) => {
        event.preventDefault();
        model = (getSelection().isCollapsed ? model : '') + (event.data ?? '');
        e.textContent = model;
        getSelection().collapse(e, e.childNodes.length);
      })</script>`);
    await play(app, page, (r) => r.type('Message', '你好 👋\nsecond line'));
    expect(await page.evaluate('[model, seen]')).toEqual(['你好 👋\nsecond line', []]);
  });

  test('stops when another field or a frame takes the focus', async () => {
    const thief = app.sites.page(
      `${LOG}<input id=t onkeydown="log(event.key)" oninput="log(value)" autofocus>`,
      'other.test',
    );
    const page = await open(`<input id=a aria-label=First oninput="value.length == 2 && b.focus()">
      <input id=b aria-label=Other onkeydown="log(event.key)"><input aria-label=Second onfocus="f.focus()">
      <input aria-label=Third oninput="f.contentWindow.focus()"><iframe id=f src="${thief}"></iframe>`);
    const { messages } = await play(
      app,
      page,
      (r) => r.type('First', 'secret'),
      (r) => r.type('Second', 'secret'),
      (r) => r.type('Third', 'secret'),
    );
    expect(messages).toEqual([
      expect.stringMatching(/Other.* took the focus/),
      expect.stringContaining('nothing was typed'),
      expect.stringContaining('took the focus'),
    ]);
    expect(await page.evaluate('[a.value, b.value, seen]')).toEqual(['se', '', []]);
    expect(await page.frames()[1].evaluate('seen')).toEqual([]);
  });

  test('presses sequences and shortcuts, and never pastes', async () => {
    const page = await open(`<form onsubmit="log(a.value + '|' + b.value); return false" onpaste="log('paste')">
      <input id=a aria-label=A><input id=b aria-label=B><button>Go</button></form>`);
    const { messages } = await play(
      app,
      page,
      (r) => [r.type('A', 'old'), keys('Meta+a n Shift+e Tab x Space y Enter')],
      keys('Control+v'),
      keys('hello'),
      (r) => [keys('Control+a'), { click_element: { index: r.index('A'), button: 'middle' } }],
    );
    expect(await seenBy(page)).toEqual(['nE|x y']);
    expect(messages[2]).toContain('Pasting is not allowed');
    expect(messages[3]).toContain('"hello" is not a key');
  });
});

describe('dropdowns', () => {
  test('lists and chooses native options, several where that is allowed', async () => {
    const page = await open(`<div onchange="log([...event.target.selectedOptions].map((o) => o.value).join())">
      <select aria-label=Country><option>Norway<option value=ci>Côte d’Ivoire<option disabled>Mars</select>
      <select multiple aria-label=Extras><option>Ham<option>Egg<option>Kale</select></div>`);
    const { messages, run } = await play(
      app,
      page,
      (r) => ({ get_dropdown_options: { index: r.index('Country') } }),
      (r) => [r.select('Country', "cote d'ivoire"), r.select('Extras', 'Ham'), r.select('Extras', 'Egg, Kale')],
      (r) => r.select('Country', 'Mars'),
      (r) => r.select('Country', 'Peru'),
    );
    expect(run.requests[1].text).toContain('Mars (disabled)');
    expect(await seenBy(page)).toEqual(['ci', 'Ham', 'Ham,Egg,Kale']);
    expect(messages.slice(4)).toEqual([
      expect.stringContaining('disabled'),
      expect.stringMatching(/no option "Peru".*"Norway"/),
    ]);
  });

  test.each([
    ['mounted late, below its fold', `list.innerHTML = Array.from({ length: 60 }, (_, n) => option(n, '')).join('')`],
    ['without roles', `list.innerHTML = Array.from({ length: 60 }, (_, n) => '<div>Item ' + n + '</div>').join('')`],
    [
      'that builds only the rows in view',
      `(list.onscroll = () => { const first = Math.floor(list.scrollTop / 20);
        list.innerHTML = '<div style="height:1200px;position:relative">' + Array.from({ length: 7 }, (_, n) =>
          option(first + n, 'position:absolute;top:' + (first + n) * 20 + 'px')).join('') + '</div>' })()`,
    ],
  ])('chooses from a list %s', async (_kind, fillList) => {
    const page = await open(`<div id=box role=combobox tabindex=0 aria-label=Item>None</div><script>
      const option = (n, style) => '<div role=option style="height:20px;' + style + '">Item ' + n + '</div>';
      box.onclick = () => setTimeout(() => {
        const list = document.body.appendChild(document.createElement('div'));
        list.style = 'position:absolute;height:120px;width:200px;overflow:auto';
        list.onclick = (event) => { log(event.target.textContent); list.remove() };
        ${fillList} }, 100)</script>`);
    await play(app, page, (r) => r.select('Item', 'Item 47'));
    expect(await seenBy(page)).toEqual(['Item 47']);
  });

  test('chooses from a list that listing left open, that slides open, or that is drawn late', async () => {
    const list = (id, look) =>
      `<ul id=${id} role=listbox ${look} onclick="log(event.target.textContent)"><li role=option>In ${id}</ul>`;
    const page = await open(`<div class=dropdown onclick="a.hidden = !a.hidden">Plain</div>${list('a', 'hidden')}
      <div role=combobox aria-label=Sliding aria-controls=b onclick="b.style.maxHeight = '99px'">-</div>
      ${list('b', 'style="max-height:0;overflow:hidden"')}
      <div role=combobox aria-label=Late aria-controls=c onclick="className = 'open'; setTimeout(() => c.hidden = false, 450)">-</div>
      ${list('c', 'hidden')}`);
    await play(
      app,
      page,
      (r) => ({ get_dropdown_options: { index: r.index('Plain') } }),
      (r) => r.select('Plain', 'In a'),
      (r) => r.select('Sliding', 'In b'),
      (r) => r.select('Late', 'In c'),
    );
    expect(await seenBy(page)).toEqual(['In a', 'In b', 'In c']);
  });

  test('does not press a button in order to list its options', async () => {
    const page = await open(`<button onclick="log('deleted')">Delete</button>`);
    const { messages } = await play(app, page, (r) => ({ get_dropdown_options: { index: r.index('Delete') } }));
    expect(messages[0]).toContain('not a dropdown');
    expect(await seenBy(page)).toEqual([]);
  });
});

describe('scrolling', () => {
  const rows = (name) => Array.from({ length: 100 }, (_, n) => `<p>${name} <b>row</b> ${n}</p>`).join('');

  test('moves the main region of an app, or the region that is named', async () => {
    const page = await open(`<body style="margin:0;height:100vh;overflow:hidden;display:flex">
      <nav id=a aria-label=Folders style="width:150px;overflow:auto">${rows('Folder')}</nav>
      <main id=b style="flex:1;overflow:auto">${rows('Mail')}</main>`);
    const { messages } = await play(app, page, { scroll_up: {} }, { scroll_down: { amount: 300 } }, (r) => ({
      scroll_down: { index: r.index(/scrollable.*Folders/), amount: 100 },
    }));
    expect(messages[0]).toContain('already at the top');
    expect(await page.evaluate('[a.scrollTop, b.scrollTop]')).toEqual([100, 300]);
  });

  test('shows the new rows of a list that reuses its elements', async () => {
    const page =
      await open(`<body style="margin:0;overflow:hidden"><div id=v style="height:100vh;overflow:auto"><div style="height:40000px">
      <div id=w style="position:sticky;top:0">${'<button style="display:block;height:40px" onclick="log(textContent)"></button>'.repeat(12)}</div></div></div>
      <script>(v.onscroll = () => [...w.children].forEach((row, n) => { row.textContent = 'Row #' + (Math.floor(v.scrollTop / 40) + n) }))()</script>`);
    await play(app, page, { scroll_down: { amount: 4000 } }, (r) => r.click('Row #103'));
    expect(await seenBy(page)).toEqual(['Row #103']);
  });

  test('finds text inside a frame far down the page', async () => {
    const inner = app.sites.page(rows('Clause'), 'other.test');
    const page = await open(
      `<p hidden>Clause row 80</p><div style="height:4000px"></div><iframe src="${inner}"></iframe>`,
    );
    const { state, messages } = await play(
      app,
      page,
      { scroll_to_text: { text: 'clause row 80' } },
      { scroll_to_text: { text: 'absent' } },
    );
    expect(state).toContain('Clause row 80');
    expect(messages[1]).toContain('not on the page');
  });

  test('shows what an endless list loads at its end', async () => {
    app.sites.route('site.test/more', '<p>Loaded later</p>');
    const page =
      await open(`<div style="height:2000px">Top</div><div id=end>End</div><script>new IntersectionObserver(async ([entry]) =>
      entry.isIntersecting && end.insertAdjacentHTML('beforebegin', await (await fetch('/more')).text())).observe(end)</script>`);
    const { run } = await play(app, page, { scroll_down: { amount: 5000 } });
    expect(run.requests[1].state).toContain('Loaded later');
  });
});

describe('dragging', () => {
  test('drags with the pointer, by HTML5 to a target off screen, and a slider by its thumb', async () => {
    const page = await open(`<button id=k style="position:relative;touch-action:none">Knob</button>
      <input id=r type=range value=0 aria-label=Volume style="width:216px">
      <button draggable=true ondragstart="event.dataTransfer.setData('text/plain', 'card 7')">Card</button>
      <button id=bin ondragover="return false" ondrop="log(event.dataTransfer.getData('text/plain')); return false">Bin</button><script>
      k.onpointerdown = (down) => { k.setPointerCapture(down.pointerId); k.onpointerup = (up) => log([up.x - down.x, up.y - down.y].map(Math.round)) }
      </script>`);
    await play(
      app,
      page,
      (r) => ({ drag_drop: { index: r.index('Knob'), dx: 40, dy: 90 } }),
      (r) => ({ drag_drop: { index: r.index('Volume'), dx: 100 } }),
      async (r) => {
        await page.evaluate(`bin.style = 'display:block;margin-top:2000px'`);
        return { drag_drop: { index: r.index('Card'), to_index: r.index('Bin') } };
      },
    );
    expect(await page.evaluate('[...seen, r.value]')).toEqual([[40, 90], 'card 7', '50']);
  });
});
