import type { Lead } from '../../page/gesture';
import { overlaps } from '../geometry';
import { DIALOGS, isDeclaredControl, isEditable } from '../roles';
import { TABLE_ROWS } from '../rows';
import { closest, contains, isConnected, lineageOf, parentOf, queryAll, rectOf } from '../tree';
import { floats } from '../visibility';
import { controlAt } from './controls';
import { eventTargetOf, type Listen } from './events';
import type { GestureObservation, Reporter } from './reporter';

const ITEMS = 'a,button,input,li,[role],[onclick]';
const MOST_ITEMS = 4000;
const DEEPEST_MENU = 4;
const REMEMBERED_CONTROLS = 20;
/** A menu opens at most this far from what opens it. */
const REACH = 40;

function isShown(item: Element): boolean {
  if (!item.checkVisibility({ visibilityProperty: true })) return false;
  // Menus are also hidden far off the page.
  const { right, bottom } = rectOf(item);
  return right + scrollX > 0 && bottom + scrollY > 0;
}

/** Whether an item lies in a box that adjoins the element: a menu over the page or, if `inFlow`, a row's own buttons too. */
function belongsTo(opener: Element, item: Element, inFlow: boolean): boolean {
  if (closest(item, DIALOGS) !== closest(opener, DIALOGS)) return false;
  const { left, top, right, bottom } = rectOf(opener);
  const near = { left: left - REACH, top: top - REACH, right: right + REACH, bottom: bottom + REACH };
  const boxes = [...lineageOf(item)].filter((box) => !contains(box, opener));
  const shared = parentOf(boxes.at(-1) ?? item);
  const isBeside = inFlow && shared !== document.body && [...lineageOf(opener).take(3)].some((box) => box === shared);
  return boxes.some((box) => (isBeside || floats(box)) && overlaps(rectOf(box), near));
}

/** Hovering is a step only if it brought up the control that is then used. So this notes what came up under the pointer. */
export function recordHoverMenus(reporter: Reporter, listen: Listen): void {
  const openers = new WeakMap<Element, Element>();
  /** Whether each item was shown at the last look. */
  let items = new Map<Element, boolean>();
  let hovered: Element | undefined;
  /** The controls that the pointer has lately crossed, the latest first. */
  let crossed: Element[] = [];
  /** What comes up at the control that was last used is that gesture's doing. */
  let used: Element | undefined;
  let isTabbing = false;

  function couldOpen(element: Element | undefined): element is Element {
    if (!element || !isConnected(element) || isEditable(element) || items.get(element) === false) return false;
    return !used || !(contains(used, element) || contains(element, used));
  }

  /** A row shows its hidden links wherever the pointer enters it, however far from them. */
  function isInEnteredRow(item: Element, entered: Element): boolean {
    const row = closest(item, TABLE_ROWS);
    return (
      row !== undefined && items.has(item) && row === closest(entered, TABLE_ROWS) && !(used && contains(row, used))
    );
  }

  /** A style sheet has opened its menu as the pointer enters. A script opens one while the pointer rests. */
  function review(entered: Element | undefined, rested: Element | undefined): void {
    const all = queryAll(document, ITEMS).values().take(MOST_ITEMS);
    const now = new Map(all.map((item) => [item, isShown(item)]));
    const candidates = items.size > 0 ? [entered, rested].filter(couldOpen) : [];
    for (const [item, shown] of now) {
      if (!shown || items.get(item)) continue;
      const opener = candidates.find(
        (one) =>
          belongsTo(one, item, one === entered && items.has(item)) || (one === entered && isInEnteredRow(item, one)),
      );
      if (opener) openers.set(item, opener);
      else openers.delete(item);
    }
    items = now;
  }

  /** On its way to a menu the pointer crosses other controls. If the markup ties the menu to one, that is its opener. */
  function closestInMarkup(opener: Element, item: Element): Element {
    const outside = crossed.filter((other) => other !== item && openers.get(other) !== opener);
    for (const box of lineageOf(item)) {
      if (contains(box, opener)) break;
      const owner = outside.find((other) => contains(box, other));
      if (owner) return owner;
    }
    return opener;
  }

  /** Only a control can be hovered in a replay. One that shares a box with the item, such as its row's link, does as well. */
  function controlFor(opener: Element, item: Element, controls: GestureObservation['controls']): Element | undefined {
    const box = lineageOf(opener).find((outer) => outer !== document.body && contains(outer, item));
    const isSteady = (other: Element): boolean => other !== item && !openers.has(other);
    return controlAt(opener, controls) ?? (box && controls.values().find((one) => contains(box, one) && isSteady(one)));
  }

  review(undefined, undefined);
  listen('DOMContentLoaded', () => review(undefined, undefined));
  reporter.restListeners.push(() => review(undefined, hovered));
  listen('pointerover', (event) => {
    const hit = eventTargetOf(event);
    const entered = lineageOf(hit).find((box) => isDeclaredControl(box)) ?? hit;
    if (entered === hovered) return;
    review(entered, hovered);
    if (isDeclaredControl(entered)) crossed = [entered, ...crossed].slice(0, REMEMBERED_CONTROLS);
    hovered = entered;
  });
  listen('keydown', ({ key }) => {
    isTabbing = key === 'Tab';
  });
  listen('pointerdown', () => {
    isTabbing = false;
  });
  // Tabbing into a row shows its links too. A replay does not tab, so it must hover there.
  listen('focusin', (event) => {
    const row = isTabbing && closest(eventTargetOf(event), TABLE_ROWS);
    if (!row) return;
    for (const item of [...queryAll(row, ITEMS)].filter((one) => items.get(one) === false)) {
      openers.set(item, row);
      items.set(item, true);
    }
  });
  reporter.leadFinders.push(({ control, controls }): Lead[] => {
    if (isTabbing) return [];
    const leads: Lead[] = [];
    let item = control && closest(control, ITEMS);
    while (item && leads.length < DEEPEST_MENU) {
      const opener = openers.get(item);
      const opening =
        opener && isConnected(opener) ? controlFor(closestInMarkup(opener, item), item, controls) : undefined;
      openers.delete(item);
      if (!opening || opening === control) break;
      leads.unshift({ gesture: { kind: 'hover' }, target: reporter.describe(opening) });
      item = closest(opening, ITEMS);
    }
    used = control;
    return leads;
  });
}
