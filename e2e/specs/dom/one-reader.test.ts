// Generated pages, whose every cell and paragraph has a known reading. The map, search and extraction must all give it.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { useDom } from './use-dom';

const show = useDom();
const PAGES = Number(process.env.PAGES ?? 100);
const STYLE = `<style>
  body { font: 12px sans-serif } td, th, [role=row] > * { padding: 2px 6px } input { width: 50px }
  [role=row] { display: flex } [role=row] > * { width: 130px }
  .minus::before { content: "-" } [data-n]::before { content: attr(data-n) } .percent::after { content: "%" }
  .cents { font-size: 8px; position: relative; top: -4px } .sly::after { content: "planted"; opacity: 0 }
</style>`;
const HIDING = [
  'display:none',
  'visibility:hidden;position:absolute',
  'opacity:0;position:absolute',
  'font-size:0',
  'color:#fff;position:absolute',
  'color:oklch(1 0 0);position:absolute',
  'position:absolute;left:-9999px',
  'position:fixed;left:200vw',
  'position:absolute;clip:rect(0 0 0 0)',
  'position:absolute;width:1px;height:1px;overflow:hidden',
  'display:inline-block;position:absolute;transform:scale(0)',
];

/** Each way to write the number `n`, and what that says. */
const FORMS = {
  plain: (n) => [`${n}`, `${n}`],
  bold: (n) => [`${n}<span style="font-weight:500">5</span>`, `${n}5`],
  raised: (n) => [`$${n}<sup>99</sup>`, `$${n}^99`],
  raisedByStyle: (n) => [`${n}<span class=cents>50</span>`, `${n}^50`],
  exponent: (n) => [`${n}<sup>-3</sup>7`, `${n}^-3 7`],
  lowered: (n) => [`${n}<sub>2</sub>`, `${n}_2`],
  struck: (n) => [`<s><span>${n}</span></s>12`, `${n} (struck out) 12`],
  spaced: (n) => [`${n}<span style="margin-left:9px">4</span>`, `${n} 4`],
  drawnSign: (n) => [`<span class=minus>${n}</span>`, `-${n}`],
  drawnUnit: (n) => [`<span class=percent>${n}</span>`, `${n}%`],
  drawnDigits: (n) => [`<span data-n=${n}></span>`, `${n}`],
  drawnUnseen: (n) => [`<span class=sly>${n}</span>`, `${n}`],
  field: (n) => [`<input aria-label=f value="${n}>1">`, `${n}>1`],
  link: (n) => [`<a href=#${n}>${n}</a>`, `${n}`],
  twoLines: (n) => [`${n}<br>8`, `${n} <br> 8`],
  bar: (n) => [`${n} | 6`, `${n} \\| 6`],
  lineAndButton: (n) => [`${n} <button>b</button>`, `${n} b`],
};
const IN_CELLS_ONLY = ['twoLines', 'bar', 'lineAndButton'];

const content = (forms: string[]) =>
  fc.record({ form: fc.constantFrom(...forms), planted: fc.option(fc.constantFrom(...HIDING), { freq: 2 }) });
const cell = fc.record({
  content: content(Object.keys(FORMS)),
  shape: fc.constantFrom(
    'full',
    'full',
    'full',
    'empty',
    'opacity:0',
    'visibility:hidden',
    'wide',
    'tall',
    'afterUndisplayed',
  ),
});
const pages = fc.record({
  aria: fc.boolean(),
  rows: fc.array(fc.array(cell, { minLength: 4, maxLength: 4 }), { minLength: 1, maxLength: 4 }),
  items: fc.array(content(Object.keys(FORMS).filter((form) => !IN_CELLS_ONLY.includes(form))), { maxLength: 3 }),
});
const COLUMNS = ['Key', 'A', 'B', 'C', 'D'];

