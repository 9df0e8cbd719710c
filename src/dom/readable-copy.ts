import type { ChildFrame } from '../page/frame-reading';
import { drawnTextOf } from './drawn-text';
import { checkedOf, shownValueOf } from './field-values';
import { childFrameOf, isFrame } from './frame-links';
import { isOwnNode } from './highlights';
import { isField } from './roles';
import { awaitsScroll, isClippedAway, isFadedOut, isLegible, type Painted } from './snapshot/legibility';
import { attributeOf, childrenOf, matches, rectOf, tagOf } from './tree';

const UNREAD = /^(head|script|style|noscript|template|datalist|canvas|video|audio|defs|title)$/;
const KEPT = /^(a|p|h[1-6]|ul|ol|li|pre|code|blockquote|table|tr|td|th|br|hr|strong|b|em|i|del)$/;
const ROLE_TAGS = new Map([
  ['table', 'table'],
  ['grid', 'table'],
  ['row', 'tr'],
  ['cell', 'td'],
  ['gridcell', 'td'],
  ['columnheader', 'th'],
  ['heading', 'h2'],
]);

function isOutOfSight(element: Element, style: CSSStyleDeclaration): boolean {
  const { display, position } = style;
  if (display === 'none' || isFadedOut(style) || isClippedAway(style, position)) return true;
  if (style.contentVisibility === 'hidden') return true;
  if (style.transform.startsWith('matrix(0, 0, 0,')) return true;
  if (position === 'static' && style.overflow === 'visible') return false;
  const { width, height, right, bottom } = rectOf(element);
  if (style.overflow !== 'visible' && display !== 'inline' && display !== 'contents' && (width <= 1 || height <= 1))
    return true;
  return (
    position !== 'static' &&
    width > 0 &&
    (right + scrollX < -500 || (bottom + scrollY < -500 && Number.parseFloat(style.top) < -500))
  );
}

function fieldText(field: Element): string {
  if (field instanceof HTMLTextAreaElement) return shownValueOf(field) ?? '';
  const checked = checkedOf(field);
  return checked === undefined ? ` ${shownValueOf(field) ?? ''} ` : checked ? ' ☑ ' : ' ☐ ';
}

/** What a person could read of the page, as plain markup without shadow roots. A frame's key stands in its place. */
export function readableCopy(): { copy: HTMLElement; frames: ChildFrame[] } {
  // A document without a window loads nothing and runs nothing.
  const inert = document.implementation.createHTMLDocument();
  const frames: ChildFrame[] = [];
  const copyInto = (target: Element, element: Element, parent?: Painted): void => {
    const tag = tagOf(element);
    if (UNREAD.test(tag) || isOwnNode(element)) return;
    const style = getComputedStyle(element);
    if (isOutOfSight(element, style)) {
      if (isFadedOut(style) && awaitsScroll(element)) target.append(' (more appears here on scrolling) ');
      return;
    }
    const inline = style.display.startsWith('inline') || style.display === 'contents';
    const kept =
      ROLE_TAGS.get(attributeOf(element, 'role') ?? '') ??
      (tag === 'textarea' ? 'pre' : undefined) ??
      (KEPT.test(tag) ? tag : undefined);
    const plain = /^t(head|body|foot)$/.test(tag) || (inline && !isFrame(element));
    const copy = !kept && plain ? target : target.appendChild(inert.createElement(kept ?? 'div'));
    if (
      element instanceof HTMLAnchorElement &&
      /^(https?|mailto|tel):/.test(element.href) &&
      !attributeOf(element, 'href')?.startsWith('#')
    ) {
      copy.setAttribute('href', element.href);
    }
    if (tag === 'td' || tag === 'th') copy.setAttribute('colspan', attributeOf(element, 'colspan') ?? '1');
    if (style.visibility === 'visible' && isFrame(element)) {
      if (rectOf(element).height <= 1) return;
      frames.push(childFrameOf(element));
      copy.append(childFrameOf(element).key);
    } else if (/^(input|select|textarea)$/.test(tag)) {
      if (style.visibility === 'visible')
        copy.append(isField(element) ? fieldText(element) : ` ${attributeOf(element, 'value') ?? ''} `);
    } else {
      const drawn = drawnTextOf(element, tag);
      if (drawn && style.visibility === 'visible') copy.append(` ${drawn} `);
      const painted = { element, style, parent };
      let legible: boolean | undefined;
      for (const node of childrenOf(element)) {
        if (node instanceof Element) copyInto(copy, node, painted);
        else if (node instanceof Text) {
          if (/\S/.test(node.data)) legible ??= isLegible(painted);
          copy.append(legible === false ? ' ' : node.data);
        }
      }
      if (matches(element, 'details:not([open])>summary')) copy.append(' (closed; open it to read more)');
      if (style.display.startsWith('inline-')) target.append(' ');
    }
  };
  if (document.documentElement) copyInto(inert.body, document.documentElement);
  return { copy: inert.body, frames };
}
