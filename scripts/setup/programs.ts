import { execa } from 'execa';
import which from 'which';

/** The full path of the first of these programs that is on PATH. */
export function onPath(...names: string[]): string | undefined {
  return names.map((name) => which.sync(name, { nothrow: true })).find((path) => path !== null);
}

export function isRoot(): boolean {
  return process.getuid?.() === 0;
}

export async function pip(...args: string[]): Promise<void> {
  const python = onPath('py', 'python3', 'python');
  if (!python) throw new Error('Python 3 with pip is needed to fetch a package from PyPI. Install it and try again.');
  await execa(python, ['-m', 'pip', ...args]);
}
