import { expect, test } from 'vitest';
import { useDom } from './use-dom';

const show = useDom();
const SCREEN_READER_ONLY = 'position:absolute;clip:rect(0 0 0 0)';

/** The name of `t` by `nameOf`, in the map, and in what the policy is told. */
async function namesIn(html: string) {
  const page = await show(html);
  return page.evaluate(() => [dom.nameOf(t), run.controls()[0].text, run.describe(1).value.facts.name]);
}

test.each([
  ['its text', '<button id=t>Save <b>all</b></button>', 'Save all'],
  ['aria-label before its text', '<button id=t aria-label=Close>×</button>', 'Close'],
  [
    'aria-labelledby before aria-label',
    '<input id=t aria-label=No aria-labelledby="a b"><p id=a>Due<p id=b>date',
    'Due date',
  ],
  ['a hidden element that labels it', '<input id=t aria-labelledby=a><p id=a hidden>Code', 'Code'],
  ['a label that points to it', '<label for=t>Street</label><input id=t placeholder=No>', 'Street'],
  ['a label around it, without the options', '<label>Size <select id=t><option>S</select></label>', 'Size'],
  ['its placeholder', '<input id=t placeholder=Search name=q>', 'Search'],
  ['the caption before it', '<p>Postcode: <input id=t name=zip>', 'Postcode:'],
  ['the caption after a checkbox', '<p><input id=t type=checkbox> Remember me', 'Remember me'],
  ['its column', '<table><tr><th>Amount<tr><td><input id=t></table>', 'Amount'],
  ['its name attribute, not the sentence before it', '<p>Fill this in.</p><input id=t name=city>', 'city'],
  ['the value of an input button', '<input id=t type=submit value=Send>', 'Send'],
  ["its image's alt text", '<a id=t href=/><img alt=Home width=20 height=20></a>', 'Home'],
  ['its title', '<button id=t title=Print></button>', 'Print'],
  ["its icon's title", '<button id=t><svg width=9 height=9><title>Settings</title></svg></button>', 'Settings'],
  ["its icon's class", '<button id=t><i class="fa fa-solid fa-trash"></i></button>', 'trash'],
  ['text for screen readers', `<button id=t><span style="${SCREEN_READER_ONLY}">Menu</span></button>`, 'Menu'],
  ['its text, without what is not rendered', '<button id=t>Buy<span hidden> nothing</span></button>', 'Buy'],
])('a control is named by %s', async (_, html, name) => {
  expect(await namesIn(html)).toEqual([name, name, name]);
});

test('the map names a control by its readable text, while the policy is told of the rest too', async () => {
  const html = `<button id=t>Go<span style="${SCREEN_READER_ONLY}">and pay</span></button>`;
  expect(await namesIn(html)).toEqual(['Go and pay', 'Go', 'Go and pay']);
});

test('the map gives the text of a control whose label says something else', async () => {
  const page = await show('<button aria-label=Basket>3 items</button><button aria-label="Save draft">SAVE</button>');
  expect(await page.evaluate('run.controls().map(({ states }) => states)')).toEqual([{ text: '3 items' }, {}]);
});
