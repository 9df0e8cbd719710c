/**
 * The folder `b4cfe27/` is what that release stored and answered. Never edit or regenerate it: users' browsers hold
 * the same data, so a test that fails on it calls for a migration. A later release gets a folder of its own.
 *
 * It was made by building that commit and driving it in Chromium, with a scripted model, on the pages of `office.ts`.
 * `storage.json` is a dump of storage.local and IndexedDB, with byte arrays as `{ $bytes: base64 }`. `replies.json` has
 * the release's replies to control messages about that data, and under `recorded` what `routine.save` made of each
 * finished run. `exports/` has the side panel's downloads. Only the JSON's whitespace was changed.
 */
import { readFileSync } from 'node:fs';
import type { App } from '../../harness/app';

const read = (path: string) => readFileSync(new URL(`b4cfe27/${path}`, import.meta.url), 'utf8');

export const stored = JSON.parse(read('storage.json'));
export const replies = JSON.parse(read('replies.json'));
export const exported = (name: string) => read(`exports/${name}`);

/** Replaces the extension's data with the release's. The next message starts a worker that has never seen it. */
export async function loadRelease(app: App) {
  const writing = await app.controlPage.evaluateHandle(writeStorage, read('storage.json'));
  // The worker's connection blocks the deletion of the database.
  await app.killWorker();
  await writing.evaluate(({ finished }) => finished);
}

/** Runs in the control page. */
async function writeStorage(json: string) {
  const { local, database } = JSON.parse(json, (key, value) => {
    // The one change to the data: the schedule is overdue, whatever today's date is.
    if (key === 'nextAt') return Math.min(value, Date.now() - 1);
    return value?.$bytes ? Uint8Array.from(atob(value.$bytes), (byte) => byte.charCodeAt(0)) : value;
  });
  await chrome.storage.local.clear();
  await chrome.storage.local.set(local);
  indexedDB.deleteDatabase(database.name);
  const request = indexedDB.open(database.name, database.version);
  request.onupgradeneeded = () => {
    for (const [name, { keyPath, indexes, records }] of Object.entries(database.stores)) {
      const store = request.result.createObjectStore(name, { keyPath });
      for (const [index, path] of Object.entries(indexes)) store.createIndex(index, path);
      for (const { key, value } of records) store.add(value, key);
    }
  };
  const finished = new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result.close());
    request.onerror = () => reject(request.error);
  });
  return { finished };
}
