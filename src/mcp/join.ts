// The side of the link that dials: the extension, or a second server that asks for the port.
import type { McpSettings } from '../agent/settings/mcp';
import {
  CLOSE,
  HANDSHAKE_MS,
  isProofOf,
  LINK_VERSION,
  parseMessage,
  proofOf,
  type ToExtension,
  type ToServer,
  toExtensionSchema,
} from './link';

export type Pairing = Pick<McpSettings, 'port' | 'token'>;
export type Send = (message: ToServer) => void;
export type Receive = (message: ToExtension, send: Send) => void;

interface JoinOptions {
  /** Gets messages only from a server that has proved itself. */
  receive?: Receive;
  wantsPort?: boolean;
  /** Its reason is the code to close with. */
  signal?: AbortSignal;
}

/** Proves the token on a socket that is opening. Resolves with the close code, once there is no link any more. */
export function join(
  socket: WebSocket,
  pairing: Pairing,
  { receive, wantsPort, signal }: JoinOptions,
): Promise<number> {
  const send: Send = (message) => socket.readyState === socket.OPEN && socket.send(JSON.stringify(message));
  const extensionNonce = crypto.randomUUID();
  const ended = new AbortController();
  let isProved = false;

  return new Promise<number>((resolve) => {
    const close = (code: number): void => {
      socket.close(code);
      resolve(code);
    };
    const timer = setTimeout(() => isProved || close(CLOSE.otherProgram), HANDSHAKE_MS);
    ended.signal.onabort = () => clearTimeout(timer);
    signal?.addEventListener('abort', () => close(Number(signal.reason)), { signal: ended.signal });
    // An error is followed by `close`.
    socket.onerror = () => {};
    socket.onclose = ({ code }) => resolve(code);
    socket.onopen = () => send({ type: 'hello', version: LINK_VERSION, nonce: extensionNonce, wantsPort });
    socket.onmessage = async ({ data }) => {
      const message = parseMessage(toExtensionSchema, data);
      if (isProved) return message && receive?.(message, send);
      if (message?.type !== 'challenge') return close(CLOSE.otherProgram);
      const handshake = { ...pairing, extensionNonce, serverNonce: message.nonce };
      if (!(await isProofOf('server', handshake, message.proof))) return close(CLOSE.wrongToken);
      isProved = true;
      send({ type: 'proof', proof: await proofOf('extension', handshake) });
    };
  }).finally(() => ended.abort());
}
