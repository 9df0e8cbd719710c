import { collapseSpaces } from '../text';
import { attributeOf, childrenOf, tagOf } from './tree';

const NO_TEXT = /^(script|style|noscript|template|select|textarea|datalist|iframe|object|desc|title)$/;

/** The displayed text under an element, one entry a block, up to about `limit` characters. */
export function textBlocksOf(element: Element, limit = 300, skip?: (inner: Element) => boolean): string[] {
  const blocks: string[] = [];
  let open = '';
  let room = limit;
  const closeBlock = (): void => {
    const block = collapseSpaces(open);
    if (block) blocks.push(block);
    open = '';
  };
  const read = (parent: Element): void => {
    for (const node of childrenOf(parent)) {
      if (room <= 0) return;
      if (node instanceof Text) {
        open += node.data;
        room -= node.data.trim().length;
      } else if (node instanceof Element && !NO_TEXT.test(tagOf(node))) {
        const { display, visibility } = getComputedStyle(node);
        if (display === 'none' || visibility === 'hidden') continue;
        const breaks = (display !== 'inline' && display !== 'contents') || tagOf(node) === 'br';
        if (breaks) closeBlock();
        if (skip?.(node)) open += ' ';
        else if (tagOf(node) === 'img') open += ` ${attributeOf(node, 'alt') ?? ''} `;
        else read(node);
        if (breaks) closeBlock();
      }
    }
  };
  read(element);
  closeBlock();
  return blocks;
}

export function textOf(element: Element, limit?: number, skip?: (inner: Element) => boolean): string {
  return textBlocksOf(element, limit, skip).join(' ');
}
