import type { ClickOptions, Point } from '../../../../src/page/browser';
import type { Changes, FrameTarget, HitPoint, Purpose } from '../../../../src/page/frame-acting';
import { clickModifiersFor } from '../../../../src/page/keys';
import { failure, ok, type Result } from '../../../../src/result';
import type { FramePath } from '../frames';
import { IS_MAC, type Position } from './input';
import { openTab } from './navigating';
import { settle } from './settle';
import type { TabAction } from './tab-action';

const LEFT_CLICK: ClickOptions = { button: 'left', count: 1 };
const CLICK_ATTEMPTS = 3;
/** An interceptor lasts a little longer than this, so a press that cannot be sent in time needs a new check. */
const PRESS_WITHIN_MS = 3500;
const DROP_CLICK_MS = 500;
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

/** Ends early if the press was intercepted, or if the page leaves or opens a dialog. */
async function holdButton(action: TabAction, { frame, inFrame }: Position, options: ClickOptions): Promise<void> {
  const { tab, signal } = action;
  const { attached } = tab.cdp;
  const landed = await action.call(frame, 'pressLanded', [], { inject: false });
  if (!landed.ok || !landed.value) return;
  try {
    await tab.waitWhile(() => !action.hasLeftPage, options.holdMs ?? 0, signal);
  } catch (error) {
    // The run was stopped, so the release that follows must not become a click.
    await action.deps.calls.call(frame, 'dropNextClick', [], { inject: false, timeoutMs: DROP_CLICK_MS });
    throw error;
  }
  // The debugger can no longer release what it pressed.
  if (attached && !tab.cdp.attached) await action.call(frame, 'syntheticClick', [inFrame, options, 'cancel']);
}

async function clickPosition(
  action: TabAction,
  position: Position,
  href: string | undefined,
  asked: ClickOptions,
  checkedAt: number,
): Promise<Result<Pick<Changes, 'missed'>>> {
  const { holdMs, modifiers = [] } = asked;
  const options = { ...asked, modifiers: clickModifiersFor(modifiers, IS_MAC, href !== undefined) };
  const hold = holdMs ? () => holdButton(action, position, options) : undefined;
  const allowed = action.checkSite(options.button === 'right' ? undefined : href);
  if (!allowed.ok) return allowed;
  let isLate = false;
  const newTabUrl = await action.sendOnce(position.frame, async (input) => {
    isLate = Date.now() - checkedAt > PRESS_WITHIN_MS;
    // On Linux a real middle click pastes whatever the user last selected.
    return isLate
      ? undefined
      : (options.button === 'middle' ? action.syntheticInput : input).click(position, options, hold);
  });
  if (isLate) return ok({ missed: true });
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
    const checkedAt = Date.now();
    const position = await positionOf(action, frame, target, 'click');
    if (!position.ok) return position;
    const clicked = await clickPosition(action, position.value, position.value.href, options, checkedAt);
    if (!clicked.ok || !clicked.value.missed) return clicked;
  }
  return failure('covered', 'The target keeps moving or being covered, so it was not clicked; wait, or use send_keys');
}

export async function click(action: TabAction, index: number, options: ClickOptions): Promise<Result<unknown>> {
  const frame = await action.locate(index);
  return frame.ok ? clickTarget(action, frame.value, index, options) : frame;
}

/** Follows a point of the tab into the frame that it lies in. */
async function positionAt(action: TabAction, inTab: Point): Promise<Result<Position & { href?: string }>> {
  let [frame, inFrame] = [action.top, inTab];
  for (;;) {
    const hit = await action.call(frame, 'probe', [inFrame]);
    if (!hit.ok) return hit;
    if (!hit.value.child) {
      action.actIn(frame);
      return ok({ frame, inFrame, inTab, href: hit.value.href });
    }
    const child = await action.enterFrame(frame, hit.value.child);
    if (!child.ok) return child;
    [frame, inFrame] = [child.value, hit.value.point];
  }
}

export async function clickAt(action: TabAction, inTab: Point): Promise<Result<unknown>> {
  const checkedAt = Date.now();
  const position = await positionAt(action, inTab);
  if (!position.ok) return position;
  const clicked = await clickPosition(action, position.value, position.value.href, LEFT_CLICK, checkedAt);
  return clicked.ok && clicked.value.missed
    ? failure(
        'covered',
        'The page changed at that point before the press, so nothing was clicked; take a new screenshot',
      )
    : clicked;
}

export async function hover(action: TabAction, index: number): Promise<Result<unknown>> {
  const position = await positionOfIndex(action, index, 'hover');
  if (!position.ok) return position;
  const hovered = await action.input.hover(position.value);
  return hovered.ok ? ok(await settle(action, 'menu')) : hovered;
}

async function positionOfIndex(
  action: TabAction,
  index: number,
  purpose: Purpose,
): Promise<Result<Position & HitPoint>> {
  const frame = await action.locate(index);
  return frame.ok ? positionOf(action, frame.value, index, purpose) : frame;
}

/** `start` is an index, or a point of the tab. */
export async function drag(
  action: TabAction,
  start: number | Point,
  { index: toIndex, dx = 0, dy = 0 }: { index?: number; dx?: number; dy?: number },
): Promise<Result<unknown>> {
  if (toIndex === undefined && !dx && !dy)
    return failure('invalid', 'Say where to drag it: to_index, or dx and dy in pixels');
  const findTarget = async (): Promise<Result<(Position & HitPoint) | undefined>> =>
    toIndex === undefined ? ok(undefined) : positionOfIndex(action, toIndex, 'drop');
  // Check the drop target before anything is picked up, unless scrolling to it would move the page under the point.
  const checked = typeof start === 'number' ? await findTarget() : ok(undefined);
  if (!checked.ok) return checked;
  const checkedAt = Date.now();
  const source = await (typeof start === 'number' ? positionOfIndex(action, start, 'drag') : positionAt(action, start));
  if (!source.ok) return source;
  if (Date.now() - checkedAt > PRESS_WITHIN_MS)
    return failure('timeout', 'The page was too slow to answer, so nothing was dragged; try again');
  const from = source.value.inTab;
  action.actIn(source.value.frame);
  const destination = async (): Promise<Result<Point>> => {
    const found = await findTarget();
    if (!found.ok) return found;
    const target = found.value;
    const { x, y } = target?.inTab ?? from;
    const [across, down] = [x - from.x, y - from.y];
    const beyond = target && !dx && !dy ? Math.min(OVERSHOOT_PX, target.size / 8) / (Math.hypot(across, down) || 1) : 0;
    return ok({ x: x + dx + across * beyond, y: y + dy + down * beyond });
  };
  const dragged = await action.input.drag(
    source.value,
    destination,
    toIndex === undefined ? { x: dx, y: dy } : undefined,
  );
  if (!dragged.ok) return dragged;
  const { missed } = await settle(action, 'reaction');
  return missed ? failure('moving', `[${start}] moved away and was not dragged; try again`) : dragged;
}
