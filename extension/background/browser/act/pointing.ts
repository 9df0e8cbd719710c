import type { Point } from '../../../../src/page/browser';
import type { Aim, Changes, ClickOptions, FrameTarget, Purpose } from '../../../../src/page/frame-acting';
import type { ChildFrame } from '../../../../src/page/frame-reading';
import type { FramePath } from '../frames';
import { type Action, Refusal, unwrap } from './action';
import { InputLost, type Spot } from './input';
import { openTab } from './navigating';
import type { Outcome } from './outcome';

export const LEFT_CLICK: ClickOptions = { button: 'left', count: 1 };
const AIMS = 3;
/** Lists that sort by dragging swap two items only once the pointer is past the middle. */
const OVERSHOOT_PX = 6;

/** Takes a point of a frame out through the frames around it, each of which scrolls it into view and checks it. */
export async function spotOf(action: Action, frame: FramePath, inFrame: Point, purpose: Purpose): Promise<Spot> {
  let inTab = inFrame;
  for (const owner of frame.owners.toReversed()) {
    inTab = unwrap(await action.call(owner.frame, 'aimThrough', owner.key, inTab, purpose));
  }
  return { frame, inFrame, inTab };
}

async function aim(action: Action, frame: FramePath, target: FrameTarget, purpose: Purpose): Promise<Spot & Aim> {
  const aimed = unwrap(await action.call(frame, 'aim', target, purpose));
  return { ...aimed, ...(await spotOf(action, frame, aimed.point, purpose)) };
}

export async function enterFrame(action: Action, parent: FramePath, child: ChildFrame): Promise<FramePath> {
  const frame = await action.deps.frames.childOf(parent, child, action.signal);
  if (!frame)
    throw new Refusal('blocked', "That lies in a frame that cannot be operated, or that the user's site rules forbid");
  return frame;
}

async function clickSpot(outcome: Outcome, spot: Spot, options: ClickOptions): Promise<Changes> {
  const { action } = outcome;
  const sentAt = Date.now();
  const newTab = await action.input.click(spot, options).catch(async (error) => {
    if (!(error instanceof InputLost)) throw error;
    const arrived = await action.tryCall(spot.frame, 'sawInputSince', [sentAt], false);
    return arrived.ok && !arrived.value ? action.input.click(spot, options) : undefined;
  });
  if (newTab) await openTab(outcome, newTab);
  return outcome.settle('reaction');
}

/** Aims again only when the press was stopped before the page saw it. */
export async function clickTarget(
  outcome: Outcome,
  frame: FramePath,
  target: FrameTarget,
  options: ClickOptions,
): Promise<void> {
  const { action } = outcome;
  for (let attempt = 0; attempt < AIMS; attempt++) {
    const spot = await aim(action, frame, target, 'click');
    if (options.button !== 'right') action.admit(spot.href);
    if (!(await clickSpot(outcome, spot, options)).missed) return;
  }
  throw new Refusal(
    'covered',
    'The target keeps moving or being covered, so it was not clicked; wait, or use send_keys',
  );
}

export async function clickAt(outcome: Outcome, inTab: Point): Promise<void> {
  const { action } = outcome;
  let [frame, inFrame] = [action.top, inTab];
  let probe = await action.call(frame, 'probe', inFrame);
  while (probe.child) {
    [frame, inFrame] = [await enterFrame(action, frame, probe.child), probe.point];
    probe = await action.call(frame, 'probe', inFrame);
  }
  action.admit(probe.href);
  action.watch(frame, true);
  await clickSpot(outcome, { frame, inFrame, inTab }, LEFT_CLICK);
}

export async function hover(outcome: Outcome, index: number): Promise<void> {
  const { action } = outcome;
  await action.input.hover(await aim(action, await action.locate(index), index, 'hover'));
  await outcome.settle('menu');
}

export async function drag(
  outcome: Outcome,
  index: number,
  to: { index?: number; dx?: number; dy?: number },
): Promise<void> {
  const { action } = outcome;
  const { dx = 0, dy = 0 } = to;
  if (to.index === undefined && !dx && !dy)
    throw new Refusal('invalid', 'Say where to drag it: to_index, or dx and dy in pixels');
  const frame = await action.locate(index);
  const targetFrame = to.index === undefined ? undefined : await action.locate(to.index);
  const aimAtTarget = async (): Promise<(Spot & Aim) | undefined> =>
    targetFrame && to.index !== undefined ? aim(action, targetFrame, to.index, 'drop') : undefined;
  // A target that is no good must be found out before anything is picked up.
  await aimAtTarget();
  const from = await aim(action, frame, index, 'drag');
  action.watch(frame, true);
  await action.input.drag(from, async () => {
    const target = await aimAtTarget();
    const { x, y } = (target ?? from).inTab;
    const [across, down] = [x - from.inTab.x, y - from.inTab.y];
    const beyond = target && !dx && !dy ? Math.min(OVERSHOOT_PX, target.size / 8) / (Math.hypot(across, down) || 1) : 0;
    return { ...from, inTab: { x: x + dx + across * beyond, y: y + dy + down * beyond } };
  });
  if ((await outcome.settle('reaction')).missed)
    throw new Refusal('moving', `[${index}] moved away and was not dragged; try again`);
}
