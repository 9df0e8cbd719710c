import type { DebuggerSession } from './session';

/** Returns a test of whether an address was last loaded by a posted form, as far as the debugger has seen. */
export function trackPostedPages(cdp: DebuggerSession): (url: string) => boolean {
  const posted = new Set<string>();
  cdp.on('Network.requestWillBeSent', ({ type, request: { method, url } }) => {
    if (type !== 'Document') return;
    if (method === 'POST') posted.add(url);
    else posted.delete(url);
  });
  return (url) => posted.has(url.replace(/#.*/s, ''));
}
