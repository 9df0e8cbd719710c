// Who may connect to the server's port.
import { once } from 'node:events';
import type { WebSocket } from 'ws';
import type { Pairing } from '../../src/mcp/join';
import {
  CLOSE,
  HANDSHAKE_MS,
  isProofOf,
  LINK_VERSION,
  parseMessage,
  proofOf,
  type ToExtension,
  type ToServer,
  toServerSchema,
} from '../../src/mcp/link';

/** A browser sends the origin of whoever opens a WebSocket, so this keeps web pages out. Another server sends none. */
export function mayConnect({ origin }: { origin?: string }): boolean {
  return origin === undefined || /^chrome-extension:\/\/[a-p]{32}$/.test(origin);
}

export function send(socket: WebSocket, message: ToExtension): void {
  socket.send(JSON.stringify(message));
}

/** Resolves with who the other side is, once it has proved that it knows the token. If it does not, the socket is closed. */
export async function admit(socket: WebSocket, pairing: Pairing): Promise<'extension' | 'server' | false> {
  const signal = AbortSignal.timeout(HANDSHAKE_MS);
  const next = (): Promise<ToServer | undefined> =>
    once(socket, 'message', { signal }).then(
      ([data]) => parseMessage(toServerSchema, data),
      () => undefined,
    );
  const refuse = (code?: number): false => {
    socket.close(code);
    return false;
  };

  const hello = await next();
  if (hello?.type !== 'hello') return refuse();
  if (hello.version !== LINK_VERSION) return refuse(CLOSE.otherVersion);
  const handshake = { ...pairing, extensionNonce: hello.nonce, serverNonce: crypto.randomUUID() };
  send(socket, { type: 'challenge', nonce: handshake.serverNonce, proof: await proofOf('server', handshake) });
  const answer = await next();
  if (answer?.type !== 'proof') return refuse();
  if (!(await isProofOf('extension', handshake, answer.proof))) return refuse(CLOSE.wrongToken);
  return hello.wantsPort ? 'server' : 'extension';
}
