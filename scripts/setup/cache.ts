import { existsSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { lock } from 'proper-lockfile';

export const PROJECT_ROOT: string = fileURLToPath(new URL('../..', import.meta.url));

/** A place in the project's ignored cache, which TABHAND_CACHE can move. */
export function cachePath(...parts: string[]): string {
  return join(process.env.TABHAND_CACHE || join(PROJECT_ROOT, '.cache'), ...parts);
}

/** Runs `work` while no other process does for the same path. A killed process's lock lapses after a minute. */
export async function exclusively<Value>(path: string, work: () => Promise<Value>): Promise<Value> {
  await mkdir(dirname(path), { recursive: true });
  const release = await lock(path, {
    realpath: false,
    stale: 60_000,
    retries: { retries: 14_400, minTimeout: 500, maxTimeout: 500 },
  });
  try {
    return await work();
  } finally {
    await release();
  }
}

/** Makes `folder` unless it exists. It is filled under another name, so a folder that exists is complete. */
export async function folderOnce(folder: string, fill: (draft: string) => Promise<unknown>): Promise<string> {
  if (existsSync(folder)) return folder;
  return exclusively(folder, async () => {
    if (existsSync(folder)) return folder;
    const draft = `${folder}.partial`;
    await rm(draft, { recursive: true, force: true });
    await mkdir(draft);
    await fill(draft);
    await rename(draft, folder);
    return folder;
  });
}
