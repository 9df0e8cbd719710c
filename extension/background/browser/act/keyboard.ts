import type { Changes, TypingPlan } from '../../../../src/page/frame-acting';
import { type KeyStroke, parseKeys, strokeForCharacter } from '../../../../src/page/keys';
import type { FramePath } from '../frames';
import { type Action, Refusal, unwrap } from './action';
import { InputLost } from './input';
import type { Outcome } from './outcome';
import { clickTarget, enterFrame, LEFT_CLICK, spotOf } from './pointing';

type Plan = Extract<TypingPlan, { text: string }>;

/** Longer text goes in at once, as dictation does. */
const MAX_KEYED_LENGTH = 100;
/** How long the focus may take to arrive in another frame after Tab. */
const FOCUS_TRANSIT_MS = 1000;
const BACKSPACE = unwrap(parseKeys('Backspace'));
const SELECT_ALL = unwrap(parseKeys('Control+a'));

/** Splits text into what is typed key by key and what is inserted. No key is ever Enter or Tab. */
function piecesOf({ how, text }: Plan): (KeyStroke | string)[] {
  // Keys would set off an editor's auto-indent, bracket pairs and Markdown shortcuts.
  const atOnce = how === 'editor' || how === 'code' || text.length > MAX_KEYED_LENGTH;
  const keyedLength = atOnce ? (/[a-z\d]$/i.test(text) ? 1 : 0) : text.length;
  const [inserted, keyed] = [text.slice(0, text.length - keyedLength), text.slice(text.length - keyedLength)];
  const characters = [...new Intl.Segmenter().segment(keyed)].map(({ segment }) =>
    segment.length === 1 && segment >= ' ' && segment !== '\x7f' ? strokeForCharacter(segment) : segment,
  );
  return inserted ? [inserted, ...characters] : characters;
}

async function sendText(action: Action, frame: FramePath, plan: Plan, paced: boolean): Promise<void> {
  const { input } = action;
  // Keys that are sent together cannot be called back, and no guard stands in a frame that takes the focus.
  const checked = paced || plan.hasFrames;
  const keepsFocus = async (wait: boolean): Promise<boolean> => {
    const kept = await action.tryCall(frame, 'keepsFocus', [wait, input.mode === 'trusted'], false);
    return kept.ok && kept.value;
  };
  if (plan.how === 'editor' || plan.how === 'code') {
    // An editor learns of the focus and the selection from events that come a frame later.
    if (!(await keepsFocus(true))) return;
    await input.press(frame, SELECT_ALL);
    if (!(await keepsFocus(true))) return;
  }
  let run: KeyStroke[] = plan.hasText && (plan.how !== 'keys' || !plan.text || paced) ? [...BACKSPACE] : [];
  const flush = async (): Promise<void> => {
    if (run.length > 0) await input.press(frame, run);
    run = [];
  };
  if (plan.how === 'code' && plan.text) {
    await flush();
    // Some code editors indent and close brackets in inserted text too, but never in pasted text.
    if (await action.call(frame, 'offerText', plan.text)) return;
  }
  for (const piece of piecesOf(plan)) {
    if (checked) await flush();
    if (checked && !(await keepsFocus(paced))) return;
    if (typeof piece !== 'string') run.push(piece);
    else await flush().then(() => input.insert(frame, piece));
  }
  await flush();
}

/** `focused` types into the field that a click on the index has given the focus. */
export async function fill(
  outcome: Outcome,
  frame: FramePath,
  index: number,
  text: string,
  focused: boolean,
  paced = false,
): Promise<Changes> {
  const { action } = outcome;
  const plan = unwrap(await action.call(frame, 'prepareTyping', index, text, focused));
  if (plan.how === 'click_first') {
    await clickTarget(outcome, frame, index, LEFT_CLICK);
    return fill(outcome, frame, index, text, true);
  }
  if (plan.how === 'set') return outcome.settle('nothing');
  try {
    await sendText(action, frame, plan, paced || plan.how === 'boxes');
  } catch (error) {
    if (!(error instanceof InputLost)) throw error;
    // Typing replaces, so it can safely start again, now with synthetic keys.
    return fill(outcome, frame, index, text, focused);
  }
  const changes = await outcome.settle(plan.suggests || focused ? 'suggestions' : 'nothing');
  if (changes.focusThief) {
    throw new Refusal(
      'focus_lost',
      `Typing stopped because ${changes.focusThief} took the focus; look at the page, then type again`,
    );
  }
  return changes.garbled && !paced && !outcome.hasMovedOn ? fill(outcome, frame, index, text, focused, true) : changes;
}

export async function inputText(outcome: Outcome, index: number, text: string): Promise<void> {
  const { action } = outcome;
  const frame = await action.locate(index);
  // The frames around the field must show it too.
  if (frame.owners.length > 0)
    await spotOf(action, frame, unwrap(await action.call(frame, 'aim', index, 'reach')).point, 'reach');
  const url = action.tab.info.url;
  await fill(outcome, frame, index, text, false);
  // A search box that mirrors its text in the address has not left the page.
  const pathOf = (address: string): string => address.replace(/[?#].*/, '');
  if (!outcome.hasMovedOn && pathOf(url) === pathOf(action.tab.info.url)) outcome.facts.navigatedTo = undefined;
}

async function focusedFrame(action: Action): Promise<FramePath> {
  let frame = action.top;
  for (;;) {
    const { child, inTransit } = await action.call(
      frame,
      'expectKeys',
      Date.now() - action.tab.tabKeyAt < FOCUS_TRANSIT_MS,
    );
    if (!child && !inTransit) break;
    frame = child ? await enterFrame(action, frame, child) : action.top;
  }
  action.watch(frame, true);
  return frame;
}

export async function sendKeys(outcome: Outcome, keys: string): Promise<void> {
  const { action } = outcome;
  const strokes = unwrap(parseKeys(keys));
  for (const [sent, stroke] of strokes.entries()) {
    if (sent > 0 && outcome.hasMovedOn) {
      outcome.facts.remark = `the page moved on after ${sent} of ${strokes.length} keys, so the rest were not sent`;
      break;
    }
    // Any key can move the focus, into a blocked frame too.
    const frame = await focusedFrame(action);
    const sentAt = Date.now();
    await action.input.press(frame, [stroke]).catch(async (error) => {
      if (!(error instanceof InputLost)) throw error;
      const arrived = await action.tryCall(frame, 'sawInputSince', [sentAt], false);
      if (arrived.ok && !arrived.value) await action.input.press(frame, [stroke]);
    });
    if (stroke.key === 'Tab') action.tab.tabKeyAt = Date.now();
  }
  await outcome.settle('reaction');
}
