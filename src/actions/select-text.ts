import { z } from '../zod';
import { byIndex, defineAction, index, reportEffects } from './action';

export const selectText = defineAction({
  name: 'select_text',
  description: 'Select a phrase, for keys or a toolbar to act on.',
  params: z.object({ text: z.string().min(1), index: index.optional() }),
  effect: 'moves',
  repeatable: true,
  label: 'select_text',
  step: { label: 'routine_step_select_text', text: { param: 'text', is: 'lookup' } },
  refs: byIndex,
  run: ({ text, index }, { browser, signal }) => reportEffects(browser.selectText(text, index, signal)),
});
