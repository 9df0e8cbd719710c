import { CLIPBOARD_EVENTS } from '../../page/clipboard-hook';
import { MASK } from '../../page/snapshot';
import { truncate } from '../../text';
import { within } from '../../time';
import { isSensitive } from '../field-values';
import { isTextControl } from '../roles';
import { secretEditors } from '../secret-editors';
import { holdsSecret } from '../secret-marks';
import { readableBlocksOf } from '../text-of';
import { focusedElement, parentOf, queryAll } from '../tree';
import { isReadable } from '../visibility';

const MAX_LENGTH = 2000;
const WRITE_MS = 500;
/** A shorter value turns up in other text by chance. */
const SHORTEST_SECRET = 3;

/** The selected text that a person can read. */
function readableTextIn(range: Range): string {
  let text = '';
  const read = (node: Node): void => {
    if (text.length > MAX_LENGTH || !range.intersectsNode(node)) return;
    if (node instanceof Text) {
      const [start, end] = [
        node === range.startContainer ? range.startOffset : 0,
        node === range.endContainer ? range.endOffset : node.length,
      ];
      if (!node.data.trim() || isReadable(node)) text += node.data.slice(start, end).replace(/\s+/g, ' ');
    } else if (node instanceof Element && !secretEditors.has(node)) {
      const isBlock = getComputedStyle(node).display !== 'inline';
      const isWhole = !node.contains(range.startContainer) && !node.contains(range.endContainer);
      if (isBlock && isWhole) text += `\n${readableBlocksOf(node, MAX_LENGTH).join('\n')}`;
      else for (const child of node.childNodes) read(child);
      if (isBlock) text += '\n';
    }
  };
  const { commonAncestorContainer: common } = range;
  read(common instanceof Element ? common : (parentOf(common) ?? common));
  return text.replace(/\s*\n\s*/g, '\n').trim();
}

/** What the browser copies by itself. A script selects just what it wants copied, often off screen. */
function selectedText(byKeys: boolean): string {
  const selection = getSelection();
  const focused = focusedElement();
  if (focused && (isSensitive(focused) || holdsSecret(focused))) return MASK;
  const inField = isTextControl(focused);
  return byKeys && !inField && selection?.rangeCount ? readableTextIn(selection.getRangeAt(0)) : String(selection);
}

/** Hears what the page puts on the clipboard during one action. It never reads the clipboard. */
export class Copies {
  readonly #listening = new AbortController();
  #text: string | undefined;
  #writing: PromiseWithResolvers<void> | undefined;
  #byKeys = false;

  constructor() {
    const options = { capture: true, signal: this.#listening.signal };
    const hear = (type: string, listener: (event: Event) => void): void => addEventListener(type, listener, options);
    hear('keydown', (event) => {
      this.#byKeys ||= event instanceof KeyboardEvent && (event.ctrlKey || event.metaKey);
    });
    for (const type of ['copy', 'cut']) hear(type, (event) => this.#hearCopy(event));
    hear(CLIPBOARD_EVENTS.writing, () => {
      this.#writing = Promise.withResolvers();
    });
    hear(CLIPBOARD_EVENTS.written, (event) => {
      if (this.#writing && event instanceof CustomEvent && typeof event.detail === 'string') this.#note(event.detail);
      this.#writing?.resolve();
    });
  }

  async text(): Promise<string | undefined> {
    if (this.#writing) await within(WRITE_MS, this.#writing.promise);
    return this.#text;
  }

  stop(): void {
    this.#listening.abort();
  }

  #hearCopy(event: Event): void {
    if (!event.isTrusted || !(event instanceof ClipboardEvent)) return;
    const selected = selectedText(this.#byKeys);
    const read = (heard: Event): void => {
      if (heard !== event) return;
      const given = event.defaultPrevented && selected !== MASK ? event.clipboardData?.getData('text/plain') : selected;
      this.#note(given ?? '');
    };
    read(event);
    // The page's handlers may put in other text, and any of them may be the last that the event reaches.
    for (const target of event.composedPath()) {
      for (const capture of [true, false])
        target.addEventListener(event.type, read, { capture, once: true, signal: this.#listening.signal });
    }
  }

  /** A button may copy what a sensitive field holds. */
  #note(text: string): void {
    let masked = text;
    for (const field of queryAll(document, 'input,textarea') as NodeListOf<HTMLInputElement>) {
      const { value } = field;
      if (value.length >= SHORTEST_SECRET && masked.includes(value) && (isSensitive(field) || holdsSecret(field)))
        masked = masked.replaceAll(value, MASK);
    }
    this.#text = truncate(masked, MAX_LENGTH) || undefined;
  }
}
