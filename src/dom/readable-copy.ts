import type { ChildFrame } from '../page/snapshot';
import { collapseSpaces, truncate } from '../text';
import { fold } from '../text/fold';
import { protectSpaces } from '../text/typography';
import { isWebUrl } from '../url';
import { lineListOf } from './editing/drawn-lines';
import { checkedOf, shownValueOf } from './field-values';
import { childFrameOf, isFrame } from './frame-links';
import { areaOf } from './geometry';
import { boxAround } from './hidden-fields';
import { isOwnNode } from './highlights';
import { labelsOf } from './labels';
import { shownNameOf } from './names';
import { compositeRoleOf, spellStates } from './reader/aria-states';
import { tooltipOf } from './reader/drawn-text';
import { itemNumberOf } from './reader/generated-text';
import { statesOfBox } from './reader/states-of-box';
import { isTableRow, repeatedTextOf, slotsOf } from './reader/tables';
import { keepsSpaces } from './reader/typeset';
import { explicitRoleOf, isEditable, isField } from './roles';
import { isSeen, type Scope, scopeOf, TOO_DEEP } from './snapshot/scope';
import { shownChildrenOf } from './snapshot/text-slice';
import { SEEN } from './text-of';
import { attributeOf, DEEPEST, matches, rectOf, tagOf, textContentOf } from './tree';
import { awaitsScroll, isLegible, isVisible } from './visibility';

const UNREAD = /^(head|script|style|noscript|template|datalist|defs|symbol|title|desc)$/;
const LEAF_TAGS = /^(canvas|video|audio|img|progress|meter)$/;
const KEPT = /^(a|p|h[1-6]|ul|ol|li|pre|code|blockquote|table|br|hr|strong|b|em|i)$/;
const ROLE_TAGS = new Map(Object.entries({ table: 'table', grid: 'table', treegrid: 'table', heading: 'h2' }));
/** Smaller pictures are icons and trackers. */
const SMALLEST_IMAGE = 16;

