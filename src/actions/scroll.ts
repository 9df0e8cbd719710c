import { z } from '../zod';
import { type Action, byIndex, defineAction, index, reportEffects } from './action';

const SIDEWAYS = { up: 'left', down: 'right' } as const;

function scroll(direction: 'up' | 'down', description: string): Action {
  return defineAction({
    name: `scroll_${direction}`,
    description,
    params: z.object({
      amount: z.number().min(0).optional(),
      index: index.optional(),
      sideways: z.boolean().optional(),
    }),
    effect: 'moves',
    gesture: 'scroll',
    repeatable: true,
    label: ({ sideways }) => `scroll_${sideways ? SIDEWAYS[direction] : direction}`,
    step: { label: 'routine_step_scroll' },
    refs: byIndex,
    run: ({ amount, index, sideways }, { browser, signal }) =>
      reportEffects(browser.scroll({ direction, sideways, pixels: amount || undefined, index }, signal)),
  });
}

export const scrollDown = scroll('down', 'Scroll a screen or amount pixels; with index, that region. sideways: right.');
export const scrollUp = scroll('up', 'As scroll_down.');
