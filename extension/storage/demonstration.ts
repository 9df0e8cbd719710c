import browser from 'webextension-polyfill';
import { noticeSchema } from '../../src/notice';
import { demonstrationSchema } from '../../src/routines/teaching/demonstration';
import { z } from '../../src/zod';

const KEY = 'demonstration.v1';

/** The files that were chosen in a recording wait for its saving under this, in place of a run's id. */
export const DEMONSTRATION_FILES = 'demonstration';

const keptSchema = z.object({
  demonstration: demonstrationSchema,
  /** The tabs that are being recorded. Absent once it has stopped. */
  recordedTabIds: z.array(z.number()).optional(),
  reason: noticeSchema.optional(),
});
export type KeptDemonstration = z.infer<typeof keptSchema>;

/** Session storage outlives the worker, stays in memory, and is closed to content scripts. */
export function keepDemonstration(kept: KeptDemonstration | undefined): Promise<void> {
  return kept ? browser.storage.session.set({ [KEY]: kept }) : browser.storage.session.remove(KEY);
}

export async function keptDemonstration(): Promise<KeptDemonstration | undefined> {
  return keptSchema.safeParse((await browser.storage.session.get(KEY))[KEY]).data;
}
