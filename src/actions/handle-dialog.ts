import { z } from '../zod';
import { defineAction, reportEffects } from './action';

export const handleDialog = defineAction({
  name: 'handle_dialog',
  params: z.object({ accept: z.boolean(), text: z.string().optional() }),
  effect: 'changes',
  gesture: 'dialog',
  repeatable: false,
  label: ({ accept }) => (accept ? 'accept' : 'dismiss'),
  step: {
    label: ({ params }) => (params.accept ? 'routine_step_accept' : 'routine_step_dismiss'),
    text: { param: 'text', is: 'typed', optional: true },
  },
  operation: ({ accept, text }, { dialog }) => (accept && dialog ? { kind: 'dialog', dialog, text } : undefined),
  run: ({ accept, text }, { browser, signal }) => reportEffects(browser.answerDialog(accept, text, signal)),
});
