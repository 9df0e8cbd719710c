import type { FieldText, Gesture } from '../../page/gesture';
import { isTextControl } from '../roles';
import { attributeOf, isConnected, queryAll } from '../tree';
import type { GestureObservation, OpenGesture, Reporter } from './reporter';

/** After this long without a key, the page's response is waited for. */
const PAUSE_MS = 250;

/** Typing at one place of one field. */
interface Burst {
  open: OpenGesture;
  field: Element;
  before: FieldText;
  after: FieldText;
  replaced: boolean;
  /** The last key may be why the field is empty. */
  erasing: boolean;
  /** It began with Enter, which may have sent the text and not added a line. This is the field's size before that. */
  enter?: { keys: string; elements: number };
}

export function isMultiline(field: Element): boolean {
  return !(field instanceof HTMLInputElement);
}

function isAllSelected(field: Element, text: string): boolean {
  const selected =
    isTextControl(field) && field.selectionStart !== null
      ? field.value.slice(field.selectionStart, field.selectionEnd ?? 0)
      : String(getSelection());
  const bare = (some: string): string => some.replace(/\s/g, '');
  return bare(selected) === bare(text);
}

/** Reports what a field held before and after typing, so that keys, pasting and input methods all come to the same. */
export class TypingRecorder {
  #burst: Burst | undefined;
  #pause: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly reporter: Reporter) {}

  /** The field is about to change. */
  expect(field: Element, erasing = false): void {
    const burst = this.#burstIn(field) ?? this.#begin(field);
    burst.erasing = erasing;
    this.#awaitPause(burst);
  }

  /** Comes before the text changes, while the selection that it replaces is still there. */
  noteSelection(field: Element): void {
    const burst = this.#burstIn(field);
    if (burst && !burst.replaced) burst.replaced = isAllSelected(field, this.reporter.tools.textIn(field).text);
  }

  pressEnter(field: Element, keys: string): void {
    const burst = this.#begin(field);
    burst.enter = { keys, elements: queryAll(field, '*').length };
    this.reporter.tell(burst.open, { kind: 'keys', keys });
    this.reporter.release(burst.open);
  }

  /** An input has changed. If it was `picked`, as in a slider or by autofill, nothing announced that. */
  noteInput(field: HTMLInputElement, observation: GestureObservation | undefined, picked: boolean): void {
    let burst = this.#burstIn(field);
    if (!burst && !picked) return;
    if (!burst) {
      burst = this.#begin(field, observation);
      Object.assign(burst, { before: { text: observation?.target?.value ?? '' }, replaced: true });
    }
    burst.after = this.reporter.tools.textIn(field);
    burst.replaced ||= burst.after.text === '';
    this.#awaitPause(burst);
  }

  /** The caret is about to move, so what is typed next is another change. */
  leavePlace(field: Element): void {
    const burst = this.#burstIn(field);
    if (burst) this.#burst = undefined;
  }

  #burstIn(field: Element): Burst | undefined {
    const burst = this.#burst;
    if (!burst || burst.field !== field || burst.open !== this.reporter.current) return undefined;
    return this.#isText(burst) ? burst : undefined;
  }

  #begin(field: Element, observation?: GestureObservation): Burst {
    const open = this.reporter.begin(field, { exact: true, observation });
    const before = this.reporter.tools.textIn(field);
    const burst: Burst = { open, field, before, after: before, replaced: false, erasing: false };
    open.onEnd = () => {
      clearTimeout(this.#pause);
      this.#tell(burst);
    };
    this.#burst = burst;
    return burst;
  }

  #awaitPause(burst: Burst): void {
    clearTimeout(this.#pause);
    this.#pause = setTimeout(() => {
      this.#tell(burst);
      this.reporter.release(burst.open);
    }, PAUSE_MS);
  }

  /** False if Enter has done something other than add a line. */
  #isText(burst: Burst): boolean {
    const { enter, field, before } = burst;
    if (!enter) return true;
    const { text } = this.reporter.tools.textIn(field);
    const hasNewBlock = queryAll(field, '*').length > enter.elements && text.length >= before.text.length;
    const hasNewLine = text.split('\n').length > before.text.split('\n').length;
    if (isConnected(field) && (hasNewLine || hasNewBlock)) burst.enter = undefined;
    return !burst.enter;
  }

  #tell(burst: Burst): void {
    if (!this.#isText(burst)) return;
    const { field } = burst;
    const now = isConnected(field) ? this.reporter.tools.textIn(field) : burst.after;
    // A field that has emptied itself has taken the text, as one for tags does.
    if (now.text || burst.erasing) burst.after = now;
    this.reporter.tell(burst.open, this.#gestureOf(burst));
  }

  #gestureOf({ field, before, after, replaced, erasing }: Burst): Gesture {
    const { isSensitive, isCodeBox, drawsOnlyPart } = this.reporter.tools;
    const isCode = attributeOf(field, 'autocomplete')?.includes('one-time-code');
    if (isCode || (field instanceof HTMLInputElement && isCodeBox(field)))
      return { kind: 'unrecordable', what: 'code' };
    // A terminal or a canvas takes each character out of its field again.
    const keepsNothing = !before.text && !after.text && !erasing;
    if (isMultiline(field) && (keepsNothing || drawsOnlyPart(field))) return { kind: 'unrecordable', what: 'editor' };
    return { kind: 'type', before, after, replaced, multiline: isMultiline(field), secret: isSensitive(field) };
  }
}
