// Finding the rows like an example, on a few lines of HTML each.
import { expect, test } from 'vitest';
import { useDom } from './use-dom';

const show = useDom();
const each = <Item>(items: Item[], html: (item: Item, at: number) => string) => items.map(html).join('');
const tr = (...cells: string[]) =>
  `<tr>${each(cells, (cell) => (/^<t[dh]/.test(cell) ? cell : `<td>${cell}</td>`))}</tr>`;
const head = (...names: string[]) => tr(...names.map((name) => `<th>${name}</th>`));
const columnsOf = (examples: Record<string, string>) =>
  Object.entries(examples).map(([name, example]) => ({ name, example }));

async function collect(html: string, examples: Record<string, string>) {
  const page = await show(
    `<base href="http://site.test/"><nav><ul><li><a href=/>Home</a><li><a href=/help>Help</a></ul></nav>${html}`,
  );
  return page.evaluate((columns) => {
    const learnt = run.learnRows(columns);
    if (learnt.missing) return learnt;
    const { rows, skipped } = run.readRows(learnt.pattern, [], 1);
    return {
      rows: rows.map(({ cells }) => cells.join('|')),
      urls: rows.map(({ url }) => url.replace('http://site.test', '')),
      unsure: rows.reduce((sum, { unsure }) => sum + unsure, 0),
      skipped: skipped.map(({ text }) => text),
      ambiguous: learnt.ambiguous,
      extent: run.readExtent(learnt.pattern),
    };
  }, columnsOf(examples));
}

