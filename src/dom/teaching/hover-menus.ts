import type { Lead } from '../../page/gesture';
import { overlaps } from '../geometry';
import { DIALOGS, isDeclaredControl, isEditable } from '../roles';
import { closest, contains, isConnected, lineageOf, parentOf, queryAll, rectOf } from '../tree';
import { controlAt } from './controls';
import { type Listen, originOf } from './events';
import type { Reporter } from './reporter';

const ITEMS = 'a,button,input,li,[role],[onclick]';
const MOST_ITEMS = 4000;
const DEEPEST_MENU = 4;
/** A menu opens at most this far from what opens it. */
const REACH = 40;

function shownItems(): Set<Element> {
  const items = queryAll(document, ITEMS).values().take(MOST_ITEMS);
  // Menus are also hidden far off to the side.
  return new Set(items.filter((item) => item.checkVisibility({ visibilityProperty: true }) && rectOf(item).right > 0));
}

/** Whether an item lies in a box that adjoins the element, as a menu does. */
function isInMenuOf(opener: Element, item: Element): boolean {
  if (closest(item, DIALOGS) !== closest(opener, DIALOGS)) return false;
  const { left, top, right, bottom } = rectOf(opener);
  const near = { left: left - REACH, top: top - REACH, right: right + REACH, bottom: bottom + REACH };
  const boxes = [...lineageOf(item)].filter((box) => !contains(box, opener));
  const floats = (box: Element): boolean => /absolute|fixed/.test(getComputedStyle(box).position);
  const isBeside = lineageOf(opener)
    .take(3)
    .some((box) => box !== document.body && boxes.some((own) => parentOf(own) === box));
  return boxes.some((box) => (isBeside || floats(box)) && overlaps(rectOf(box), near));
}

/** Hovering is a step only if it brought up the control that is then used. So this notes what came up under the pointer. */
export function recordHoverMenus(reporter: Reporter, listen: Listen): void {
  const openers = new WeakMap<Element, Element>();
  let shown = shownItems();
  let hovered: Element | undefined;
  /** What was last pressed. What comes up there is the press's doing. */
  let pressed: Element | undefined;

  /** Credits each item that has come up to the first of these that it may belong to. */
  function review(...candidates: (Element | undefined)[]): void {
    const now = shownItems();
    const possible = candidates
      .filter((one) => one !== undefined)
      .filter((one) => isConnected(one) && shown.has(one) === one.matches(ITEMS));
    for (const item of now) {
      if (shown.has(item)) continue;
      const opener = possible.find((one) => isInMenuOf(one, item));
      const isPressed = opener && pressed && (contains(pressed, opener) || contains(opener, pressed));
      if (opener && !isPressed && !isEditable(opener)) openers.set(item, opener);
      else openers.delete(item);
    }
    shown = now;
  }

  listen('pointerover', (event) => {
    const hit = originOf(event);
    const entered = lineageOf(hit).find((box) => isDeclaredControl(box)) ?? hit;
    if (entered === hovered) return;
    const left = hovered;
    hovered = entered;
    // A style sheet has opened its menu by now. A script opens one later, which shows as the pointer moves on.
    review(entered, left);
  });
  reporter.leadFinders.push(({ control, controls }): Lead[] => {
    const leads: Lead[] = [];
    let item = control && closest(control, ITEMS);
    while (item && leads.length < DEEPEST_MENU) {
      const opener = openers.get(item);
      openers.delete(item);
      const opening =
        opener && isConnected(opener)
          ? (controlAt(opener, controls) ?? nearestControl(opener, item, controls))
          : undefined;
      if (!opening) break;
      leads.unshift({ gesture: { kind: 'hover' }, target: reporter.describe(opening) });
      item = closest(opening, ITEMS);
    }
    pressed = control;
    return leads;
  });

  /** Only a control can be hovered in a replay. One that shares a box with the item, such as its row's link, does as well. */
  function nearestControl(opener: Element, item: Element, controls: Map<Element, Element>): Element | undefined {
    const box = lineageOf(opener).find((outer) => contains(outer, item));
    const isSteady = (other: Element): boolean => other !== item && !openers.has(other);
    return box && box !== document.body
      ? controls.values().find((one) => contains(box, one) && isSteady(one))
      : undefined;
  }
}
