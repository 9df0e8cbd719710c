import fc from 'fast-check';
import { expect, it } from 'vitest';
import { block, harmless, logLine } from './terminal';

it('spells out escapes and direction marks, and keeps ordinary text', () => {
  expect(harmless('\x1b[2Ja\rb\u202e\x9b 台灯\t👩‍💻\r\n')).toBe('\\u001b[2Ja\\u000db\\u202e\\u009b 台灯\t👩‍💻\n');
});

it('lets no text start a line of its own', () => {
  const pieces = fc.constantFrom('\n', '\r', '\u2028', '\x85', '\v', '\f', '\x1b', '[agent]', 'a');
  const check = (text) => {
    expect(logLine('controller', text)).toMatch(/^\[controller\] [ -~]*$/);
    expect(block('Answer:', text)).toMatch(/^Answer:(\n {2}[ -~]*)+$/);
  };
  fc.assert(fc.property(fc.string({ unit: pieces }), check), { seed: 1 });
});
