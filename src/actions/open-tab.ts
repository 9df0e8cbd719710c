import { z } from '../zod';
import { defineAction, reportEffects } from './action';

export const openTab = defineAction({
  name: 'open_tab',
  description: 'Load a URL in a new tab.',
  params: z.object({ url: z.string().min(1) }),
  effect: 'changes',
  operation: ({ url }) => ({ kind: 'navigate', url }),
  run: (_params, { browser, cleared, signal }) => reportEffects(browser.openTab(cleared, signal)),
});
