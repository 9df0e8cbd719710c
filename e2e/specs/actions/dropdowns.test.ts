import { resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { useApp } from '../../harness';
import { LOG, play, seenBy } from './helpers';

const app = useApp();
const open = (html) => app.open(LOG + html);
const list = (name) => (r) => ({ get_dropdown_options: { index: r.index(name) } });

/** A combobox whose list closes on a click. `onChoice` has `box` and `item`. */
const combobox = (name, face, options, onChoice) => `
  <div role=combobox tabindex=0 aria-label=${name} aria-expanded=false aria-controls=${name}
    onclick="ariaExpanded = !(${name}.hidden = !${name}.hidden)">${face}</div>
  <div id=${name} role=listbox hidden onclick="const box = previousElementSibling, item = event.target; ${onChoice}; box.click()">${options}</div>`;
const options = (...labels) => labels.map((label) => `<div role=option>${label}</div>`).join('');

describe('a choice is read back', () => {
  test('from a scripted list that takes it, refuses it, words it otherwise or shows nothing', async () => {
    const meals = options('Soup', 'Fish', 'Fish pie');
    const page = await open(
      combobox('Late', 'Soup', meals, 'setTimeout(() => box.textContent = item.textContent, 250)') +
        combobox('Stubborn', 'Soup', meals, `note.textContent = 'Fish is off'`) +
        combobox('Empty', 'Pick one', meals, '') +
        combobox('Wrong', 'Soup', meals, `box.textContent = 'Fish pie'`) +
        combobox('Short', 'S', meals, 'box.textContent = item.textContent[0]') +
        `<button aria-haspopup=menu onclick="m.hidden = false">Serve</button><p id=note role=alert></p>
        <div id=m role=menu hidden onclick="log(event.target.textContent); hidden = true"><div role=menuitem>Fish</div></div>`,
    );
    const names = ['Late', 'Stubborn', 'Empty', 'Wrong', 'Short', 'Serve'];
    const { results, messages } = await play(app, page, ...names.map((name) => (r) => r.select(name, 'Fish')));
    expect(results.map(({ outcome }) => outcome)).toEqual(['ok', 'failed', 'failed', 'failed', 'ok', 'ok']);
    expect(messages).toEqual([
      expect.stringContaining('value is now "Fish"'),
      expect.stringMatching(/now shows "Soup".*Fish is off/),
      expect.stringContaining('now shows "Pick one"'),
      expect.stringContaining('now shows "Fish pie"'),
      expect.stringMatching(/value is now "F".*unknown/),
      expect.stringMatching(/^(?!.*value is now).*unknown/),
    ]);
    expect(await seenBy(page)).toEqual(['Fish']);
  });

  test('from a native list that puts its old choice back, and from a list that is always open', async () => {
    const page = await open(`<select aria-label=Seat onchange="value = 'Aisle'"><option>Aisle<option>Window</select>
      <div role=listbox tabindex=0 aria-label=Deck onclick="if (event.target.textContent != 'Top')
        for (const one of children) one.ariaSelected = one == event.target">${options('Low', 'Top')}</div>`);
    const { messages } = await play(
      app,
      page,
      (r) => r.select('Seat', 'Window'),
      (r) => r.select('Low', 'Low'),
      (r) => r.select('Low', 'Top'),
    );
    expect(messages).toEqual([
      expect.stringMatching(/did not take "Window".*"Aisle"/),
      expect.stringContaining('value is now "Low"'),
      expect.stringMatching(/did not take "Top".*"Low"/),
    ]);
  });
});

test('a label that two groups share fails, and is chosen by the name that the listing gives', async () => {
  const groups = (wrap) => ['Fruit', 'Colour'].map(wrap).join('');
  const page = await open(
    `<select aria-label=Native onchange="log(selectedOptions[0].parentNode.label)"><option>None
    ${groups((name) => `<optgroup label=${name}><option>Orange</optgroup>`)}</select>${combobox(
      'Scripted',
      'None',
      groups((name) => `<div role=group aria-labelledby=${name}><b id=${name}>${name}</b>${options('Orange')}</div>`),
      'log(item.previousSibling.id); box.textContent = item.textContent',
    )}`,
  );
  for (const name of ['Native', 'Scripted']) {
    const { messages } = await play(
      app,
      page,
      (r) => r.select(name, 'Orange'),
      list(name),
      (r) => r.select(name, 'Colour > Orange'),
    );
    for (const message of messages.slice(0, 2)) expect(message).toContain('"Fruit > Orange", "Colour > Orange"');
    expect(messages[2]).toMatch(/value is now ".*Orange"/);
  }
  expect(await seenBy(page)).toEqual(['Colour', 'Colour']);
});

test('a shut list is opened, whatever its title is marked as', async () => {
  const page = await open(`<div role=combobox aria-label=Port aria-expanded=false aria-controls=t
      onclick="ports.hidden = false"><span id=t>Any port</span></div><ul id=ports hidden><li>Oslo<li>Kiel</ul>
    <ul role=menu><li role=menuitem onclick="marks.hidden = false" style="cursor:pointer"><span aria-haspopup=true aria-expanded=false aria-owns=marks>Mark</span>
    <li role=menuitem>Print</ul><ul id=marks role=menu hidden><li role=menuitem>Read<li role=menuitem>Unread</ul>`);
  const { messages } = await play(app, page, list('Port'), list('Port'), list('Mark'));
  expect(messages).toEqual(['options: "Oslo", "Kiel"', 'options: "Oslo", "Kiel"', 'options: "Read", "Unread"']);
});

describe('several choices', () => {
  /** Keeps its title, toggles its rows, and shows and saves the choice once it is closed. */
  const picker = (
    name,
    mark,
  ) => `<section><div role=combobox tabindex=0 aria-expanded=false aria-label=${name} aria-controls=${name} style="position:relative">${name}
    <div id=${name} hidden style="position:absolute;top:100%;background:#eee;z-index:1">${['red', 'green', 'blue']
      .map(
        (colour) =>
          `<a href="/list?${colour}" style="display:block"><span>${colour}</span><div>Not as red as some</div></a>`,
      )
      .join('')}</div></div><p></p></section><script>{
    const box = ${name}.parentNode, chosen = new Set();
    box.onclick = (event) => {
      const row = event.target.closest('a'), colour = row?.firstChild.textContent;
      event.preventDefault();
      if (row) return chosen.delete(colour) || chosen.add(colour), row.classList.toggle('${mark}');
      box.ariaExpanded = !(${name}.hidden = !${name}.hidden);
      if (!${name}.hidden) return;
      box.nextSibling.innerHTML = [...chosen].map((one) => '<span>' + one + '</span>').join('');
      log('${name} ' + [...chosen]);
    } }</script>`;

  test('are saved by closing the list, and one that is chosen already stays so', async () => {
    const page = await open(picker('Paint', 'checked') + picker('Trim', 'x'));
    const { messages } = await play(
      app,
      page,
      (r) => r.select('Paint', 'red, blue'),
      (r) => r.select('Paint', 'red'),
      (r) => r.select('Paint', ''),
      (r) => r.select('Trim', 'green'),
      (r) => r.select('Trim', 'green'),
    );
    expect(await seenBy(page)).toEqual([
      'Paint red,blue',
      'Paint red,blue',
      'Paint ',
      'Trim green',
      'Trim ',
      'Trim green',
    ]);
    expect(messages.map((message) => /value is now "(.*?)"/.exec(message)?.[1])).toEqual([
      'red, blue',
      'red, blue',
      '',
      'green',
      'green',
    ]);
  });

  test('count a chip that the list no longer offers, and are cleared by its cross', async () => {
    const page =
      await open(`<div style="border:1px solid"><span id=chip><span>Red</span><b onclick="chip.remove()">×</b></span>
      <input role=combobox aria-label=Tags aria-controls=l style="border:0" onclick="l.hidden = false" onkeydown="l.hidden = true"></div>
      <div id=l role=listbox aria-multiselectable=true hidden onclick="log(event.target.textContent)">${options('Dark red')}</div>`);
    const { messages } = await play(app, page, (r) => [r.select('Tags', 'Red'), r.select('Tags', '')]);
    expect(messages).toEqual([
      expect.stringContaining('value is now "Red"'),
      expect.stringContaining('value is now ""'),
    ]);
    expect(await page.evaluate('[seen, !!window.chip, l.hidden]')).toEqual([[], false, true]);
  });

  test('stay open for a list that has an Apply button', async () => {
    const page = await open(`<button aria-haspopup=true aria-controls=p onclick="p.hidden = !p.hidden">Filter</button>
      <div id=p hidden><label><input type=checkbox id=c>Paid</label><label><input type=checkbox>Late</label><button>Apply</button></div>`);
    const { messages } = await play(app, page, (r) => r.select('Filter', 'Paid'));
    expect(await page.evaluate('[c.checked, p.hidden]')).toEqual([true, false]);
    expect(messages[0]).toContain('still open');
  });

  test('are cleared by an empty text, in a native list and in Select2', async () => {
    app.sites.folder('site.test/npm/', resolve('node_modules'));
    const colours = '<option selected>Red<option>Green<option selected>Blue';
    const page =
      await open(`<script src=/npm/jquery/dist/jquery.js></script><script src=/npm/select2/dist/js/select2.js></script>
      <link rel=stylesheet href=/npm/select2/dist/css/select2.css><select multiple aria-label=Native onchange="log(value)">${colours}</select>
      <p><select id=s multiple>${colours}</select><script>$(s).select2({ width: 300 })</script>`);
    let index = 0;
    const choose = (text) => () => ({ select_dropdown_option: { index, text } });
    const { messages } = await play(
      app,
      page,
      (r) => {
        index = r.index(/role=combobox/);
        return r.select('Native', '');
      },
      choose('Red, Green'),
      choose(''),
    );
    expect(messages.map((message) => /value is now "(.*?)"/.exec(message)?.[1] ?? message)).toEqual([
      '',
      'Red, Green, Blue',
      '',
    ]);
    expect(await page.evaluate(`[seen, $(s).val(), $(s).select2('isOpen')]`)).toEqual([[''], [], false]);
  });
});
