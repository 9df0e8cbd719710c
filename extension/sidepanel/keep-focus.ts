const FOCUSABLE = ':is(button, input, select, textarea, summary, a[href], [tabindex="0"]):not(:disabled)';

interface Place {
  parent: Element;
  index: number;
}

/** When the focused control is removed, as a deleted row is, the focus goes to what now stands in its place. */
export function keepFocus(root: HTMLElement): void {
  let last: { control: Element; places: Place[] } | undefined;
  root.addEventListener('focusin', ({ target }) => {
    if (target instanceof Element) last = { control: target, places: placesOf(target) };
  });
  // A click on plain text gives up the focus on purpose.
  root.addEventListener('pointerdown', ({ target }) => {
    if (target instanceof Element && !target.closest(FOCUSABLE)) last = undefined;
  });
  new MutationObserver(() => {
    if (!last || last.control.isConnected || document.activeElement !== document.body) return;
    const { places } = last;
    last = undefined;
    for (const place of places) {
      const next = controlNear(place);
      if (next) return next.focus({ preventScroll: true });
    }
  }).observe(root, { childList: true, subtree: true });
}

/** Where the element and each of its ancestors stand, innermost first. */
function placesOf(element: Element): Place[] {
  const parent = element.parentElement;
  return parent ? [{ parent, index: [...parent.children].indexOf(element) }, ...placesOf(parent)] : [];
}

function controlNear({ parent, index }: Place): HTMLElement | undefined {
  const siblings = parent.isConnected ? [...parent.children] : [];
  return [...siblings.slice(index), ...siblings.slice(0, index).reverse()]
    .values()
    .flatMap((sibling) => [sibling, ...sibling.querySelectorAll(FOCUSABLE)])
    .find((it): it is HTMLElement => it instanceof HTMLElement && it.matches(FOCUSABLE) && it.checkVisibility());
}
