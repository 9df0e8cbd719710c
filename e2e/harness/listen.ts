import { createServer, type RequestListener } from 'node:http';
import { listen as listenOnLoopback } from '../../scripts/setup/listen';

export interface LocalServer {
  origin: string;
  close(): Promise<void>;
}

export async function listen(handle: RequestListener): Promise<LocalServer> {
  const { port, close } = await listenOnLoopback(createServer(handle));
  return { origin: `http://127.0.0.1:${port}`, close };
}
