import which from 'which';

/** The full path of the first of these programs that is on PATH. */
export function onPath(...names: string[]): string | undefined {
  return names.map((name) => which.sync(name, { nothrow: true })).find((path) => path !== null);
}

export function isRoot(): boolean {
  return process.getuid?.() === 0;
}
