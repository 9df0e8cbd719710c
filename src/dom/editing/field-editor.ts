import type { ReadBack } from '../../page/edit-check';
import type { FieldContent, MarkedText } from '../../page/field-content';
import { escapeHtml } from '../../text';
import { foldSeparators } from '../../text/fold';
import type { Span } from '../../text/words';
import { isSensitive } from '../field-values';
import { isEditorProxy } from '../hidden-fields';
import { BUBBLING } from '../input/event-init';
import { isScrollRegion, pageScroller } from '../overflow';
import { afterScroll, nextFrame } from '../rendering';
import { isEditable, isTextControl } from '../roles';
import { holdsSecret, standInFor } from '../secret-marks';
import { noteEditorText } from '../submission/editor-texts';
import { contains, isConnected, lineageOf, ownChildrenOf, parentOf, queryAll, rectOf, rootOf } from '../tree';
import { isVisible } from '../visibility';
import { CodeEditor } from './code-editor';
import { drawnLinesOf, drawsOnlyPart, looksLikeCodeEditor } from './drawn-lines';
import { RichText } from './rich-text';
import { selectedRangeIn, selectInDocument } from './selection';

const FAR_CHARACTERS = 10_000;

function richFieldsIn(root: ParentNode): HTMLElement[] {
  const isOutermost = (field: Element): boolean => !(parentOf(field) as HTMLElement | null)?.isContentEditable;
  return [...queryAll(root, '[contenteditable]')].filter((one) => isEditable(one) && isOutermost(one)) as HTMLElement[];
}

function joinedTextOf(fields: Element[]): MarkedText {
  const all: MarkedText = { text: '', marks: [] };
  for (const field of fields) {
    const { text, marks } = new RichText(field, { ownMarks: true });
    if (text && all.text) all.text += '\n';
    all.marks.push(...marks.map((mark) => ({ ...mark, at: mark.at + all.text.length })));
    all.text += text;
  }
  return all;
}

function htmlOf(text: string): string {
  return `<span style="white-space:pre-wrap">${escapeHtml(text).replaceAll('\n', '<br>')}</span>`;
}

/** Reads and selects in a focused field of any kind, by offsets in its text. */
export class FieldEditor {
  #code: CodeEditor | undefined;
  readonly #root: ParentNode;

  constructor(readonly field: HTMLElement) {
    this.#root = rootOf(field);
  }

  read(): FieldContent {
    const { field } = this;
    const standIn = standInFor(field);
    const content = this.#read(true);
    return standIn === undefined ? content : { ...content, standIn };
  }

  /** Like `read`, but sends no keys to a code editor. */
  readShown(): FieldContent {
    return this.#read(false);
  }

