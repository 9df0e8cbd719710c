import type { RecorderTools } from './tools';

const RED = '#b3261e';
const BORDER = `position:fixed;inset:0;border:3px solid ${RED}`;
const LABEL = `position:fixed;bottom:0;left:50%;translate:-50%;padding:3px 12px;border-radius:8px 8px 0 0;background:${RED};color:#fff;font:500 13px/18px system-ui,sans-serif;white-space:nowrap`;

/** Frames the page in red and says why, until the signal aborts. */
export function showMark({ createOwnLayer }: RecorderTools, label: string, signal: AbortSignal): void {
  const { host, root } = createOwnLayer();
  for (const [style, text] of [
    [BORDER, ''],
    [LABEL, `● ${label}`],
  ] as const) {
    const part = document.createElement('div');
    part.style.cssText = style;
    part.textContent = text;
    root.append(part);
  }
  // The document may not be parsed yet, and a page may clear what it does not know.
  const keeper = new MutationObserver(() => show());
  const show = (): void => {
    const page = document.documentElement;
    if (host.isConnected || !(page instanceof HTMLElement)) return;
    page.append(host);
    host.togglePopover(true);
    keeper.observe(page, { childList: true });
  };
  keeper.observe(document, { childList: true });
  show();
  signal.addEventListener('abort', () => {
    keeper.disconnect();
    host.remove();
  });
}
