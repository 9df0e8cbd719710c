import { textOf } from '../text-of';
import { closest, isConnected, matches, queryAll, shadowRootOf, textContentOf } from '../tree';
import { isVisible } from '../visibility';

const CONTROLS =
  'a[href],button,input,select,textarea,iframe,dialog,[contenteditable],[onclick],[popover],[role=button],[role=link],' +
  '[role=option],[role^=menuitem],[role=tab],[role=checkbox],[role=radio],[role=treeitem],[role$=dialog]';
/** Lists and panels may hold controls that only a listener gives away. */
const REVEALABLE = `${CONTROLS},ul,[hidden],[style*=none]`;
/** So much text, coming or going in one piece, is content rather than a hint. */
const CONTENT_LENGTH = 300;
const MAX_LOOKS = 50;

export function isContent(element: Element): boolean {
  return (textContentOf(element)?.length ?? 0) > CONTENT_LENGTH;
}

function controlsIn(element: Element): Element[] {
  if (matches(element, CONTROLS)) return [element];
  return [...queryAll(shadowRootOf(element) ?? element, CONTROLS)].slice(0, MAX_LOOKS);
}

/** A list of suggestions or a menu, built from plain elements. */
function isCustomChoice(element: Element): boolean {
  if (!isVisible(element) || !textOf(element, 10) || closest(element, 'label,button,a,[role=tooltip]')) return false;
  const items = [element, ...[...queryAll(element, 'li,div,span')].slice(0, 5)];
  if (items.some((item) => getComputedStyle(item).cursor === 'pointer')) return true;
  const list = closest(element, 'ul') ?? element;
  const floats = (box: Element | null): boolean => !!box && /absolute|fixed/.test(getComputedStyle(box).position);
  return (floats(list) && queryAll(list, 'li,div').length > 1) || (floats(list.parentElement) && matches(list, 'ul'));
}

/** Tells whether controls have appeared since it was made. */
export class Structure {
  #hidden: Element[];

  // A style sheet can reveal a menu with no change to the DOM, so what is hidden must be known beforehand.
  constructor(roots: Iterable<Document | ShadowRoot>) {
    const isHidden = (element: Element): boolean =>
      !Element.prototype.checkVisibility.call(element, { visibilityProperty: true, opacityProperty: true });
    this.#hidden = [...roots].flatMap((root) => [...queryAll(root, REVEALABLE)].filter(isHidden));
  }

  revealed(): Element[] {
    return this.#hidden.filter(isVisible);
  }

  /** `appeared` are the elements that were added or revealed. */
  static isRestructuredBy(appeared: Element[]): boolean {
    const shown = appeared.filter(isConnected).slice(-MAX_LOOKS);
    if (shown.some((element) => isCustomChoice(element) || (isContent(element) && isVisible(element)))) return true;
    const controls = [...new Set(shown.flatMap(controlsIn))].filter(isVisible);
    const [first] = controls;
    // A field's own "clear" or "show password" icon comes and goes as it is typed in.
    const loneIcon =
      controls.length === 1 && first && matches(first, 'button,[role=button]') && textOf(first, 9).length < 2;
    return controls.length > 0 && !loneIcon;
  }

  static isReplacedBy(removed: Element): boolean {
    return isContent(removed) && !matches(removed, 'script,style');
  }
}
