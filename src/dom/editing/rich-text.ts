import type { Formatting, MarkedText, TextMark } from '../../page/field-content';
import { truncate } from '../../text';
import type { Span } from '../../text/words';
import { isSafeLink } from '../../url';
import { secretEditors } from '../secret-editors';
import { HOLDS_NO_TEXT } from '../text-of';
import { attributeOf, childrenOf, closest, matches, parentOf, tagOf } from '../tree';
import { isReadable, isVisible, type Styled, styledOf } from '../visibility';

export type Boundary = [node: Node, offset: number];

/** Characters that stand one for one in a node. An empty line has a segment of no length. */
interface Segment extends Span {
  node: Node;
  from: number;
}

interface Options {
  /** Also reads what a person could not. Such a text is only for comparing. */
  unseenToo?: boolean;
  /** Marks the element itself as a heading or an item, if it is one. */
  ownMarks?: boolean;
  skip?(inner: Element): boolean;
}

/** Editors pad empty blocks and the edges of links with characters of no width. */
const RUNS = /[ \t\n\r]+|[^ \t\n\r\ufeff\u200b]+/g;
const KEPT_RUNS = /[^\ufeff\u200b]+/g;
const EMPTY_FIELD_HINT = '[contenteditable=false][aria-hidden=true]';
const EMBEDDED = 'img,hr,video,audio,iframe,object,embed,canvas,svg';
const ADDRESS_LENGTH = 300;
const MAX_DEPTH = 200;

export function isMonospaced({ fontFamily }: CSSStyleDeclaration): boolean {
  return /mono|courier|consol/i.test(fontFamily);
}

/** In code, colours and links come from a highlighter and are no part of the text. */
function isCode({ element, style }: Styled): boolean {
  return matches(element, 'pre,code,[contenteditable=plaintext-only]') || isMonospaced(style);
}

type Marker = [kind: Formatting, open: string, close: string];

/** Nobody sees an `href`, so only what is plainly an address is shown. */
function shownAddress(href: string): string {
  return /^\S+$/.test(href) && isSafeLink(href) ? truncate(href, ADDRESS_LENGTH) : '…';
}

function inlineMarkers({ element, style, parent }: Styled): Marker[] {
  const isBold = (of: CSSStyleDeclaration | undefined): boolean => Number(of?.fontWeight) >= 600;
  const href = tagOf(element) === 'a' && attributeOf(element, 'href');
  const markers: (Marker | false)[] = [
    Boolean(href) && ['link', '[', `](${shownAddress(href || '')})`],
    isBold(style) && !isBold(parent?.style) && ['bold', '**', '**'],
    style.fontStyle === 'italic' && parent?.style.fontStyle !== 'italic' && ['italic', '*', '*'],
    style.textDecorationLine.includes('line-through') && ['strikethrough', '~~', '~~'],
    matches(element, 'code:not(pre *)') && ['code', '`', '`'],
  ];
  return markers.filter((marker) => marker !== false);
}

function blockMarker(element: Element): Marker | undefined {
  const tag = tagOf(element);
  if (/^h[1-6]$/.test(tag)) return ['heading', `${'#'.repeat(Number(tag[1]))} `, ''];
  if (tag === 'blockquote') return ['quote', '> ', ''];
  if (tag !== 'li') return undefined;
  const list = parentOf(element);
  const isNumbered = list instanceof HTMLOListElement && getComputedStyle(element).listStyleType !== 'none';
  const number = isNumbered && list.start + Array.prototype.indexOf.call(list.children, element);
  return ['list', `${closest(list, 'li') ? '  ' : ''}${number === false ? '-' : `${number}.`} `, ''];
}

/** The text in an element with its spacing and formatting, and where each character stands in the document. */
export class RichText implements MarkedText {
  text = '';
  readonly marks: TextMark[] = [];
  readonly #segments: Segment[] = [];
  /** What is written only if more text follows: a line break or a collapsible space, then the marks that open. */
  #owed: 'line' | 'paragraph' | Boundary | undefined;
  #opening: Marker[] = [];
  #lineHasText = false;
  readonly #formatted: boolean;

  constructor(
    private readonly root: Element,
    private readonly options: Options = {},
  ) {
    const styled = styledOf(root);
    this.#formatted = !isCode(styled);
    const own = options.ownMarks && blockMarker(closest(root, 'li,blockquote') ?? root);
    if (own) this.#opening.push(own);
    this.#readChildren(styled, 0);
    // Browsers write a space that would collapse as a no-break one.
    this.text = this.text.replace(/\u00a0(?=\s|$)|(?<=\s|^)\u00a0/g, ' ');
  }

  /** A span starts in the node that holds its first character, and ends in the one that holds its last. */
  boundariesOf({ start, end }: Span): [Boundary, Boundary] {
    const boundary = (at: number, leansLeft: boolean): Boundary => {
      const touches = (segment: Segment): boolean => segment.start <= at && at <= segment.end;
      const segment = leansLeft ? this.#segments.find(touches) : this.#segments.findLast(touches);
      return segment ? [segment.node, segment.from + at - segment.start] : [this.root, 0];
    };
    return [boundary(start, start === end), boundary(end, true)];
  }

