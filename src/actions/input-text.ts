import { z } from '../zod';
import { byIndex, defineAction, index, reportEffects } from './action';

export const inputText = defineAction({
  name: 'input_text',
  description: "Replace a field's content. Needs no click first, and does not submit.",
  params: z.object({ index, text: z.string() }),
  effect: 'changes',
  refs: byIndex,
  operation: ({ text }, { target }) => target && { kind: 'type', target, text },
  run: ({ index }, { browser, cleared, signal }) => reportEffects(browser.inputText(index, cleared, signal)),
});
