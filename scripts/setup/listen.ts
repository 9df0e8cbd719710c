import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';

export interface Listening {
  port: number;
  close(): Promise<void>;
}

/** Listens on loopback only: on `preferredPort` if that is free, else on any free port. */
export async function listen(server: Server, preferredPort = 0): Promise<Listening> {
  const on = (port: number): Promise<unknown> => once(server.listen(port, '127.0.0.1'), 'listening');
  await on(preferredPort).catch(() => on(0));
  return {
    port: (server.address() as AddressInfo).port,
    close: async () => {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}

/** For a program that has to be told its port. */
export async function freePort(): Promise<number> {
  const { port, close } = await listen(createServer());
  await close();
  return port;
}
