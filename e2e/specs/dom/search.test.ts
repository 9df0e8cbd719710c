import { expect, test } from 'vitest';
import { spacer, useDom } from './use-dom';

const show = useDom();

/** What `find_text` says, and whether `scroll_to_text` brings the element `t` on screen. */
async function search(html: string, text: string) {
  const page = await show(spacer + html + spacer);
  return page.evaluate(async (text) => {
    const [said] = run.find(text);
    const scrolled = !Array.isArray(await run.scrollToText(text));
    const { top, bottom } = t.getBoundingClientRect();
    return { said, reached: scrolled && bottom > 0 && top < innerHeight };
  }, text);
}

test.each([
  ['in another case', '<p id=t>Total Due</p>', 'total due'],
  ['with other spacing', '<p id=t>Total&nbsp;due :  9</p>', 'total due: 9'],
  ['in full-width characters', '<p id=t>合计：１２０元</p>', '合计:120'],
  ['across inline elements', '<p id=t>Part <b>2</b>50</p>', 'part 250'],
  ['across a link', '<p id=t>Read the <a href=/>terms</a> first</p>', 'the terms first'],
  ['across cells, as the map shows them', '<table id=t><tr><td>Lamp<td>40</table>', 'Lamp | 40'],
  ['with raised digits, as the map shows them', '<p id=t>$19<sup>99</sup></p>', '$19^99'],
  ['around hidden text', '<p id=t>Net <span hidden>no</span>price</p>', 'net price'],
  ['after a hidden copy', `<p style="opacity:0">Refund</p>${spacer}<p id=t>Refund</p>`, 'refund'],
  ["in a field's name", '<input id=t aria-label="Voucher code">', 'voucher'],
  ['in alt text', '<img id=t alt="Floor plan" width=50 height=50>', 'floor plan'],
  ['in a textarea', '<textarea id=t>Dear Ada</textarea>', 'dear ada'],
  ['in an input', '<input id=t aria-label=To value="Dear Ada">', 'dear ada'],
  ['as a whole word first', `<p>Remove</p>${spacer}<p id=t>Move</p>`, 'move'],
  ['in an editor', `<div contenteditable>Start${spacer}<p id=t>Dear Ada</p></div>`, 'dear ada'],
  ['in a shadow root', `<div id=t></div><script>t.attachShadow({ mode: 'open' }).append('Shade')</script>`, 'shade'],
  ['at the end of a long listing', `<pre>${'line\n'.repeat(300)}needle<i id=t>.</i></pre>`, 'needle'],
  ['deep in a region', `<div style="height:99px;overflow:auto">${spacer}<p id=t>Clause 9</p></div>`, 'clause 9'],
])('both searches reach text %s', async (_, html, text) => {
  expect(await search(html, text)).toEqual({ said: expect.stringMatching(/^Match, /), reached: true });
});

test.each([
  ['that has yet to fade in', '<p id=t style="opacity:0">Free returns</p>'],
  ['that a box cuts off', `<div style="height:99px;overflow:hidden">${spacer}<p id=t>Free returns</p></div>`],
])('find_text points to text %s, and scroll_to_text reaches it', async (_, html) => {
  expect(await search(html, 'free returns')).toEqual({
    said: 'No match on show. It may appear on scrolling; use scroll_to_text.',
    reached: true,
  });
});

test.each([
  ['that is absent', '<p id=t>Other</p>', undefined],
  ['in a script', '<p id=t>Other</p><script>"free returns"</script>', undefined],
  ['in a password', '<input id=t type=password value="free returns">', undefined],
  ['that is only a part of a hidden word', '<p id=t>Menu</p><p hidden>Carefree returns', undefined],
  ['that the ends of other words spell', '<p id=t>Half reer eturns', undefined],
  ['in white on white', '<p id=t style="color:#fff">Free returns</p>', undefined],
  [
    'in a closed section',
    '<details id=t><summary>Terms</summary><p>Free <b>returns</b></details>',
    'No match on show. It is in the closed section "Terms".',
  ],
  [
    'in a closed menu',
    '<p id=t>Menu</p><ul hidden><li>Free returns</ul>',
    'No match on show. It is in a part that is not shown, such as a closed menu, section or tab.',
  ],
])('neither search reaches text %s', async (_, html, said) => {
  expect(await search(html, 'free returns')).toEqual({ said, reached: false });
});

test('digits in two cells, or with raised ones, are not found as one number', async () => {
  const page = await show('<table><tr><td>19<td>99</table><p>$19<sup>99</sup><p>1 250');
  expect(
    await page.evaluate(`[run.find('1999').filter((line) => /^Match/.test(line)), run.find('1250').at(-1)]`),
  ).toEqual([[], '1 250']);
});

test('a match deep in a long value is shown with the text around it, and scrolled to', async () => {
  const lines = Array.from({ length: 900 }, (_, at) => (at === 600 ? '  > the freeze' : `line ${at}`));
  const page = await show(`<textarea aria-label=Notes rows=5>${lines.join('\n')}</textarea>`);
  const { before, found, after } = await page.evaluate(async () => ({
    before: run.controls()[0].states,
    found: run.snapshot({ scope: 'page', find: 'freeze' }).lines[1],
    after: (await run.scrollToText('freeze')) && run.controls()[0].states,
  }));
  expect(before.more).toMatch(`${lines.join('\n').length - before.value.length + 1} characters not shown; find_text`);
  expect(before.value).not.toContain('freeze');
  expect(found).toMatchObject({
    index: 1,
    states: { value: expect.stringMatching(/^….*599\n {2}> the freeze\nline 601.*…$/s) },
  });
  expect(after.value).toContain('> the freeze');
});

test('scroll_to_text names the frames that may hold the text', async () => {
  const page = await show(`<iframe hidden title=Off></iframe>${spacer}<iframe title=Terms></iframe>`);
  expect(await page.evaluate(`run.scrollToText('clause').then((frames) => frames.map(({ title }) => title))`)).toEqual([
    'Terms',
  ]);
});

test('find_text shows twelve matches and counts the lines of all', async () => {
  const page = await show('<p>Lamp, lamp<p>a<p>b<p>c<p>d'.repeat(20));
  const lines = await page.evaluate(`run.find('lamp')`);
  expect(lines.filter((line) => line.startsWith('Match, '))).toHaveLength(12);
  expect(lines.at(-1)).toMatch(/^20 lines match in all/);
});

test("a PDF's text is matched by the same rules, across its line breaks", async () => {
  const page = await show('');
  const text = `${'x \n'.repeat(200)}Ｏﬃce\nhours${' y'.repeat(200)}`;
  const lines = await page.evaluate((text) => dom.passagesAround(text, 'office hours').map(({ text }) => text), text);
  expect(lines).toEqual(['Match:', expect.stringMatching(/^…(x \n){50}Ｏﬃce\nhours( y)+ ?…$/)]);
});
