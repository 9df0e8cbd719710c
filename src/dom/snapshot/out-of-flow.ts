import type { Box } from '../../page/snapshot';
import { markSensitive } from '../field-values';
import { isOwnNode } from '../highlights';
import { scrollRangeOf } from '../overflow';
import {
  elementAt,
  hasBox,
  isConnected,
  ownChildrenOf,
  parentOf,
  rectOf,
  scrollHeightOf,
  shadowRootOf,
  tagOf,
} from '../tree';
import { LONG_LIST, SLACK } from './long-lists';

/** For each element, the children that lead to something on screen wherever they themselves are. */
export type Trails = Map<Element, Set<Element>>;

/** A changed class can restyle a whole page. A map waits for this many elements, and idle time does the rest. */
const RESTYLED_PER_MAP = 400;
const PROBES_PER_SIDE = 4;

function isDisplaced(style: CSSStyleDeclaration): boolean {
  const { position } = style;
  if (position === 'relative' ? style.top !== '0px' : position !== 'static') return true;
  return style.transform !== 'none' || style.translate !== 'none';
}

function spillsOver(element: Element): boolean {
  return scrollRangeOf(element) > SLACK;
}

/**
 * The walk skips boxes that are off screen. This is the list of elements that can be drawn far from their
 * parent's box, made once and kept up to date from mutations, so that the walk still finds them.
 */
export class OutOfFlowElements {
  #displaced = new Set<Element>();
  /** These pull all that follows them up, out of their ancestors' boxes. */
  #pulling = new Set<Element>();
  /** Not displayed, so not looked into yet. */
  #latent = new Set<Element>();
  #added = new Set<Element>(document.children);
  #restyled = new Set<Element>();
  #backlog: Element[] = [];
  #idleTask = 0;

  constructor(private readonly onShadowRoot: (root: ShadowRoot) => void) {}

  noteAdded(element: Element): void {
    this.#added.add(element);
    if (this.#added.size > 5000) this.#added = new Set([document.documentElement]);
    if (/^(style|link)$/.test(tagOf(element))) this.noteRestyled(document.documentElement);
  }

  noteRestyled(element: Element): void {
    this.#restyled.add(element);
    if (this.#restyled.size > 5000) this.#restyled = new Set([document.documentElement]);
  }

  stop(): void {
    cancelIdleCallback(this.#idleTask);
  }

  trailsInto(reach: Box): Trails {
    this.#catchUp();
    const trails: Trails = new Map();
    const mark = (start: Element | null): void => {
      for (
        let child = start, parent = child && parentOf(child);
        child && parent;
        child = parent, parent = parentOf(child)
      ) {
        const known = trails.get(parent);
        trails.set(parent, (known ?? new Set<Element>()).add(child));
        if (known) return;
      }
    };
    for (const element of this.#displaced) {
      const { top, bottom, width, height } = rectOf(element);
      if (top === 0 && width === 0 && height === 0 && !isConnected(element)) this.#displaced.delete(element);
      else if (top < reach.bottom && (bottom > reach.top || top + scrollHeightOf(element) > reach.top)) mark(element);
    }
    for (const element of this.#pulling) {
      if (!isConnected(element)) this.#pulling.delete(element);
      else if (rectOf(element).top < reach.bottom) mark(element);
    }
    // What the backlog hides is most likely a dialog or a bar, which a few probes find.
    for (let probe = 0; this.#backlog.length > 0 && probe < PROBES_PER_SIDE ** 2; probe++) {
      const [column, row] = [probe % PROBES_PER_SIDE, Math.floor(probe / PROBES_PER_SIDE)];
      const along = (step: number, length: number): number => 20 + ((length - 50) * step) / (PROBES_PER_SIDE - 1);
      mark(elementAt(along(column, innerWidth), along(row, innerHeight)));
    }
    return trails;
  }

  #catchUp(): void {
    for (const element of this.#latent) {
      if (!isConnected(element)) this.#latent.delete(element);
      else if (hasBox(element)) this.#added.add(element);
    }
    this.#scan([...this.#added], Infinity);
    this.#added.clear();
    // Small changes first, so that a restyled page cannot starve them.
    const restyled = [...this.#restyled];
    this.#restyled.clear();
    for (const element of restyled)
      this.#inspect(element, restyled.length > RESTYLED_PER_MAP ? this.#backlog : undefined);
    const stack = restyled.length > RESTYLED_PER_MAP ? [] : restyled;
    this.#scan(stack, RESTYLED_PER_MAP);
    this.#backlog = [...new Set(this.#backlog.concat(stack))];
    this.#scanWhenIdle();
  }

  #scanWhenIdle(): void {
    this.stop();
    if (this.#backlog.length === 0) return;
    this.#idleTask = requestIdleCallback(() => {
      this.#scan(this.#backlog, RESTYLED_PER_MAP);
      this.#scanWhenIdle();
    });
  }

  #scan(stack: Element[], limit: number): void {
    for (let done = 0; done < limit && stack.length > 0; done++) this.#inspect(stack.pop() as Element, stack);
  }

  #inspect(element: Element, stack: Element[] | undefined): void {
    const tag = tagOf(element);
    if (tag === 'input' && (element as HTMLInputElement).type === 'password') markSensitive(element);
    if (/^(head|script|style|option|br)$/.test(tag) || isOwnNode(element)) return;
    const style = getComputedStyle(element);
    if (!hasBox(element) && style.display !== 'contents') {
      if (isConnected(element)) this.#latent.add(element);
      return;
    }
    this.#latent.delete(element);
    if (isDisplaced(style)) this.#displaced.add(element);
    if (Number.parseFloat(style.marginTop) < -SLACK) this.#pulling.add(element);
    if (!stack || tag === 'svg') return;
    const root = shadowRootOf(element);
    if (root) {
      this.onShadowRoot(root);
      stack.push(...root.children);
    }
    const children = ownChildrenOf(element);
    const { length } = children;
    for (let at = 0; at < length; at++) {
      const child = children[at] as Element;
      stack.push(child);
      // The walk looks at only a part of a long list, so it would not notice a child that spills over.
      if (length > LONG_LIST && spillsOver(child)) this.#displaced.add(child);
    }
  }
}
