import { expect, test } from 'vitest';
import { isChosen, judgeChoice } from './verdict';

/** The first option is the wanted one. Each is its name, its signs now, and its signs before. */
function judge(faces, options, more = {}) {
  const [faceBefore, face] = faces;
  return judgeChoice({
    faceBefore,
    face,
    multiple: false,
    showsValue: true,
    options: options.map(([name, now, before], at) => ({
      name,
      wanted: at === 0,
      now: { near: 0, ...now },
      before: { near: 0, ...before },
    })),
    ...more,
  });
}

test.each([
  ['taken', 'a face that has it among other words', ['Sort', 'Sorted by Price'], [['Price'], ['Name']]],
  ['unknown', 'a face that has it in a longer option', ['Size', 'Size Medium Tall'], [['Medium'], ['Medium Tall']]],
  ['refused', 'a highlight under an unchanged face', ['Size', 'Size'], [['Medium', { selected: true }]]],
  [
    'refused',
    'its name nearby, under another option',
    ['S', 'S'],
    [
      ['M', { near: 1 }],
      ['S', { onFace: true }],
    ],
  ],
  [
    'refused',
    'a namesake that stays selected',
    ['Salem', 'Salem'],
    [
      ['Salem', { onFace: true, selected: false }],
      ['Salem', { onFace: true, selected: true }],
    ],
  ],
  ['taken', 'a tick under a fixed title', ['Tags', 'Tags'], [['red', { ticked: true }]]],
  ['unknown', 'an item that only removes others', ['Tags', 'Tags'], [['None'], ['red', {}, { near: 1 }]]],
  ['unknown', 'an old mention, once the dropdown is gone', ['Tags', undefined], [['red', { near: 2 }, { near: 1 }]]],
])('%s: %s', (verdict, _case, faces, options) => expect(judge(faces, options).verdict).toBe(verdict));

test('the title of a menu proves nothing, even if an item reads the same', () => {
  const item = ['Export', { onFace: true }, { onFace: true }];
  expect(judge(['Export', 'Export'], [item], { showsValue: false })).toEqual({ verdict: 'unknown', undone: [] });
});

test('neither a class nor a mention alone keeps an option from being clicked', () => {
  const signs = [{ styled: true, near: 0 }, { near: 1 }, { styled: true, near: 1 }];
  expect(signs.map((one) => isChosen(one, false))).toEqual([false, false, true]);
});
