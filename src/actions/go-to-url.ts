import { z } from '../zod';
import { defineAction, reportEffects } from './action';

export const goToUrl = defineAction({
  name: 'go_to_url',
  params: z.object({ url: z.string().min(1) }),
  effect: 'changes',
  gesture: 'load',
  repeatable: true,
  label: 'go',
  step: { label: 'routine_step_go', text: { param: 'url', is: 'address' } },
  misread: (name, value) => (name === 'newtab' && value === true ? 'Use open_tab.' : undefined),
  operation: ({ url }) => ({ kind: 'navigate', url }),
  run: (_params, { browser, checkedInput, signal }) => reportEffects(browser.navigate(checkedInput, signal)),
});
