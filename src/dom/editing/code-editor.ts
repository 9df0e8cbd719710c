import type { Span } from '../../page/field-content';
import { type Modifier, namedStroke } from '../../page/keys';
import { keyEventOf } from '../input/synthetic-keys';

const IS_MAC = navigator.userAgent.includes('Macintosh');
/** Nearer than this, the caret goes by characters. */
const NEAR = 100;
const SEEKING_MS = 6000;

/**
 * An editor that keeps its own text and caret, as CodeMirror and Monaco do. It is asked as a person would ask: by
 * moving the caret with keys, and by copying. The copy goes to an object of ours, and never to the clipboard.
 */
export class CodeEditor {
  text = '';
  selection: Span = { start: 0, end: 0 };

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
    const { length } = this.text;
    this.#toEdge(start === length ? 'End' : 'Home');
    if (start > 0 && start < length) {
      if (!this.#extend(0, start)) return false;
      this.#press('ArrowRight');
    }
    if (end === start) return true;
    if (end === length) this.#toEdge('End', ['Shift']);
    return end === length ? this.#copy() === this.text.slice(start) : this.#extend(start, end);
  }

  #read(looksEmpty: boolean, selected: string): boolean {
    if (!this.#toEdge('End', ['Shift'])) return false;
    const after = this.#copy();
    this.#toEdge('Home', ['Shift']);
    const before = this.#copy();
    this.#toEdge('Home');
    this.#toEdge('End', ['Shift']);
    const all = this.#copy();
    this.text = looksEmpty && all === '\n' ? '' : all;
    // With nothing selected, editors copy the caret's line.
    const anchor = Math.min(this.text.length, before + after === all ? before.length : after === all ? 0 : all.length);
    const line = all.slice(anchor > 0 ? all.lastIndexOf('\n', anchor - 1) + 1 : 0).split('\n', 1)[0];
    const length = selected.replace(/\n$/, '') === line ? 0 : selected.length;
    const start = all.startsWith(selected, anchor) || !all.endsWith(selected, anchor) ? anchor : anchor - length;
    this.selection = { start, end: all.startsWith(selected, start) ? start + length : start };
    this.select(this.selection);
    return all !== '' || looksEmpty;
  }

  /** With the selection empty at `from`, extends it to `to`, and checks by copying how far it has come. */
  #extend(from: number, to: number): boolean {
    const deadline = performance.now() + SEEKING_MS;
    let [at, byLines, stalls] = [from, true, 0];
    while (at !== to && stalls < 4 && performance.now() < deadline) {
      const between = this.text.slice(Math.min(at, to), Math.max(at, to));
      byLines &&= at < to && between.length > NEAR;
      // A wrapped line takes several presses, so this falls short and is repeated.
      const times = byLines ? between.split('\n').length - 1 || 1 : [...new Intl.Segmenter().segment(between)].length;
      const key = byLines ? 'ArrowDown' : at < to ? 'ArrowRight' : 'ArrowLeft';
      for (let time = 0; time < times && performance.now() < deadline; time++) this.#press(key, ['Shift']);
      const reached = from + this.#copy().length;
      if (!byLines || reached === at) stalls++;
      byLines &&= reached > at;
      at = reached;
    }
    return at === to && this.#copy() === this.text.slice(from, to);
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
    field.dispatchEvent(new ClipboardEvent('copy', { clipboardData, bubbles: true, cancelable: true, composed: true }));
    // Older editors put the selected text into their textarea, for the browser to copy.
    const held =
      field instanceof HTMLTextAreaElement ? field.value.slice(field.selectionStart, field.selectionEnd) : '';
    return (clipboardData.getData('text/plain') || held).replaceAll('\r\n', '\n');
  }
}
