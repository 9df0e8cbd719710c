import { messageOf } from '../../src/result';

/** The server cannot be reached, or will not give what was asked for. */
export class Unavailable extends Error {}

/** `fetch`, with every failure thrown as an `Unavailable` that names the host. */
export async function request(url: string | URL | Request, init?: RequestInit): Promise<Response> {
  const { host } = new URL(url instanceof Request ? url.url : url);
  const response = await fetch(url, init).catch((error: Error) => {
    throw new Unavailable(`${host} cannot be reached (${messageOf(error.cause ?? error)})`);
  });
  if (response.ok) return response;
  await response.body?.cancel();
  throw new Unavailable(`${host} answered with HTTP ${response.status}`);
}
