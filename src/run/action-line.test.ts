import { expect, test } from 'vitest';
import en from '../../public/_locales/en/messages.json';
import zh from '../../public/_locales/zh_CN/messages.json';
import { fillSlots } from '../notice';
import { actionLine } from './action-line';

test.each([
  [en, 'Double-click “Row” with Control+Shift held down, holding the button for 2 s'],
  [zh, '双击“Row”，同时按住 Control+Shift，按住 2 秒'],
])('a click says which keys it holds and for how long (%#)', (messages, line) => {
  const params = { count: 2, modifiers: ['Control', 'Shift'], hold: 2 };
  const click = { name: 'click_element', params, target: { index: 1, name: 'Row' } };
  expect(actionLine(click, (key, slots) => fillSlots(messages[key].message, slots))).toBe(line);
});
