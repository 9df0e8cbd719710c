import { once } from 'node:events';
import { cp, readdir, readFile, writeFile } from 'node:fs/promises';
import { connect } from 'node:net';
import { join } from 'node:path';
import { execa } from 'execa';
import { debianFixture } from '../../../../scripts/setup/fixtures';
import { freePort } from '../../../../scripts/setup/listen';
import { type Program, startProgram } from '../../serve';
import { unprivileged } from './nobody';

/** Serves `folder/Maildir` over IMAP to any user name with this password. */
export async function startDovecot(folder: string, password: string): Promise<Program & { port: number }> {
  const root = await debianFixture('dovecot-core', 'dovecot-imapd', 'libsodium23', 'libssl3', 'libunwind8');
  // A copy, because `nobody` may be unable to reach the cache.
  for (const part of ['bin', 'sbin', 'lib']) {
    await cp(join(root, 'usr', part), join(folder, part), { recursive: true, verbatimSymlinks: true });
  }
  await relocate(join(folder, 'lib/dovecot/libdovecot.so.0'));
  const libraries = [...(await readdir(join(folder, 'lib'))), 'dovecot/modules/old-stats'];
  const env = { LD_LIBRARY_PATH: libraries.map((name) => join(folder, 'lib', name)).join(':') };
  const options = { ...(await unprivileged(folder)), cwd: folder, env, extendEnv: false };
  const [user, group] = await Promise.all(
    ['-un', '-gn'].map(async (flag) => (await execa('id', [flag], options)).stdout),
  );
  const port = await freePort();
  const file = join(folder, 'dovecot.conf');
  await writeFile(file, settings({ folder, port, user, group, password }), { mode: 0o644 });
  // Dovecot starts by running /usr/bin/doveconf on itself like this, and an unpacked one has no such file.
  const args = ['-c', file, '-m', 'master', '-p', '-e', join(folder, 'sbin/dovecot'), '-F', '-c', file];
  return { port, ...(await startProgram(join(folder, 'bin/doveconf'), args, () => greeting(port), options)) };
}

/**
 * The folder of the TLS module is compiled in, and the login process needs it even without TLS. The new path is as long
 * as the old one, and relative to `base_dir`, where the services run.
 */
async function relocate(library: string): Promise<void> {
  const bytes = await readFile(library, 'latin1');
  await writeFile(library, bytes.replaceAll('/usr/lib/dovecot/modules', './../lib/dovecot/modules'), 'latin1');
}

function greeting(port: number): Promise<unknown> {
  const socket = connect(port, '127.0.0.1');
  return once(socket, 'data', { signal: AbortSignal.timeout(5000) }).finally(() => socket.destroy());
}

interface Site {
  folder: string;
  port: number;
  user: string;
  group: string;
  password: string;
}

/** Dovecot's rootless set-up: one account for every service, and no chroot. */
function settings({ folder, port, user, group, password }: Site): string {
  return `base_dir = ${folder}/run
state_dir = ${folder}/run
libexec_dir = ${folder}/lib/dovecot
log_path = /dev/stderr
import_environment = LD_LIBRARY_PATH
default_internal_user = ${user}
default_internal_group = ${group}
default_login_user = ${user}
first_valid_uid = 1
protocols = imap
listen = 127.0.0.1
ssl = no
mail_location = maildir:${folder}/Maildir
mail_fsync = never
passdb {
  driver = static
  args = password=${password}
}
userdb {
  driver = static
  args = uid=${user} gid=${group} home=${folder}
}
service anvil {
  chroot =
}
service imap-login {
  chroot =
  inet_listener imap {
    port = ${port}
  }
}
`;
}
