import { ok } from '../result';
import { defineAction, noParams } from './action';

export const screenshot = defineAction({
  name: 'screenshot',
  description: 'See the page in the next step.',
  params: noParams,
  effect: 'reads',
  needsVision: true,
  repeatable: true,
  label: 'screenshot',
  // It is taken with the next snapshot, so that the indexes drawn on it are that snapshot's.
  run: async () => ok({ message: 'picture requested' }),
});
