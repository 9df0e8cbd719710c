import { expect, test } from 'vitest';
import { spacer, useDom } from './use-dom';

const show = useDom();

/** Aims at the element `t`. Gives the id of what a pointer would hit there, or the failure. */
async function checkTarget(html: string) {
  const page = await show(html);
  return page.evaluate(async () => {
    const checked = await dom.checkActionable({ element: t, surface: t, name: '[1]' }, 'click');
    return checked.ok ? document.elementFromPoint(checked.value.point.x, checked.value.point.y).id : checked.error;
  });
}

test.each([
  ['a button far down the page', `${spacer}<button id=t>Go</button>`, 't'],
  [
    'a button under a sticky bar',
    `<div style="position:fixed;inset:auto 0 0;height:99px;background:#fff"></div><button id=t style="margin-top:540px">Go</button>${spacer}`,
    't',
  ],
  [
    'the free edge of a half-covered button',
    '<button id=t style="width:200px">Go</button><div style="position:absolute;inset:0;width:150px"></div>',
    't',
  ],
  ['a link that wraps', '<p style="width:200px;line-height:60px;text-indent:170px"><a id=t href=/>ab cd</a>', 't'],
  [
    'a card, beside the button in its middle',
    '<div id=t style="display:grid;place-items:center;height:99px"><button>Remove</button></div>',
    't',
  ],
  ['the label of a hidden checkbox', '<input id=t type=checkbox hidden><label id=l for=t>Gift</label>', 'l'],
  ['the content of an element without a box', '<a id=t href=/ style="display:contents"><b id=b>Go</b></a>', 'b'],
  [
    'the placeholder that is drawn over a field',
    '<div style="position:relative"><input id=t><span id=s style="position:absolute;inset:0">Name</span></div>',
    's',
  ],
  [
    'a button once its overlay has gone',
    `<button id=t>Go</button><div style="position:fixed;inset:0" id=o></div>
    <script>o.animate({}, 100).onfinish = () => o.remove()</script>`,
    't',
  ],
])('a click reaches %s', async (_, html, id) => {
  expect(await checkTarget(html)).toBe(id);
});

test.each([
  ['hidden', '<button id=t hidden>Go</button>', 'is hidden now'],
  ['disabled', '<fieldset disabled><button id=t>Go</button></fieldset>', 'is disabled'],
  [
    'covered',
    '<button id=t>Go</button><div role=dialog aria-label=Cookies style="position:fixed;inset:0"></div>',
    'covered by the dialog "Cookies"',
  ],
  ['unreachable', '<button id=t style="pointer-events:none">Go</button>', 'cannot be reached'],
])('a click is refused as %s', async (code, html, message) => {
  expect(await checkTarget(html)).toEqual({ code, message: expect.stringContaining(message) });
});

test.each([
  ['lets a press on the target through', '', { clicked: 'Keep', missed: false }],
  ['stops a press on what has taken its place', 'a.before(b)', { clicked: '', missed: true }],
])('the interceptor %s', async (_, change, outcome) => {
  const page = await show(`<div onclick="document.title = event.target.textContent">
    <button id=a>Keep</button><button id=b>Delete</button></div>`);
  const { value } = await page.evaluate(`run.controls(); run.checkTarget(1, 'click')`);
  await page.evaluate(change);
  await page.mouse.click(value.point.x, value.point.y);
  const { missed } = await page.evaluate('run.reportChanges()');
  expect({ clicked: await page.title(), missed }).toEqual(outcome);
});

test('an interceptor that nobody lifts lets the user click again', async () => {
  const page = await show('<button>Next</button><p style="height:200px" onclick="window.heard = true">Text</p>');
  await page.evaluate(() => run.checkTarget(run.controls().length && 1, 'click'));
  const heard = async () => {
    await page.click('p');
    return page.evaluate('window.heard');
  };
  expect(await heard()).toBeUndefined();
  await expect.poll(heard, { interval: 500, timeout: 15_000 }).toBe(true);
});
