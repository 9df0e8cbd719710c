import { isFrame } from '../frame-links';
import { isOwnNode } from '../highlights';
import { DIALOGS } from '../names';
import { ROW_HEIGHT_LIMIT } from '../rows';
import { attributeOf, childrenOf, matches, rectOf, scrollHeightOf, shadowRootOf, tagOf } from '../tree';
import { areaOf, type Box, encloses, intersection, isEditable, viewportBox } from '../visibility';
import { type Clips, clipInside, holdsFixed, isScrollRegion, overflowOf } from './clipping';
import { FAINTEST, isClippedAway, Legibility } from './legibility';
import { hangRow, joinCells, nest } from './nesting';
import { indent, type Layer, type Piece } from './pieces';
import { delegatesToItems, faceOf, invitesPointer, isRestylable, signalOf } from './signals';
import type { Trails } from './strays';
import { sliceWithin } from './text-slice';
import { visibleChildren } from './visible-children';

export interface WalkOptions {
  clips: Clips;
  /** Absent when the whole page is read, scrolling regions included. */
  trails?: Trails;
  /** Called for each element in view that its markup does not make a control. */
  listens(element: Element): boolean;
  revealsOnHover(element: Element): boolean;
  onShadowRoot(root: ShadowRoot): void;
}

/** What an element's children inherit. */
interface Context extends Clips {
  element: Element;
  style: CSSStyleDeclaration;
  rect: Box;
  pointer: boolean;
  floating: boolean;
  inert: boolean;
  delegates: boolean;
  /** Somewhere under a box with columns, where later content is not lower. */
  columns: boolean;
  legible?: boolean;
}

const UNREAD = /^(head|script|style|noscript|template|datalist|defs|symbol|title|desc)$/;
const SEALED = /^(input|select|textarea|video|audio|canvas|img|progress|meter)$/;
/** Content can stick out of the top of its box a little, as when it is centred in too small a one. */
const SLACK = 60;
const PIECES_IN_VIEW = 4000;

/** Reads what is drawn within the clips, in reading order, without entering boxes that lie outside them. */
export class Walk {
  pieces: Piece[] = [];
  readonly layers: Layer[] = [];
  /** The line that inline text is being added to. */
  #line: Piece | undefined;
  readonly #legibility = new Legibility();

