// The flat tree, as it is rendered. A form's inputs shadow its own members by name (`<input name=tagName>`),
// so everything that may meet a form goes through the prototypes.

function getterOf<Owner extends object, Key extends keyof Owner>(
  prototype: Owner,
  key: Key,
): (owner: Owner) => Owner[Key] {
  const get = Object.getOwnPropertyDescriptor(prototype, key)?.get as (this: Owner) => Owner[Key];
  return (owner) => get.call(owner);
}

/** Readers go no deeper, since they recurse. The HTML parser stops nesting at 512, so only a script builds such a tree. */
export const DEEPEST = 600;

/** Lower case for HTML. */
export const tagOf = getterOf(Element.prototype, 'localName');
export const isConnected = getterOf(Node.prototype, 'isConnected');
export const textContentOf = getterOf(Node.prototype, 'textContent');
const parentNodeOf = getterOf(Node.prototype, 'parentNode');
export const ownChildrenOf = getterOf(Element.prototype, 'children');
export const previousOf = getterOf(Node.prototype, 'previousSibling');
export const nextOf = getterOf(Node.prototype, 'nextSibling');
export const clientHeightOf = getterOf(Element.prototype, 'clientHeight');
export const clientWidthOf = getterOf(Element.prototype, 'clientWidth');
export const scrollHeightOf = getterOf(Element.prototype, 'scrollHeight');
const childNodesOf = getterOf(Node.prototype, 'childNodes');
const openRootOf = getterOf(Element.prototype, 'shadowRoot');
const assignedSlotOf = getterOf(Element.prototype, 'assignedSlot');

export function attributeOf(element: Element, name: string): string | null {
  return Element.prototype.getAttribute.call(element, name);
}

export function rectOf(element: Element): DOMRect {
  return Element.prototype.getBoundingClientRect.call(element);
}

/** False under `display: none`, in a closed `<details>`, and for `display: contents`. */
export function hasBox(element: Element): boolean {
  return Element.prototype.checkVisibility.call(element);
}

export function matches(element: Element, selector: string): boolean {
  return Element.prototype.matches.call(element, selector);
}

export function queryAll(root: ParentNode, selector: string): NodeListOf<Element> {
  return root instanceof Element
    ? Element.prototype.querySelectorAll.call(root, selector)
    : root.querySelectorAll(selector);
}

export function rootOf(node: Node): Document | ShadowRoot {
  const root = Node.prototype.getRootNode.call(node);
  return root instanceof ShadowRoot ? root : document;
}

let openClosedRoot: (host: HTMLElement) => ShadowRoot | null = () => null;

/** Only an extension can see closed shadow roots, so the content script passes the means in. */
export function useClosedRoots(open: (host: HTMLElement) => ShadowRoot | null): void {
  openClosedRoot = open;
}

const SHADOW_HOSTS = /^(div|span|p|section|article|aside|header|footer|main|nav|blockquote|body|h[1-6])$|-/;
const closedRoots = new WeakMap<Element, ShadowRoot | null>();

export function shadowRootOf(element: Element): ShadowRoot | null {
  const known = openRootOf(element) ?? closedRoots.get(element);
  if (known !== undefined) return known;
  // Asking is slow, and other elements cannot have a root.
  if (!(element instanceof HTMLElement) || !SHADOW_HOSTS.test(tagOf(element))) return null;
  const closed = openClosedRoot(element);
  // An empty or custom element may still be waiting for its root.
  if (closed || (element.firstChild && !element.localName.includes('-'))) closedRoots.set(element, closed);
  return closed;
}

export function childrenOf(element: Element, root = shadowRootOf(element)): ArrayLike<Node> & Iterable<Node> {
  if (root) return root.childNodes;
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : undefined;
  return assigned?.length ? assigned : childNodesOf(element);
}

export function parentOf(node: Node): Element | null {
  const parent = parentNodeOf(node);
  if (parent instanceof ShadowRoot) return parent.host;
  if (!(parent instanceof Element)) return null;
  const closed = closedRoots.get(parent);
  if (closed) return [...closed.querySelectorAll('slot')].find((slot) => slot.assignedNodes().includes(node)) ?? parent;
  return (node instanceof Element ? assignedSlotOf(node) : (node as Text).assignedSlot) ?? parent;
}

/** The element itself, then its ancestors through slots and shadow hosts. */
export function* lineageOf(element: Element | null): Generator<Element> {
  for (let at = element; at; at = parentOf(at)) yield at;
}

export function closest(element: Element | null, selector: string): Element | undefined {
  for (const at of lineageOf(element)) if (matches(at, selector)) return at;
  return undefined;
}

/** True for the element itself too. */
export function contains(outer: Element, inner: Element | null): boolean {
  for (const at of lineageOf(inner)) if (at === outer) return true;
  return false;
}

/** The element and those below it, in order. `enter` can keep the search out of a subtree. */
export function* descendantsOf(element: Element, enter?: (inner: Element) => boolean): Generator<Element> {
  const levels: Iterator<Node>[] = [[element].values()];
  for (let level = levels.at(-1); level; level = levels.at(-1)) {
    const { done, value: node } = level.next();
    if (done) levels.pop();
    else if (node instanceof Element && (node === element || enter?.(node) !== false)) {
      yield node;
      levels.push(childrenOf(node)[Symbol.iterator]());
    }
  }
}

/** What a click at this point of the frame's viewport would hit, inside shadow roots too. */
export function elementAt(x: number, y: number): Element | null {
  let hit = document.elementFromPoint(x, y);
  while (hit) {
    const root = shadowRootOf(hit);
    const inner = root?.elementFromPoint(x, y);
    if (!inner || rootOf(inner) !== root) break;
    hit = inner;
  }
  return hit;
}

export function focusedElement(): Element | null {
  let focused = document.activeElement;
  while (focused) {
    const inner = shadowRootOf(focused)?.activeElement;
    if (!inner) break;
    focused = inner;
  }
  return focused;
}

export function hasOwnText(element: Element): boolean {
  return [...childrenOf(element)].some((node) => node instanceof Text && node.data.trim() !== '');
}
