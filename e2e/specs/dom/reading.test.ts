import { describe, expect, test } from 'vitest';
import { spacer, useDom } from './use-dom';

const show = useDom();
const mapOf = async (html: string) => (await show(html)).evaluate(() => run.rendered());
const accountsOf = async (html: string) =>
  (await show(html)).evaluate(async () => ({ map: run.rendered().join('\n'), markdown: await run.extract() }));
const times = (count: number, each: (at: number) => string) =>
  Array.from({ length: count }, (_, at) => each(at + 1)).join('');

test.each([
  ['an ordinal as it is', '<p>1<sup>st</sup> of 19<sup>.50</sup>', ['1st of 19.50']],
  ['a phrase that is struck out', '<p>Come <s>on Monday</s> today', ['Come ~~on Monday~~ (struck out) today']],
  [
    'a struck-out row',
    '<table><tr style="text-decoration:line-through"><td>Desk lamp<td>4</table>',
    ['Desk lamp (struck out) | 4 (struck out)'],
  ],
  ['indented code', '<pre>if a[0] < 1:\n    b  = 2\n\t<b>c</b></pre>', ['if a[0] < 1:\n    b  = 2\n\tc']],
  [
    "a diff's drawn signs and line numbers",
    `<style>td::before{content:attr(data-at)} [data-sign]::before{content:attr(data-sign);position:absolute;left:0}
      [data-sign]{position:relative;padding-left:20px}</style>
      <table><tr><td data-at=4><td data-sign=->old()<tr><td data-at=5><td data-sign=+>new()</table>`,
    ['4 | - old()', '5 | + new()'],
  ],
  [
    'CSS counters, nested and past a hidden item',
    `<style>ul{list-style:none;counter-reset:n} li{counter-increment:n} li::before{content:counters(n,".") " "}</style>
      <ul><li>One<li hidden>No<li>Two<ul><li>Inner</ul><li>Three</ul>`,
    ['2 Two', '2.1 Inner', '3 Three'],
  ],
  [
    'the numbers of a list',
    '<ol reversed type=I><li>a<li hidden>x<li value=9>b<li>c</ol>',
    ['III. a', 'IX. b', 'VIII. c'],
  ],
  ['brackets drawn around a loss', '<style>p::before{content:"("} p::after{content:")"}</style><p>40', ['(40)']],
  [
    'a status dot by its tooltip',
    '<p>Build <span title=Failed style="padding:4px;background:red"></span>',
    ['Build Failed'],
  ],
  ['the address behind a name', '<p><span title="Ada <ada@example.com>">Ada</span>', ['Ada <ada@example.com>']],
  [
    'a meter',
    '<div role=meter aria-label=Disk aria-valuenow=4 aria-valuemax=5 style="height:9px"></div>',
    ['Disk 4 of 5'],
  ],
  ['the current step', '<p>Basket, <span aria-current=step>Pay</span>', ['Pay (current)']],
  [
    'the cells of a grid by their column numbers',
    `<div role=grid><div role=row><b role=columnheader aria-colindex=7>A</b><b role=columnheader aria-colindex=8>B</b><b role=columnheader aria-colindex=9>C</b></div>
      <div role=row><span role=gridcell aria-colindex=9>3</span><span role=gridcell aria-colindex=7>1</span></div></div>`,
    [/1 \| +\| 3/],
  ],
  [
    'the cells of a row of flex boxes',
    times(
      2,
      (row) =>
        `<div class=row style="display:flex"><div style="width:60px">Ada${row}</div><div style="width:60px">${row > 1 ? 7 : ''}</div><div>9</div></div>`,
    ),
    [/Ada1 \| +\| 9/, 'Ada2 | 7 | 9'],
  ],
  ['a value with its spaces', '<input aria-label=Code value=" a  > b">', ['" a  > b"']],
])('the map and extraction both give %s', async (_, html, parts) => {
  for (const account of Object.values(await accountsOf(html))) for (const part of parts) expect(account).toMatch(part);
});

test('extraction gives the addresses of images that can be seen, also before they load', async () => {
  const image = (more: string) => `<img width=60 height=60 ${more}>`;
  const { markdown } = await accountsOf(
    image('alt=Lamp src="https://a.test/lamp.png"') +
      image('src="data:," data-src="https://a.test/late.png"') +
      image('src="https://a.test/planted.png" style="opacity:0"'),
  );
  expect(markdown.match(/!\[.*?\)/g)).toEqual(['![Lamp](https://a.test/lamp.png)', '![](https://a.test/late.png)']);
});

