// Every client starts a server of its own, and the extension dials one port. So the servers pass the port around.
import { once } from 'node:events';
import { WebSocket, WebSocketServer } from 'ws';
import { join, type Pairing } from '../../src/mcp/join';
import { CLOSE, LINK_HOST } from '../../src/mcp/link';
import { fail, messageOf, ok, type Result } from '../../src/result';
import { mayConnect } from './admit';
import { PASTE_AGAIN, SETTINGS } from './pairing';

const ANOTHER_PORT = `choose another port under ${SETTINGS}, and copy the configuration into this client again`;

const HELD: Record<number, string> = {
  [CLOSE.busy]:
    'Another MCP client is working in the browser, and Tabhand serves one at a time. Try again when its job has ended, or ask the user to stop that in the Tabhand side panel.',
  [CLOSE.wrongToken]: `Another MCP client has the port, with a different token. Ask the user to close it or, if its token is the right one, to ${PASTE_AGAIN}.`,
  [CLOSE.otherVersion]:
    'Another MCP client has the port, with another version of this server. Ask the user to restart it.',
};

export async function openPort({ port }: Pairing): Promise<Result<WebSocketServer, NodeJS.ErrnoException>> {
  const server = new WebSocketServer({ host: LINK_HOST, port, verifyClient: mayConnect });
  return once(server, 'listening').then(() => ok(server), fail);
}

/** Opens the port, after asking for it if another server has it. */
export async function takePort(pairing: Pairing): Promise<Result<WebSocketServer, string>> {
  const { port } = pairing;
  const first = await openPort(pairing);
  if (first.ok) return first;
  if (first.error.code !== 'EADDRINUSE')
    return fail(`Port ${port} cannot be opened (${messageOf(first.error)}). Ask the user to ${ANOTHER_PORT}.`);
  const socket = new WebSocket(`ws://${LINK_HOST}:${port}/`) as unknown as globalThis.WebSocket;
  const code = await join(socket, pairing, { wantsPort: true });
  const second = await openPort(pairing);
  return second.ok
    ? second
    : fail(HELD[code] ?? `Port ${port} is in use by another program. Ask the user to ${ANOTHER_PORT}.`);
}
