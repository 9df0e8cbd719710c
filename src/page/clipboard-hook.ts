/** The events by which the hook, in the page's world, and the content script speak. */
export const CLIPBOARD_EVENTS = { writing: 'tabhand-writing', written: 'tabhand-written', unhook: 'tabhand-unhook' };

/**
 * Announces what the page writes through `navigator.clipboard`, which fires no event. Reading the clipboard instead
 * could show what the user put there. It is injected into the page's world, so it may use nothing from outside itself.
 */
export function hookClipboard({ writing, written, unhook }: typeof CLIPBOARD_EVENTS): void {
  if (!navigator.clipboard) return;
  dispatchEvent(new Event(unhook));
  const readers = {
    writeText: async (text: unknown): Promise<string> => String(text),
    write: async (items: unknown): Promise<string | undefined> =>
      (await (items as ClipboardItem[])[0]?.getType('text/plain'))?.text(),
  };
  for (const name of ['writeText', 'write'] as const) {
    const original = Clipboard.prototype[name];
    const hooked = new Proxy(original, {
      apply(target, self, args): Promise<void> {
        const result: Promise<void> = Reflect.apply(target, self, args);
        dispatchEvent(new Event(writing));
        void Promise.resolve(result)
          .then(() => readers[name](args[0]))
          .catch(() => undefined)
          .then((detail) => dispatchEvent(new CustomEvent(written, { detail })));
        return result;
      },
    });
    Reflect.set(Clipboard.prototype, name, hooked);
    const restore = (): unknown =>
      Clipboard.prototype[name] === hooked && Reflect.set(Clipboard.prototype, name, original);
    addEventListener(unhook, restore, { once: true });
  }
}
