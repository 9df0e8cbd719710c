import { access, mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { debianFixture } from '../../../../scripts/setup/fixtures';
import { type Program, startProgram } from '../../serve';

export interface Database extends Program {
  socket: string;
}

/**
 * Serves the databases in `data`, which may be empty, on a socket and with no accounts. Stopping it kills it, so
 * run FLUSH TABLES first if the data is to be kept.
 */
export async function startMariaDb(data: string): Promise<Database> {
  const root = await debianFixture('mariadb-server-core', 'libaio1', 'libnuma1', 'liburing2');
  const libraries = (await readdir(join(root, 'usr/lib'))).map((architecture) => join(root, 'usr/lib', architecture));
  // Only its owner can enter this folder, and its path is short enough for a socket.
  const runtime = await mkdtemp(join(tmpdir(), 'tabhand-mariadb-'));
  const socket = join(runtime, 'socket');
  const removeRuntime = (): Promise<void> => rm(runtime, { recursive: true, force: true });
  const flags = [
    '--no-defaults',
    `--basedir=${join(root, 'usr')}`,
    `--datadir=${data}`,
    `--socket=${socket}`,
    `--pid-file=${join(runtime, 'pid')}`,
    `--user=${userInfo().username}`,
    '--skip-networking',
    '--skip-grant-tables',
    // InnoDB's files take over 100 MB, which every start would have to copy.
    '--skip-innodb',
    '--default-storage-engine=MyISAM',
  ];
  try {
    const server = await startProgram(join(root, 'usr/sbin/mariadbd'), flags, () => access(socket).then(() => true), {
      env: { LD_LIBRARY_PATH: libraries.join(':') },
    });
    return { socket, stop: () => server.stop().then(removeRuntime) };
  } catch (error) {
    await removeRuntime();
    throw error;
  }
}
