// One attempt to reach the server, up to the proof of both sides.
import type { McpSettings } from '../../../src/agent/settings/mcp';
import {
  CLOSE,
  type Handshake,
  isProofOf,
  LINK_HOST,
  LINK_VERSION,
  parseMessage,
  proofOf,
  type ToExtension,
  type ToServer,
  toExtensionSchema,
} from '../../../src/mcp/link';
import type { LinkProblem } from '../../messaging/mcp-feed';

const HANDSHAKE_MS = 10_000;
const UPGRADE_REQUIRED = 426;

const PROBLEMS: Record<number, LinkProblem> = {
  [CLOSE.wrongToken]: 'wrong_token',
  [CLOSE.otherVersion]: 'other_version',
  [CLOSE.otherBrowser]: 'other_browser',
};

export type Send = (message: ToServer) => void;
export type Receive = (message: ToExtension, send: Send) => void;

/**
 * Resolves once there is no link any more, with the problem if there was one. `receive` gets messages only from a
 * server that has proved itself. The signal's reason is the code to close with.
 */
export async function dial(
  pairing: McpSettings,
  receive: Receive,
  signal: AbortSignal,
): Promise<LinkProblem | undefined> {
  const address = `${LINK_HOST}:${pairing.port}`;
  // Chrome delays each WebSocket by seconds once a few have failed, so first see whether anybody listens.
  const answer = await fetch(`http://${address}/`, {
    method: 'HEAD',
    credentials: 'omit',
    redirect: 'manual',
    signal: AbortSignal.any([signal, AbortSignal.timeout(HANDSHAKE_MS)]),
  }).catch(() => undefined);
  if (!answer || signal.aborted) return undefined;
  return answer.status === UPGRADE_REQUIRED
    ? talk(new WebSocket(`ws://${address}/`), pairing, receive, signal)
    : 'other_program';
}

function talk(
  socket: WebSocket,
  pairing: McpSettings,
  receive: Receive,
  signal: AbortSignal,
): Promise<LinkProblem | undefined> {
  const { promise: closed, resolve } = Promise.withResolvers<LinkProblem | undefined>();
  const send: Send = (message) => socket.readyState === socket.OPEN && socket.send(JSON.stringify(message));
  const extensionNonce = crypto.randomUUID();
  let isProved = false;

  const close = (code: number, problem = PROBLEMS[code]): void => {
    socket.close(code);
    resolve(problem);
  };
  const leave = (): void => close(Number(signal.reason));
  const timer = setTimeout(() => isProved || close(1000, 'other_program'), HANDSHAKE_MS);
  async function answerChallenge(handshake: Handshake, proof: string): Promise<void> {
    if (!(await isProofOf('server', handshake, proof))) return close(CLOSE.wrongToken);
    isProved = true;
    send({ type: 'proof', proof: await proofOf('extension', handshake) });
  }

  signal.addEventListener('abort', leave);
  socket.onopen = () => send({ type: 'hello', version: LINK_VERSION, nonce: extensionNonce });
  socket.onclose = ({ code }) => resolve(PROBLEMS[code]);
  socket.onmessage = ({ data }) => {
    const message = parseMessage(toExtensionSchema, data);
    if (isProved && message) receive(message, send);
    else if (message?.type === 'challenge')
      void answerChallenge({ ...pairing, extensionNonce, serverNonce: message.nonce }, message.proof);
    else if (!isProved) close(1000, 'other_program');
  };
  return closed.finally(() => {
    clearTimeout(timer);
    signal.removeEventListener('abort', leave);
  });
}