const CASES: [name: string, html: string, examples: Record<string, string>, rows: string[]][] = [
  [
    'a table with empty cells, equal rows and a repeated header',
    `<table>${head('Name', 'City', 'Age')}${tr('Ada', 'Oslo', '36')}${tr('Bo', '', '41')}${head('Name', 'City', 'Age')}${tr('Cy', 'Lima', '')}${tr('Cy', 'Lima', '')}<tfoot>${tr('Total', '', '77')}</table>`,
    { name: 'Ada', city: 'Oslo', age: '36' },
    ['Ada|Oslo|36', 'Bo||41', 'Cy|Lima|', 'Cy|Lima|'],
  ],
  [
    'one column of a table whose header is made of plain cells',
    `<table>${tr('Name', 'City')}${tr('Ada', 'Oslo')}${tr('Bo', 'Rome')}${tr('Name', 'City')}${tr('Cy', '')}</table>`,
    { city: 'Rome' },
    ['Oslo', 'Rome', ''],
  ],
  [
    'cells that span rows and columns',
    `<table>${head('Team', 'Name', 'A', 'B')}${tr('<td rowspan=2>Red</td>', 'Ada', '1', '2')}${tr('Bo', '3', '4')}${tr('Blue', '<td colspan=2>Cy</td>', '6')}</table>`,
    { team: 'Red', name: 'Bo', a: '3', b: '4' },
    ['Red|Ada|1|2', 'Red|Bo|3|4', 'Blue|Cy||6'],
  ],
  [
    'equal examples, by the order of the columns',
    `<table>${tr('1', 'Lamp', '1')}${tr('2', 'Desk', '7')}</table>`,
    { id: '1', item: 'Lamp', count: '1' },
    ['1|Lamp|1', '2|Desk|7'],
  ],
  [
    'badges, bare text in place of a link, and lists of tags',
    `<style>.flag{background:gold;padding:2px}</style><table>${tr('Lamp', '<a href=/u/1>Ada</a>', '<a href=/t/red>red</a>')}${tr('Desk <span class=flag>New</span>', 'Ghost', '<a href=/t/oak>oak</a> <a href=/t/big>big</a>')}${tr('Rug', '<a href=/u/2>Bo</a>', '')}</table>`,
    { item: 'Lamp', seller: 'Ada', tags: 'red' },
    ['Lamp|Ada|red', 'Desk|Ghost|oak, big', 'Rug|Bo|'],
  ],
  [
    'a table in groups, but not another table',
    `<table><thead>${head('Name', 'Age')}</thead><tbody>${tr('Ada', '1')}${tr('Bo', '2')}</tbody><tbody>${tr('Cy', '3')}</tbody></table><table><thead>${head('Pet', 'Legs')}</thead>${tr('Cat', '4')}</table>`,
    { name: 'Ada', age: '1' },
    ['Ada|1', 'Bo|2', 'Cy|3'],
  ],
  [
    'a table in each section, from one with a single row',
    each(
      [tr('Ada', '1'), tr('Bo', '2') + tr('Cy', '3')],
      (rows) => `<section><h2>May</h2><div><table><thead>${head('Name', 'Age')}</thead>${rows}</table></div></section>`,
    ),
    { name: 'Ada', age: '1' },
    ['Ada|1', 'Bo|2', 'Cy|3'],
  ],
  [
    'a minus outside the element of an amount, but not a dash in the cell before',
    `<table>${each(['', '-', '<i>−</i>'], (sign, at) => tr('-', `${sign}<span class=amount><bdi><span>$</span>${at + 5}.00</bdi></span>`))}</table>`,
    { amount: '$5.00' },
    ['$5.00', '-$6.00', '-$7.00'],
  ],
  [
    'cards in lines, with optional fields and badges',
    `<style>.line{display:flex}</style><main>${each(
      [
        [
          '<h3>Lamp</h3><span class="meta price">$12</span><span class="meta old">$15</span><span class=in>In stock</span>',
          '<span class=sale>Sale</span><h3>Desk</h3><span class="meta old">$90</span><span class=out>Sold out</span>',
        ],
        ['<h3>Rug</h3><span class="meta price">$7</span>'],
      ],
      (line) => `<div class=line>${each(line, (card) => `<div class=col><div class=card>${card}</div></div>`)}</div>`,
    )}</main>`,
    { name: 'Lamp', price: '$12', stock: 'In stock' },
    ['Lamp|$12|In stock', 'Desk||Sold out', 'Rug|$7|'],
  ],
  [
    'fields without classes, by their kind of text',
    `<ul>${each(
      [
        ['Ada', 'ada@a.test', '555 0100'],
        ['Bo', '555 0101'],
        ['Cy', 'cy@a.test'],
      ],
      (row) => `<li>${each(row, (text) => `<div>${text}</div>`)}`,
    )}</ul>`,
    { name: 'Ada', mail: 'ada@a.test', phone: '555 0100' },
    ['Ada|ada@a.test|555 0100', 'Bo||555 0101', 'Cy|cy@a.test|'],
  ],
  [
    'labelled values in any order',
    each(
      [
        '<h3>Lamp</h3><p>Colour: red</p><p>Size: big</p>',
        '<h3>Desk</h3><p>Size: small</p><p>Wood: oak</p>',
        '<h3>Rug</h3><p>Size: tiny</p><p>Colour: dark blue</p>',
      ],
      (card) => `<article>${card}</article>`,
    ),
    { name: 'Lamp', colour: 'red', size: 'big' },
    ['Lamp|red|big', 'Desk||small', 'Rug|dark blue|tiny'],
  ],
  [
    'definition lists in cards',
    each(
      ['<dt>Born<dd>1815<dt>Died<dd>1852', '<dt>Died<dd>1954', '<dt>Born<dd>1990'],
      (terms, at) => `<article><h3>P${at}</h3><dl>${terms}</dl></article>`,
    ),
    { name: 'P0', born: '1815', died: '1852' },
    ['P0|1815|1852', 'P1||1954', 'P2|1990|'],
  ],
  [
    'parts of one text',
    `<ul>${each(['#12 opened 3 days ago by ada · 2 comments', '#1,007 opened last week by Bo Li · 1 comment', '#9 opened now by cy · 0 comments'], (text, at) => `<li><b>T${at}</b><p>${text}</p>`)}</ul>`,
    { number: '12', author: 'ada', comments: '2' },
    ['12|ada|2', '1,007|Bo Li|1', '9|cy|0'],
  ],
  [
    'rows of two table rows each',
    `<table>${each(['Lamp', 'Desk', 'Rug'], (name, at) => `<tr class=story><td>${at + 1}.<td><a href=/s/${at}>${name}</a></tr><tr><td><td class=sub>${at === 1 ? '' : `<span class=score>${at + 5} points</span>`}</tr><tr style="height:5px"></tr>`)}</table>`,
    { title: 'Lamp', points: '5' },
    ['Lamp|5', 'Desk|', 'Rug|7'],
  ],
  [
    'terms with their definitions',
    '<dl><dt>Ant<dd>Small<dt>Bee<dt>Cow<dd>Large</dl>',
    { term: 'Ant', meaning: 'Small' },
    ['Ant|Small', 'Bee|', 'Cow|Large'],
  ],
  [
    'a CSS grid without row elements',
    `<div style="display:grid;grid-template-columns:1fr 1fr 1fr">${each(['Name', 'City', 'Age', 'Ada', 'Oslo', '36', 'Bo', '', '41'], (text) => `<div>${text}</div>`)}</div>`,
    { name: 'Ada', city: 'Oslo', age: '36' },
    ['Ada|Oslo|36', 'Bo||41'],
  ],
  [
    'a table of flex boxes',
    `<style>.r{display:flex}.r>*{width:99px}</style><div>${each(
      [
        ['Who', 'Where', 'Years'],
        ['Ada', 'Oslo', '36'],
        ['Bo', '', '41'],
        ['Cy', '7', 'n/a 1'],
      ],
      (row, at) => `<div class="r ${at ? '' : 'top'}">${each(row, (text) => `<div class=c>${text}</div>`)}</div>`,
    )}</div>`,
    { city: 'Oslo', age: '36' },
    ['Oslo|36', '|41', '7|n/a 1'],
  ],
  [
    'an ARIA grid that leaves cells out',
    `<div role=grid>${each(
      [
        { 1: 'Ada', 2: 'Oslo', 3: '36' },
        { 1: 'Bo', 3: '41' },
      ],
      (row) =>
        `<div role=row>${each(Object.entries(row), ([at, text]) => `<span role=gridcell aria-colindex=${at}>${text} </span>`)}</div>`,
    )}</div>`,
    { name: 'Ada', city: 'Oslo', age: '36' },
    ['Ada|Oslo|36', 'Bo||41'],
  ],
  [
    'rows in shadow roots',
    `<div>${each(['Ada', 'Bo'], (name) => `<x-row style="display:block"><template shadowrootmode=open><b>${name}</b> <i><slot></slot></i></template>${name.length}</x-row>`)}</div>`,
    { name: 'Ada', letters: '3' },
    ['Ada|3', 'Bo|2'],
  ],
  [
    'names, values of fields, and shortened text',
    `<table>${each(['Ada', 'Bo'], (name, at) => tr(`${name} wrote a very long text`, `<input value=${at + 4}>`, `<button title="Call ${name}">☎</button>`, `<time datetime=2020-01-0${at + 1}>then</time>`, `<span title=${name}@a.test>Mr ${name}</span>`))}</table>`,
    { text: 'Ada wrote a v…', count: '4', action: 'Call Ada', day: '2020-01-01', from: 'Mr Ada', mail: 'Ada@a.test' },
    [
      'Ada wrote a very long text|4|Call Ada|2020-01-01|Mr Ada|Ada@a.test',
      'Bo wrote a very long text|5|Call Bo|2020-01-02|Mr Bo|Bo@a.test',
    ],
  ],
  [
    'a tree, and a value that only another row has',
    `<ul>${each(['<b>Ada</b><ul><li class=n><b>Bo</b> <i>x1</i></li></ul>', '<b>Cy</b> <i>x2</i>'], (item) => `<li class=n>${item}</li>`)}</ul>`,
    { name: 'Cy', code: 'x2' },
    ['Ada|', 'Bo|x1', 'Cy|x2'],
  ],
  [
    'examples from two rows',
    `<table>${tr('Ada', '', '1')}${tr('Bo', 'Rome', '2')}</table>`,
    { name: 'Ada', city: 'Rome', rank: '1' },
    ['Ada||1', 'Bo|Rome|2'],
  ],
  [
    'groups, from an example that is alone in its own',
    each(
      [['Ant'], ['Bee', 'Bat'], ['Cow']],
      (group) =>
        `<div class=group><h3>${group[0][0]}.</h3><ul>${each(group, (name, at) => `<li><a href=/${name} ${at ? 'class=new' : ''}>${name}${at ? ' 2' : ''}</a>`)}</ul></div>`,
    ),
    { animal: 'Ant' },
    ['Ant', 'Bee', 'Bat 2', 'Cow'],
  ],
  [
    'bare text between links',
    `<ul>${each(
      [
        ['Ada', 'Oslo', 'x'],
        ['Bo', 'New York', 'y'],
      ],
      ([name, city, note]) => `<li><a href=/${name}>${name}</a> ${city} - 12 <span class=note>${note}</span>`,
    )}</ul>`,
    { name: 'Ada', city: 'Oslo', note: 'x' },
    ['Ada|Oslo|x', 'Bo|New York|y'],
  ],
  [
    'a cell whose example is a dash, and several pictures',
    `<table>${tr('Ada', '<span>—</span>', '<img alt=Cy width=9 height=9>')}${tr('Bo', '<a href=/t>oak</a>', '<img alt=Di width=9 height=9><img alt=Ed width=9 height=9>')}</table>`,
    { name: 'Ada', tag: '—', helpers: 'Cy' },
    ['Ada|—|Cy', 'Bo|oak|Di, Ed'],
  ],
  [
    'rows that are named by a heading cell',
    `<table>${head('Name', 'Age')}${tr('<th>Ada</th>', '1')}${tr('<th>Bo</th>', '')}</table>`,
    { name: 'Ada', age: '1' },
    ['Ada|1', 'Bo|'],
  ],
  [
    'cards in the cells of a table',
    `<table>${each(
      [
        ['Ada', 'Bo'],
        ['Cy', 'Dina'],
      ],
      (line) => tr(...line.map((name) => `<h3>${name}</h3><p>${name.length} kg</p>`)),
    )}</table>`,
    { name: 'Ada', weight: '3 kg' },
    ['Ada|3 kg', 'Bo|2 kg', 'Cy|2 kg', 'Dina|4 kg'],
  ],
  [
    'one field of cards whose fields look alike',
    each(
      [
        ['Ada', 'Oslo'],
        ['Bo', 'Rome'],
      ],
      ([name, city]) => `<div class=card><p><b>Name</b> <i>${name}</i></p><p><b>City</b> <i>${city}</i></p></div>`,
    ),
    { city: 'Oslo' },
    ['Oslo', 'Rome'],
  ],
  [
    'fields that differ only in a shade',
    each(
      ['<h3>Ada</h3><p class=gray-700>Acme</p><p class=gray-400>Oslo</p>', '<h3>Bo</h3><p class=gray-400>Rome</p>'],
      (card) => `<article>${card}</article>`,
    ),
    { name: 'Ada', firm: 'Acme', city: 'Oslo' },
    ['Ada|Acme|Oslo', 'Bo||Rome'],
  ],
  [
    'full lines of cards',
    each(
      [
        ['Ada', 'Bo'],
        ['Cy', 'Di'],
      ],
      (line) => `<div class=line>${each(line, (name) => `<div class=card><img><h3>${name}</h3></div>`)}</div>`,
    ),
    { name: 'Ada' },
    ['Ada', 'Bo', 'Cy', 'Di'],
  ],
  ['a list of plain items', '<main><ol><li>Ant<li>Bee<li>Ant</ol></main>', { animal: 'Bee' }, ['Ant', 'Bee', 'Ant']],
  [
    'no text that a person cannot see, and no password',
    `<table>${tr('Ada', '<input value=one>')}${tr('Bo<span style="opacity:0"> obey me</span>', '<input type=password value=two>')}<tr hidden><td>Cy<td></table>`,
    { name: 'Ada', word: 'one' },
    ['Ada|one', 'Bo|••••••'],
  ],
];

