// Changing a part of a field's text: select it, check the selection, write, and read the field back.
import { checkEdit } from '../../../../src/page/edit-check';
import type { EditPlan, Replacement } from '../../../../src/page/edit-plan';
import type { FieldContent } from '../../../../src/page/field-content';
import type { FocusedField } from '../../../../src/page/frame-acting';
import { BACKSPACE, SELECT_ALL } from '../../../../src/page/keys';
import { failure, ok, type Result } from '../../../../src/result';
import type { FramePath } from '../frames';
import { focusLost, keepsFocus, sendText } from './keystrokes';
import { settle } from './settle';
import type { TabAction } from './tab-action';

export interface OpenField extends FocusedField {
  frame: FramePath;
  content: FieldContent;
}

/** `all` replaces everything, `caret` writes where the selection is, and `spans` selects each step's span. */
type Placing = 'all' | 'caret' | 'spans';

export async function openField(action: TabAction, frame: FramePath, field: FocusedField): Promise<Result<OpenField>> {
  const content = await action.call(frame, 'readField', []);
  return content.ok ? ok({ ...field, frame, content: content.value }) : content;
}

/** Most editors turn an empty heading or item into a paragraph on Backspace. The rest follow the browser's own command. */
async function resetBlock(action: TabAction, frame: FramePath): Promise<void> {
  const leftover = await action.call(frame, 'hasLeftoverBlock', []);
  if (!leftover.ok || !leftover.value) return;
  await action.input.press(frame, [BACKSPACE]);
  if (await keepsFocus(action, frame, true)) await action.call(frame, 'resetBlock', []);
}

async function write(action: TabAction, field: OpenField, step: Replacement, placing: Placing): Promise<Result<void>> {
  const { frame, content } = field;
  const { text, html } = step;
  const isOpaque = content.kind === 'opaque';
  // Pasted over a heading or an item, new blocks would take its kind.
  const clearsFirst = !text || (placing === 'all' && (isOpaque || html !== undefined || content.marks.length > 0));
  // With nothing to delete, Backspace would remove an empty block.
  if (clearsFirst && (step.end > step.start || (placing === 'all' && (isOpaque || content.marks.length > 0)))) {
    await action.input.press(frame, [BACKSPACE]);
    if (!(await keepsFocus(action, frame, true))) return ok(undefined);
    if (placing === 'all' && content.marks.length > 0) await resetBlock(action, frame);
  }
  if (!text) return ok(undefined);
  // Code editors indent and close brackets in typed text, and block editors lose its line breaks. Pasted text is left alone.
  const hasLines = content.kind !== 'plain' && text.includes('\n');
  if (html || hasLines || content.kind === 'code' || (isOpaque && (content.text || placing === 'all'))) {
    const pasted = await action.call(frame, 'paste', [text, html]);
    if (!pasted.ok) return pasted;
    if (pasted.value) return sendText(action, field, '', 'none').then(ok);
  }
  const takesKeys = content.kind === 'plain' || isOpaque || content.concealed;
  return sendText(action, field, text, placing === 'spans' || hasLines ? 'none' : takesKeys ? 'all' : 'last').then(ok);
}

async function select(
  action: TabAction,
  { frame, content }: OpenField,
  step: Replacement,
  all: boolean,
): Promise<boolean> {
  if (!(await keepsFocus(action, frame, content.kind !== 'plain'))) return false;
  if (content.kind === 'opaque') {
    await action.input.press(frame, [
      all ? SELECT_ALL : { key: 'End', code: 'End', keyCode: 35, modifiers: ['Control'] },
    ]);
    return keepsFocus(action, frame, true);
  }
  const selected = await action.call(frame, 'selectInField', [all ? 'all' : { start: step.start, end: step.end }]);
  return selected.ok && selected.value && keepsFocus(action, frame, false);
}

/** Carries out a plan, and fails unless the field then holds what it should. */
export async function applyEdit(
  action: TabAction,
  field: OpenField,
  plan: EditPlan,
  placing: Placing,
): Promise<Result<unknown>> {
  const { frame, content } = field;
  let [done, length] = [0, content.text.length];
  for (const step of plan.steps) {
    // A step's offsets count on those before it.
    const now = done > 0 ? await action.call(frame, 'readField', []) : undefined;
    if (now && !(now.ok && now.value.text.length === length)) break;
    length += step.text.length - (step.end - step.start);
    const place = done === 0 ? placing : 'spans';
    if (place !== 'caret' && !(await select(action, field, step, place === 'all'))) break;
    const written = await write(action, field, step, place);
    if (!written.ok) return written;
    done++;
  }
  const { focusThief } = await settle(action, field.suggests ? 'suggestions' : 'nothing');
  if (action.hasLeftPage) return ok(undefined);
  if (done === 0 && plan.steps.length > 0) {
    if (focusThief) return focusLost(focusThief);
    return failure(
      'not_applied',
      'The editor would not select exactly that text, so nothing was changed. It may be folded away or locked',
    );
  }
  const readBack = await action.call(frame, 'readFieldBack', [plan.expected]);
  if (!readBack.ok) return readBack;
  const outcome = checkEdit(content, plan, readBack.value, field.isOneLine);
  if (!outcome.ok) return focusThief ? focusLost(focusThief) : outcome;
  action.effects.value = outcome.value.value;
  action.effects.changed ||= plan.expected !== content.text && outcome.value.value !== undefined;
  if (outcome.value.remark) action.remarks.push(outcome.value.remark);
  return outcome;
}
