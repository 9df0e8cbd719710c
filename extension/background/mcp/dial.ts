import { join, type Pairing, type Receive } from '../../../src/mcp/join';
import { CLOSE, HANDSHAKE_MS, LINK_HOST } from '../../../src/mcp/link';
import type { LinkProblem } from '../../messaging/mcp-feed';

const UPGRADE_REQUIRED = 426;

const PROBLEMS: Record<number, LinkProblem> = {
  [CLOSE.wrongToken]: 'wrong_token',
  [CLOSE.otherVersion]: 'other_version',
  [CLOSE.otherBrowser]: 'other_browser',
  [CLOSE.otherProgram]: 'other_program',
};

/** One attempt to reach the server. Resolves once there is no link any more, with the problem if there was one. */
export async function dial(pairing: Pairing, receive: Receive, signal: AbortSignal): Promise<LinkProblem | undefined> {
  const address = `${LINK_HOST}:${pairing.port}`;
  // Chrome delays each WebSocket by seconds once a few have failed, so first see whether anybody listens.
  const answer = await fetch(`http://${address}/`, {
    method: 'HEAD',
    credentials: 'omit',
    redirect: 'manual',
    signal: AbortSignal.any([signal, AbortSignal.timeout(HANDSHAKE_MS)]),
  }).catch(() => undefined);
  if (!answer || signal.aborted) return undefined;
  if (answer.status !== UPGRADE_REQUIRED) return 'other_program';
  return PROBLEMS[await join(new WebSocket(`ws://${address}/`), pairing, { receive, signal })];
}
