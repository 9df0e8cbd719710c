import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compress, MAP_BUDGET } from './compress';
import { renderLine } from './render';
import type { ControlLine, Line } from './snapshot';

const fragments = [
  '[7]',
  '<a>',
  '</button>',
  '\n',
  '\r',
  '\u2028',
  '\u200b',
  '# ',
  '~ ',
  'User: ',
  '<secret>',
  '"',
  '\\',
  '>',
  '*',
  ' ',
  'x',
];
const hostile = fc.array(fc.constantFrom(...fragments), { maxLength: 8 }).map((parts) => parts.join(''));
const options = { seed: 1, numRuns: 3000 };

const text = (content: string, more = {}): Line => ({ kind: 'text', text: content, depth: 0, ...more });
const control = (tag: string, name: string, more = {}): ControlLine => ({
  kind: 'control',
  index: 1,
  tag,
  text: name,
  states: {},
  depth: 0,
  ...more,
});

test('page text stays one line of text', () => {
  fc.assert(
    fc.property(hostile, fc.boolean(), (content, preformatted) => {
      expect(renderLine(text(content, { preformatted }))).not.toMatch(
        /[\n\r\u2028]|^\s*(\*?\[\d+\]|#|~|User:)|\[\d+\]\s*<|<secret>/,
      );
    }),
    options,
  );
});

test('a name or a value cannot leave its element', () => {
  fc.assert(
    fc.property(hostile, hostile, (name, value) => {
      const line = renderLine(control('button', name, { states: { value } }));
      expect(line).toMatch(/^\[1\]<button value="([^"\\]|\\.)*">((?!<\/).)*<\/button>$/);
      expect(line.slice(1)).not.toMatch(/\[\d+\]\s*<(?!\/button>$)|<secret>/);
    }),
    options,
  );
});

test('a value can be read back exactly', () => {
  const characters = fc.array(fc.constantFrom(...fragments, '\u00a0', '\t', '\u0085', '\u202e', '<|', '›', '🏴󠁧󠁢󠁳󠁣󠁴󠁿'));
  fc.assert(
    fc.property(characters, (parts) => {
      const line = renderLine(control('a', '', { states: { value: parts.join('') } }));
      expect(JSON.parse(line.slice('[1]<a value='.length, -'></a>'.length))).toBe(parts.join(''));
      expect(line).not.toMatch(/[\n\r\u0085\u2028\u202e\u200b]|<\|/);
    }),
    options,
  );
  expect(renderLine(control('a', '', { states: { value: '> a\u{e0041}' } }))).toBe('[1]<a value="> a"></a>');
});

test('code keeps its indentation and its brackets', () => {
  const lines = ['\tif a[0]  > 1:', '    # note', '[2] x'].map((code) =>
    renderLine(text(code, { preformatted: true })),
  );
  expect(lines).toEqual(['\tif a[0]  > 1:', '    \\# note', '\\[2] x']);
});

test('a value keeps its indentation', () => {
  expect(renderLine(control('textarea', 'Text', { states: { value: 'a\n  - b\tc' } }))).toBe(
    '[1]<textarea value="a\\n  - b\\tc">Text</textarea>',
  );
});

test('a map over budget keeps a late dialog, and counts what it lost', () => {
  const links = Array.from({ length: 2000 }, (_, at) => control('a', `Link ${at}`));
  const { lines, leftOut } = compress([...links, control('button', 'Accept', { floating: true })]);
  expect(lines.map((line) => renderLine(line)).join('\n').length).toBeLessThanOrEqual(MAP_BUDGET);
  expect(lines.at(-1)?.text).toBe('Accept');
  expect(leftOut.controls).toBe(2001 - lines.length);
});

test('a large map drops what is just off screen, but not the button of its form', () => {
  const { lines } = compress([
    text('word '.repeat(500)),
    control('input', 'Name'),
    control('button', 'Save', { near: true }),
    text('Footer', { near: true }),
  ]);
  expect(lines.slice(1).map((line) => line.text)).toEqual(['Name', 'Save']);
});
