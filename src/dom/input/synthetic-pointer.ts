import type { ClickOptions, Point } from '../../page/browser';
import type { ClickPhase } from '../../page/frame-acting';
import { type Modifier, modifierFlags, modifierStrokes } from '../../page/keys';
import { closest, contains, elementAt, focusedElement, lineageOf } from '../tree';
import { BUBBLING } from './event-init';

export const FOCUSABLE = 'a[href],button,input,select,textarea,summary,[tabindex],[contenteditable]';
const BUTTONS = { left: [0, 1], middle: [1, 4], right: [2, 2] } as const;

let hovered: Element | null = null;
/** What the button went down on, while it is held. */
let pressed: Element | null = null;
let drag: { source: Element | undefined; data?: DataTransfer; over?: Element | null } | undefined;

export function eventInitAt({ x, y }: Point): MouseEventInit {
  return {
    bubbles: true,
    cancelable: true,
    composed: true,
    view: window,
    clientX: x,
    clientY: y,
    screenX: x,
    screenY: y,
  };
}

/** Sends the pointer event and its mouse twin. False if the page cancelled the latter. */
function fire(target: Element | null, phase: string, init: MouseEventInit): boolean {
  target?.dispatchEvent(
    new PointerEvent(`pointer${phase}`, { ...init, pointerId: 1, pointerType: 'mouse', isPrimary: true }),
  );
  return target?.dispatchEvent(new MouseEvent(`mouse${phase}`, init)) ?? false;
}

export function hover(point: Point, held: MouseEventInit = {}): Element | null {
  const init = { ...eventInitAt(point), ...held };
  const target = elementAt(point.x, point.y);
  if (target !== hovered) {
    const [left, entered] = [[...lineageOf(hovered)], [...lineageOf(target)].reverse()];
    fire(hovered, 'out', { ...init, relatedTarget: target });
    for (const at of left) if (!entered.includes(at)) fire(at, 'leave', { ...init, bubbles: false });
    fire(target, 'over', { ...init, relatedTarget: hovered });
    for (const at of entered) if (!left.includes(at)) fire(at, 'enter', { ...init, bubbles: false });
    hovered = target;
  }
  fire(target, 'move', init);
  return target;
}

function press(target: Element | null, init: MouseEventInit): void {
  if (!fire(target, 'down', init)) return;
  const focusable = closest(target, FOCUSABLE) as HTMLElement | undefined;
  if (focusable) focusable.focus({ preventScroll: true });
  else (focusedElement() as HTMLElement | null)?.blur();
}

function moveModifiers(down: boolean, names: Modifier[]): void {
  for (const { key, code, keyCode, modifiers } of modifierStrokes(down, names)) {
    const init = { ...BUBBLING, key, code, keyCode, ...modifierFlags(modifiers) };
    (focusedElement() ?? document).dispatchEvent(new KeyboardEvent(down ? 'keydown' : 'keyup', init));
  }
}

/** Sends the click itself. Returns the address of a link that wants a new tab, which the pop-up blocker would refuse. */
function activate(
  target: Element | null,
  init: MouseEventInit,
  { button, modifiers = [] }: ClickOptions,
): string | undefined {
  const link = closest(target, 'a[href]:not([download])');
  let newTab: string | undefined;
  const divert = (event: Event): void => {
    if (!(link instanceof HTMLAnchorElement) || event.defaultPrevented) return;
    if (link.target !== '_blank' && button !== 'middle' && modifiers.every((name) => name === 'Alt')) return;
    event.preventDefault();
    newTab = link.href;
  };
  const type = { left: 'click', middle: 'auxclick', right: 'contextmenu' }[button];
  if (button !== 'right') addEventListener(type, divert);
  target?.dispatchEvent(new PointerEvent(type, { ...init, pointerType: 'mouse' }));
  if (init.detail === 2 && button === 'left') target?.dispatchEvent(new MouseEvent('dblclick', init));
  removeEventListener(type, divert);
  return newTab;
}

/** Returns the address of a link that wants a new tab. */
export function click(
  point: Point,
  options: ClickOptions,
  phase: ClickPhase,
  mayPress: (hit: Element | null) => boolean,
): string | undefined {
  const { count, modifiers = [] } = options;
  const [button, buttons] = BUTTONS[options.button];
  const flags = modifierFlags(modifiers);
  const initOf = (detail: number): MouseEventInit => ({ ...eventInitAt(point), ...flags, button, detail });
  let newTab: string | undefined;
  const release = (detail: number): void => {
    // What has come up under a held button gets the release, but no click.
    const target = phase === 'whole' || phase === 'press' ? pressed : elementAt(point.x, point.y);
    fire(target, 'up', initOf(detail));
    if (phase !== 'cancel' && pressed && contains(pressed, target))
      newTab = activate(pressed, initOf(detail), options) ?? newTab;
  };
  if (phase === 'whole' || phase === 'press') {
    moveModifiers(true, modifiers);
    pressed = hover(point, flags);
    if (!mayPress(pressed)) pressed = null;
    for (let detail = 1; detail <= count; detail++) {
      press(pressed, { ...initOf(detail), buttons });
      if (detail < count) release(detail);
    }
  }
  if (phase === 'press') return undefined;
  release(count);
  pressed = null;
  moveModifiers(false, modifiers);
  return newTab;
}

export function wheel(point: Point, deltaY: number): void {
  hover(point)?.dispatchEvent(new WheelEvent('wheel', { ...eventInitAt(point), deltaY }));
}

/** A drag with the pointer, which turns into an HTML5 drag if it starts on a draggable element. */
export function dragStep(step: 'press' | 'move' | 'release', point: Point): void {
  const init = eventInitAt(point);
  const target = elementAt(point.x, point.y);
  const send = (to: Element | null | undefined, type: string): boolean =>
    to?.dispatchEvent(new DragEvent(type, { ...init, dataTransfer: drag?.data })) ?? true;
  if (step === 'press') {
    press(hover(point), { ...init, buttons: 1 });
    drag = { source: closest(target, '[draggable=true]') };
    return;
  }
  if (drag?.source && !drag.data) {
    drag.data = new DataTransfer();
    if (!send(drag.source, 'dragstart')) drag = undefined;
  }
  if (drag?.data) {
    if (drag.over !== target) {
      send(target, 'dragenter');
      send(drag.over, 'dragleave');
    }
    drag.over = target;
    const accepted = !send(target, 'dragover');
    if (step === 'release' && accepted) send(target, 'drop');
    if (step === 'release') send(drag.source, 'dragend');
  } else if (step === 'move') hover(point, { buttons: 1 });
  else fire(target, 'up', init);
  if (step === 'release') drag = undefined;
}
