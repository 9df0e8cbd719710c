import type { Page } from 'puppeteer';
import type { App } from '../../harness/app';
import { NO_MODEL } from '../routines/office';

/** Waits until the page is marked as being recorded, as a person would see it. */
export function marked(page: Page, on = true) {
  return page.waitForFunction((on) => Boolean(document.querySelector('html > [popover]')) === on, { polling: 20 }, on);
}

/** Waits until the recording's state passes the test. */
export async function recorded(app: App, test: (state) => unknown) {
  for (const deadline = Date.now() + 20_000; ; ) {
    const state = await app.control('teach.get');
    if (test(state)) return state;
    if (Date.now() > deadline) throw new Error(`The recording stayed at ${JSON.stringify(state)}`);
  }
}

export async function record(app: App, page: Page) {
  await app.configure({ ...NO_MODEL, approvals: 'never' });
  await app.control('teach.start', { tabId: await app.tabIdOf(page) });
}

/** Each step as "action target parameters". */
export function linesOf({ steps }) {
  return steps.map(({ name, target, params: { index: _index, to_index: _onto, page_id: _tab, ...params } }) =>
    [name, target?.name, ...Object.values(params)].filter(Boolean).join(' | '),
  );
}

export async function press(page: Page, ...keys: string[]) {
  for (const chord of keys) {
    const names = chord.split('+') as Parameters<Page['keyboard']['down']>[0][];
    for (const name of names) await page.keyboard.down(name);
    for (const name of names.toReversed()) await page.keyboard.up(name);
  }
}

/** All that the extension keeps on disk of runs and routines. */
export function storedText(app: App) {
  return app.controlPage.evaluate(async () => {
    const result = <Value>(request: IDBRequest<Value>) =>
      new Promise<Value>((resolve) => request.addEventListener('success', () => resolve(request.result)));
    const database = await result(indexedDB.open('tabhand'));
    const stores = [...database.objectStoreNames].map((name) => database.transaction(name).objectStore(name).getAll());
    const text = JSON.stringify(await Promise.all(stores.map(result)));
    database.close();
    return text;
  });
}
