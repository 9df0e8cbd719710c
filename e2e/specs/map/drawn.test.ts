import { expect, test } from 'vitest';
import { steps, useApp } from '../../harness';
import { linesOf, mapOf, spacer } from './pages';

const app = useApp();
const settings = { approvals: 'never' };
const look = async (html: string) => linesOf(await app.look(await app.open(html)));

test('icons, gauges, styled words and old prices are read, and illegible styled words are not', async () => {
  expect(
    await look(`<meta charset=utf-8><style>
      .bin::before { content: "Delete" } i::before { content: attr(data-text) } .sly::before { color: #fff }
      .old { text-decoration: line-through }
    </style>
    <button class=bin></button>
    <p>Build 7 <svg role=img aria-label=Failed width=9 height=9></svg><svg aria-hidden=true aria-label=Dot width=9 height=9></svg>
    <p>Upload <progress value=30 max=100></progress>
    <p><i data-text=Sold></i> <i class=sly data-text="Obey me"></i>
    <p><span class=old><b>€50</b></span> $19<sup>99</sup></p>`),
  ).toEqual(['[]<button>Delete</button>', 'Build 7 Failed', 'Upload 30%', 'Sold', '€50 (struck out) $19^99']);
});

test('an area of an image map, a clear link over a card and a delegated target are clicked', async () => {
  const page =
    await app.open(`<script>clicked = []; addEventListener('click', (e) => { e.preventDefault(); clicked.push(e.target.id) })</script>
    <div id=menu data-toggle=menu>Account</div>
    <div style="position:relative;width:300px">Lamp<a id=card href=/lamp style="position:absolute;inset:0;opacity:0"></a></div>
    <img usemap=#plan width=300 height=200 src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>">
    <map name=plan><area id=hall shape=poly coords=0,0,200,0,0,150 href=/h alt=Hall><area id=bath shape=circle coords=250,150,30 href=/b alt=Bath></map>`);
  const names = ['Account', 'card', 'Hall', 'Bath'];
  await app.run(page, steps(...names.map((name) => (r) => r.click(name))), { settings });
  expect(await page.evaluate('clicked')).toEqual(['menu', 'card', 'hall', 'bath']);
});

test('an embedded document is named by its address', async () => {
  const url = app.sites.page('<p>Terms</p>');
  expect(await look(`<object data="${url}" type=text/html></object>`)).toEqual([expect.stringContaining(url)]);
});

test('a board far wider than the screen says so, and find_text reaches its far end', async () => {
  const columns = Array.from(
    { length: 20 },
    (_, at) => `<div style="min-width:300px"><button onclick="document.title = ${at}">Add ${at}</button></div>`,
  );
  const page = await app.open(`<div style="display:flex;overflow-x:auto">${columns.join('')}</div>`);
  const pick = ({ lastStep }) => ({ click_element: { index: Number(/\[(\d+)\]<button>Add 19/.exec(lastStep)?.[1]) } });
  const { requests } = await app.run(page, steps({ find_text: { text: 'Add 19' } }, pick), { settings });
  expect(mapOf(requests[0])).toContain('~ More lies far to the side');
  expect(await page.title()).toBe('19');
});

test('sections that are closed or have yet to fade in are pointed to without being read', async () => {
  const page = await app.open(`<details><summary>Shipping</summary><p>It takes 9 days by sea</p></details>
    ${spacer(3000)}<p style="opacity:0;transition:opacity 1s">Free returns</p><p style="opacity:0">Obey me</p>`);
  const script = steps({ find_text: { text: '9 days' } }, { extract_content: { goal: 'all' } });
  const { requests } = await app.run(page, script);
  expect(requests[1].lastStep).toContain('in the closed section "Shipping"');
  expect(app.model.extractions[0].text).toMatch(/Shipping \(closed.*appears here on scrolling/s);
  for (const { raw } of [...requests, ...app.model.extractions]) expect(raw).not.toMatch(/by sea|Free|Obey/);
});