function imageUrlOf({ element, style, rect }: Scope, tag: string): string | undefined {
  const isImage = element instanceof HTMLImageElement;
  const isPicture = isImage || (tag !== 'svg' && (!element.firstChild || explicitRoleOf(element) === 'img'));
  if (!isPicture || Math.max(rect.width, rect.height) < (isImage ? SMALLEST_IMAGE : SMALLEST_IMAGE * 3))
    return undefined;
  // A picture that loads on scrolling keeps its address in another attribute until then.
  const sources = isImage
    ? [attributeOf(element, 'data-src'), element.currentSrc, attributeOf(element, 'src')]
    : [/^url\("(.*?)"/.exec(style.backgroundImage)?.[1]];
  const urls = sources.map((source) => (source && URL.parse(source, document.baseURI)?.href) || '');
  return style.visibility === 'visible' ? urls.find((url) => isWebUrl(url) && url.length < 2000) : undefined;
}

function linkOf(element: Element): string | undefined {
  const leaves = element instanceof HTMLAnchorElement && !attributeOf(element, 'href')?.startsWith('#');
  return leaves && /^(https?|mailto|tel):/.test(element.href) ? element.href : undefined;
}

/** Builds the copy in a document without a window, which loads nothing and runs nothing. */
class Copier {
  readonly inert = document.implementation.createHTMLDocument();
  readonly frames: ChildFrame[] = [];
  /** The copies of the cells in the rows that are being read. */
  readonly #cells = new Map<Element, Element>();
  /** The lines that an editor draws, which its value has given already. */
  #editorLines: Element | undefined;

  copy(target: Element, element: Element, parent?: Scope): void {
    const tag = tagOf(element);
    if (UNREAD.test(tag) || isOwnNode(element) || element === this.#editorLines) return;
    const editor = parent && (tag === 'textarea' || tag === 'div') && boxAround(element, tag, rectOf(element), parent);
    if (editor) {
      this.#add(target, 'pre').append(shownValueOf(element) ?? '');
      this.#editorLines = lineListOf(element);
      return;
    }
    if (parent && parent.depth >= DEEPEST) {
      target.append(` (${TOO_DEEP}) `);
      return;
    }
    const scope = scopeOf(element, parent);
    if (!scope) {
      const fadesIn = awaitsScroll(element) && Number.parseFloat(getComputedStyle(element).transitionDuration) > 0;
      if (fadesIn) target.append(' (more appears here on scrolling) ');
      return;
    }
    const cell = this.#cells.get(element);
    const spaced = scope.display.startsWith('inline-');
    if (spaced) target.append(' ');
    const copy = cell ?? this.#boxFor(target, scope, tag);
    if (isFrame(element)) {
      if (!scope.inView || !isVisible(element, scope)) return;
      this.frames.push(childFrameOf(element));
      copy.append(childFrameOf(element).key);
    } else if (/^(input|select|textarea)$/.test(tag) || isEditable(element)) this.#copyField(copy, scope);
    else this.#copyContent(copy, scope, tag);
    if (spaced) target.append(' ');
    // Even without its text, a hidden link would give its address away, and a hidden table its rows.
    const isEmpty = (): boolean => !copy.textContent.trim() && !copy.querySelector('img,input');
    if (copy !== target && !cell && tag !== 'br' && tag !== 'hr' && isEmpty()) copy.remove();
  }

  #add(target: Element, tag: string, attributes: Record<string, string> = {}): Element {
    const added = target.appendChild(this.inert.createElement(tag));
    for (const [name, value] of Object.entries(attributes)) added.setAttribute(name, value);
    return added;
  }

  /** The element of the copy that takes this one's content. */
  #boxFor(target: Element, scope: Scope, tag: string): Element {
    const { element, display, style, parent } = scope;
    if (isTableRow(element, display)) return this.#add(target, 'tr');
    const isCode =
      parent &&
      !isEditable(element) &&
      !display.startsWith('inline') &&
      keepsSpaces(style) &&
      !keepsSpaces(parent.style);
    const byStyle =
      display === 'table' ? 'table' : isCode && /mono|courier/i.test(style.fontFamily) ? 'pre' : undefined;
    const kept = ROLE_TAGS.get(attributeOf(element, 'role') ?? '') ?? (KEPT.test(tag) ? tag : byStyle);
    const inline = /^(inline|contents|ruby)/.test(display) && tag !== 'text' && !isFrame(element);
    if (!kept) return inline || display.endsWith('-group') ? target : this.#add(target, 'div');
    // Such as the links of a flex row, whose texts would otherwise run together.
    const holder = !inline && /^(a|code|strong|b|em|i)$/.test(kept) ? this.#add(target, 'div') : target;
    const copy = this.#add(holder, kept);
    const href = linkOf(element);
    if (href) copy.setAttribute('href', href);
    return copy;
  }

  #copyField(copy: Element, scope: Scope): void {
    const { element } = scope;
    const checked = checkedOf(element);
    const labelled = labelsOf(element).some((label) => isVisible(label));
    if (!(scope.inView && isVisible(element, scope)) && !(checked !== undefined && labelled)) return;
    if (!isField(element)) {
      copy.append(` ${attributeOf(element, 'value') ?? ''} `);
      return;
    }
    if (checked !== undefined) {
      copy.append(checked ? ' ☑ ' : ' ☐ ');
      return;
    }
    const value = shownValueOf(element);
    if (!value) return;
    const unlabelled = !labelled && !copy.closest('td') && matches(element, '[aria-label],[placeholder]');
    copy.append(unlabelled ? ` ${shownNameOf(element)}: ` : ' ');
    if (element instanceof HTMLTextAreaElement || value.includes('\n')) this.#add(copy, 'pre').append(value);
    else this.#add(copy, 'input', { value });
    copy.append(' ');
  }

  #copyContent(copy: Element, scope: Scope, tag: string): void {
    const { element, display } = scope;
    const seen = isSeen(scope);
    const number = seen ? itemNumberOf(scope) : '';
    if (number && copy.localName === 'li') copy.setAttribute('value', number);
    const { before, after } = SEEN.drawnTextOf(scope, tag);
    const src = scope.inView && imageUrlOf(scope, tag);
    if (src) this.#add(copy, 'img', { src, alt: before.trim() });
    else if (before) copy.append(before);
    if (copy.localName === 'tr' && isTableRow(element, display)) this.#addCells(copy, element);
    for (const node of LEAF_TAGS.test(tag) ? [] : Array.from(shownChildrenOf(element))) {
      if (node instanceof Element) this.copy(copy, node, scope);
      else if (node instanceof Text) this.#copyText(copy, node, scope);
    }
    if (after) copy.append(after);
    if (seen && isLegible(scope)) this.#copyRemarks(copy, scope, before + after);
  }

  #addCells(copy: Element, row: Element): void {
    for (const { cell, from } of slotsOf(row)) {
      const slot = this.#add(copy, 'td', cell && matches(cell, 'th,[role=columnheader]') ? { scope: 'col' } : {});
      if (cell && from === 'above') slot.append(repeatedTextOf(cell));
      else if (cell && !from) this.#cells.set(cell, slot);
    }
  }

  #copyText(copy: Element, node: Text, scope: Scope): void {
    const text = /\S/.test(node.data) ? SEEN.textOf(node, scope) : node.data;
    const breaks = /\n|^\s|\s\s/.test(text) && scope.style.whiteSpaceCollapse !== 'collapse' && !copy.closest('pre');
    if (!breaks) {
      copy.append(text);
      return;
    }
    for (const [at, line] of text.split('\n').entries()) {
      if (at > 0) this.#add(copy, 'br');
      copy.append(keepsSpaces(scope.style) ? protectSpaces(line) : line);
    }
  }

  /** What the page says of an element besides its text. */
  #copyRemarks(copy: Element, scope: Scope, drawn: string): void {
    const { element, clipsContent, scrollable, flow, style } = scope;
    const remark = (text: string): void => {
      if (copy.localName === 'tr') this.#add(copy, 'td').append(`(${text})`);
      else copy.append(` (${text}) `);
    };
    if (matches(element, 'details:not([open])>summary')) remark('closed; open it to read more');
    if (/^(slider|spinbutton)$/.test(explicitRoleOf(element)))
      remark(`${shownNameOf(element)}: ${shownValueOf(element)}`);
    const href = copy.localName === 'tr' && linkOf(element);
    if (href) remark(href);
    // Such as an avatar, whose picture has no text of its own.
    if (copy.localName === 'a' && !copy.textContent.trim() && !copy.querySelector('img:not([alt=""])'))
      copy.append(truncate(attributeOf(element, 'aria-label') ?? tooltipOf(element), 100));
    // A short form, such as "2 days ago" or a cut title, often has the full one as its tooltip.
    const tooltip = matches(element, '[title]:not(button,tr)') ? tooltipOf(element) : '';
    const text = tooltip && collapseSpaces(textContentOf(element) ?? '');
    const expands = /\d/.test(tooltip) || /(…|\.\.\.)$/.test(text) || tagOf(element) === 'abbr';
    if (text && expands && !drawn.includes('@') && !fold(text).includes(fold(tooltip))) remark(truncate(tooltip, 100));
    const cut = clipsContent && !scrollable && style.overflowY !== 'visible' && areaOf(flow) > 0;
    if (cut && element.scrollHeight > flow.bottom - flow.top + 20 && element.childElementCount > 1)
      remark('more is cut off here');
    const states = scope.inView || isTableRow(element, scope.display) ? statesOfBox(scope) : undefined;
    if (states && compositeRoleOf(element)) copy.before(` (${spellStates(states)}) `);
    else if (states && (this.#cells.has(element) || copy.textContent.trim())) remark(spellStates(states));
  }
}

/** What a person could read of the page, as plain markup without shadow roots. A frame's key stands in its place. */
export function readableCopy(): { copy: HTMLElement; frames: ChildFrame[] } {
  const copier = new Copier();
  if (document.documentElement) copier.copy(copier.inert.body, document.documentElement);
  return { copy: copier.inert.body, frames: copier.frames };
}
