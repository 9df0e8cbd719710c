import { z } from '../zod';
import { defineAction, reportEffects } from './action';

export const goToUrl = defineAction({
  name: 'go_to_url',
  description: 'Load a URL in this tab.',
  params: z.object({ url: z.string().min(1) }),
  effect: 'changes',
  operation: ({ url }) => ({ kind: 'navigate', url }),
  run: (_params, { browser, cleared, signal }) => reportEffects(browser.navigate(cleared, signal)),
});