  spanOf(range: Range): Span {
    const offsetOf = (atStart: boolean): number => {
      const point = range.cloneRange();
      point.collapse(atStart);
      const segment = this.#segments.findLast(
        ({ node, from }) => isInSameTree(node, point) && point.comparePoint(node, from) <= 0,
      );
      if (!segment) return 0;
      const inside = segment.node === point.startContainer ? point.startOffset - segment.from : Infinity;
      return Math.min(segment.end, segment.start + inside);
    };
    return { start: offsetOf(true), end: offsetOf(false) };
  }

  #readChildren(holder: Styled, depth: number): void {
    let readable = this.options.unseenToo;
    for (const node of childrenOf(holder.element)) {
      if (node instanceof Element && depth < MAX_DEPTH) this.#readElement(node, holder, depth + 1);
      if (!(node instanceof Text)) continue;
      if (/\S/.test(node.data)) readable ??= isReadable(node, holder);
      if (readable !== false) this.#readText(node, holder.style.whiteSpaceCollapse);
    }
  }

  #readText(node: Text, collapse: string): void {
    const keepsSpaces = collapse === 'preserve' || collapse === 'break-spaces';
    for (const { 0: run, index } of node.data.matchAll(keepsSpaces ? KEPT_RUNS : RUNS)) {
      if (keepsSpaces || !/^[ \t\n\r]/.test(run)) this.#write(run, node, index);
      else if (collapse !== 'collapse' && run.includes('\n'))
        for (const { index: at } of run.matchAll(/\n/g)) this.#breakLine(node, index + at);
      else if (this.#lineHasText) this.#owed ??= [node, index];
    }
  }

  #readElement(element: Element, parent: Styled, depth: number): void {
    const tag = tagOf(element);
    const { parentNode } = element;
    const place = (): number => Array.prototype.indexOf.call(parentNode?.childNodes, element);
    if (parentNode && matches(element, EMBEDDED) && !closest(element, 'button') && isVisible(element)) {
      this.#write('', parentNode, place() + 1);
      this.marks.push({
        at: this.text.length,
        text: `![${truncate(attributeOf(element, 'alt') ?? tag, 60)}]`,
        kind: 'image',
      });
      this.#lineHasText = true;
      return;
    }
    if (HOLDS_NO_TEXT.test(tag) || matches(element, EMPTY_FIELD_HINT) || secretEditors.has(element)) return;
    const styled = styledOf(element, parent);
    if (styled.display === 'none') return;
    if (tag === 'br' && parentNode) {
      this.#breakLine(parentNode, place());
      return;
    }
    const isBlock = !/^(inline|contents|ruby)/.test(styled.display);
    const ending = matches(element, 'p:not(li *),h1,h2,h3,h4,h5,h6,blockquote,pre,:is(ul,ol):not(li *)');
    if (isBlock) this.#endBlock(ending);
    const found = isBlock ? [blockMarker(element)].filter((one) => one !== undefined) : inlineMarkers(styled);
    const markers = this.#formatted ? found : [];
    this.#opening.push(...markers);
    if (!this.options.skip?.(element)) this.#readChildren(styled, depth);
    for (const marker of markers.toReversed()) {
      if (this.#opening.includes(marker)) this.#opening = this.#opening.filter((other) => other !== marker);
      else if (marker[2]) this.marks.push({ at: this.text.length, text: marker[2] });
    }
    if (isBlock) this.#endBlock(ending);
  }

  #endBlock(isParagraph: boolean): void {
    if (this.#lineHasText || typeof this.#owed === 'string')
      this.#owed = isParagraph || this.#owed === 'paragraph' ? 'paragraph' : 'line';
    this.#lineHasText = false;
  }

  /** The last break of a block only holds its line open. */
  #breakLine(node: Node, offset: number): void {
    if (!this.#lineHasText) this.#write('', node, offset);
    [this.#owed, this.#lineHasText] = ['line', false];
  }

  #write(text: string, node: Node, from: number): void {
    const owed = this.#owed;
    this.#owed = undefined;
    if (typeof owed === 'object') this.#append(' ', ...owed);
    else if (owed) this.text += '\n';
    // Markdown sets paragraphs apart with an empty line.
    if (owed === 'paragraph' && this.#formatted) this.marks.push({ at: this.text.length, text: '\n' });
    for (const [kind, open] of text ? this.#opening.splice(0) : [])
      this.marks.push({ at: this.text.length, text: open, kind });
    this.#append(text, node, from);
    this.#lineHasText = text !== '';
  }

  #append(text: string, node: Node, from: number): void {
    const [last, start] = [this.#segments.at(-1), this.text.length];
    this.text += text;
    const goesOn = last?.node === node && last.end === start && last.from + last.end - last.start === from;
    if (goesOn) last.end = this.text.length;
    else this.#segments.push({ node, from, start, end: this.text.length });
  }
}

function isInSameTree(node: Node, { startContainer }: Range): boolean {
  return node.getRootNode() === startContainer.getRootNode();
}
