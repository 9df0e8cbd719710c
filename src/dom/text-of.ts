import { collapseSpaces } from '../text';
import { spellOut } from '../text/typography';
import { perTask } from './per-task';
import { type Drawn, drawnTextOf, NOTHING_DRAWN } from './reader/drawn-text';
import { typeset, typesetNumbers } from './reader/typeset';
import { isField } from './roles';
import { secretEditors } from './secret-editors';
import { isSeen, type Scope, scopeOf } from './snapshot/scope';
import { seenPartOf, shownChildrenOf } from './snapshot/text-slice';
import { attributeOf, childrenOf, DEEPEST, lineageOf, parentOf, tagOf } from './tree';
import { conceals, isReadable, isVisible, type Styled, styledAlone, styledOf } from './visibility';

/** Elements whose text children are not drawn as page text. */
export const HOLDS_NO_TEXT = /^(script|style|noscript|template|select|textarea|datalist|iframe|object|desc|title)$/;

type Skip = (inner: Element) => boolean;

/** Which of an element's text is read. */
export interface Filter<Box extends Styled> {
  /** Undefined if nothing in the element is. */
  enter(element: Element, parent?: Box): Box | undefined;
  textOf(node: Text, holder: Box): string;
  drawnTextOf(box: Box, tag: string): Drawn;
  childrenOf?(element: Element): Iterable<Node>;
}

function altTextOf({ element }: Styled, tag: string): Drawn {
  return tag === 'img' ? { before: ` ${attributeOf(element, 'alt') ?? ''} `, after: '' } : NOTHING_DRAWN;
}

/** Controls are known again by this text, so it leaves out what follows their state or their place in a list. */
const RENDERED: Filter<Styled> = {
  enter: styledAlone,
  textOf: (node, holder) => typesetNumbers(node.data, holder, node),
  drawnTextOf: altTextOf,
};

export const READABLE: Filter<Styled> = {
  enter: styledOf,
  textOf: (node, holder) => (isReadable(node, holder) ? typeset(node.data, holder, node) : ''),
  drawnTextOf(box, tag) {
    const drawn = drawnTextOf(box, tag);
    return drawn === NOTHING_DRAWN || conceals(box) ? NOTHING_DRAWN : drawn;
  },
};

/** A field's value is data, to which nothing may be added. */
const RENDERED_VALUE: Filter<Styled> = { ...RENDERED, textOf: ({ data }) => data };
const READABLE_VALUE: Filter<Styled> = {
  enter: styledOf,
  textOf: (node, holder) => (isReadable(node, holder) ? node.data : ''),
  drawnTextOf: (box, tag) => (tag === 'img' && isVisible(box.element, box) ? altTextOf(box, tag) : NOTHING_DRAWN),
};

/** The text that the map would show, were the page scrolled there. */
export const SEEN: Filter<Scope> = {
  enter: scopeOf,
  childrenOf: shownChildrenOf,
  textOf: (node, holder) => typeset(seenPartOf(node, holder)?.text ?? '', holder, node),
  drawnTextOf: (scope, tag) => (isSeen(scope) ? drawnTextOf(scope, tag) : NOTHING_DRAWN),
};

/** The text in an element, one entry a block, up to about `limit` characters. */
export function readBlocks<Box extends Styled>(
  element: Element,
  filter: Filter<Box>,
  limit: number,
  skip?: Skip,
): string[] {
  const blocks: string[] = [];
  let open = '';
  let room = limit;
  const closeBlock = (): void => {
    const block = collapseSpaces(spellOut(open));
    if (block) blocks.push(block);
    open = '';
  };
  const read = (holder: Box, depth: number): void => {
    const { before, after } = filter.drawnTextOf(holder, tagOf(holder.element));
    open += before;
    for (const node of (filter.childrenOf ?? childrenOf)(holder.element)) {
      if (room <= 0) return;
      if (node instanceof Text) {
        const text = /\S/.test(node.data) ? filter.textOf(node, holder) : node.data;
        open += text;
        room -= text.trim().length;
      } else if (node instanceof Element && !HOLDS_NO_TEXT.test(tagOf(node)) && depth < DEEPEST) {
        const inner = filter.enter(node, holder);
        if (!inner || inner.display === 'none' || inner.style.visibility === 'hidden') continue;
        const breaks = (inner.display !== 'inline' && inner.display !== 'contents') || tagOf(node) === 'br';
        if (breaks) closeBlock();
        if (skip?.(node) || secretEditors.has(node)) open += ' ';
        else read(inner, depth + 1);
        if (breaks) closeBlock();
      }
    }
    open += after;
  };
  const root = filter.enter(element);
  if (root) read(root, 0);
  closeBlock();
  return blocks;
}

/** The rendered text in an element, one entry a block, up to about `limit` characters. It includes text for screen readers. */
export function textBlocksOf(element: Element, limit = 300, skip?: Skip): string[] {
  return readBlocks(element, isField(element) ? RENDERED_VALUE : RENDERED, limit, skip);
}

export function textOf(element: Element, limit?: number, skip?: Skip): string {
  return textBlocksOf(element, limit, skip).join(' ');
}

/** Like `textBlocksOf`, but only what a person can read. Use it for anything but a name that the model is to see. */
export function readableBlocksOf(element: Element, limit = 300, skip?: Skip): string[] {
  return readBlocks(element, isField(element) ? READABLE_VALUE : READABLE, limit, skip);
}

export function readableTextOf(element: Element, limit?: number, skip?: Skip): string {
  return readableBlocksOf(element, limit, skip).join(' ');
}

/** A snapshot reads many names, and their ancestors are mostly the same. */
const sharedScopeOf: (element: Element) => Scope | undefined = perTask((element: Element) => {
  const parent = parentOf(element);
  if (!parent) return scopeOf(element);
  const outer = lineageOf(parent).drop(DEEPEST).next().done ? sharedScopeOf(parent) : undefined;
  return outer && scopeOf(element, outer);
});

const SEEN_NAME: Filter<Scope> = {
  enter: sharedScopeOf,
  childrenOf: shownChildrenOf,
  textOf: (node, holder) => (seenPartOf(node, holder) ? RENDERED.textOf(node, holder) : ''),
  drawnTextOf: (scope, tag) => (scope.inView ? altTextOf(scope, tag) : NOTHING_DRAWN),
};

/** The part of `textOf` that can be seen. It has no marks of state, so a name stays the same when that changes. */
export function seenNameOf(element: Element, limit = 300, skip?: Skip): string {
  return readBlocks(element, SEEN_NAME, limit, skip).join(' ');
}

/** Like `readableBlocksOf`, and also without what a box cuts off or what lies beside the screen for good. */
export function seenBlocksOf(element: Element, limit = 300, skip?: Skip): string[] {
  return readBlocks(element, SEEN, limit, skip);
}

export function seenTextOf(element: Element, limit?: number): string {
  return seenBlocksOf(element, limit).join(' ');
}
