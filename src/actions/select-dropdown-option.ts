import { z } from '../zod';
import { byIndex, defineAction, index, reportEffects } from './action';

export const selectDropdownOption = defineAction({
  name: 'select_dropdown_option',
  description: 'Choose an option by its text, in a native or custom dropdown.',
  params: z.object({ index, text: z.string() }),
  effect: 'changes',
  gesture: 'select',
  repeatable: true,
  label: 'select',
  step: { label: 'routine_step_select', text: { param: 'text', is: 'option' }, needsTarget: true },
  refs: byIndex,
  operation: ({ text }, { target }) => target && { kind: 'select', target, option: text },
  run: ({ index, text }, { browser, signal }) => reportEffects(browser.selectOption(index, text, signal)),
});
