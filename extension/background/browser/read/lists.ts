import type { Learnt, ListReader, Unmatched } from '../../../../src/page/collecting';
import { fail, ok, type Result } from '../../../../src/result';
import { abortable } from '../../../../src/time';
import { DEEPEST_FRAME, type FramePath, topFrameOf } from '../frames';
import type { RunTabs } from '../run-tabs';
import type { FrameAccess } from './gather';
import type { Numbering } from './numbering';
import { unlessObstructed } from './unreadable';

/** A single page may hold many thousands of rows. */
const TIMEOUT_MS = 60_000;
const FRAME_LIST_TIMEOUT_MS = 3000;

type Ask<Value> = (frame: FramePath, options: { signal: AbortSignal; timeoutMs: number }) => Promise<Result<Value>>;

/** Reads lists and records in whichever frame of the current tab holds them. */
export function createListReader(tabs: RunTabs, access: FrameAccess, numbering: Numbering): ListReader {
  const { calls, frames } = access;

  /** A frame that is busy or blocked is passed over, with those inside it. */
  async function* framesFrom(frame: FramePath, signal: AbortSignal): AsyncGenerator<FramePath> {
    const isTop = frame.frameId === 0;
    if (isTop) yield frame;
    const children = await calls.call(frame, 'childFrames', [], { signal, timeoutMs: FRAME_LIST_TIMEOUT_MS });
    if (!children.ok) return;
    if (!isTop) yield frame;
    if (frame.owners.length >= DEEPEST_FRAME) return;
    for (const child of await frames.childrenOf(frame, children.value, signal))
      if (child) yield* framesFrom(child, signal);
  }

  async function inTab<Value>(
    signal: AbortSignal,
    work: (top: FramePath) => Promise<Result<Value>>,
  ): Promise<Result<Value>> {
    const tab = await abortable(tabs.hold(), signal);
    return unlessObstructed(tab, access.mayVisit, () => work(topFrameOf(tab.id)), fail);
  }

  /** The answer of the first frame that has one. */
  function first<Value>(
    signal: AbortSignal,
    ask: Ask<Value | undefined>,
    indexIn?: (value: Value) => number | undefined,
  ): Promise<Result<Value | undefined>> {
    return inTab<Value | undefined>(signal, async (top) => {
      for await (const frame of framesFrom(top, signal)) {
        const reply = await ask(frame, { signal, timeoutMs: TIMEOUT_MS });
        if (!reply.ok && frame === top) return reply;
        if (!reply.ok || !reply.value) continue;
        const index = indexIn?.(reply.value);
        if (index !== undefined) numbering.adopt(index, frame);
        return reply;
      }
      return ok(undefined);
    });
  }

  /** If no frame shows all the examples, the answer of the one that comes closest. */
  async function learn<Pattern>(
    signal: AbortSignal,
    ask: Ask<Learnt<Pattern> | Unmatched>,
  ): Promise<Result<Learnt<Pattern> | Unmatched>> {
    const misses: Unmatched[] = [];
    const learnt = await first<Learnt<Pattern>>(signal, async (frame, options) => {
      const reply = await ask(frame, options);
      if (!reply.ok) return reply;
      if ('pattern' in reply.value) return ok(reply.value);
      misses.push(reply.value);
      return ok(undefined);
    });
    const [closest = { missing: [] }] = misses.sort((a, b) => a.missing.length - b.missing.length);
    return learnt.ok ? ok(learnt.value ?? closest) : learnt;
  }

  return {
    learnRows: (columns, signal) =>
      learn(signal, (frame, options) => calls.call(frame, 'learnRows', [columns], options)),
    learnFields: (columns, signal) =>
      learn(signal, (frame, options) => calls.call(frame, 'learnFields', [columns], options)),
    readRows: (pattern, after, signal) =>
      first(
        signal,
        (frame, options) => calls.call(frame, 'readRows', [pattern, after, numbering.next], options),
        ({ scroll }) => scroll?.index,
      ),
    readExtent: (pattern, signal) =>
      first(signal, (frame, options) => calls.call(frame, 'readExtent', [pattern], options)),
    readFields: (pattern, signal) =>
      first(signal, (frame, options) => calls.call(frame, 'readFields', [pattern], options)),
    findNext: (pattern, presses, signal) =>
      first(
        signal,
        (frame, options) => calls.call(frame, 'findNext', [pattern, presses, numbering.next], options),
        ({ index }) => index,
      ),
    learnNext: (index, signal) =>
      inTab(signal, async ({ tabId }) => {
        const frame = await frames.locate(index, tabId, signal);
        return frame.ok ? calls.call(frame.value, 'learnNext', [index], { signal }) : frame;
      }),
  };
}