  #read(mayAsk: boolean): FieldContent {
    const { field } = this;
    const isProxy = isEditorProxy(field);
    if (isTextControl(field) && !isProxy) {
      const { value: text, selectionStart, selectionEnd } = field;
      // Email and number fields tell only what is selected, not where.
      const selection = {
        start: selectionStart ?? (String(getSelection()) === text ? 0 : text.length),
        end: selectionEnd ?? text.length,
      };
      const concealed = isSensitive(field) ? 'sensitive' : isVisible(field) ? undefined : 'unseen';
      return { kind: 'plain', text, marks: [], selection, concealed };
    }
    const rich = isProxy ? undefined : this.#richText();
    const drawn = rich?.text ?? drawnLinesOf(field);
    const range = rich && selectedRangeIn(field);
    const selection = range ? rich.spanOf(range) : { start: drawn.length, end: drawn.length };
    const selected = rich && !drawsOnlyPart(field) ? drawn.slice(selection.start, selection.end) : undefined;
    this.#code = mayAsk && looksLikeCodeEditor(field) ? CodeEditor.read(field, !drawn.trim(), selected) : undefined;
    if (this.#code && !holdsSecret(field)) noteEditorText(field, this.#code.text);
    if (this.#code) return { kind: 'code', text: this.#code.text, marks: [], selection: this.#code.selection };
    if (!rich || drawsOnlyPart(field)) return { kind: 'opaque', text: drawn, marks: [], selection };
    const fields = richFieldsIn(this.#root);
    const at = fields.findIndex((other) => contains(other, field));
    return {
      kind: 'rich',
      text: rich.text,
      marks: rich.marks,
      selection,
      concealed: isVisible(field) ? undefined : 'unseen',
      neighbours: [joinedTextOf(fields.slice(0, at)).text, joinedTextOf(fields.slice(at + 1)).text],
    };
  }

  readBack(): ReadBack {
    const field = isConnected(this.field) ? this.read() : undefined;
    return { field, allBlocks: !field || field.kind === 'rich' ? joinedTextOf(richFieldsIn(this.#root)) : undefined };
  }

  /** Whether the span, and nothing outside the field, is selected once the page has had its say. */
  async select(span: Span): Promise<boolean> {
    const { field } = this;
    if (this.#code) return (await this.#codeNear(this.#code, span.start)).select(span);
    if (isTextControl(field)) {
      // Email and number fields can only be selected whole.
      if (field.selectionStart === null) field.select();
      else field.setSelectionRange(span.start, span.end);
      await nextFrame();
      return field.selectionStart === null || (field.selectionStart === span.start && field.selectionEnd === span.end);
    }
    selectInDocument(...this.#richText().boundariesOf(span));
    // An editor learns of the selection from an event, and may then move it.
    await nextFrame();
    const range = selectedRangeIn(field);
    const selected = range && this.#richText().spanOf(range);
    return selected?.start === span.start && selected.end === span.end;
  }

  /** Selects everything, images at either end too. */
  async selectAll(): Promise<boolean> {
    const { field } = this;
    if (this.#code) return this.#code.select({ start: 0, end: this.#code.text.length });
    const { text } = this.#richText();
    if (!field.querySelector('img,hr,table')) return this.select({ start: 0, end: text.length });
    selectInDocument([field, 0], [field, field.childNodes.length]);
    await nextFrame();
    return selectedRangeIn(field) !== undefined;
  }

  /** The heading, quote or list that an emptied editor has kept, and that new text would become a part of. */
  leftoverBlock(): Element | undefined {
    const block = this.field.querySelector('h1,h2,h3,h4,h5,h6,blockquote,pre,ul,ol');
    return block && !this.#code && !this.#richText().text.trim() ? block : undefined;
  }

  async resetBlock(): Promise<void> {
    const block = this.leftoverBlock();
    // Wrappers around nothing are the mark of a framework, which would break if its elements were changed behind its back.
    if (!block || block.querySelector('span:not([contenteditable=false])')) return;
    document.execCommand(
      { ul: 'insertUnorderedList', ol: 'insertOrderedList' }[block.localName] ?? 'formatBlock',
      false,
      'p',
    );
    await nextFrame();
  }

  /** Offers text as a paste, with no use of the clipboard. False if it was not taken. */
  async paste(text: string, html?: string): Promise<boolean> {
    const { field } = this;
    const data = new DataTransfer();
    data.setData('text/plain', text);
    // Block editors read Markdown into text that comes without HTML, but the others drop indentation from HTML.
    const isOneBlock = !this.#code && !isEditorProxy(field) && !field.querySelector('p,div');
    if (html || isOneBlock) data.setData('text/html', html ?? htmlOf(text));
    const before = field.innerHTML;
    const offers = [
      new ClipboardEvent('paste', { ...BUBBLING, clipboardData: data }),
      new InputEvent('beforeinput', { ...BUBBLING, inputType: 'insertFromPaste', dataTransfer: data }),
    ];
    for (const offer of isEditorProxy(field) ? offers.slice(0, 1) : offers) {
      const isTaken = !field.dispatchEvent(offer);
      await nextFrame();
      // Some editors take a paste without cancelling it, and some cancel input that they do not know.
      const hasArrived = field.innerHTML !== before && foldSeparators(field.textContent).includes(foldSeparators(text));
      if ((isTaken && offer === offers[0]) || hasArrived) return true;
    }
    // Where the page leaves pasting to the browser, which ignores a synthetic one.
    return html !== undefined && document.execCommand('insertHTML', false, html);
  }

  /** Keys are slow over thousands of lines. Where the browser places the caret, a scroll takes it most of the way. */
  async #codeNear(code: CodeEditor, offset: number): Promise<CodeEditor> {
    const { field } = this;
    const distance = Math.min(offset, code.text.length - offset, Math.abs(offset - code.selection.start));
    if (isEditorProxy(field) || distance < FAR_CHARACTERS) return code;
    const region = lineageOf(field).find((box) => isScrollRegion(box)) ?? pageScroller();
    const viewTop = region === pageScroller() ? 0 : rectOf(region).top;
    const { top, height } = rectOf(field);
    region.scrollBy({ top: top - viewTop + (height * offset) / code.text.length, behavior: 'instant' });
    await afterScroll();
    const line = [...ownChildrenOf(field)].find((one) => one.firstChild && rectOf(one).top > viewTop);
    if (!line) return code;
    getSelection()?.collapse(line, 0);
    await nextFrame();
    this.#code = CodeEditor.read(field, false, '') ?? code;
    return this.#code;
  }

  #richText(): RichText {
    return new RichText(this.field, { unseenToo: isVisible(this.field) ? undefined : true });
  }
}
