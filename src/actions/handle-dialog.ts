import { z } from '../zod';
import { defineAction, reportEffects } from './action';

export const handleDialog = defineAction({
  name: 'handle_dialog',
  description: 'Answer the open native confirm or prompt.',
  params: z.object({ accept: z.boolean(), text: z.string().optional() }),
  effect: 'changes',
  operation({ accept, text }, { browser }) {
    const dialog = browser.openDialog();
    return accept && dialog ? { kind: 'dialog', dialog, text } : undefined;
  },
  run: ({ accept, text }, { browser, signal }) => reportEffects(browser.answerDialog(accept, text, signal)),
});