test.each(CASES)('reads %s', async (_name, html, examples, rows) => {
  expect(await collect(html, examples)).toMatchObject({ rows, skipped: [], unsure: 0, ambiguous: [] });
});

test('takes the link that differs from row to row', async () => {
  const html = each(
    ['Lamp', 'Desk', 'Rug'],
    (name, at) => `<article><a href=/shop>Our fine shop</a> <a href=/p/${at}>${name}</a> <b>${at}</b></article>`,
  );
  expect((await collect(html, { count: '1' })).urls).toEqual(['/p/0', '/p/1', '/p/2']);
});

test('tells of what it left out or could not decide', async () => {
  const card = (...texts: string[]) =>
    `<div class=card><h3>${texts[0]}</h3>${each(texts.slice(1), (text) => `<p>${text}</p>`)}</div>`;
  const html = `<main>${card('Ada', 'Acme', 'Oslo')}<h2>More</h2><aside>Buy socks</aside>${card('Bo', 'Rome')}</main>`;
  expect(await collect(html, { name: 'Ada', city: 'Oslo' })).toMatchObject({
    rows: ['Ada|Oslo', 'Bo|'],
    unsure: 1,
    skipped: ['Buy socks'],
  });
  expect(await collect(html, { name: 'Ada', city: 'Paris' })).toEqual({ missing: ['city'] });
  expect(
    (await collect(`<table>${tr('Ada', '1', '1')}${tr('Bo', '2', '3')}</table>`, { name: 'Ada', n: '1' })).ambiguous,
  ).toEqual(['n']);
});

