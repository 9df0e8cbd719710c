/** As the events of real input: they bubble, leave shadow roots, and can be cancelled. */
export const BUBBLING = { bubbles: true, cancelable: true, composed: true };
