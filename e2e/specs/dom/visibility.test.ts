import { describe, expect, test } from 'vitest';
import { spacer, useDom } from './use-dom';

const show = useDom();
const styled = (style: string) => `<p id=t style="${style}">Target</p>`;
const inside = (style: string, own = '') => `<div style="${style}">${styled(own)}</div>`;
const LEVELS = ['none', 'rendered', 'visible', 'readable'];

/** The highest of the three degrees that the element `t` and its text reach. */
const CASES = [
  ['plain text', 'readable', styled('')],
  ['text below the screen', 'readable', spacer + styled('')],
  ['half-transparent text', 'readable', styled('opacity:0.5')],
  ['white text on a dark ancestor', 'readable', inside('background:#000', 'color:#fff')],
  ['white text with a shadow', 'readable', styled('color:#fff;text-shadow:0 0 2px #000')],
  ['text filled by a gradient', 'readable', styled('color:transparent;background:linear-gradient(red,blue) text')],
  ['a visible child of a hidden box', 'readable', inside('visibility:hidden', 'visibility:visible')],
  ['a fixed child of a closed box', 'readable', inside('height:0;overflow:hidden', 'position:fixed;top:0')],
  ['an absolute child that escapes a closed box', 'readable', inside('height:0;overflow:hidden', 'position:absolute')],
  [
    'text that a region has scrolled far up',
    'readable',
    `<div id=r style="height:99px;overflow:auto">${styled('')}${spacer}</div><script>r.scrollTop = 2000</script>`,
  ],
  [
    'text that a region has scrolled far left',
    'readable',
    `<div id=r style="overflow:auto"><div style="width:5000px">${styled('width:99px')}</div></div><script>r.scrollLeft = 3000</script>`,
  ],
  ['text left of a right-to-left page', 'readable', `<html dir=rtl>${styled('position:absolute;left:-900px')}`],
  ['white on white', 'visible', styled('color:#fff')],
  ['transparent ink', 'visible', styled('color:transparent')],
  ['a 3px font', 'visible', styled('font-size:3px;height:20px')],
  ['text indented off the page', 'visible', styled('text-indent:-9999px')],
  ['content-visibility: hidden', 'visible', styled('content-visibility:hidden;height:20px')],
  ['loose text in a closed section', 'visible', '<details id=t>Target<summary>More</summary></details>'],
  ['opacity 0', 'rendered', styled('opacity:0')],
  ['opacity 0.05', 'rendered', styled('opacity:0.05')],
  ['an ancestor at opacity 0.05', 'rendered', inside('opacity:0.05')],
  ['clip', 'rendered', styled('position:absolute;clip:rect(0 0 0 0)')],
  ["an ancestor's clip", 'rendered', inside('position:absolute;clip:rect(1px,1px,1px,1px)')],
  ["an ancestor's clip-path", 'rendered', inside('clip-path:inset(50%)')],
  ['clip-path on an inline element', 'rendered', styled('display:inline;clip-path:inset(50%)')],
  ['a box of one pixel', 'rendered', inside('width:1px;height:1px;overflow:hidden')],
  ['a closed box', 'rendered', inside('height:0;overflow:hidden')],
  ['a closed box with a border', 'rendered', inside('height:0;overflow:hidden;border:1px solid', 'margin:0')],
  [
    'an absolute child of a closed box',
    'rendered',
    inside('position:relative;height:0;overflow:hidden', 'position:absolute'),
  ],
  ['a position left of the page', 'rendered', styled('position:absolute;left:-300px')],
  ['a position above the page', 'rendered', styled('position:absolute;top:-9999px')],
  ['a margin that pulls it off the page', 'rendered', styled('margin-left:-9999px;width:99px')],
  ['a transform that moves it off the page', 'rendered', inside('transform:translateX(-9999px)')],
  ['scale(0)', 'rendered', inside('transform:scale(0)')],
  ['scale(0.01)', 'rendered', inside('transform:scale(0.01)')],
  ['display: none', 'none', inside('display:none')],
  ['visibility: hidden', 'none', inside('visibility:hidden')],
  ['a closed section', 'none', `<details><summary>More</summary>${styled('')}</details>`],
];

