import { z } from '../zod';
import { byIndex, defineAction, index, reportEffects } from './action';

export const hover = defineAction({
  name: 'hover',
  params: z.object({ index }),
  effect: 'moves',
  gesture: 'hover',
  repeatable: true,
  label: 'hover',
  step: { label: 'routine_step_hover', needsTarget: true },
  refs: byIndex,
  run: ({ index }, { browser, signal }) => reportEffects(browser.hover(index, signal)),
});
