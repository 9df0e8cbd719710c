import { execa } from 'execa';
import which from 'which';
import { confirm, hasTerminal } from './terminal';

/** The full path of the first of these programs that is on PATH. */
export function onPath(...names: string[]): string | undefined {
  return names.map((name) => which.sync(name, { nothrow: true })).find((path) => path !== null);
}

export function isRoot(): boolean {
  return process.getuid?.() === 0;
}

export function findPython(): string | undefined {
  return onPath('py', 'python3', 'python');
}

export async function pip(...args: string[]): Promise<unknown> {
  const python = findPython();
  if (!python) throw new Error('Python 3 with pip is needed to fetch a package from PyPI. Install it and try again.');
  return execa(python, ['-m', 'pip', ...args]);
}

/** The path of a program. If the machine lacks it, its Debian packages are installed. */
export async function debianProgram(name: string, packages: string[]): Promise<string> {
  const present = onPath(name);
  if (present) return present;
  await installDebianPackages(packages);
  return which(name);
}

/** Asks before it uses sudo. */
export async function installDebianPackages(packages: string[]): Promise<void> {
  const listed = packages.join(', ');
  if (!onPath('apt-get')) throw new Error(`This system has no apt-get. Install what Debian calls ${listed}.`);
  if (!isRoot() && !(hasTerminal() && (await confirm(`Install ${listed} with sudo apt-get?`)))) {
    throw new Error(`Run this, and try again: sudo apt-get install ${packages.join(' ')}`);
  }
  console.error(`Installing ${listed} with apt-get…`);
  const aptGet = (...args: string[]): Promise<unknown> => {
    const command = ['DEBIAN_FRONTEND=noninteractive', 'apt-get', '-o', 'DPkg::Lock::Timeout=300', ...args];
    return isRoot() ? execa('env', command) : execa('sudo', ['env', ...command]);
  };
  // One unreachable source fails the update, while the install may still work and reports its own error.
  await aptGet('update').catch(() => undefined);
  await aptGet('install', '--yes', '--no-install-recommends', ...packages);
}
