import { setTimeout as delay } from 'node:timers/promises';
import { execa, type Options } from 'execa';
import { freePort } from '../../scripts/setup/listen';

export interface Program {
  /** Resolves once the program has ended. */
  stop(): Promise<void>;
}

export interface Server extends Program {
  port: number;
  origin: string;
}

const START_LIMIT_MS = 120_000;

/** Starts a program, and resolves once `isReady` says so. It is killed, with its children, when this process exits. */
export async function startProgram(
  program: string,
  args: string[],
  isReady: () => Promise<unknown>,
  options?: Options,
): Promise<Program> {
  // A process group of its own, since `php -S` and Dovecot leave their workers running when they are killed.
  const child = execa(program, args, { stdin: 'ignore', ...options, detached: true, reject: false, all: true });
  const kill = (): void => {
    try {
      if (child.pid) process.kill(-child.pid, 'SIGKILL');
    } catch {
      // It has ended already.
    }
  };
  process.once('exit', kill);
  const stop = async (): Promise<void> => {
    process.off('exit', kill);
    kill();
    await child;
  };
  const deadline = Date.now() + START_LIMIT_MS;
  while (!(await isReady().catch(() => false))) {
    if ((await Promise.race([child, delay(100)])) || Date.now() > deadline) {
      await stop();
      const { all, shortMessage } = await child;
      throw new Error(`${program} did not start: ${String(all ?? '').slice(-2000) || shortMessage}`);
    }
  }
  return { stop };
}

/** Runs a web server on a free loopback port, and resolves once it answers. */
export async function serve(program: string, args: (port: number) => string[], options?: Options): Promise<Server> {
  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  const answers = (): Promise<Response> => fetch(origin, { method: 'HEAD', redirect: 'manual' });
  return { port, origin, ...(await startProgram(program, args(port), answers, options)) };
}
