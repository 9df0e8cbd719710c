import type { FrameCalls } from '../../../messaging/frame-calls';
import type { FramePath } from '../frames';

/** How long one call waits in a frame before the worker calls again. */
const WATCH_MS = 20_000;
const ANSWER_MS = 2000;

/** Whether content has landed in a frame that the step read, or lands within `ms`. Undefined if the frame cannot say. */
async function gainsContent(
  calls: FrameCalls,
  frame: FramePath,
  ms: number,
  signal: AbortSignal,
): Promise<boolean | undefined> {
  const reply = await calls.call(frame, 'awaitNewContent', [ms], { signal, timeoutMs: ms + ANSWER_MS, inject: false });
  if (reply.ok && typeof reply.value === 'boolean') return reply.value;
  // A parent frame reports its child's navigation; the top frame has no parent, so check it here.
  const replaced = reply.ok || reply.error.code === 'page_changed' || reply.error.code === 'blocked';
  return frame.frameId === 0 && replaced ? true : undefined;
}

export async function hasNewContent(calls: FrameCalls, frames: FramePath[], signal: AbortSignal): Promise<boolean> {
  return (await Promise.all(frames.map((frame) => gainsContent(calls, frame, 0, signal)))).includes(true);
}

/** Resolves when content lands in any of the frames, and perhaps never. */
export function whenNewContent(calls: FrameCalls, frames: FramePath[], signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    const watch = async (frame: FramePath): Promise<void> => {
      const stop = (): void => void calls.call(frame, 'stopAwaiting', [], { inject: false });
      signal.addEventListener('abort', stop, { once: true });
      let gained: boolean | undefined = false;
      while (gained === false) gained = await gainsContent(calls, frame, WATCH_MS, signal);
      signal.removeEventListener('abort', stop);
      if (gained) resolve();
    };
    signal.addEventListener('abort', () => reject(signal.reason), { once: true });
    for (const frame of frames) watch(frame).catch(reject);
  });
}
