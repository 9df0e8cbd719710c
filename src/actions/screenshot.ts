import { ok } from '../result';
import { defineAction, noParams } from './action';

export const screenshot = defineAction({
  name: 'screenshot',
  description: 'See a picture of the page in the next step.',
  params: noParams,
  effect: 'reads',
  needsVision: true,
  // The loop takes the picture with the next state, so that the indexes on it are that state's.
  run: async () => ok({ message: 'picture requested' }),
});
