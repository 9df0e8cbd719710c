import type { GestureOf } from '../../page/gesture';
import { truncate } from '../../text';
import { isEditable } from '../roles';
import { contains, elementAt, lineageOf } from '../tree';
import { controlAt, seemsInert } from './controls';
import { eventTargetOf, type Listen, modifiersOf } from './events';
import type { OpenGesture, Reporter } from './reporter';

const BUTTONS = ['left', 'middle', 'right'] as const;
/** The pointer moves a little during a click, so a shorter movement is no drag. */
const DRAG_PIXELS = 12;

interface Press {
  open: OpenGesture;
  click: GestureOf<'click'> | undefined;
  down: PointerEvent;
}

/**
 * A click is taken from the press, since menus open and vanish on that. So the `click` that a label passes on, or that
 * Enter makes on a form's button, is never a second step.
 */
export function recordPointer(reporter: Reporter, listen: Listen): void {
  let latest: Press | undefined;
  const pressed = (): Press | undefined => (latest?.open === reporter.current ? latest : undefined);

  function noteDrag({ open, click, down }: Press, { clientX, clientY }: MouseEvent, native: boolean): void {
    const { control, controls } = open.observation;
    const [dx, dy] = [Math.round(clientX - down.clientX), Math.round(clientY - down.clientY)];
    if (!control || click?.button !== 'left' || isEditable(control) || Math.hypot(dx, dy) < DRAG_PIXELS) return;
    const hit = elementAt(clientX, clientY);
    const { left, top, right, bottom } = control.getBoundingClientRect();
    const isStillAtPress =
      down.clientX >= left && down.clientX <= right && down.clientY >= top && down.clientY <= bottom;
    if (!native && isStillAtPress && contains(control, hit)) return;
    const onto = hit && lineageOf(hit).some((box) => controls.has(box)) ? controlAt(hit, controls) : undefined;
    reporter.tell(open, { kind: 'drag', dx, dy, onto: onto && onto !== control ? reporter.describe(onto) : undefined });
  }

  listen('pointerdown', (down) => {
    const button = BUTTONS[down.button];
    if (!button) return;
    const hit = eventTargetOf(down);
    const open = reporter.begin(hit, { idle: seemsInert(hit) });
    // The map has one index for a whole canvas, where what counts is the point.
    if (hit instanceof HTMLCanvasElement && (open.observation.control ?? hit) === hit) {
      latest = { open, click: undefined, down };
      return reporter.tell(open, { kind: 'unrecordable', what: 'canvas' });
    }
    const click = open.observation.control && {
      kind: 'click' as const,
      button,
      count: 1,
      modifiers: modifiersOf(down),
    };
    latest = { open, click, down };
    reporter.tell(open, click ?? { kind: 'stray', text: truncate(reporter.tools.textOf(hit, 60), 40) });
  });
  // Only the mouse's events count clicks.
  for (const type of ['mousedown', 'click'] as const)
    listen(type, ({ detail }) => {
      const press = pressed();
      if (press?.click && detail > 1) reporter.tell(press.open, { ...press.click, count: detail });
    });
  for (const type of ['pointerup', 'dragend', 'contextmenu'] as const)
    listen(type, (event) => {
      const press = pressed();
      if (!press) return;
      if (type === 'pointerup') noteDrag(press, event, false);
      reporter.release(press.open);
    });
  listen('drop', (event) => {
    const press = pressed();
    if (press) noteDrag(press, event, true);
  });
  // The press has become a scroll, or the browser's own dragging, which counts only if it ends in a drop.
  listen('pointercancel', ({ pointerType }) => {
    const press = pressed();
    if (!press) return;
    reporter.tell(press.open, { kind: 'stray', text: press.open.observation.target?.name ?? '' });
    if (pointerType !== 'mouse') reporter.release(press.open);
  });
}