  constructor(private readonly options: WalkOptions) {
    const element = document.documentElement;
    const inherited = { pointer: false, floating: false, inert: false, delegates: false, columns: false };
    this.#visit(element, {
      ...options.clips,
      ...inherited,
      element,
      style: getComputedStyle(element),
      rect: viewportBox(),
    });
  }

  #visit(element: Element, parent: Context): void {
    const { trails } = this.options;
    const tag = tagOf(element);
    if (UNREAD.test(tag)) return;
    const rect = rectOf(element);
    const onTrail = trails?.has(element) || trails?.get(parent.element)?.has(element);
    if (trails && !onTrail && this.pieces.length > PIECES_IN_VIEW * (parent.floating ? 2 : 1)) return;
    if (tag === 'br' || (trails && !onTrail && rect.height > 0 && this.#liesOutside(element, rect, parent.flow))) {
      this.#breakLine();
      return;
    }
    const style = getComputedStyle(element);
    const { display } = style;
    if (display === 'none' || isOwnNode(element)) return;
    const position = display === 'contents' ? 'static' : style.position;
    const faded = display !== 'contents' && Number(style.opacity) < FAINTEST;
    if ((faded && !isRestylable(element)) || isClippedAway(style, position)) return;

    const topLayer = position !== 'static' && position !== 'relative' && matches(element, ':modal,:popover-open');
    const { clips } = this.options;
    const outer = topLayer ? clips : parent;
    const clip = position === 'fixed' ? outer.fixed : position === 'absolute' ? outer.absolute : outer.flow;
    const box = intersection(rect, clip);
    const inView = box.right - box.left > 1 && box.bottom - box.top > 1;
    const overflow = overflowOf(element, style, display);
    const flow = overflow === 'visible' ? clip : clipInside(element, rect, clip, overflow, !trails);
    const anchors = display !== 'inline' && display !== 'contents' && holdsFixed(style);
    const context: Context = {
      element,
      style,
      rect,
      flow,
      absolute: anchors || position !== 'static' ? flow : parent.absolute,
      fixed: anchors ? flow : outer.fixed,
      pointer: invitesPointer(style.cursor),
      floating: parent.floating || position === 'fixed',
      inert: (parent.inert && !topLayer) || attributeOf(element, 'inert') !== null,
      delegates: false,
      columns: parent.columns,
    };
    if (inView && (anchors || (position !== 'static' && (position !== 'relative' || style.zIndex !== 'auto')))) {
      this.layers.push({ element, box: topLayer && matches(element, ':modal') ? viewportBox() : box });
    }

    const inline = display.startsWith('inline') || display === 'contents' || display === 'ruby';
    if (!inline || tag === 'text') this.#breakLine();
    else if (display !== 'inline' && display !== 'contents') this.#addSpace();
    const piece: Piece = { kind: 'control', element, text: '', box, depth: 0, floating: context.floating };
    // An inline or empty box can be clicked through the children that stick out of it.
    const shown = (inView || areaOf(rect) === 0) && style.visibility === 'visible';
    if (shown && !context.inert) this.#classify(piece, tag, context, parent);
    const from = this.pieces.length;
    if (piece.signal) this.#breakLine();

    if (isFrame(element)) {
      if (shown && inView) this.#add({ ...piece, kind: 'frame' });
      return;
    }
    if (inView && !piece.signal && display === 'list-item') this.#addNumber(piece, style);
    if (tag === 'img' && shown && inView) this.#addImage(piece);
    else if (!SEALED.test(tag) && !(piece.signal && isEditable(element))) this.#visitChildren(tag, context);

    if (!inline || piece.signal) this.#breakLine();
    else if (display !== 'inline' && display !== 'contents') this.#addSpace();
    if (tag === 'td' && inView && this.pieces.length === from) this.#add({ ...piece, kind: 'text', signal: undefined });
    else if (this.pieces.length > from || (piece.signal && inView))
      this.#wrap(piece, from, context, display, inView && isScrollRegion(element, overflow));
  }

  #liesOutside(element: Element, rect: DOMRect, clip: Box): boolean {
    if (rect.top > clip.bottom + SLACK) return true;
    if (rect.bottom >= clip.top - SLACK) return false;
    // An inline box does not report how far its content reaches.
    const extent = scrollHeightOf(element);
    return extent > 0 && rect.top + extent < clip.top;
  }

  #classify(piece: Piece, tag: string, context: Context, parent: Context): void {
    const { element } = context;
    const input = element instanceof HTMLLabelElement ? element.control : null;
    if (input && faceOf(input) === element) Object.assign(piece, { element: input, aim: element, signal: 'declared' });
    else if (tag !== 'input' || !faceOf(element)) {
      piece.signal = signalOf(element, tag, {
        pointer: context.pointer && !parent.pointer,
        listens: tag !== 'a' || attributeOf(element, 'href') === null ? this.options.listens(element) : false,
        suspected: parent.delegates || this.options.revealsOnHover(element),
      });
      const clickable =
        piece.signal === 'listener' || piece.signal === 'cursor' || (parent.delegates && tag === 'tbody');
      context.delegates = clickable && delegatesToItems(element, tag);
    }
  }

  #visitChildren(tag: string, context: Context): void {
    const { element, style } = context;
    const root = shadowRootOf(element);
    if (root) this.options.onShadowRoot(root);
    let nodes: ArrayLike<Node> = childrenOf(element, root);
    if (nodes.length === 0) return;
    if (tag === 'details' && attributeOf(element, 'open') === null) {
      nodes = Array.from(nodes).filter((node) => node instanceof Element && tagOf(node) === 'summary');
    } else if (tag !== 'span' && tag !== 'a' && style.contentVisibility === 'hidden') return;
    const { trails } = this.options;
    if (trails && !encloses(context.flow, context.rect))
      context.columns ||= style.columnCount !== 'auto' || style.columnWidth !== 'auto';
    if (trails && !context.columns) nodes = visibleChildren(nodes, context.flow, trails.get(element));
    for (let at = 0, { length } = nodes; at < length; at++) {
      const node = nodes[at];
      if (node instanceof Text) this.#addText(node, context);
      else if (node instanceof Element) this.#visit(node, context);
    }
  }

  /** Arranges the pieces from `from` on, which were found inside the element. */
  #wrap(
    piece: Piece,
    from: number,
    { element, rect, pointer, style }: Context,
    display: string,
    scrollable: boolean,
  ): void {
    if (!piece.signal && display === 'inline') return;
    const height = rect.bottom - rect.top;
    const several = this.pieces.length - from > 1;
    const tabular = display === 'table-row' || attributeOf(element, 'role') === 'row';
    const abreast = tabular
      ? height < ROW_HEIGHT_LIMIT
      : several && display === 'flex' && height < 70 && style.flexDirection === 'row';
    const dialog = display !== 'inline' && height > 40 && matches(element, DIALOGS);
    if (!piece.signal && !abreast && !scrollable && !dialog) {
      hangRow(element, this.pieces, from);
      return;
    }
    this.#breakLine();
    let inner = this.pieces.splice(from);
    if (abreast) inner = joinCells(inner);
    if (scrollable && piece.signal !== 'declared') inner = [{ ...piece, kind: 'region' }, ...indent(inner)];
    else if (piece.signal) {
      if (areaOf(piece.box) === 0 && inner[0]) Object.assign(piece, { box: inner[0].box, aim: inner[0].element });
      inner = nest(piece, inner, pointer);
    }
    if (dialog) inner = [{ ...piece, kind: 'dialog' }, ...indent(inner)];
    for (const kept of inner) this.pieces.push(kept);
    hangRow(element, this.pieces, from);
  }

  #addText(node: Text, context: Context): void {
    const { data } = node;
    if (!/\S/.test(data)) {
      if (this.#line && data.includes('\n') && this.#keepsBreaks(context)) this.#breakLine();
      else this.#addSpace();
      return;
    }
    const { element, rect, flow, floating } = context;
    context.legible ??= this.#legibility.isLegible(element, context.style);
    if (!context.legible) return;
    const whole =
      rect.bottom - rect.top > 1 && rect.bottom - rect.top < 200 && data.length < 600 && encloses(flow, rect);
    const slice = whole && context.style.overflow === 'visible' ? { text: data, box: rect } : sliceWithin(node, flow);
    if (!slice || areaOf(flow) === 0) return;
    const parts = slice.text.includes('\n') && this.#keepsBreaks(context) ? slice.text.split('\n') : [slice.text];
    for (const [at, text] of parts.entries()) {
      if (at > 0) this.#breakLine();
      if (this.#line) this.#line.text += text;
      else
        this.#line = this.#add({ kind: 'text', element, text, box: intersection(slice.box, flow), depth: 0, floating });
    }
  }

  #keepsBreaks({ style }: Context): boolean {
    return style.whiteSpaceCollapse !== 'collapse';
  }

  #addNumber(piece: Piece, style: CSSStyleDeclaration): void {
    const item = piece.element;
    const list = item.parentElement;
    if (
      !(list instanceof HTMLOListElement) ||
      list.reversed ||
      style.listStyleType !== 'decimal' ||
      style.visibility !== 'visible'
    )
      return;
    const number = attributeOf(item, 'value') ?? list.start + Array.prototype.indexOf.call(list.children, item);
    this.#line = this.#add({ ...piece, kind: 'text', text: `${number}. ` });
  }

  #addImage(piece: Piece): void {
    const text = attributeOf(piece.element, 'alt')?.trim().slice(0, 100);
    if (!text) return;
    if (this.#line) this.#line.text += ` ${text} `;
    else this.#line = this.#add({ ...piece, kind: 'text', text: `${text} `, signal: undefined });
  }

  #add(piece: Piece): Piece {
    this.#breakLine();
    this.pieces.push(piece);
    return piece;
  }

  #addSpace(): void {
    if (this.#line) this.#line.text += ' ';
  }

  #breakLine(): void {
    this.#line = undefined;
  }
}
