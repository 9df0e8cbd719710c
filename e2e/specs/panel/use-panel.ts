import { afterEach } from 'vitest';
import type { App } from '../../harness/app';
import { openPanel, type Panel } from '../../harness/panel';

/** Opens pages with the panel beside them, and leaves no panel or draft to the next test. */
export function usePanel(app: App) {
  const opened: Panel[] = [];
  afterEach(async () => {
    for (const panel of opened.splice(0)) await panel.close();
    await app.controlPage.evaluate(() => chrome.storage.local.remove('draft').then(() => localStorage.clear()));
  });
  return async (target: string | Awaited<ReturnType<App['open']>>) => {
    const page = typeof target === 'string' ? await app.open(target) : target;
    const panel = await openPanel(app, page);
    opened.push(panel);
    return { page, panel };
  };
}
