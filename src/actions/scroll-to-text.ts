import { z } from '../zod';
import { defineAction, reportEffects } from './action';

export const scrollToText = defineAction({
  name: 'scroll_to_text',
  params: z.object({ text: z.string().min(1) }),
  effect: 'moves',
  gesture: 'scroll',
  repeatable: true,
  label: 'scroll_to',
  step: { label: 'routine_step_scroll', text: { param: 'text', is: 'lookup' } },
  run: ({ text }, { browser, signal }) => reportEffects(browser.scrollToText(text, signal)),
});
