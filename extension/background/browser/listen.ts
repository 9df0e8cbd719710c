interface ExtensionEvent<Listener> {
  addListener(listener: Listener): void;
  removeListener(listener: Listener): void;
}

/** Listens until the signal aborts, so that browsing wakes the worker only during a run. */
export function listen<Listener>(
  event: ExtensionEvent<Listener>,
  signal: AbortSignal,
  listener: NoInfer<Listener>,
): void {
  event.addListener(listener);
  signal.addEventListener('abort', () => event.removeListener(listener), { once: true });
}
