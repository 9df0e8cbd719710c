// What an action brought up that asks for an answer, so that actions planned without it may have to wait.
import type { Effects } from '../../page/effects';
import { areaOf, middleOf, viewportBox } from '../geometry';
import { DIALOGS, isEditable, roleOf } from '../roles';
import { ROWS } from '../rows';
import { textOf } from '../text-of';
import { closest, contains, elementAt, focusedElement, lineageOf, matches, queryAll, rectOf } from '../tree';
import { floats, isVisible } from '../visibility';

const MODAL = ':modal,[aria-modal=true],[role=alertdialog]';
const OPTIONS = '[role=option],[role^=menuitem]';
const BUTTONS = 'button,[role=button]';
const NEW_FIELDS = 'input,textarea,select';
const MAX_LOOKS = 50;
/** Suggestions start at most this far from their field. */
const BESIDE_PX = 40;

/** It lies over the page. An app's panes may be positioned too, but are large and stack on nothing. */
export function overlays(box: Element): boolean {
  const isSmall = (): boolean => areaOf(rectOf(box)) < areaOf(viewportBox()) / 6;
  return floats(box) && (getComputedStyle(box).zIndex !== 'auto' || matches(box, ':popover-open,:modal') || isSmall());
}

/** The visible ones among the elements and their descendants. */
export function shownIn(elements: Element[], selector: string): Element[] {
  const found = elements.flatMap((element) =>
    matches(element, selector) ? element : [...queryAll(element, selector)],
  );
  return [...new Set(found)].slice(0, MAX_LOOKS).filter((element) => isVisible(element));
}

/** A list of suggestions or a menu, built from plain elements. */
export function isCustomChoice(element: Element): boolean {
  if (!isVisible(element) || !textOf(element, 10) || closest(element, 'label,button,a,[role=tooltip]')) return false;
  const items = [element, ...[...queryAll(element, 'li,div,span')].slice(0, 5)];
  if (items.some((item) => getComputedStyle(item).cursor === 'pointer')) return true;
  const list = closest(element, 'ul') ?? element;
  return (floats(list) && queryAll(list, 'li,div').length > 1) || (floats(list.parentElement) && matches(list, 'ul'));
}

/** A dialog that blocks the page or has taken the focus. A hand-made one shows by its backdrop. */
function hasDialog(appeared: Element[], subject: Element | undefined): boolean {
  const isOver = (box: Element): boolean => !contains(box, subject ?? null);
  const demands = (box: Element): boolean => matches(box, MODAL) || contains(box, focusedElement());
  if (shownIn(appeared, DIALOGS).some((box) => isOver(box) && demands(box))) return true;
  const { x, y } = middleOf(viewportBox());
  const isBackdrop = (box: Element): boolean =>
    getComputedStyle(box).position === 'fixed' && areaOf(rectOf(box)) > areaOf(viewportBox()) * 0.9;
  const layers = [elementAt(x, y), elementAt(1, y)].flatMap((hit) => lineageOf(hit).find(isBackdrop) ?? []);
  // An app's shell fills the screen too, so an old layer counts only if it now lies over what was acted on.
  const spot = subject && isVisible(subject) ? middleOf(rectOf(subject)) : undefined;
  const onTop = spot ? elementAt(spot.x, spot.y) : null;
  return layers.some(
    (layer) => isOver(layer) && (contains(layer, onTop) || appeared.some((one) => contains(one, layer))),
  );
}

/** A button has brought up a box that holds other buttons and nothing else. */
function isPlainMenu(appeared: Element[], subject: Element): boolean {
  if (roleOf(subject) !== 'button' || !isVisible(subject)) return false;
  const isButton = (one: Element): boolean => matches(one, BUTTONS);
  return appeared.some(
    (box) =>
      !matches(box, ROWS) &&
      shownIn([box], BUTTONS).length > 1 &&
      !textOf(box, 1, isButton) &&
      queryAll(box, NEW_FIELDS).length === 0,
  );
}

function hasList(appeared: Element[], subject: Element | undefined): boolean {
  const isChoice = (one: Element): boolean =>
    !closest(one, '[role=toolbar],[role=menubar],[role=tablist]') && !matches(one, 'table,tbody,tr');
  const isLoose = (one: Element): boolean =>
    lineageOf(one).some((box) => overlays(box) && !contains(box, subject ?? null));
  const isLine = subject instanceof HTMLInputElement && isEditable(subject);
  // An editor's completions are an offer: its text stands without them.
  if (subject && isEditable(subject) && !isLine && roleOf(subject) !== 'combobox') return false;
  const hangsOnField = (one: Element): boolean => {
    const [field, list] = [rectOf(subject ?? one), rectOf(one)];
    return isLine && list.left < field.right && Math.abs(list.top - field.bottom) < BESIDE_PX;
  };
  const options = shownIn(appeared, OPTIONS).filter(isChoice);
  if (options.some((one) => isLoose(one) || hangsOnField(one) || closest(subject ?? null, '[aria-expanded=true]')))
    return true;
  if (subject && isPlainMenu(appeared.filter(isChoice), subject)) return true;
  // Without roles, suggestions can be told from an editor's toolbar only at a one-line field.
  const offers = (one: Element): boolean => isCustomChoice(one) || shownIn([one], 'a[href]').length > 0;
  return isLine && appeared.some((one) => isChoice(one) && (isLoose(one) || hangsOnField(one)) && offers(one));
}

/** Filling in or ticking one field has brought up others, which are empty. */
function hasNewFields(appeared: Element[], subject: Element | undefined): boolean {
  if (!subject || !matches(subject, `${NEW_FIELDS},label,[role=combobox],[aria-checked]`)) return false;
  const isEmpty = (field: Element): boolean =>
    (isEditable(field) || field instanceof HTMLSelectElement) && !(field as HTMLInputElement).value;
  return shownIn(appeared, NEW_FIELDS).some(
    (field) => isEmpty(field) && field !== focusedElement() && !contains(subject, field),
  );
}

/** `appeared` are the elements that the action on `subject` added or revealed. */
export function openedBy(appeared: Element[], subject: Element | undefined): Effects['opened'] {
  const latest = appeared.slice(-MAX_LOOKS);
  if (latest.length === 0) return undefined;
  if (hasDialog(appeared, subject)) return 'dialog';
  return hasList(latest, subject) ? 'list' : hasNewFields(latest, subject) ? 'fields' : undefined;
}