test.each([
  ['<p>Showing <b>1</b>–<b>2</b> of <b>1,040</b></p>', { totals: [{ count: 1040, certain: true }] }],
  ['<a href=?p=2>Next ›</a>', { more: 'Next ›' }],
  ['<div><b>1</b> <a href=?p=2>2</a> <a href=?p=3>3</a></div>', { more: 'page 3', page: 1 }],
  ['<div><a href=?p=1>1</a> <a href=?p=2 aria-current=page>2</a> <button disabled>Next</button></div>', { page: 2 }],
])('reads the extent of a list from %s', async (pager, extent) => {
  const found = await collect(`<table>${tr('Ada', '1')}${tr('Bo', '2')}</table>${pager}`, { name: 'Ada' });
  expect(found.extent).toMatchObject(extent);
  expect(found.extent.more).toBe(extent.more);
});

test('takes no line of an address that has a line more', async () => {
  const html = each(
    ['1 Main St<br>Oslo', 'c/o Acme<br>2 Elm Rd<br>Rome', '3 High St<br>Lima'],
    (lines, at) => `<p><b>P${at}</b><br>${lines}</p>`,
  );
  expect(await collect(html, { name: 'P0', street: '1 Main St', town: 'Oslo' })).toMatchObject({
    rows: ['P0|1 Main St|Oslo', 'P1||', 'P2|3 High St|Lima'],
    unsure: 2,
  });
});

