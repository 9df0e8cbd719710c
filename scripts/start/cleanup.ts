import { EXIT } from './options';

const cleanups: (() => Promise<unknown>)[] = [];
let exiting = false;

/** Cleanups run newest first, however the program ends. */
export function beforeExit(cleanup: () => Promise<unknown>): void {
  cleanups.push(cleanup);
}

/** Only the first call counts, so what a shutdown breaks is not reported as a failure. */
export async function exit(code: number, message?: string): Promise<void> {
  if (exiting) return;
  exiting = true;
  if (message) console.error(message);
  // Whatever hangs is killed with this process.
  setTimeout(() => process.exit(code), 30_000);
  for (const cleanup of cleanups.toReversed()) await cleanup().catch(() => undefined);
  // A pipe takes its text in the background, and exiting would cut a long answer short.
  process.stdout.write('', () => process.exit(code));
}

export function exitOnSignals(): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => exit(EXIT.interrupted, '\nStopped.'));
  process.stdout.on('error', () => exit(EXIT.interrupted));
}
