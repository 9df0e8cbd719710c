import { expect, test } from 'vitest';
import { forPlatform, parseKeys } from '../../../../src/page/keys';
import { macCommands } from './mac-commands';

test.each([
  ['Control+a', ['selectAll']],
  ['Shift+End', ['moveToEndOfLineAndModifySelection']],
  ['Enter', []],
])('on macOS, %s carries the commands %j', (keys, commands) => {
  expect(macCommands(forPlatform(parseKeys(keys).value[0], true))).toEqual(commands);
});
