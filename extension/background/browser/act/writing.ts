// The actions that put text into a field, or select it.

import { SECRET_NOT_WHOLE } from '../../../../src/page/edit-check';
import { type Entry, onlyPlaceOf, planEditing, planReplacing } from '../../../../src/page/edit-plan';
import type { FieldTarget } from '../../../../src/page/frame-acting';
import { BACKSPACE } from '../../../../src/page/keys';
import { MASK } from '../../../../src/page/snapshot';
import { spanBesideSecret } from '../../../../src/page/typed-secret';
import { blocked, failure, ok, type Result } from '../../../../src/result';
import { quote } from '../../../../src/text';
import { delay } from '../../../../src/time';
import { withoutQuery } from '../../../../src/url';
import type { FramePath } from '../frames';
import { applyEdit, type OpenField, openField } from './editing';
import { InputLost } from './input';
import { focusedFrame, HOLDS_SECRET } from './keyboard';
import { focusLost, sendText } from './keystrokes';
import { clickTarget, positionOf } from './pointing';
import { settle } from './settle';
import { setStepper } from './stepping';
import type { TabAction } from './tab-action';

const SELECTION_TIMER_MS = 100;
const SENSITIVE = blocked('secret', 'A password or code field can only be filled in whole, with input_text');

function withUnixLines(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

/** Types into the element at `index` or, if `clicked`, into the field that a click on it has focused. */
export async function fill(
  action: TabAction,
  frame: FramePath,
  index: number,
  entry: Entry,
  clicked: boolean,
  paced = false,
): Promise<Result<unknown>> {
  const text = withUnixLines(entry.text);
  const prepared = await action.call(frame, 'prepareTyping', [index, text, clicked, entry.written]);
  if (!prepared.ok) return prepared;
  const plan = prepared.value;
  if (plan.how === 'click_first') {
    const focused = await clickTarget(action, frame, index);
    return focused.ok ? fill(action, frame, index, entry, true) : focused;
  }
  if (plan.how === 'stepped') return setStepper(action, frame, text);
  try {
    if (plan.how === 'editor') {
      const field = await openField(action, frame, plan);
      if (!field.ok) return field;
      const { content } = field.value;
      const whole = planReplacing(content, { start: 0, end: content.text.length }, { ...entry, text });
      return await applyEdit(action, field.value, { ...whole, hasSecret: entry.written !== undefined }, 'all');
    }
    if (plan.how !== 'set') {
      const isPaced = paced || plan.how === 'boxes';
      const clearing = plan.hasText && (isPaced || !plan.text) ? [BACKSPACE] : [];
      await sendText(action, { ...plan, frame }, plan.text, isPaced ? 'paced' : 'all', clearing);
    }
  } catch (error) {
    if (!(error instanceof InputLost)) throw error;
    // Typing replaces the field's text, so it can safely start again, now with synthetic keys.
    return fill(action, frame, index, entry, clicked);
  }
  const suggests = plan.how !== 'set' && (plan.suggests || clicked);
  const {
    focusThief,
    garbled,
    refused,
    remark,
    value = '',
  } = await settle(action, suggests ? 'suggestions' : 'nothing');
  if (focusThief) return focusLost(focusThief);
  if (action.hasLeftPage) {
    if (entry.written) action.remarks.push('the page moved on, so whether it took the secret whole is unknown');
    return ok(undefined);
  }
  // The only remark on ordinary text is that the field cut it short.
  if (remark && !entry.written) action.effects.mismatch = true;
  if (garbled && !paced) return fill(action, frame, index, entry, clicked, true);
  if (refused && entry.written) return SECRET_NOT_WHOLE;
  return refused
    ? failure('not_applied', `The field did not take the text: it holds ${quote(value, 300)}`)
    : ok(undefined);
}

/** Runs `work` in the frame of a field, once the frames around it show the field too. */
async function inFrameOf(
  action: TabAction,
  index: number,
  work: (frame: FramePath) => Promise<Result<unknown>>,
): Promise<Result<unknown>> {
  const frame = await action.locate(index);
  if (!frame.ok) return frame;
  const shown = frame.value.owners.length > 0 ? await positionOf(action, frame.value, index, 'reach') : frame;
  if (!shown.ok) return shown;
  const { info } = action.tab;
  const { url } = info;
  const result = await work(frame.value);
  // A search box that mirrors its text in the URL has not navigated.
  if (!action.hasLeftPage && withoutQuery(url) === withoutQuery(info.url)) action.effects.navigatedTo = undefined;
  return result;
}

async function focus(
  action: TabAction,
  frame: FramePath,
  target: FieldTarget,
  clicked = false,
): Promise<Result<OpenField>> {
  const focused = await action.call(frame, 'focusField', [target, clicked]);
  if (!focused.ok) return focused;
  if (focused.value !== 'click_first') return openField(action, frame, focused.value);
  const opened = await clickTarget(action, frame, target as number);
  return opened.ok ? focus(action, frame, target, true) : opened;
}

export function inputText(action: TabAction, index: number, entry: Entry): Promise<Result<unknown>> {
  return inFrameOf(action, index, (frame) => fill(action, frame, index, entry, false));
}

/** A field of one line takes a space for a line break. */
function entryFor({ isOneLine }: OpenField, { text, format }: Entry): Entry {
  return { text: isOneLine ? text.replace(/\s*[\r\n]\s*/g, ' ') : withUnixLines(text), format };
}

/** Edits the ordinary text around a secret. `find` is looked for in what the model was shown, so it cannot test a guess. */
async function editBesideSecret(
  action: TabAction,
  field: OpenField,
  find: string | undefined,
  entry: Entry,
): Promise<Result<unknown>> {
  const { content, frame, isOneLine } = field;
  const { text, standIn = MASK } = content;
  if (isOneLine || standIn === MASK || content.kind === 'opaque' || entry.format) return HOLDS_SECRET;
  const found = find
    ? onlyPlaceOf(withUnixLines(find), { ...content, text: standIn, marks: [] })
    : ok({ start: standIn.length, end: standIn.length });
  if (!found.ok) return found;
  const span = spanBesideSecret(found.value, { text, written: standIn });
  if (!span) return HOLDS_SECRET;
  const plan = planReplacing(content, span, entry);
  const written = standIn.slice(0, found.value.start) + entry.text + standIn.slice(found.value.end);
  const marked = await action.call(frame, 'expectSecret', [{ text: plan.expected, written }]);
  return marked.ok ? applyEdit(action, field, { ...plan, hasSecret: true }, 'spans') : marked;
}

export function editText(
  action: TabAction,
  index: number,
  find: string | undefined,
  given: Entry,
): Promise<Result<unknown>> {
  return inFrameOf(action, index, async (frame) => {
    const field = await focus(action, frame, index);
    if (!field.ok) return field;
    const { content, takesWholeValues } = field.value;
    const entry = entryFor(field.value, given);
    if (content.concealed === 'sensitive') return SENSITIVE;
    if (content.standIn) return editBesideSecret(action, field.value, find, entry);
    if (find && content.kind === 'opaque')
      return failure(
        'unavailable',
        'This editor does not give its whole text, so nothing was changed. Place the caret with a click and keys, then use type_text',
      );
    const end = content.text.length;
    const plan = find
      ? planEditing(content, withUnixLines(find), entry)
      : ok(planReplacing(content, { start: end, end }, entry));
    if (!plan.ok) return plan;
    if (takesWholeValues) return fill(action, frame, index, { text: plan.value.expected }, false);
    return applyEdit(action, field.value, plan.value, 'spans');
  });
}

export async function typeText(action: TabAction, given: Entry): Promise<Result<unknown>> {
  const frame = await focusedFrame(action);
  if (!frame.ok) return frame;
  action.actIn(frame.value);
  const field = await focus(action, frame.value, 'focused');
  if (!field.ok) return field;
  const { content } = field.value;
  if (content.concealed === 'sensitive') return SENSITIVE;
  if (content.standIn) return HOLDS_SECRET;
  return applyEdit(
    action,
    field.value,
    planReplacing(content, content.selection, entryFor(field.value, given)),
    'caret',
  );
}

/** What is selected afterwards. Undefined if neither this frame nor one inside it has the phrase. */
async function selectIn(
  action: TabAction,
  frame: FramePath,
  phrase: string,
  index?: number,
): Promise<Result<string | undefined>> {
  const found = await action.call(frame, 'selectPhrase', [phrase, index]);
  if (!found.ok) return found;
  if ('selected' in found.value) return ok(found.value.selected);
  if ('frames' in found.value) {
    for (const child of await action.deps.frames.childrenOf(frame, found.value.frames, action.signal)) {
      const inChild = child && (await selectIn(action, child, phrase));
      if (inChild && (inChild.ok ? inChild.value !== undefined : inChild.error.code === 'ambiguous')) return inChild;
    }
    return ok(undefined);
  }
  const field = await openField(action, frame, found.value);
  if (!field.ok) return field;
  const { content } = field.value;
  if (content.concealed === 'sensitive') return SENSITIVE;
  if (content.standIn) return HOLDS_SECRET;
  const place = onlyPlaceOf(phrase, content);
  if (!place.ok) return place;
  const { start, end } = place.value;
  const isPart = end - start < content.text.length;
  const canSelect = content.kind !== 'opaque' && !(field.value.takesWholeValues && isPart);
  const selected = canSelect ? await action.call(frame, 'selectInField', [{ start, end }]) : undefined;
  if (selected?.ok && selected.value) return ok(content.text.slice(start, end));
  return failure('not_applied', 'The field would not select exactly that text; use edit_text, or keys');
}

export async function selectText(action: TabAction, phrase: string, index?: number): Promise<Result<unknown>> {
  const frame = index === undefined ? ok(action.top) : await action.locate(index);
  const selected = frame.ok ? await selectIn(action, frame.value, withUnixLines(phrase), index) : frame;
  if (!selected.ok) return selected;
  if (selected.value === undefined)
    return failure(
      'not_found',
      `${quote(phrase, 80)} occurs 0 times, so nothing was selected; try find_text with fewer words`,
    );
  const { timersSet } = await settle(action, 'nothing');
  // An editor may read the selection only on a timer, and until then its toolbar acts on the old one.
  if (timersSet) await delay(SELECTION_TIMER_MS, action.signal).then(() => settle(action, 'nothing'));
  action.effects.value = undefined;
  action.remarks.push(`selected ${quote(selected.value, 150)}`);
  return selected;
}