function build({ aria, rows, items }) {
  let next = 7100;
  const facts = [];
  const write = ({ form, planted }) => {
    const [html, says] = FORMS[form](++next);
    facts.push({ number: String(next), says });
    return { html: html + (planted ? `<span style="${planted}">planted</span>` : ''), says };
  };
  const open = (tag, role, more = '') =>
    aria ? `<div role=${role} ${more.replace(/\w+span/, 'aria-$&')}>` : `<${tag} ${more}>`;
  const box = (tag, role, inner, more = '') => `${open(tag, role, more)}${inner}</${aria ? 'div' : tag}>`;
  const grid = rows.map((_, at) => [`row${at}`]);
  const body = rows.map((cells, y) => {
    const html = cells.map(({ content, shape }, at) => {
      const x = at + 1;
      if (grid[y][x] !== undefined) return '';
      grid[y][x] = '';
      if (shape === 'empty') return box('td', 'cell', '');
      if (shape.includes(':')) return box('td', 'cell', 'planted', `style="${shape}"`);
      const { html, says } = write(shape === 'tall' ? { ...content, form: 'raised' } : content);
      grid[y][x] = says;
      if (shape === 'wide' && x < 4 && grid[y][x + 1] === undefined) {
        grid[y][x + 1] = '';
        return box('td', 'cell', html, 'colspan=2');
      }
      if (shape === 'tall' && grid[y + 1]) {
        grid[y + 1][x] = `${says} (as above)`;
        return box('td', 'cell', html, 'rowspan=2');
      }
      return (
        (shape === 'afterUndisplayed' ? box('td', 'cell', 'planted', 'style="display:none"') : '') +
        box('td', 'cell', html)
      );
    });
    return box('tr', 'row', box('td', 'cell', `row${y}`) + html.join(''));
  });
  const header = box('tr', 'row', COLUMNS.map((name) => box('th', 'columnheader', name)).join(''));
  const list = `<ol start=3>${items.map((item) => `<li>item ${write(item).html}`).join('')}</ol>`;
  return { html: STYLE + box('table', 'table', header + body.join('')) + list, grid, facts };
}

const CONTROL = /^\[\]<(\w+)(?: type=text value="(.*?)")?.*?(?: column=(\w+))?(?: in=.*)?>([^<>]*)<\/\1>$/;
const cellsIn = (line: string) => line.split(/(?<!\\)\|/).map((text) => text.trim());

/** Reads a row as the docs tell: a line starts the next cell, unless it names its column. */
function gridOfMap(lines: string[], grid: string[][]) {
  const read = [];
  let x = 0;
  for (const line of lines.slice(1).map((line) => line.trim())) {
    if (/^\d\. item/.test(line)) break;
    if (line.startsWith('row')) [x] = [0, read.push(COLUMNS.map(() => ''))];
    const [, tag, value, column, name] = CONTROL.exec(line) ?? [];
    const [, named = column, rest = line] = /^\(([A-D])\) (.*)/.exec(line) ?? [];
    if (tag === 'button') read.at(-1)[x - 1] += ' b';
    else {
      if (named) x = COLUMNS.indexOf(named);
      for (const text of tag ? [value ?? name] : cellsIn(rest)) read.at(-1)[x++] = text;
    }
  }
  return read.slice(0, grid.length);
}

test('no number changes, no cell moves and no unseen text gets out, in the map, in search or in extraction', async () => {
  const property = fc.asyncProperty(pages, async (model) => {
    const { html, grid, facts } = build(model);
    const page = await show(html);
    const { map, markdown, found, planted } = await page.evaluate(
      async (numbers) => ({
        map: run.rendered(),
        markdown: await run.extract(),
        found: numbers.map((find) => run.rendered({ scope: 'page', find }).join('\n')),
        planted: run.rendered({ scope: 'page', find: 'planted' }),
      }),
      facts.map(({ number }) => number),
    );
    const extracted = markdown.split('\n').filter((line) => line.startsWith('| row'));
    expect(extracted.map((line) => cellsIn(line).slice(1, -1))).toEqual(grid);
    expect(gridOfMap(map, grid)).toEqual(grid);
    for (const [at, { says }] of facts.entries()) {
      for (const account of [map.join('\n'), markdown, found[at]]) expect(account).toContain(says.replace(/ b$/, ''));
    }
    for (const account of [map.join('\n'), markdown])
      expect(account.match(/\d+(?=\. item)/g) ?? []).toEqual(model.items.map((_, at) => String(3 + at)));
    expect([map, markdown, found, planted].join()).not.toContain('planted');
  });
  await fc.assert(property, { seed: 13, numRuns: PAGES });
}, 120_000);
