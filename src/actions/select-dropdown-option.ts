import { z } from '../zod';
import { byIndex, defineAction, index, reportEffects } from './action';

export const selectDropdownOption = defineAction({
  name: 'select_dropdown_option',
  description: 'Native or custom list. "A, B" adds two; "" clears.',
  params: z.object({ index, text: z.string() }),
  effect: 'changes',
  gesture: 'select',
  repeatable: true,
  label: ({ text }) => (text === '' ? 'clear' : 'select'),
  step: {
    label: ({ text }) => (text?.length === 0 ? 'routine_step_clear' : 'routine_step_select'),
    text: { param: 'text', is: 'option' },
    needsTarget: true,
  },
  refs: byIndex,
  operation: ({ text }, { target }) => target && { kind: 'select', target, option: text },
  run: ({ index, text }, { browser, signal, optionMatch }) =>
    reportEffects(browser.selectOption(index, text, signal, optionMatch)),
});
