import { notice } from '../notice';
import { destinationOf, isInSearch, kindOf } from '../page/element-kind';
import { modifierNamed } from '../page/keys';
import { z } from '../zod';
import { askApproval, byIndex, defineAction, index, reportEffects } from './action';

const MAX_HOLD_SECONDS = 30;

/** Models also write "ctrl", or "Control+Shift" in place of a list. */
const modifiers = z.preprocess(
  (given) =>
    [given]
      .flat()
      .flatMap((keys) => String(keys).match(/[^\s+,]+/g) ?? [])
      .map((name) => modifierNamed(name) ?? name),
  z.array(z.enum(['Control', 'Shift', 'Alt', 'Meta'])),
);

export const clickElement = defineAction({
  name: 'click_element',
  description: 'Only index for a normal click; count 2 is double; hold: seconds.',
  params: z.object({
    index,
    button: z.enum(['left', 'right', 'middle']).optional(),
    count: z.number().int().min(1).max(3).optional(),
    modifiers: modifiers.optional(),
    hold: z.number().min(0).max(MAX_HOLD_SECONDS).optional(),
    ...askApproval,
  }),
  effect: 'changes',
  gesture: 'click',
  repeatable: (target) => kindOf(target) !== 'press' || destinationOf(target) !== undefined || isInSearch(target),
  label: ({ button, count }) => (button === 'right' ? 'right_click' : count === 2 ? 'double_click' : 'click'),
  manner: ({ button, count, modifiers, hold }) => [
    ...(typeof count === 'number' && count > (button === 'right' ? 1 : 2) ? [notice('action_times', { count })] : []),
    ...(button === 'middle' ? [notice('action_middle_button')] : []),
    ...(Array.isArray(modifiers) && modifiers.length > 0
      ? [notice('action_with_keys', { keys: modifiers.join('+') })]
      : []),
    ...(typeof hold === 'number' && hold > 0 ? [notice('action_held', { seconds: hold })] : []),
  ],
  step: { label: ({ judged }) => (judged ? 'routine_step_pick' : 'routine_step_click'), needsTarget: true },
  refs: byIndex,
  misread: (name, value) =>
    value === true && /^(double|right|shift|ctrl|control|meta|alt)(click|key)?$/.test(name)
      ? 'Use count, button or modifiers.'
      : undefined,
  operation: (_params, { target }) => ({ kind: 'click', target }),
  run: ({ index, button = 'left', count = 1, modifiers, hold = 0 }, { browser, signal }) =>
    reportEffects(browser.click(index, { button, count, modifiers, holdMs: hold * 1000 }, signal)),
});
