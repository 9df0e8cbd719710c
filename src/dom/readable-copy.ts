import type { ChildFrame } from '../page/snapshot';
import { drawnTextOf } from './drawn-text';
import { checkedOf, shownValueOf } from './field-values';
import { childFrameOf, isFrame } from './frame-links';
import { isOwnNode } from './highlights';
import { isField } from './roles';
import { attributeOf, childrenOf, matches, tagOf } from './tree';
import { awaitsScroll, conceals, isErased, isReadable, isVisible, type Styled, styledOf } from './visibility';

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
  const copyInto = (target: Element, element: Element, parent?: Styled): void => {
    const tag = tagOf(element);
    if (UNREAD.test(tag) || isOwnNode(element)) return;
    const styled = styledOf(element, parent);
    const { style } = styled;
    if (style.display === 'none' || style.contentVisibility === 'hidden') return;
    if (isErased(styled)) {
      const fadesIn = awaitsScroll(element) && Number.parseFloat(style.transitionDuration) > 0;
      if (fadesIn) target.append(' (more appears here on scrolling) ');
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
    if (isFrame(element)) {
      if (!isVisible(element, styled)) return;
      frames.push(childFrameOf(element));
      copy.append(childFrameOf(element).key);
    } else if (/^(input|select|textarea)$/.test(tag)) {
      if (isVisible(element, styled))
        copy.append(isField(element) ? fieldText(element) : ` ${attributeOf(element, 'value') ?? ''} `);
    } else {
      const drawn = drawnTextOf(element, tag);
      if (drawn && isVisible(element, styled)) copy.append(` ${drawn} `);
      let readable: boolean | undefined;
      for (const node of childrenOf(element)) {
        if (node instanceof Element) copyInto(copy, node, styled);
        else if (node instanceof Text) {
          if (/\S/.test(node.data)) readable ??= isReadable(node, styled);
          copy.append(readable === false ? ' ' : node.data);
        }
      }
      if (matches(element, 'details:not([open])>summary') && isVisible(element, styled))
        copy.append(' (closed; open it to read more)');
      if (style.display.startsWith('inline-')) target.append(' ');
    }
    // Even without its text, a hidden link would give its address away, and a hidden table its rows.
    if (copy !== target && conceals(styled) && !copy.textContent.trim()) copy.remove();
  };
  if (document.documentElement) copyInto(inert.body, document.documentElement);
  return { copy: inert.body, frames };
}
