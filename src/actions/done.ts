import { ok } from '../result';
import { z } from '../zod';
import { defineAction } from './action';

export const done = defineAction({
  name: 'done',
  description: 'End with the full answer in Markdown. success is false unless the whole task was done.',
  params: z.object({ text: z.string(), success: z.boolean() }),
  effect: 'none',
  repeatable: true,
  label: 'done',
  reliesOn: 'results',
  step: { label: 'routine_step_answer', alwaysJudged: true },
  // The loop ends the run when it finds this action in the log.
  run: async () => ok({ message: 'answer given', keep: true }),
});
