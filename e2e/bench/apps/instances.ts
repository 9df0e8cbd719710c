import { chmod, mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { withTemporaryFolder } from '../../../scripts/setup/temporary';
import type { Facts } from './app';
import type { RunningApps, Task } from './task';

/** Runs `use` with fresh copies of the task's apps, and throws them away afterwards. */
export function withApps<Value>(task: Pick<Task, 'apps'>, use: (apps: RunningApps) => Promise<Value>): Promise<Value> {
  return withTemporaryFolder(async (root) => {
    const apps: RunningApps = {};
    try {
      // Some servers refuse to run as root, and must reach their folder as another user.
      await chmod(root, 0o755);
      for (const [name, app] of Object.entries(task.apps)) {
        await mkdir(join(root, name));
        apps[name] = await app.start(join(root, name));
      }
      return await use(apps);
    } finally {
      await Promise.all(Object.values(apps).map((app) => app.stop()));
    }
  });
}

/** The facts of all the apps, each key with its app's name in front. */
export async function factsOf(apps: RunningApps): Promise<Facts> {
  const facts: Facts = {};
  for (const [name, app] of Object.entries(apps)) {
    for (const [key, value] of Object.entries(await app.facts())) facts[`${name}/${key}`] = value;
  }
  return facts;
}
