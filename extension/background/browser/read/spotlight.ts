import { FrameCalls } from '../../../messaging/frame-calls';
import { type FramePath, FrameTree } from '../frames';

const TIMEOUT_MS = 2000;

let lit: { calls: FrameCalls; frame: FramePath } | undefined;
let turn: Promise<unknown> = Promise.resolve();

async function move(tabId: number, runId: string, index: number | null): Promise<boolean> {
  const options = { inject: false, timeoutMs: TIMEOUT_MS };
  if (lit) await lit.calls.call(lit.frame, 'spotlight', [null], options);
  lit = undefined;
  if (index === null) return false;
  // No site rules are needed: only frames that the run has read answer, and they return no content.
  const calls = new FrameCalls(runId, () => true, 'visitor');
  const frame = await new FrameTree(calls).locate(index, tabId, new AbortController().signal);
  if (!frame.ok) return false;
  lit = { calls, frame: frame.value };
  const reply = await calls.call(frame.value, 'spotlight', [index], options);
  return reply.ok && reply.value;
}

/** Outlines an element of a run, live or finished, if it is still there. `null` takes the outline away. */
export function spotlight(tabId: number, runId: string, index: number | null): Promise<boolean> {
  const moved = turn.then(() => move(tabId, runId, index));
  turn = moved.catch(() => {});
  return moved;
}
