import type { TargetRef } from '../../../../src/page/browser';
import type { ElementInfo } from '../../../../src/page/element-info';
import { goneMessage } from '../../../../src/page/frame-reading';
import { failure, ok, type Result } from '../../../../src/result';
import { type FramePath, topFrameOf } from '../frames';
import type { FrameAccess, Gathered } from './gather';

function withFramePath(info: ElementInfo, { owners }: FramePath): ElementInfo {
  return { ...info, framePath: owners.map(({ title }) => title) };
}

async function describeIn(
  access: FrameAccess,
  frame: FramePath,
  target: TargetRef,
  signal: AbortSignal,
): Promise<Result<ElementInfo>> {
  const reply = await access.calls.call(frame, 'describe', [target], { signal });
  if (!reply.ok) {
    const removed = typeof target === 'number' && reply.error.code === 'unscriptable';
    return removed ? failure('gone', goneMessage(`[${target}]`)) : reply;
  }
  const description = reply.value;
  if ('facts' in description) return ok(withFramePath(description.facts, frame));
  const child = await access.frames.childOf(frame, description.frame, signal);
  if (!child)
    return failure(
      'blocked',
      'The target is in a frame that is blocked by the site rules, still loading or unreadable',
    );
  return describeIn(access, child, description.target, signal);
}

/** A point is in CSS pixels of the top frame. */
export async function describeTarget(
  access: FrameAccess,
  tabId: number,
  target: TargetRef,
  signal: AbortSignal,
): Promise<Result<ElementInfo>> {
  const frame = typeof target === 'number' ? await access.frames.locate(target, tabId, signal) : ok(topFrameOf(tabId));
  return frame.ok ? describeIn(access, frame.value, target, signal) : frame;
}

/** Describes every numbered control, in reading order. */
export async function describeAll(
  { calls }: FrameAccess,
  { lines }: Gathered,
  signal: AbortSignal,
): Promise<{ controls: ElementInfo[]; timedOut: boolean }> {
  let timedOut = false;
  const controls = lines.filter((line) => line.kind === 'control');
  const described = await Promise.all(
    [...Map.groupBy(controls, ({ frame }) => frame.path)].map(async ([path, own]) => {
      const reply = await calls.call(path, 'describeAll', [own.map(({ index }) => index)], {
        signal,
        timeoutMs: 30_000,
      });
      timedOut ||= !reply.ok && reply.error.code === 'timeout';
      return reply.ok ? reply.value.map((info) => withFramePath(info, path)) : [];
    }),
  );
  const byIndex = new Map(described.flat().map((info) => [info.index, info]));
  return { controls: controls.flatMap(({ index }) => byIndex.get(index) ?? []), timedOut };
}
