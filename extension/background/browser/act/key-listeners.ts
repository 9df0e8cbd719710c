import type { DebuggerSession } from '../debugger-session';

// `getEventListeners` exists only for the debugger's own expressions. A closed shadow root hides the field from this one.
const HEARS_KEYS = `(() => {
  let node = document.activeElement;
  while (node?.shadowRoot?.activeElement) node = node.shadowRoot.activeElement;
  if (!(node instanceof HTMLInputElement || node instanceof HTMLTextAreaElement)) return true;
  const path = [window];
  for (; node && path.length < 500; node = node.assignedSlot ?? node.parentNode ?? node.host) path.push(node);
  return path.some((target) => Object.keys(getEventListeners(target)).some((type) => type.startsWith('key')));
})()`;

/** False only if no script of the top document could tell keys from inserted text by listening for them. */
export async function mayHearKeys(session: DebuggerSession): Promise<boolean> {
  const request = { expression: HEARS_KEYS, includeCommandLineAPI: true, silent: true };
  return (await session.trySend('Runtime.evaluate', request, { timeoutMs: 1000 }))?.result.value !== false;
}
