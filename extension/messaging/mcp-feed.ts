/** Why the extension is not linked to a server that it has reached. */
export type LinkProblem = 'wrong_token' | 'other_version' | 'other_browser' | 'other_program';

export type McpState =
  | { status: 'off' | 'waiting' | LinkProblem }
  /** `runId`: the client's live run. `doing`: what that is at, in the panel's language. */
  | { status: 'connected'; name: string; runId?: string; doing?: string; needsUser?: boolean };

const channel = new BroadcastChannel('mcp');

export function publishMcp(state: McpState): void {
  channel.postMessage(state);
}

export function onMcp(listener: (state: McpState) => void): void {
  channel.addEventListener('message', ({ data }: MessageEvent<McpState>) => listener(data));
}
