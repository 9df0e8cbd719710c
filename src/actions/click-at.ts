import { z } from '../zod';
import { askApproval, defineAction, reportEffects } from './action';

export const clickAt = defineAction({
  name: 'click_at',
  description: 'Click a pixel of the last picture, where there is no index (a canvas).',
  params: z.object({ x: z.number().min(0), y: z.number().min(0), ...askApproval }),
  effect: 'changes',
  needsVision: true,
  gesture: 'click',
  repeatable: false,
  label: 'click_at',
  step: { label: 'routine_step_click_at', alwaysJudged: true },
  refs: ({ x, y }) => ({ target: { x, y } }),
  operation: (_params, { target }) => ({ kind: 'click', target }),
  run: ({ x, y }, { browser, signal }) => reportEffects(browser.clickAt({ x, y }, signal)),
});
