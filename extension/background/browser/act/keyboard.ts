import type { TypingPlan } from '../../../../src/page/frame-acting';
import { BACKSPACE, type KeyStroke, parseKeys, SELECT_ALL, strokeForCharacter } from '../../../../src/page/keys';
import { failure, ok, type Result } from '../../../../src/result';
import { withoutQuery } from '../../../../src/url';
import type { FramePath } from '../frames';
import { InputLost } from './input';
import { clickTarget, positionOf } from './pointing';
import { settle } from './settle';
import type { TabAction } from './tab-action';

type TextPlan = Extract<TypingPlan, { text: string }>;

/** Longer text is inserted at once, as dictation is. */
const MAX_KEYED_LENGTH = 100;
/** How long the focus may take to arrive in another frame after Tab. */
const FOCUS_TRANSIT_MS = 1000;

/** Splits text into key strokes and strings to insert. No key is ever Enter or Tab. */
function splitText({ how, text }: TextPlan): (KeyStroke | string)[] {
  // Keys would set off an editor's auto-indent, bracket pairs and Markdown shortcuts.
  const atOnce = how === 'editor' || how === 'code' || text.length > MAX_KEYED_LENGTH;
  const keyedLength = atOnce ? (/[a-z\d]$/i.test(text) ? 1 : 0) : text.length;
  const [inserted, keyed] = [text.slice(0, text.length - keyedLength), text.slice(text.length - keyedLength)];
  const characters = [...new Intl.Segmenter().segment(keyed)].map(({ segment }) =>
    segment.length === 1 && segment >= ' ' && segment !== '\x7f' ? strokeForCharacter(segment) : segment,
  );
  return inserted ? [inserted, ...characters] : characters;
}

/** Replaces the focused field's text, and stops early if it loses the focus. `paced` sends one key a rendered frame. */
async function sendText(action: TabAction, frame: FramePath, plan: TextPlan, paced: boolean): Promise<Result<void>> {
  const { input } = action;
  const done = ok(undefined);
  // Nothing would intercept keys in another frame that takes the focus, so where there are frames, check before each.
  const checksEachKey = paced || plan.hasFrames;
  const keepsFocus = async (wait: boolean): Promise<boolean> => {
    const kept = await action.call(frame, 'keepsFocus', [wait, input.mode === 'trusted'], { inject: false });
    return kept.ok && kept.value;
  };
  if (plan.how === 'editor' || plan.how === 'code') {
    // An editor learns of the focus and the selection from events that come a frame later.
    if (!(await keepsFocus(true))) return done;
    await input.press(frame, [SELECT_ALL]);
    if (!(await keepsFocus(true))) return done;
  }
  let queued = plan.hasText && (plan.how !== 'keys' || !plan.text || paced) ? [BACKSPACE] : [];
  const flush = async (): Promise<void> => {
    if (queued.length > 0) await input.press(frame, queued);
    queued = [];
  };
  if (plan.how === 'code' && plan.text) {
    await flush();
    // Some code editors indent and close brackets in inserted text too, but never in pasted text.
    const pasted = await action.call(frame, 'offerText', [plan.text]);
    if (!pasted.ok) return pasted;
    if (pasted.value) return done;
  }
  for (const part of splitText(plan)) {
    if (checksEachKey) await flush();
    if (checksEachKey && !(await keepsFocus(paced))) return done;
    if (typeof part !== 'string') queued.push(part);
    else await flush().then(() => input.insert(frame, part));
  }
  await flush();
  return done;
}

/** Types into the element at `index` or, if `clicked`, into the field that a click on it has focused. */
export async function fill(
  action: TabAction,
  frame: FramePath,
  index: number,
  text: string,
  clicked: boolean,
  paced = false,
): Promise<Result<unknown>> {
  const prepared = await action.call(frame, 'prepareTyping', [index, text, clicked]);
  if (!prepared.ok) return prepared;
  const plan = prepared.value;
  if (plan.how === 'click_first') {
    const focused = await clickTarget(action, frame, index);
    return focused.ok ? fill(action, frame, index, text, true) : focused;
  }
  if (plan.how === 'set') return ok(await settle(action, 'nothing'));
  try {
    const sent = await sendText(action, frame, plan, paced || plan.how === 'boxes');
    if (!sent.ok) return sent;
  } catch (error) {
    if (!(error instanceof InputLost)) throw error;
    // Typing replaces the field's text, so it can safely start again, now with synthetic keys.
    return fill(action, frame, index, text, clicked);
  }
  const { focusThief, garbled } = await settle(action, plan.suggests || clicked ? 'suggestions' : 'nothing');
  if (focusThief)
    return failure(
      'focus_lost',
      `Typing stopped because ${focusThief} took the focus; look at the page, then type again`,
    );
  return garbled && !paced && !action.hasLeftPage ? fill(action, frame, index, text, clicked, true) : ok(undefined);
}

export async function inputText(action: TabAction, index: number, text: string): Promise<Result<unknown>> {
  const frame = await action.locate(index);
  if (!frame.ok) return frame;
  if (frame.value.owners.length > 0) {
    // The enclosing frames must show the field too.
    const shown = await positionOf(action, frame.value, index, 'reach');
    if (!shown.ok) return shown;
  }
  const { info } = action.tab;
  const { url } = info;
  const filled = await fill(action, frame.value, index, text, false);
  // A search box that mirrors its text in the URL has not navigated.
  if (!action.hasLeftPage && withoutQuery(url) === withoutQuery(info.url)) action.effects.navigatedTo = undefined;
  return filled;
}

/** The frame that has the keyboard focus, looking from `frame` inwards. */
async function focusedFrame(action: TabAction, frame = action.top): Promise<Result<FramePath>> {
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
