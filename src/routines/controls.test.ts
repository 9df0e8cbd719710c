import { expect, test } from 'vitest';
import { riskOf } from './controls';
import { control } from './test-fixtures';

test.each([
  ['get_dropdown_options', {}, { target: control('button', 'Delete account') }, 'delete'],
  ['input_text', { text: 'x' }, { target: control('button', 'Delete account') }, 'delete'],
  ['handle_dialog', { accept: true }, { dialog: { kind: 'confirm', message: 'Sure?' } }, 'confirm'],
  ['handle_dialog', { accept: false }, { dialog: { kind: 'confirm', message: 'Sure?' } }, undefined],
])('a routine sees the risk that the gate sees: %s %j', (name, params, given, risk) => {
  expect(riskOf({ call: { name, params }, ...given })).toBe(risk);
});
