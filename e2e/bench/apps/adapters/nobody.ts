import { execa } from 'execa';
import { isRoot } from '../../../../scripts/setup/programs';

const NOBODY = 65534;

/** For a server that refuses root: as root, gives `folder` to `nobody` and returns the ids to run the server with. */
export async function unprivileged(folder: string): Promise<{ uid: number; gid: number } | undefined> {
  if (!isRoot()) return undefined;
  await execa('chown', ['-R', `${NOBODY}:${NOBODY}`, folder]);
  return { uid: NOBODY, gid: NOBODY };
}
