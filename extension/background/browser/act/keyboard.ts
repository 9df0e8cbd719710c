import { parseKeys } from '../../../../src/page/keys';
import { ok, type Result } from '../../../../src/result';
import type { FramePath } from '../frames';
import { settle } from './settle';
import type { TabAction } from './tab-action';

/** How long the focus may take to arrive in another frame after Tab. */
const FOCUS_TRANSIT_MS = 1000;

/** The frame that has the keyboard focus, looking from `frame` inwards. */
export async function focusedFrame(action: TabAction, frame = action.top): Promise<Result<FramePath>> {
  const focus = await action.call(frame, 'expectKeys', [Date.now() - action.tab.tabKeyAt < FOCUS_TRANSIT_MS]);
  if (!focus.ok) return focus;
  if (!focus.value.child) return focus.value.inTransit ? focusedFrame(action) : ok(frame);
  const child = await action.enterFrame(frame, focus.value.child);
  return child.ok ? focusedFrame(action, child.value) : child;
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
    const frame = await focusedFrame(action);
    if (!frame.ok) return frame;
    action.actIn(frame.value);
    await action.sendOnce(frame.value, (input) => input.press(frame.value, [stroke]));
    if (stroke.key === 'Tab') action.tab.tabKeyAt = Date.now();
  }
  return ok(await settle(action, 'reaction'));
}
