import { z } from '../zod';
import { defineAction, reportEffects } from './action';

export const switchTab = defineAction({
  name: 'switch_tab',
  params: z.object({ page_id: z.number().int() }),
  effect: 'moves',
  repeatable: true,
  label: 'switch_tab',
  step: { label: 'routine_step_switch_tab' },
  run: ({ page_id }, { browser, signal }) => reportEffects(browser.switchTab(page_id, signal)),
});
