import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { extract } from 'tar';
import { cachePath, folderOnce } from './cache';
import { onPath, pip } from './programs';

// Pages and apps written by others, for tests and benchmarks. Each function fetches once and returns a folder.

function fixture(label: string, fill: (draft: string) => Promise<unknown>): Promise<string> {
  return folderOnce(cachePath('fixtures', label.replace(/[^\w.+-]+/g, '_')), fill);
}

/** The files of an npm package, without its dependencies. */
export function npmFixture(name: string, version: string): Promise<string> {
  return fixture(`npm-${name}-${version}`, async (draft) => {
    await execa('npm', ['pack', `${name}@${version}`, '--silent'], { cwd: draft });
    for (const tarball of await readdir(draft)) {
      await extract({ file: join(draft, tarball), cwd: draft, strip: 1 });
      await rm(join(draft, tarball));
    }
  });
}

/** The folder of an npm package inside a node_modules that also holds its dependencies. No install script runs. */
export async function installedNpmFixture(name: string, version: string): Promise<string> {
  const folder = await fixture(`npm-installed-${name}-${version}`, async (draft) => {
    await writeFile(join(draft, 'package.json'), JSON.stringify({ private: true, dependencies: { [name]: version } }));
    await execa('npm', ['install', '--prefix', draft, '--ignore-scripts', '--no-audit', '--no-fund'], { cwd: draft });
  });
  return join(folder, 'node_modules', name);
}

/** The files of a PyPI package as they would lie in site-packages, without its dependencies. */
export function pypiFixture(name: string, version: string): Promise<string> {
  return fixture(`pypi-${name}-${version}`, (draft) =>
    pip('install', '--no-deps', '--no-compile', '--target', draft, `${name}==${version}`),
  );
}

export function hasApt(): boolean {
  return Boolean(onPath('apt-get') && onPath('dpkg'));
}

/** A root folder (`usr/share/…`) with these Debian packages unpacked together, so links between them hold. */
export function debianFixture(...names: string[]): Promise<string> {
  return fixture(`debian-${names.join('+')}`, async (draft) => {
    if (!hasApt()) throw new Error(`Fetching ${names.join(', ')} needs apt-get and dpkg, which this system lacks.`);
    const downloads = join(draft, 'downloads');
    await mkdir(join(downloads, 'lists', 'partial'), { recursive: true });
    const inDownloads = execa({ cwd: downloads });
    await inDownloads('apt-get', ['download', ...names]).catch(async () => {
      // The system's package lists are missing or old. Lists of our own need no root.
      const ownLists = ['-o', `Dir::State::Lists=${join(downloads, 'lists')}`, '-o', `Dir::Cache=${downloads}`];
      await inDownloads('apt-get', [...ownLists, 'update']);
      await inDownloads('apt-get', [...ownLists, 'download', ...names]);
    });
    for (const file of await readdir(downloads)) {
      if (file.endsWith('.deb')) await inDownloads('dpkg', ['-x', file, draft]);
    }
    await rm(downloads, { recursive: true });
  });
}
