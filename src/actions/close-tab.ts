import { z } from '../zod';
import { defineAction, reportEffects } from './action';

export const closeTab = defineAction({
  name: 'close_tab',
  params: z.object({ page_id: z.number().int() }),
  effect: 'changes',
  repeatable: false,
  label: 'close_tab',
  step: { label: 'routine_step_close_tab' },
  run: ({ page_id }, { browser, signal }) => reportEffects(browser.closeTab(page_id, signal)),
});
