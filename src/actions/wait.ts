import { ok } from '../result';
import { delay } from '../time';
import { z } from '../zod';
import { defineAction } from './action';

const DEFAULT_SECONDS = 3;
const MAX_SECONDS = 60;

export function secondsOf({ seconds = DEFAULT_SECONDS }: { seconds?: number }): number {
  return Math.min(seconds, MAX_SECONDS);
}

export const wait = defineAction({
  name: 'wait',
  description: 'For slow work; loading is waited for already.',
  params: z.object({ seconds: z.number().min(0).optional() }),
  effect: 'none',
  repeatable: true,
  label: 'wait',
  async run(params, { signal }) {
    const capped = secondsOf(params);
    await delay(capped * 1000, signal);
    return ok({ message: `waited ${capped} s` });
  },
});
