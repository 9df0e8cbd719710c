import { setTimeout as delay } from 'node:timers/promises';
import { execa, type Options } from 'execa';
import { listen } from '../../harness/server';

export interface RunningApp {
  origin: string;
  stop(): void;
}

/** Runs a server program on a free loopback port, and resolves once it answers. */
export async function serve(program: string, args: (port: number) => string[], options?: Options): Promise<RunningApp> {
  const { port, close } = await listen(() => {});
  close();
  const origin = `http://127.0.0.1:${port}`;
  const server = execa(program, args(port), { ...options, reject: false });
  while (!(await fetch(origin, { redirect: 'manual' }).catch(() => undefined))) {
    const ended = await Promise.race([server, delay(200)]);
    if (ended) throw new Error(`${program} did not start: ${ended.stderr || ended.shortMessage}`);
  }
  return { origin, stop: () => void server.kill() };
}
