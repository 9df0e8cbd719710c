import { isInSearch } from '../page/element-kind';
import { z } from '../zod';
import { askApproval, defineAction, reportEffects } from './action';

export const sendKeys = defineAction({
  name: 'send_keys',
  description: 'Press keys in the focused element: "Enter", "Control+a", "ArrowDown Enter".',
  params: z.object({ keys: z.string().min(1), ...askApproval }),
  effect: 'changes',
  gesture: 'keys',
  repeatable: isInSearch,
  label: 'keys',
  step: { label: 'routine_step_keys' },
  refs: () => ({ target: 'focused' }),
  operation: ({ keys }, { target }) => ({ kind: 'keys', keys, target }),
  run: ({ keys }, { browser, signal }) => reportEffects(browser.sendKeys(keys, signal)),
});
