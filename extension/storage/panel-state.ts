import browser from 'webextension-polyfill';
import { z } from '../../src/zod';

const FORMAT_VERSION = 1;
const storedSchema = z.object({ version: z.literal(FORMAT_VERSION), value: z.string() });

interface Slot {
  /** Empty when nothing is stored. */
  load(): Promise<string>;
  save(value: string): Promise<void>;
}

function slot(area: 'local' | 'session', key: string): Slot {
  return {
    load: async () => storedSchema.safeParse((await browser.storage[area].get(key))[key]).data?.value ?? '',
    save: (value) => browser.storage[area].set({ [key]: { version: FORMAT_VERSION, value } }),
  };
}

/** What is typed in the task box. */
export const storedDraft: Slot = slot('local', 'draft');

/** The id of the run that a window's panel shows. Window ids last only as long as the browser runs. */
export function shownRunOf(windowId: number): Slot {
  return slot('session', `shownRun:${windowId}`);
}
