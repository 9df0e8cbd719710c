import browser from 'webextension-polyfill';
import { z } from '../../src/zod';

const handOffSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('task'), text: z.string() }),
  z.object({ kind: z.literal('run'), runId: z.string() }),
  z.object({ kind: z.literal('routines') }),
]);
export type HandOff = z.infer<typeof handOffSchema>;

const keyOf = (windowId: number): string => `handOff:${windowId}`;

/** Leaves what a window's panel is to show, since it may not have opened yet. */
export async function handOff(windowId: number, what: HandOff): Promise<void> {
  await browser.storage.session.set({ [keyOf(windowId)]: what });
}

/** Delivers what is waiting, and any that arrives later, once each. */
export function receiveHandOffs(windowId: number, receive: (what: HandOff) => void): void {
  const key = keyOf(windowId);
  const take = async (): Promise<void> => {
    const { data } = handOffSchema.safeParse((await browser.storage.session.get(key))[key]);
    if (!data) return;
    await browser.storage.session.remove(key);
    receive(data);
  };
  let taken = take();
  browser.storage.session.onChanged.addListener((changes) => {
    if (changes[key]?.newValue) taken = taken.then(take);
  });
}
