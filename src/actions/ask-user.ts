import { ok } from '../result';
import { quote } from '../text';
import { z } from '../zod';
import { defineAction } from './action';

export const askUser = defineAction({
  name: 'ask_user',
  params: z.object({ question: z.string().min(1) }),
  effect: 'none',
  repeatable: true,
  label: 'ask',
  question: ({ question }) => question,
  run: async (_params, { reply }) =>
    ok({
      message: reply ? `the user answered ${quote(reply, 20_000)}` : 'the user says to go on',
      keep: true,
      // The user had the page meanwhile.
      effects: { changed: true, restructured: true },
    }),
});
