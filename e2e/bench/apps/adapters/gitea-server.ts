import { copyFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { cachePath, folderOnce } from '../../../../scripts/setup/cache';
import { freePort } from '../../../../scripts/setup/listen';
import { debianProgram, onPath } from '../../../../scripts/setup/programs';
import { type Program, startProgram } from '../../serve';
import { unprivileged } from './nobody';

const VERSION = '1.25.5';

/** The user who is signed in. She owns the organisation, and is no site administrator. */
export const USER = 'mara';
export const ADMIN = 'sysop';
export const PASSWORD = 'parcels-and-pallets';

/** Calls `/api/v1` as a user, by default the one who is signed in. */
export type GiteaApi = (method: string, path: string, body?: object, user?: string) => Promise<unknown>;

export interface GiteaServer extends Program {
  origin: string;
  api: GiteaApi;
  /** Runs the `gitea` command on this copy. */
  command(...args: string[]): Promise<unknown>;
}

/** Runs Gitea on the data in `folder/data`, which is created if it is missing. */
export async function startGitea(folder: string): Promise<GiteaServer> {
  await debianProgram('git', ['git']);
  // A copy, because `nobody` may be unable to reach the cache, and Git's hooks run the program too.
  const program = join(folder, 'gitea');
  await copyFile(await install(), program);
  const port = await freePort();
  const [origin, local] = [`http://gitea.localhost:${port}`, `http://127.0.0.1:${port}`];
  await writeFile(join(folder, 'app.ini'), settings(folder, port, origin));
  const account = await unprivileged(folder);
  const env = { PATH: process.env.PATH, HOME: folder, TZ: 'UTC' };
  const options = { ...account, cwd: folder, env, extendEnv: false };
  const flags = ['--work-path', folder, '--config', join(folder, 'app.ini')];
  const isReady = async (): Promise<boolean> => (await fetch(`${local}/api/healthz`)).ok;
  const { stop } = await startProgram(program, [...flags, 'web'], isReady, options);
  return {
    origin,
    stop,
    command: (...args) => execa(program, [...flags, ...args], options),
    async api(method, path, body, user = USER) {
      const response = await fetch(`${local}/api/v1/${path}`, {
        method,
        headers: { authorization: `Basic ${btoa(`${user}:${PASSWORD}`)}`, 'content-type': 'application/json' },
        body: body && JSON.stringify(body),
      });
      const text = await response.text();
      if (!response.ok) throw new Error(`Gitea answered ${method} ${path} with ${response.status}: ${text}`);
      return text ? JSON.parse(text) : undefined;
    },
  };
}

/** A file's text as the API takes it. */
export function base64(text: string): string {
  return Buffer.from(text).toString('base64');
}

async function install(): Promise<string> {
  const folder = await folderOnce(cachePath('apps', `gitea-program-${VERSION}`), async (draft) => {
    const conda = onPath('micromamba', 'mamba', 'conda');
    if (!conda) throw new Error('Gitea comes from conda-forge. Install micromamba, mamba or conda, and try again.');
    const source = ['--override-channels', '--channel', 'conda-forge', '--no-deps', `gitea=${VERSION}`];
    await execa(conda, ['create', '--yes', '--prefix', join(draft, 'env'), ...source]);
  });
  return join(folder, 'env', 'bin', 'gitea');
}

function settings(folder: string, port: number, origin: string): string {
  return `APP_NAME = Fernway Git
WORK_PATH = ${folder}

[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = ${origin}/
LOCAL_ROOT_URL = http://127.0.0.1:${port}/
OFFLINE_MODE = true
DISABLE_SSH = true

[database]
DB_TYPE = sqlite3
SQLITE_TIMEOUT = 20000

[security]
INSTALL_LOCK = true
; Few rounds, since every API call checks a password.
PASSWORD_HASH_ALGO = pbkdf2$1000$50

[service]
DISABLE_REGISTRATION = true

[repository]
DISABLE_MIGRATIONS = true

[queue]
TYPE = channel

[webhook]
ALLOWED_HOST_LIST = hooks.test

[mirror]
ENABLED = false

[actions]
ENABLED = false

[openid]
ENABLE_OPENID_SIGNIN = false

[cron.update_checker]
ENABLED = false

[log]
LEVEL = Warn
`;
}
