import { type Modifier, namedStroke } from '../../page/keys';
import { graphemesOf } from '../../text';
import type { Span } from '../../text/words';
import { BUBBLING } from '../input/event-init';
import { keyEventOf } from '../input/synthetic-keys';

const IS_MAC = navigator.userAgent.includes('Macintosh');
/** Nearer than this, the caret goes by characters. */
const NEAR = 100;
/** More lines away than this, it goes by pages. */
const FAR = 80;
const MAX_ROUNDS = 5;
const SEEKING_MS = 4000;

type Keys = [forward: string, back: string];

/**
 * An editor that keeps its own text and caret, as CodeMirror and Monaco do. It is asked as a person would ask: by
 * moving the caret with keys, and by copying. The copy goes to an object of ours, and never to the clipboard.
 */
export class CodeEditor {
  text = '';
  selection: Span = { start: 0, end: 0 };
  /** Where the caret is, while nothing is selected. */
  #caret: number | undefined;

  private constructor(private readonly field: HTMLElement) {}

  /**
   * Reads a focused field, and leaves its selection as it was. Undefined if the browser moves its caret, or it copies
   * nothing. Give `selected` where the document shows it, so that no copy is asked of a field that may be no such editor.
   */
  static read(field: HTMLElement, looksEmpty: boolean, selected?: string): CodeEditor | undefined {
    const editor = new CodeEditor(field);
    return editor.#read(looksEmpty, selected ?? editor.#copy()) ? editor : undefined;
  }

  /** False if the editor did not end up with exactly this span selected, as when the span is folded away. */
  select({ start, end }: Span): boolean {
    const selected = this.#moveTo(start) && (end === start || this.#extend(start, end));
    this.#caret = selected && end === start ? start : undefined;
    return selected;
  }

  #read(looksEmpty: boolean, selected: string): boolean {
    if (!this.#toEdge('End', ['Shift'])) return false;
    const after = this.#copy();
    this.#toEdge('Home', ['Shift']);
    const before = this.#copy();
    // With nothing selected, editors copy the caret's line. So at either end of the text, one of the two is too much.
    if ([before, after].every((part) => /\n./s.test(part))) {
      [this.text, this.#caret] = [before + after, before.length];
      this.#press('ArrowRight');
    } else {
      this.#toEdge('Home');
      this.#toEdge('End', ['Shift']);
      const all = this.#copy();
      this.text = looksEmpty && all === '\n' ? '' : all;
    }
    const { text } = this;
    const anchor = before + after === text ? before.length : after === text ? 0 : text.length;
    const line = text.slice(anchor > 0 ? text.lastIndexOf('\n', anchor - 1) + 1 : 0).split('\n', 1)[0];
    const length = selected.replace(/\n$/, '') === line ? 0 : selected.length;
    const start = text.startsWith(selected, anchor) || !text.endsWith(selected, anchor) ? anchor : anchor - length;
    this.selection = { start, end: text.startsWith(selected, start) ? start + length : start };
    this.select(this.selection);
    return text !== '' || looksEmpty;
  }

  /** Goes from the nearest place that is known. */
  #moveTo(to: number): boolean {
    const known = [this.#caret ?? 0, 0, this.text.length];
    const [from = 0] = known.sort((a, b) => Math.abs(a - to) - Math.abs(b - to));
    if (from !== this.#caret) this.#toEdge(from === 0 ? 'Home' : 'End');
    return from === to || (this.#extend(from, to) && this.#press(from < to ? 'ArrowRight' : 'ArrowLeft'));
  }

  /** Extends an empty selection at `from` as far as `to`. Lines wrap and fold, so it copies to see how far it has come. */
  #extend(from: number, to: number): boolean {
    const deadline = performance.now() + SEEKING_MS;
    const between = (one: number, other: number): string => this.text.slice(Math.min(one, other), Math.max(one, other));
    const linesIn = (text: string): number => text.split('\n').length - 1;
    let at = from;
    const press = ([forward, back]: Keys, times: number): void => {
      for (let time = 0; time < times && performance.now() < deadline; time++)
        this.#press(at < to ? forward : back, ['Shift']);
      at = from + Math.sign(to - from) * this.#copy().length;
    };
    if (to === 0 || to === this.text.length) {
      this.#toEdge(to === 0 ? 'Home' : 'End', ['Shift']);
      at = to;
    }
    for (
      let linesAPage = Infinity;
      linesIn(between(at, to)) > Math.min(FAR, linesAPage * 2) && (to - at) * (to - from) > 0;
    ) {
      const [before, times] = [at, Math.floor((linesIn(between(at, to)) * 0.7) / linesAPage) || 1];
      press(['PageDown', 'PageUp'], times);
      if (at === before) break;
      linesAPage = linesIn(between(before, at)) / times || 1;
    }
    for (let left = Infinity; between(at, to).length < left && between(at, to).length > NEAR; ) {
      left = between(at, to).length;
      press(['ArrowDown', 'ArrowUp'], linesIn(between(at, to)) || 1);
    }
    for (let round = 0; at !== to && round < MAX_ROUNDS; round++)
      press(['ArrowRight', 'ArrowLeft'], graphemesOf(between(at, to)).length);
    return at === to && this.#copy() === between(from, to);
  }

  #toEdge(edge: 'Home' | 'End', held: Modifier[] = []): boolean {
    if (!IS_MAC) return this.#press(edge, ['Control', ...held]);
    return this.#press(edge === 'Home' ? 'ArrowUp' : 'ArrowDown', ['Meta', ...held]);
  }

  /** Whether the editor took the key. */
  #press(key: string, modifiers: Modifier[] = []): boolean {
    const stroke = namedStroke(key, modifiers);
    return stroke !== undefined && !this.field.dispatchEvent(keyEventOf('keydown', stroke));
  }

  #copy(): string {
    const { field } = this;
    const clipboardData = new DataTransfer();
    field.dispatchEvent(new ClipboardEvent('copy', { clipboardData, ...BUBBLING }));
    // Older editors put the selected text into their textarea, for the browser to copy.
    const held =
      field instanceof HTMLTextAreaElement ? field.value.slice(field.selectionStart, field.selectionEnd) : '';
    return (clipboardData.getData('text/plain') || held).replaceAll('\r\n', '\n');
  }
}