describe('an item that looks unlike its siblings', () => {
  test('says how, in the map and in extraction', async () => {
    const { map, markdown } = await accountsOf(`<style>.fresh a{font-weight:700} .gone{background:#fcc}</style>
      <ul>${times(3, (at) => `<li class="${at > 1 ? 'fresh' : ''}"><a href=#${at}>Mail ${at}</a>`)}</ul>
      <table><tr>${times(7, (day) => `<td class="${day === 3 ? 'gone' : ''}"><button>${day}</button>`)}</table>`);
    expect(map.match(/.*looks.*/g)?.map((line) => line.trim())).toEqual([
      '[]<a looks="bold, fresh">Mail 2</a>',
      '[]<a looks="bold, fresh">Mail 3</a>',
      '[]<button looks="pale red background, gone">3</button>',
    ]);
    expect(markdown).toMatch(/Mail 1\n.*Mail 2 \(bold, fresh\).*\| 3 \(pale red background, gone\) \|/s);
  });

  test('but stripes, a header and the cells of a row do not', async () => {
    const { map } = await accountsOf(`<style>.b{background:#cdf} .name{font-weight:700}</style>
      <table><tr><th>Name<th>Age${times(4, (at) => `<tr class=${at % 2 ? 'a' : 'b'}><td class=name>Ada<td>3${at}`)}</table>`);
    expect(map).not.toContain('(');
  });
});

test('what gets a pointer only on hover has an index, also by a nested rule or one added later', async () => {
  const page = await show('<style>.a{&:hover{cursor:pointer}}</style><p class=a>One<p class=b>Two<p>Three');
  expect(await page.evaluate('run.rendered()')).toEqual(['[]<p>One</p>', 'Two', 'Three']);
  await page.evaluate(`document.styleSheets[0].insertRule('.b:hover{cursor:pointer}')`);
  expect(await page.evaluate('run.rendered()')).toEqual(['[]<p>One</p>', '[]<p>Two</p>', 'Three']);
});

test.each([
  [
    'a sorted column',
    '<table><tr><th aria-sort=descending><button>Age</button><th aria-sort=ascending>Name</table>',
    /sort=descending>Age.*Name \(sort=ascending\)/s,
  ],
  [
    'a row of a tree grid',
    '<table role=treegrid><tr aria-level=2 aria-expanded=false aria-selected=true><td><a href=#a>Mail</a><td><a href=#b>Ada</a></table>',
    '<a row="level=2, collapsed, selected">Mail',
  ],
  [
    'a selected cell',
    '<table role=grid><tr><td aria-selected=true>4<td aria-disabled=true><a href=#a>5</a></table>',
    /4 \(selected\).*disabled.*>5/s,
  ],
  [
    'a link in a tree item',
    '<ul role=tree><li role=treeitem aria-level=3><a href=#a aria-current=page>Docs</a></ul>',
    'level=3 current>Docs',
  ],
  [
    'a list of several choices',
    '<ul role=listbox aria-label=Tags aria-multiselectable=true><li role=option>a</ul>',
    '~ The listbox "Tags": multiselectable',
  ],
  [
    'the active option',
    '<ul role=listbox aria-activedescendant=b><li role=option id=a>A<li role=option id=b>B</ul>',
    /option>A.*option active>B/s,
  ],
  [
    'a radio group',
    '<div role=radiogroup aria-required=true aria-invalid=true><p role=radio>a</div>',
    'radiogroup: required, invalid',
  ],
  [
    'a combobox around its field',
    '<div role=combobox aria-expanded=true><input aria-label=City></div>',
    /<input .*expanded.*>City/,
  ],
  [
    'a window splitter',
    '<div role=separator tabindex=0 aria-label=Pane aria-valuenow=30 style="height:9px"></div>',
    'value="30">Pane',
  ],
  [
    'a toggle and a menu button',
    '<button aria-pressed=mixed>B</button><button aria-haspopup=menu>File</button>',
    /pressed=mixed>B.*haspopup>File/s,
  ],
  [
    'a feed',
    '<div role=feed aria-busy=true><article aria-posinset=4 aria-setsize=50>News</article></div>',
    /feed: busy\nNews \(position=4 of 50\)/,
  ],
  ['a grid that draws some rows', '<table role=grid aria-rowcount=900><tr><td>a<td>b</table>', 'grid: rows=900'],
])('the map gives the states of %s', async (_, html, part) => {
  expect((await mapOf(html)).join('\n')).toMatch(part);
});

describe('controls are told apart', () => {
  const ADDRESSES = ['Billing', 'Delivery'].map(
    (name) => `<fieldset><legend>${name}</legend><p>A<p>B<p><input aria-label=Street></fieldset>`,
  );

  test('by their section, their card or their column, and only if they need it', async () => {
    const lines =
      await mapOf(`${ADDRESSES.join('')}<h2>Notes</h2><button>Edit</button><h2>Files</h2><button>Edit</button>
      <table><tr><th>Who<th>Read<th>Write<tr><td>Ada${times(2, () => '<td><input type=checkbox aria-label=Allow>')}</table>
      <a href=/help>Help</a><h2>End</h2><a href=/help>Help</a><p>Volume <button></button></p>`);
    expect(
      lines.flatMap((line) => /<\w+.*?(?: (?:in|column)=(\w+))?>(\w*)</.exec(line)?.slice(1).join(' ') ?? []),
    ).toEqual([
      'Billing Street',
      'Delivery Street',
      'Notes Edit',
      'Files Edit',
      'Read Allow',
      'Write Allow',
      ' Help',
      ' Help',
      'Volume ',
    ]);
  });

  test('in search results, which also name the columns of a row', async () => {
    const page = await show(
      `${ADDRESSES.join(spacer)}<table><tr><th>Who<th>Age<tr><td><a href="mailto:ada@example.com">Ada</a><td>36</table>`,
    );
    const found = (find: string) => page.evaluate((find) => run.rendered({ scope: 'page', find }).join('\n'), find);
    expect(await found('street')).toMatch(/in=Billing>Street.*in=Delivery>Street/s);
    expect(await found('ada@example')).toMatch(/~ Columns: Who \| Age\n\[\]<a address="ada@example.com">Ada<\/a>\n 36/);
  });
});

test.each([
  [
    'in the page',
    '<p id=a>One two</p><p>three <i style="opacity:0">planted</i></p><p id=b>four five',
    'getSelection().setBaseAndExtent(a.firstChild, 4, b.firstChild, 4)',
    '~ Selected text: "two\\nthree\\nfour"',
  ],
  [
    'in a textarea',
    '<textarea id=a aria-label=Note>a > b</textarea>',
    'a.focus(); a.setSelectionRange(1, 5)',
    '~ Selected text in the field "Note": " > b"',
  ],
  [
    'in an editor',
    '<div contenteditable id=a aria-label=Body>Dear <b>Ada</b></div>',
    'getSelection().selectAllChildren(a.lastChild)',
    '~ Selected text in the field "Body": "Ada"',
  ],
  [
    'in a shadow root',
    '<div id=a></div>',
    `r = a.attachShadow({ mode: 'open' }); r.innerHTML = '<p>One<p>Two<p>Three'; getSelection().setBaseAndExtent(r.firstChild.firstChild, 1, r.children[1].firstChild, 2)`,
    '~ Selected text: "ne\\nTw"',
  ],
  [
    'but not in a sensitive field',
    '<input id=a autocomplete=one-time-code value=908172>',
    'a.focus(); a.select()',
    undefined,
  ],
  ['but not when it is only a caret', '<input id=a value=Ada>', 'a.focus()', undefined],
])('the selection is quoted %s', async (_, html, select, note) => {
  const page = await show(html);
  await page.evaluate(select);
  expect((await page.evaluate('run.rendered()')).find((line) => line.startsWith('~ Selected'))).toBe(note);
});

test.each([
  ["a field's label", '<label>Shown <i style="color:#fff">planted</i><input></label>'],
  ["a label's part beside the screen", '<label>Shown <i style="position:fixed;left:200vw">planted</i><input></label>'],
  ["a field's caption", '<p>Shown</p><p><i style="opacity:0">planted:</i><input name=q>'],
  ["a dialog's title", '<div role=dialog style="height:99px"><h2>Shown <i style="font-size:0">planted</i></h2></div>'],
  [
    "a column's name",
    '<table><tr><th>A<th>Shown <i style="opacity:0">planted</i><tr><td><a href=#a>a</a> b<td><input></table>',
  ],
  [
    'what a box cuts off',
    '<div style="height:30px;overflow:hidden"><div style="height:40px">Shown</div><p>planted</div>',
  ],
  ['text drawn as dots', '<p>Shown <i style="-webkit-text-security:disc">planted</i>'],
])('unseen words do not get out through %s', async (_, html) => {
  const { map, markdown } = await accountsOf(html);
  expect(map).toContain('Shown');
  expect(map + markdown).not.toContain('planted');
});

test('a subtree that is nested thousands deep is left out, and the rest is read', async () => {
  const page = await show(`<p>Before</p><a href=#a id=deep></a><button>After</button>
    <script>for (let at = 0, box = deep; at < 5000; at++) box = box.appendChild(document.createElement('span'))</script>`);
  const accounts = await page.evaluate(async () =>
    [run.rendered(), run.find('after'), await run.extract()].map(String),
  );
  for (const account of accounts) expect(account).toMatch(/nested too deeply.*After/s);
  expect(await page.evaluate(`run.find('absent')`)).toEqual([]);
});
