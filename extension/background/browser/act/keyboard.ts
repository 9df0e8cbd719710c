import { type KeyStroke, keepsSecretWhole, parseKeys } from '../../../../src/page/keys';
import { failure, ok, type Result } from '../../../../src/result';
import type { FramePath } from '../frames';
import { settle } from './settle';
import type { TabAction } from './tab-action';

/** How long the focus may take to arrive in another frame after Tab. */
const FOCUS_TRANSIT_MS = 1000;

const FOCUS_MOVED = failure(
  'focus_lost',
  'The focus moved to another element, so the keys stopped before they reached it; look at the page',
);
export const HOLDS_SECRET = failure(
  'blocked',
  'This field holds a secret, so it can only be filled in whole, with input_text',
);
/** Keys that work whatever has the focus, and keys that move the focus on purpose. */
const ACTIVATES = /^(Enter| |Delete|Backspace)$/;
const MOVES_FOCUS = /^(Enter| |Delete|Backspace|Tab|Escape|F6|Arrow.+|Home|End|Page.+)$/;

/** The frame that has the keyboard focus, looking from `frame` inwards. `asJudged`: it must be where the policy saw it. */
export async function focusedFrame(
  action: TabAction,
  frame = action.top,
  asJudged = false,
  next?: KeyStroke,
): Promise<Result<FramePath>> {
  const focus = await action.call(frame, 'expectKeys', [Date.now() - action.tab.tabKeyAt < FOCUS_TRANSIT_MS, asJudged]);
  if (!focus.ok) return focus;
  if (focus.value.moved) return FOCUS_MOVED;
  if (next && focus.value.inSecret && !keepsSecretWhole(next, focus.value.inSecret)) return HOLDS_SECRET;
  if (!focus.value.child) return focus.value.inTransit ? focusedFrame(action, action.top, asJudged, next) : ok(frame);
  const child = await action.enterFrame(frame, focus.value.child);
  return child.ok ? focusedFrame(action, child.value, asJudged, next) : child;
}

export async function sendKeys(action: TabAction, keys: string): Promise<Result<unknown>> {
  const parsed = parseKeys(keys);
  if (!parsed.ok) return parsed;
  const strokes = parsed.value;
  for (const [sent, stroke] of strokes.entries()) {
    if (sent > 0 && action.hasLeftPage) {
      action.remarks.push(`the page moved on after ${sent} of ${strokes.length} keys, so the rest were not sent`);
      break;
    }
    // Any key can move the focus, into a blocked frame too.
    const asJudged =
      ACTIVATES.test(stroke.key) &&
      !strokes
        .slice(0, sent)
        .some(({ key, modifiers, text }) => MOVES_FOCUS.test(key) || (!text && modifiers.length > 0));
    const frame = await focusedFrame(action, action.top, asJudged, stroke);
    if (!frame.ok) return frame;
    action.actIn(frame.value);
    await action.sendOnce(frame.value, (input) => input.press(frame.value, [stroke]));
    if (asJudged && sent < strokes.length - 1) {
      const landed = await action.call(frame.value, 'pressLanded', [], { inject: false });
      if (landed.ok ? !landed.value : landed.error.code === 'timeout') return FOCUS_MOVED;
    }
    if (stroke.key === 'Tab') action.tab.tabKeyAt = Date.now();
  }
  const changes = await settle(action, 'reaction');
  return changes.missed ? FOCUS_MOVED : ok(changes);
}
