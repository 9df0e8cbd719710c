import { z } from '../zod';
import { type Action, byIndex, defineAction, index, reportEffects } from './action';

function scroll(direction: 'up' | 'down', description: string): Action {
  return defineAction({
    name: `scroll_${direction}`,
    description,
    params: z.object({ amount: z.number().min(0).optional(), index: index.optional() }),
    effect: 'moves',
    gesture: 'scroll',
    repeatable: true,
    label: `scroll_${direction}`,
    step: { label: 'routine_step_scroll' },
    refs: byIndex,
    run: ({ amount, index }, { browser, signal }) =>
      reportEffects(browser.scroll({ direction, pixels: amount || undefined, index }, signal)),
  });
}

export const scrollDown = scroll(
  'down',
  'Scroll by a screen or by amount pixels. With index, scroll that region, not the page.',
);
export const scrollUp = scroll('up', 'As scroll_down.');
