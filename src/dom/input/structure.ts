import { textOf } from '../text-of';
import { isConnected, matches, queryAll, shadowRootOf, tagOf, textContentOf } from '../tree';
import { isRendered, isVisible } from '../visibility';
import { isCustomChoice } from './popups';

const CONTROLS =
  'a[href],button,input,select,textarea,iframe,dialog,[contenteditable],[onclick],[popover],[role=button],[role=link],' +
  '[role=option],[role^=menuitem],[role=tab],[role=checkbox],[role=radio],[role=treeitem],[role$=dialog]';
/** Lists and panels may hold controls that only a listener gives away. */
const REVEALABLE = `${CONTROLS},ul,[hidden],[style*=none]`;
/** So much text, coming or going in one piece, is content rather than a hint. */
const CONTENT_LENGTH = 300;
const MAX_LOOKS = 50;
const MAX_TRACKED = 200;

function isContent(element: Element): boolean {
  return (textContentOf(element)?.length ?? 0) > CONTENT_LENGTH;
}

function controlsIn(element: Element): Element[] {
  if (matches(element, CONTROLS)) return [element];
  return [...queryAll(shadowRootOf(element) ?? element, CONTROLS)].slice(0, MAX_LOOKS);
}

/** The same for an element and for its copy that a framework draws in its place. */
function likenessOf(element: Element): string {
  return `${tagOf(element)} ${textContentOf(element)?.slice(0, CONTENT_LENGTH)}`;
}

function likenesses(elements: Element[]): Set<string> {
  return new Set(elements.flatMap((element) => [element, ...controlsIn(element)]).map(likenessOf));
}

/** Tells whether controls have appeared, or content has been replaced, since it was made. */
export class Structure {
  #hidden: Element[];
  #added: Element[] = [];
  #everAdded = new WeakSet<Element>();
  #removed: Element[] = [];

  // A style sheet can reveal a menu with no change to the DOM, so what is hidden must be known beforehand.
  constructor(roots: Iterable<Document | ShadowRoot>) {
    const isHidden = (element: Element): boolean => !isRendered(element, { opacityProperty: true });
    this.#hidden = [...roots].flatMap((root) => [...queryAll(root, REVEALABLE)].filter(isHidden));
  }

  note(added: Element[], removed: Element[]): void {
    const old = removed.filter((element) => !this.#everAdded.has(element) && !matches(element, 'script,style'));
    if (this.#removed.length < MAX_TRACKED) this.#removed.push(...old.slice(0, MAX_TRACKED));
    for (const element of added) this.#everAdded.add(element);
    if (added.length > 0) this.#added = [...this.#added, ...added].slice(-MAX_TRACKED);
  }

  revealed(): Element[] {
    return this.#hidden.filter((element) => isVisible(element));
  }

  added(): Element[] {
    return this.#added.filter(isConnected);
  }

  /** Those of the elements that are no copy of one that was removed. */
  withoutRedrawn(appeared: Element[]): Element[] {
    const before = likenesses(this.#removed);
    return appeared.filter((element) => !before.has(likenessOf(element)));
  }

  /** `appeared` are the elements that were added or revealed. */
  isChangedBy(appeared: Element[]): boolean {
    const [before, now] = [likenesses(this.#removed), likenesses(appeared)];
    if (this.#removed.some((element) => isContent(element) && !now.has(likenessOf(element)))) return true;
    const isNew = (element: Element): boolean => !before.has(likenessOf(element));
    const shown = appeared.filter(isNew).slice(-MAX_LOOKS);
    // A small box that is redrawn around the same controls is no new choice, whatever else its text now says.
    const isRedrawn = (element: Element): boolean => controlsIn(element).some((control) => !isNew(control));
    if (shown.some((one) => !isRedrawn(one) && (isCustomChoice(one) || (isContent(one) && isVisible(one)))))
      return true;
    const controls = [...new Set(shown.flatMap(controlsIn))].filter((control) => isNew(control) && isVisible(control));
    const [first] = controls;
    // A field's own "clear" or "show password" icon comes and goes as it is typed in.
    const loneIcon =
      controls.length === 1 && first && matches(first, 'button,[role=button]') && textOf(first, 9).length < 2;
    return controls.length > 0 && !loneIcon;
  }
}
