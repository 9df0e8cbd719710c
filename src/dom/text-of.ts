import { collapseSpaces } from '../text';
import { attributeOf, childrenOf, tagOf } from './tree';
import { isReadable, isVisible, type Styled, styledOf } from './visibility';

/** Elements whose text children are not drawn as page text. */
export const HOLDS_NO_TEXT = /^(script|style|noscript|template|select|textarea|datalist|iframe|object|desc|title)$/;

type Skip = (inner: Element) => boolean;

/** Whether there is a letter or a digit in it. */
export function hasWords(text: string): boolean {
  return /[\p{L}\p{N}]/u.test(text);
}

/** With `styled`, only readable text is kept. */
function readBlocks(element: Element, limit: number, skip: Skip | undefined, styled?: Styled): string[] {
  const blocks: string[] = [];
  let open = '';
  let room = limit;
  const closeBlock = (): void => {
    const block = collapseSpaces(open);
    if (block) blocks.push(block);
    open = '';
  };
  const read = (parent: Element, holder: Styled | undefined): void => {
    let readable: boolean | undefined;
    for (const node of childrenOf(parent)) {
      if (room <= 0) return;
      if (node instanceof Text) {
        const { length } = node.data.trim();
        if (holder && length > 0) readable ??= isReadable(node, holder);
        if (readable === false) continue;
        open += node.data;
        room -= length;
      } else if (node instanceof Element && !HOLDS_NO_TEXT.test(tagOf(node))) {
        const inner = holder && styledOf(node, holder);
        const { display, visibility } = inner?.style ?? getComputedStyle(node);
        if (display === 'none' || visibility === 'hidden') continue;
        const breaks = (display !== 'inline' && display !== 'contents') || tagOf(node) === 'br';
        if (breaks) closeBlock();
        if (skip?.(node)) open += ' ';
        else if (tagOf(node) !== 'img') read(node, inner);
        else if (!inner || isVisible(node, inner)) open += ` ${attributeOf(node, 'alt') ?? ''} `;
        if (breaks) closeBlock();
      }
    }
  };
  read(element, styled);
  closeBlock();
  return blocks;
}

/** The rendered text in an element, one entry a block, up to about `limit` characters. It includes text for screen readers. */
export function textBlocksOf(element: Element, limit = 300, skip?: Skip): string[] {
  return readBlocks(element, limit, skip);
}

export function textOf(element: Element, limit?: number, skip?: Skip): string {
  return textBlocksOf(element, limit, skip).join(' ');
}

/** Like `textBlocksOf`, but only what a person can read. Use it for anything but a name that the model is to see. */
export function readableBlocksOf(element: Element, limit = 300, skip?: Skip): string[] {
  return readBlocks(element, limit, skip, styledOf(element));
}

export function readableTextOf(element: Element, limit?: number): string {
  return readableBlocksOf(element, limit).join(' ');
}
