import fc from 'fast-check';
import { expect, test } from 'vitest';
import { clickModifiersFor, forPlatform, parseKeys, strokeForCharacter } from './keys';

const strokes = (keys) => parseKeys(keys).value;
const spelled = (keys) => strokes(keys).map(({ modifiers, key }) => [...modifiers, key].join('+'));

test.each([
  ['Enter', ['Enter']],
  ['return esc down Page_Down', ['Enter', 'Escape', 'ArrowDown', 'PageDown']],
  ['Ctrl + A', ['Control+a']],
  ['ctrl-shift-z', ['Control+Shift+Z']],
  ['Control++ + -', ['Control+Shift++', 'Shift++', '-']],
  ['Shift+Tab  Space', ['Shift+Tab', ' ']],
  [' ', [' ']],
  ['A 王', ['Shift+A', '王']],
])('reads %j', (keys, expected) => expect(spelled(keys)).toEqual(expected));

test('a shortcut types nothing', () => {
  expect(strokes('Control+a Control+Enter Shift+Enter a').map(({ text }) => text)).toEqual([
    undefined,
    undefined,
    '\r',
    'a',
  ]);
});

test.each(['Control+v', 'cmd+V', 'Ctrl+Shift+v', 'Shift+Ins', 'a Control+KeyV'])('refuses %s', (keys) => {
  expect(parseKeys(keys).error.message).toContain('Pasting is not allowed');
});

test.each(['', 'hello', 'Hyper+a', 'Control+', 'constructor'])('explains that %j is no key', (keys) => {
  expect(parseKeys(keys).error.message).toMatch(/is not a key|No key/);
});

test('editing shortcuts follow the system', () => {
  const on = (mac, keys) => forPlatform(strokes(keys)[0], mac);
  expect(on(true, 'Control+a').modifiers).toEqual(['Meta']);
  expect(on(false, 'Meta+a').modifiers).toEqual(['Control']);
  for (const keys of ['Control+Enter', 'Control+k', 'Control+/']) expect(on(true, keys).modifiers).toEqual(['Meta']);
  for (const keys of ['Control+Home', 'Control+Tab', 'Control+q'])
    expect(on(true, keys).modifiers).toEqual(['Control']);
});

test('any text is read or refused, and a character types itself', () => {
  const words = fc.array(fc.oneof(fc.constantFrom('Control', 'Shift', '+', '-', ' ', 'v', 'Enter'), fc.string()));
  fc.assert(
    fc.property(words, (parts) => {
      const parsed = parseKeys(parts.join(''));
      expect(parsed.ok ? parsed.value : parsed.error.message).not.toHaveLength(0);
    }),
    { seed: 1 },
  );
  fc.assert(
    fc.property(
      fc.string({ unit: 'binary', minLength: 1, maxLength: 1 }),
      (character) => strokeForCharacter(character).text === character,
    ),
    { seed: 1 },
  );
});

test.each([
  [['Control', 'Shift'], true, false, ['Meta', 'Shift']],
  [['Control', 'Meta'], true, false, ['Control', 'Meta']],
  [['Meta'], false, false, ['Meta']],
  [['Meta'], false, true, ['Control']],
])('a click with %j (macOS: %s, on a link: %s) holds %j', (asked, mac, onLink, held) =>
  expect(clickModifiersFor(asked, mac, onLink)).toEqual(held),
);
