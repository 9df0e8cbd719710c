import { z } from '../zod';
import { defineAction, reportEffects } from './action';

export const openTab = defineAction({
  name: 'open_tab',
  params: z.object({ url: z.string().min(1) }),
  effect: 'changes',
  gesture: 'load',
  repeatable: true,
  label: 'open_tab',
  step: { label: 'routine_step_open_tab', text: { param: 'url', is: 'address' } },
  operation: ({ url }) => ({ kind: 'navigate', url }),
  run: (_params, { browser, checkedInput, signal }) => reportEffects(browser.openTab(checkedInput, signal)),
});
