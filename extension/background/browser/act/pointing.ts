import type { Point } from '../../../../src/page/browser';
import type { Changes, ClickOptions, FrameTarget, HitPoint, Purpose } from '../../../../src/page/frame-acting';
import { failure, ok, type Result } from '../../../../src/result';
import type { FramePath } from '../frames';
import type { Position } from './input';
import { openTab } from './navigating';
import { settle } from './settle';
import type { TabAction } from './tab-action';

const LEFT_CLICK: ClickOptions = { button: 'left', count: 1 };
const CLICK_ATTEMPTS = 3;
/** Sortable lists swap two items only once the pointer is past the middle. */
const OVERSHOOT_PX = 6;

/** Converts a point of a frame to the tab's viewport. Each enclosing frame scrolls it into view and hit-tests it. */
export async function positionInTab(
  action: TabAction,
  frame: FramePath,
  inFrame: Point,
  purpose: Purpose,
): Promise<Result<Position>> {
  let inTab = inFrame;
  for (const owner of frame.owners.toReversed()) {
    const inOwner = await action.call(owner.frame, 'checkFrame', [owner.key, inTab, purpose]);
    if (!inOwner.ok) return inOwner;
    inTab = inOwner.value;
  }
  return ok({ frame, inFrame, inTab });
}

/** Runs the actionability checks on a target, and finds where a pointer hits it. */
export async function positionOf(
  action: TabAction,
  frame: FramePath,
  target: FrameTarget,
  purpose: Purpose,
): Promise<Result<Position & HitPoint>> {
  const checked = await action.call(frame, 'checkTarget', [target, purpose]);
  if (!checked.ok) return checked;
  const position = await positionInTab(action, frame, checked.value.point, purpose);
  return position.ok ? ok({ ...checked.value, ...position.value }) : position;
}

async function clickPosition(
  action: TabAction,
  position: Position,
  href: string | undefined,
  options: ClickOptions,
): Promise<Result<Changes>> {
  const allowed = action.checkSite(options.button === 'right' ? undefined : href);
  if (!allowed.ok) return allowed;
  const newTabUrl = await action.sendOnce(position.frame, (input) =>
    // On Linux a real middle click pastes whatever the user last selected.
    (options.button === 'middle' ? action.syntheticInput : input).click(position, options),
  );
  const opened = newTabUrl ? await openTab(action, newTabUrl) : undefined;
  return opened && !opened.ok ? opened : ok(await settle(action, 'reaction'));
}

/** Tries again only when the press was intercepted before the page saw it. */
export async function clickTarget(
  action: TabAction,
  frame: FramePath,
  target: FrameTarget,
  options = LEFT_CLICK,
): Promise<Result<unknown>> {
  for (let attempt = 0; attempt < CLICK_ATTEMPTS; attempt++) {
    const position = await positionOf(action, frame, target, 'click');
    if (!position.ok) return position;
    const clicked = await clickPosition(action, position.value, position.value.href, options);
    if (!clicked.ok || !clicked.value.missed) return clicked;
  }
  return failure('covered', 'The target keeps moving or being covered, so it was not clicked; wait, or use send_keys');
}

export async function click(action: TabAction, index: number, options: ClickOptions): Promise<Result<unknown>> {
  const frame = await action.locate(index);
  return frame.ok ? clickTarget(action, frame.value, index, options) : frame;
}

export async function clickAt(action: TabAction, inTab: Point): Promise<Result<unknown>> {
  let [frame, inFrame] = [action.top, inTab];
  for (;;) {
    const hit = await action.call(frame, 'probe', [inFrame]);
    if (!hit.ok) return hit;
    if (!hit.value.child) {
      action.actIn(frame);
      return clickPosition(action, { frame, inFrame, inTab }, hit.value.href, LEFT_CLICK);
    }
    const child = await action.enterFrame(frame, hit.value.child);
    if (!child.ok) return child;
    [frame, inFrame] = [child.value, hit.value.point];
  }
}

export async function hover(action: TabAction, index: number): Promise<Result<unknown>> {
  const frame = await action.locate(index);
  if (!frame.ok) return frame;
  const position = await positionOf(action, frame.value, index, 'hover');
  if (!position.ok) return position;
  const hovered = await action.input.hover(position.value);
  return hovered.ok ? ok(await settle(action, 'menu')) : hovered;
}

export async function drag(
  action: TabAction,
  index: number,
  { index: toIndex, dx = 0, dy = 0 }: { index?: number; dx?: number; dy?: number },
): Promise<Result<unknown>> {
  if (toIndex === undefined && !dx && !dy)
    return failure('invalid', 'Say where to drag it: to_index, or dx and dy in pixels');
  const frame = await action.locate(index);
  if (!frame.ok) return frame;
  const findTarget = async (): Promise<Result<(Position & HitPoint) | undefined>> => {
    if (toIndex === undefined) return ok(undefined);
    const targetFrame = await action.locate(toIndex);
    return targetFrame.ok ? positionOf(action, targetFrame.value, toIndex, 'drop') : targetFrame;
  };
  // Check the drop target before anything is picked up.
  const checked = await findTarget();
  if (!checked.ok) return checked;
  const source = await positionOf(action, frame.value, index, 'drag');
  if (!source.ok) return source;
  const from = source.value.inTab;
  action.actIn(frame.value);
  const dragged = await action.input.drag(source.value, async () => {
    const found = await findTarget();
    if (!found.ok) return found;
    const target = found.value;
    const { x, y } = target?.inTab ?? from;
    const [across, down] = [x - from.x, y - from.y];
    const beyond = target && !dx && !dy ? Math.min(OVERSHOOT_PX, target.size / 8) / (Math.hypot(across, down) || 1) : 0;
    return ok({ x: x + dx + across * beyond, y: y + dy + down * beyond });
  });
  if (!dragged.ok) return dragged;
  const { missed } = await settle(action, 'reaction');
  return missed ? failure('moving', `[${index}] moved away and was not dragged; try again`) : dragged;
}
