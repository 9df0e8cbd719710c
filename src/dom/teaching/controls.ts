import { overflowsVertically } from '../overflow';
import { isDeclaredControl } from '../roles';
import { closest, lineageOf, matches } from '../tree';

/** The control of the page map that an event at `hit` works. `controls` are those of `RecorderTools.read`. */
export function controlAt(hit: Element, controls: Map<Element, Element>): Element | undefined {
  const list = closest(hit, 'select');
  if (list) return list;
  for (const box of lineageOf(hit)) {
    const labelled = box instanceof HTMLLabelElement ? box.control : null;
    const control = controls.get(box) ?? (labelled && controls.get(labelled));
    if (!control) continue;
    if (isDeclaredControl(control)) return control;
    // The map also indexes regions that scroll, which are nothing to click.
    if (overflowsVertically(control) || matches(control, 'html,body')) break;
    return closest(control, 'a[href],button') ?? control;
  }
  // The map leaves out a control that is still fading in.
  return lineageOf(hit).find((box) => isDeclaredControl(box));
}

/** Whether a press here probably works no control. A guess, made without reading the page. */
export function seemsInert(hit: Element): boolean {
  const works = (box: Element): boolean => isDeclaredControl(box) || box instanceof HTMLLabelElement;
  return getComputedStyle(hit).cursor !== 'pointer' && !lineageOf(hit).some(works);
}
