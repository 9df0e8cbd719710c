import browser from 'webextension-polyfill';
import { z } from '../../src/zod';

const handOffSchema = z.object({ version: z.literal(1), text: z.string() });

const keyOf = (windowId: number): string => `handOff:${windowId}`;

/** Leaves the start of a task for a window's panel, which may not have opened yet. */
export async function handOff(windowId: number, text: string): Promise<void> {
  await browser.storage.session.set({ [keyOf(windowId)]: { version: 1, text } });
}

/** Delivers the text that is waiting, and any that arrives later, once each. */
export function receiveHandOffs(windowId: number, receive: (text: string) => void): void {
  const key = keyOf(windowId);
  const take = async (): Promise<void> => {
    const { data } = handOffSchema.safeParse((await browser.storage.session.get(key))[key]);
    if (!data) return;
    await browser.storage.session.remove(key);
    receive(data.text);
  };
  let taken = take();
  browser.storage.session.onChanged.addListener((changes) => {
    if (changes[key]?.newValue) taken = taken.then(take);
  });
}
