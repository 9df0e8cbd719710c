import type { Styled } from '../visibility';
import { ariaStatesOf, mayHaveStates, type States } from './aria-states';
import { distinctionOf } from './distinctions';

/** What any element says of itself through ARIA or by its looks. Undefined for nearly all. */
export function statesOfBox({ element, display }: Styled): States | undefined {
  const states = mayHaveStates(element) ? ariaStatesOf(element) : {};
  const looks = distinctionOf(element, display);
  if (looks) states.looks = looks;
  return Object.keys(states).length > 0 ? states : undefined;
}
