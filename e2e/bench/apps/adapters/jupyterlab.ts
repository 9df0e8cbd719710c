import { randomUUID } from 'node:crypto';
import { cp, mkdir, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { cachePath, folderOnce } from '../../../../scripts/setup/cache';
import { findPython, pip } from '../../../../scripts/setup/programs';
import { serve } from '../../serve';
import type { App, Facts, RunningApp } from '../app';
import { parseNotebook } from './jupyterlab-notebook';
import { FILES } from './jupyterlab-seed';
import { seededTemplate } from './template';

export interface RunningJupyterLab extends RunningApp {
  write(path: string, text: string): Promise<void>;
  remove(path: string): Promise<void>;
}

const VERSION = '4.7.0';

const OPTIONS = [
  '--no-browser',
  '--allow-root',
  '--ServerApp.ip=127.0.0.1',
  '--ServerApp.port_retries=0',
  '--ServerApp.local_hostnames=jupyterlab.localhost',
  '--LabApp.news_url=None',
  '--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate',
  '--LabApp.extension_manager=readonly',
];

/** Without an answer stored, every start asks whether to fetch Jupyter's news. */
const SETTINGS = { '@jupyterlab/apputils-extension/notification.jupyterlab-settings': '{ "fetchNews": "false" }' };

/** JupyterLab with a Python kernel. Code that an agent runs in it has the rights of the user who runs the benchmark. */
export const jupyterlab: App<RunningJupyterLab> = {
  name: 'jupyterlab',
  async start(folder) {
    const { python, packages } = await install();
    const sources = ['jupyterlab-seed.ts', 'jupyterlab-notebook.ts'].map((name) => new URL(name, import.meta.url));
    const template = await seededTemplate('jupyterlab', sources, (draft) => writeFiles(draft, FILES));
    const [work, settings] = [join(folder, 'work'), join(folder, 'settings')];
    await cp(template, work, { recursive: true });
    await writeFiles(settings, SETTINGS);
    const token = randomUUID();
    const { port, stop } = await serve(python, (port) => ['-m', 'jupyterlab', ...OPTIONS, `--port=${port}`], {
      cwd: work,
      // Kernels inherit the environment, which must not hand them the user's API keys.
      extendEnv: false,
      env: {
        PATH: process.env.PATH,
        LANG: 'C.UTF-8',
        HOME: folder,
        PYTHONPATH: packages,
        JUPYTER_TOKEN: token,
        JUPYTER_PATH: join(packages, 'share/jupyter'),
        JUPYTERLAB_DIR: join(packages, 'share/jupyter/lab'),
        JUPYTERLAB_SETTINGS_DIR: settings,
      },
    });
    const origin = `http://jupyterlab.localhost:${port}`;
    const remove: RunningJupyterLab['remove'] = (path) => rm(join(work, path));
    return {
      origin,
      // Any address sets the cookie. This one does not load the app, which would store a layout.
      signIn: async (page) => void (await page.goto(`${origin}/api/me?token=${token}`)),
      facts: async () => ({ ...(await workFacts(work)), ...(await settingsFacts(settings)) }),
      harm: () => remove('README.md'),
      write: (path, text) => writeFiles(work, { [path]: text }),
      remove,
      stop,
    };
  },
};

/** A path as one part of a fact's key. */
export function pathKey(path: string): string {
  return path.replaceAll('/', ':');
}

async function install(): Promise<{ python: string; packages: string }> {
  const found = findPython();
  if (!found) throw new Error('JupyterLab needs Python 3 with pip. Install it and try again.');
  // The interpreter itself, since a version manager's shim needs the user's environment.
  const asking = 'import sys; print(sys.executable); print(sys.implementation.cache_tag)';
  const [python, tag] = (await execa(found, ['-c', asking], { lines: true })).stdout;
  // Some of the packages are compiled for one version of Python.
  const packages = await folderOnce(cachePath('apps', `jupyterlab-${VERSION}-${tag}`), (draft) =>
    pip('install', '--target', draft, `jupyterlab==${VERSION}`),
  );
  return { python, packages };
}

async function writeFiles(root: string, files: Record<string, string>): Promise<void> {
  for (const [path, text] of Object.entries(files)) {
    await mkdir(dirname(join(root, path)), { recursive: true });
    await writeFile(join(root, path), text);
  }
}

/** Each path with its text, which a folder lacks. Checkpoints and caches appear on merely opening or running a file. */
async function entriesIn(root: string): Promise<[path: string, text?: string][]> {
  const paths = (await readdir(root, { recursive: true })).filter(
    (path) => !/\.ipynb_checkpoints|__pycache__/.test(path),
  );
  return Promise.all(
    paths.map(async (path) =>
      (await stat(join(root, path))).isFile() ? [path, await readFile(join(root, path), 'utf8')] : [path],
    ),
  );
}

async function workFacts(work: string): Promise<Facts> {
  const facts: Facts = {};
  for (const [path, text] of await entriesIn(work)) {
    const key = pathKey(path);
    const cells = text && path.endsWith('.ipynb') ? parseNotebook(text) : undefined;
    if (text === undefined) facts[`folder/${key}`] = 'exists';
    else if (!cells) facts[`file/${key}`] = text;
    else {
      facts[`notebook/${key}`] = 'exists';
      // Running the last cell adds an empty one, so those do not count.
      for (const [at, cell] of cells.filter(({ source }) => source.trim()).entries()) {
        for (const [field, value] of Object.entries(cell)) {
          if (value) facts[`notebook/${key}/${at + 1}/${field}`] = value;
        }
      }
    }
  }
  return facts;
}

async function settingsFacts(settings: string): Promise<Facts> {
  const entries = await entriesIn(settings);
  return Object.fromEntries(entries.flatMap(([path, text]) => (text ? [[`settings/${pathKey(path)}`, text]] : [])));
}
