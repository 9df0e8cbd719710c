import type { StepperValue } from '../../page/frame-acting';
import { explicitRoleOf, isTextControl } from '../roles';
import { attributeOf, descendantsOf } from '../tree';

/** A slider or spin button that is drawn by the page, and takes its value from the arrow keys. */
export function isStepper(element: Element): boolean {
  const isFocusable = element instanceof HTMLElement || element instanceof SVGElement;
  return (
    isFocusable && /^(slider|spinbutton)$/.test(explicitRoleOf(element)) && !descendantsOf(element).some(isTextControl)
  );
}

export function stepperValueOf(element: Element): StepperValue {
  const now = attributeOf(element, 'aria-valuenow') ?? '';
  const isUpright = explicitRoleOf(element) === 'spinbutton' || attributeOf(element, 'aria-orientation') === 'vertical';
  return { now, text: attributeOf(element, 'aria-valuetext') ?? (now || element.textContent.trim()), isUpright };
}
