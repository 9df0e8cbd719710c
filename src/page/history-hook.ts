/** The events by which the hook, in the page's world, and the content script speak. */
export const HISTORY_EVENTS = { traversing: 'tabhand-traversing', unhook: 'tabhand-unhook-history' };

/**
 * Announces that the page's own script goes back or forward, which Chrome reports just as it does the user's Back
 * button. It is injected into the page's world, so it may use nothing from outside itself.
 */
export function hookHistory({ traversing, unhook }: typeof HISTORY_EVENTS): void {
  dispatchEvent(new Event(unhook));
  const owners: [owner: object, names: string[]][] = [
    [History.prototype, ['back', 'forward', 'go']],
    [Navigation.prototype, ['back', 'forward', 'traverseTo']],
  ];
  for (const [owner, names] of owners) {
    for (const name of names) {
      const original: () => unknown = Reflect.get(owner, name);
      const hooked = new Proxy(original, {
        apply(target, self, args): unknown {
          dispatchEvent(new Event(traversing));
          return Reflect.apply(target, self, args);
        },
      });
      Reflect.set(owner, name, hooked);
      const restore = (): unknown => Reflect.get(owner, name) === hooked && Reflect.set(owner, name, original);
      addEventListener(unhook, restore, { once: true });
    }
  }
}
