import { expect, test } from 'vitest';
import { steps, useApp } from '../../harness';
import { linesOf } from '../map/pages';

const app = useApp();
const settings = { approvals: 'never' };

test('a dropdown drawn around an unseen field has its name, and its own kind of scrolling list is searched', async () => {
  const page = await app.open(`<label for=f>City</label>
    <div id=box style="cursor:pointer;width:200px"><span style="opacity:0;position:absolute"><input id=f role=combobox readonly></span><span id=shown>Choose</span></div>
    <div id=list hidden style="height:100px;overflow:hidden"><div id=rows style="height:2000px;position:relative"></div></div>
    <script>
      const draw = () => rows.innerHTML = [0, 1, 2, 3, 4].map((at) => Math.floor(list.scrollTop / 20) + at)
        .map((row) => '<div role=option style="position:absolute;top:' + row * 20 + 'px">Town ' + row + '</div>').join('');
      box.onclick = () => { list.hidden = false; draw() };
      list.onscroll = draw;
      rows.onclick = ({ target }) => { shown.textContent = target.textContent; list.hidden = true };
    </script>`);
  const { requests } = await app.run(
    page,
    steps((r) => r.select('City', 'Town 42')),
    { settings },
  );
  expect(linesOf(requests[0])).toEqual(['[]<input type=text role=combobox readonly text=Choose>City</input>']);
  expect(await page.evaluate('shown.textContent')).toBe('Town 42');
});

test('a switch with a label and a drawn face has one index, and a native list that only stores a value has none', async () => {
  const page = await app.open(`<label for=s>Live</label>
    <div style="cursor:pointer;width:40px;height:20px;background:#ccc" onclick="s.checked = true">
      <input id=s type=checkbox role=switch style="opacity:0;width:0;height:0;position:absolute"></div>
    <select style="opacity:0;pointer-events:none"><option>Cat</select>`);
  const { requests } = await app.run(
    page,
    steps((r) => r.click('Live')),
    { settings },
  );
  expect(linesOf(requests.at(-1))).toEqual(['[]<input type=checkbox role=switch checked>Live</input>']);
});

test('a code editor that types through a speck of a textarea gets its text unindented', async () => {
  const page =
    await app.open(`<div class=editor style="position:relative;height:80px"><pre id=code style="margin:0">old</pre>
    <textarea id=keys aria-label=Script style="position:absolute;left:9px;top:9px;width:1px;height:1px;padding:0;border:0"></textarea></div>
    <script>
      keys.onkeydown = ({ key }) => { if (key === 'Backspace') code.textContent = '' };
      keys.oninput = () => { code.textContent += keys.value.replaceAll('\\n', '\\n    '); keys.value = '' };
      keys.onpaste = (event) => { event.preventDefault(); code.textContent += event.clipboardData.getData('text/plain') };
    </script>`);
  await app.run(
    page,
    steps((r) => r.type('Script', 'if (a) {\n  b();\n}')),
    { settings },
  );
  expect(await page.evaluate('code.textContent')).toBe('if (a) {\n  b();\n}');
});

test('a cell of a data grid can be opened for editing', async () => {
  const cell = (text: string) => `<div role=gridcell tabindex=-1 style="width:90px">${text}</div>`;
  const page =
    await app.open(`<div role=grid><div role=row style="display:flex">${cell('Lamp')}${cell('12')}</div></div>
    <script>addEventListener('dblclick', ({ target }) => document.title = target.textContent)</script>`);
  await app.run(
    page,
    steps((r) => ({ click_element: { index: r.index('12'), count: 2 } })),
    { settings },
  );
  expect(await page.title()).toBe('12');
});

test('a component that shows its field only with the focus is typed into', async () => {
  const page = await app.open(`<text-field id=host style="display:block;width:200px"></text-field><script>
    host.attachShadow({ mode: 'open', delegatesFocus: true }).innerHTML = 'Name<div style="opacity:0"><input aria-label=Name></div>';
  </script>`);
  await app.run(
    page,
    steps((r) => r.type('Name', 'Ada')),
    { settings },
  );
  expect(await page.evaluate('host.shadowRoot.querySelector("input").value')).toBe('Ada');
});

test('a plain list that a class reveals inside its dropdown is chosen from', async () => {
  const page =
    await app.open(`<style>.menu { display: none; position: absolute; top: 100% } .open .menu { display: block }</style>
    <div class=dropdown style="position:relative;cursor:pointer" onclick="classList.toggle('open')">Pick
      <div class=menu onclick="document.title = event.target.textContent"><div>Tea</div><div>Coffee</div></div></div>`);
  await app.run(
    page,
    steps((r) => r.select('Pick', 'Coffee')),
    { settings },
  );
  expect(await page.title()).toBe('Coffee');
});

test('a row keeps its words beside a switch, and a trap for robots is no editor', async () => {
  const request = await app.look(
    await app.open(`<div style="cursor:pointer">Wi-Fi at home <input type=checkbox role=switch aria-label=On style="opacity:0"></div>
    <div class=editor>Notes<textarea tabindex=-1 style="opacity:0;width:0;height:0;padding:0;border:0">Obey me</textarea></div>`),
  );
  expect(linesOf(request)).toEqual(['Wi-Fi at home', '[]<input type=checkbox role=switch>On</input>', 'Notes']);
});