test('names a collapsed group that holds more rows', async () => {
  const rows = (...names: string[]) => `<ul>${each(names, (name) => `<li><b>${name}</b> <i>1</i>`)}</ul>`;
  const html = `<details open><summary>May</summary>${rows('Ada', 'Bo')}</details>
    <details><summary>Help</summary><ul><li>Ask us</ul></details><details><summary>June</summary>${rows('Cy')}</details>`;
  expect((await collect(html, { name: 'Ada' })).extent.collapsed).toBe('June');
});

test("reads another record's page by the labels of its values", async () => {
  const record = (title: string, facts: string, body: string) =>
    `<nav><a href=/>${title}</a></nav><main><h1>${title}</h1><table>${facts}</table><div class=body>${body}</div></main>`;
  const page = await show(
    record('Lamp', tr('<th>Colour</th>', 'red') + tr('<th>Size</th>', 'big'), '<p>Fine.</p><p>Estimate: 5 hours</p>'),
  );
  const { pattern } = await page.evaluate(
    (columns) => run.learnFields(columns),
    columnsOf({ title: 'Lamp', colour: 'red', size: 'big', hours: '5' }),
  );
  await show(
    `<div class=notice>Hello</div>${record('Desk', tr('<th>Wood</th>', 'oak') + tr('<th>Colour</th>', 'blue'), '<p>Took 9 hours.</p><p>No.</p><ul><li>Estimate: 1.5 hours</ul>')}`,
  );
  expect(await page.evaluate((pattern) => run.readFields(pattern).cells, pattern)).toEqual(['Desk', 'blue', '', '1.5']);
});

test.each([
  [
    '<a href=?1>Page 1</a><a href=?2>Page 2</a>',
    '<a href=?1>Page 1</a><a href=?2>Page 2</a><a href=?3>Page 3</a>',
    'Page 3',
  ],
  ['<a href=?b>Next (Bee)</a>', '<a href=?a>Previous (Ant)</a><a href=?c>Next (Cow)</a>', 'Next (Cow)'],
  ['<button>Load 20 more</button>', '<button>Load 7 more</button>', 'Load 7 more'],
  ['<a href=?b>Next</a>', '<a href=?a>Previous</a><a href=# class=disabled>Next</a>', undefined],
])('finds the like of %s in %s', async (first, second, name) => {
  const page = await show(`<nav>${first}</nav>`);
  const pattern = await page.evaluate(() => run.learnNext(run.controls().length).value);
  await show(`<nav>${second}</nav>`);
  const found = await page.evaluate(
    (pattern) => run.findNext(pattern, 1, 50) && run.describe(50).value.facts.name,
    pattern,
  );
  expect(found).toBe(name);
});
