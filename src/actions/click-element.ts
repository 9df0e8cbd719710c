import { destinationOf, isInSearch, kindOf } from '../page/element-kind';
import { z } from '../zod';
import { askApproval, byIndex, defineAction, index, reportEffects } from './action';

export const clickElement = defineAction({
  name: 'click_element',
  description: 'Click. Give only index for a normal click; count 2 double-clicks.',
  params: z.object({
    index,
    button: z.enum(['left', 'right', 'middle']).optional(),
    count: z.number().int().min(1).max(3).optional(),
    ...askApproval,
  }),
  effect: 'changes',
  gesture: 'click',
  repeatable: (target) => kindOf(target) !== 'press' || destinationOf(target) !== undefined || isInSearch(target),
  label: ({ button, count }) => (button === 'right' ? 'right_click' : count === 2 ? 'double_click' : 'click'),
  step: { label: ({ judged }) => (judged ? 'routine_step_pick' : 'routine_step_click'), needsTarget: true },
  refs: byIndex,
  misread: (name, value) =>
    value === true && /^(double|right|shift|ctrl|control|meta|alt)(click|key)?$/.test(name)
      ? 'Use count, button or modifiers.'
      : undefined,
  operation: (_params, { target }) => ({ kind: 'click', target }),
  run: ({ index, button = 'left', count = 1 }, { browser, signal }) =>
    reportEffects(browser.click(index, { button, count }, signal)),
});