test.each(CASES)('%s: %s, and every reader agrees', async (_, level, html) => {
  const page = await show(html);
  const seen = await page.evaluate(async () => ({
    rendered: dom.isRendered(t),
    visible: dom.isVisible(t),
    readable: dom.isReadable(t.firstChild),
    found: run.find('target').includes('Target'),
    extracted: (await run.markdown()).markdown.includes('Target'),
    scrolledTo: !Array.isArray(await run.scrollToText('target')),
    mapped: run.map().includes('Target'),
  }));
  const [rendered, visible, readable] = [1, 2, 3].map((rank) => LEVELS.indexOf(level) >= rank);
  const readers = { found: readable, extracted: readable, scrolledTo: readable, mapped: readable };
  expect(seen).toEqual({ rendered, visible, readable, ...readers });
});

test.each([
  ['has no box', styled('display:contents')],
  ['has no height', styled('height:0')],
])('text is readable though its element %s', async (_, html) => {
  const page = await show(html);
  expect(await page.evaluate('[dom.isVisible(t), dom.isReadable(t.firstChild), run.map()]')).toEqual([
    false,
    true,
    ['Target'],
  ]);
});

describe('unreadable text is left out of', () => {
  const PLANTED = '<span style="color:#fff">planted</span>';

  test.each([
    ["an editor's value", `<div contenteditable aria-label=Reply>Shown ${PLANTED}</div>`],
    ["a dropdown's value", `<div role=combobox aria-label=Size>Shown ${PLANTED}</div>`],
    ["a field's error", `<input aria-invalid=true aria-describedby=why><p id=why>Shown ${PLANTED}</p>`],
    ['the headings below the screen', `${spacer}<h2>Shown ${PLANTED}</h2>`],
  ])('%s', async (_, html) => {
    const page = await show(html);
    const snapshot = await page.evaluate(`JSON.stringify(run.snapshot({ scope: 'step' }))`);
    expect(snapshot).toContain('Shown');
    expect(snapshot).not.toContain('planted');
  });

  test("extraction, with a hidden link's address", async () => {
    const page = await show('Shown<div style="height:0;overflow:hidden"><a href="https://a.test/planted">Go</a></div>');
    expect((await page.evaluate('run.markdown()')).markdown).toBe('Shown');
  });
});

test.each([
  ['a plain textarea', false, '<textarea id=t></textarea>'],
  ['a tiny input', false, '<input id=t style="width:1px;padding:0;border:0">'],
  ['a tiny textarea', true, '<textarea id=t style="width:1px;padding:0;border:0"></textarea>'],
  ['a transparent textarea', true, '<textarea id=t style="opacity:0"></textarea>'],
  [
    'a textarea in a sliver',
    true,
    '<div style="position:relative;width:3px;height:0;overflow:hidden"><textarea id=t style="position:absolute"></textarea></div>',
  ],
])("%s is a code editor's proxy: %s, to the map and to typing", async (_, isProxy, html) => {
  const page = await show(`<div class=editor style="height:80px">${html}<pre>code</pre></div>`);
  const seen = await page.evaluate(async () => {
    const listed = run.controls().length === 1;
    const plan = listed ? await run.prepareTyping(1, 'a', false) : undefined;
    return [dom.isEditorProxy(t), plan?.value.how === 'editor'];
  });
  expect(seen).toEqual([isProxy, isProxy]);
});

test.each([
  [
    'a checkbox in a clipped wrapper is listed through its label',
    '<label><span style="position:absolute;clip:rect(0 0 0 0)"><input type=checkbox></span>Gift</label>',
    ['Gift'],
  ],
  [
    'the fields of a closed section are not listed',
    '<div class=editor>Notes<div style="height:0;overflow:hidden"><textarea></textarea><input role=combobox></div></div>',
    [],
  ],
])('%s', async (_, html, names) => {
  const page = await show(html);
  expect(await page.evaluate('run.controls().map(({ text }) => text)')).toEqual(names);
});
