import type { Page } from 'puppeteer';
import type { ElementLine } from '../../harness/request';

/**
 * The slow, exhaustive map. It visits every element and asks the browser itself, through an IntersectionObserver,
 * what is left of it after clipping, and whether a click there would reach it. It shares no code with the product.
 */
const REFERENCE = `async (near) => {
  const all = (root) => [...root.querySelectorAll('*')].flatMap((e) => (e.shadowRoot ? [e, ...all(e.shadowRoot)] : [e]));
  const controls = all(document).filter((e) => e.matches('a[href], button, input:not([type=hidden]), select, textarea, summary') &&
    e.checkVisibility({ visibilityProperty: true, opacityProperty: !near }));
  if (controls.length === 0) return [];
  const margins = near ? { root: document, rootMargin: '500px 2000px', scrollMargin: '100px 2000px' } : {};
  const entries = await new Promise((resolve) => {
    const observer = new IntersectionObserver((entries) => resolve(entries, observer.disconnect()), margins);
    for (const control of controls) observer.observe(control);
  });
  return entries
    .filter(({ isIntersecting, intersectionRect: r }) => (near ? isIntersecting : r.width > 3 && r.height > 3))
    .filter(({ target, intersectionRect: r }) => near || target.contains(target.getRootNode().elementFromPoint(r.x + r.width / 2, r.y + r.height / 2)))
    .map(({ target }) => ({ tag: target.localName, text: target.matches('input, select, textarea') ? '' : target.innerText }));
}`;

type Control = { tag: string; text: string };

const squeezed = (text: string) => text.replace(/[\s|‹<]/g, '').toLowerCase();

/** What is left of each list when every control has been paired with at most one line. */
function unpaired(controls: Control[], lines: ElementLine[]) {
  const left = [...lines];
  const take = (fits: (line: ElementLine) => boolean) => left.some((line, at) => fits(line) && left.splice(at, 1));
  const rest = controls
    .filter(({ tag, text }) => !take((line) => line.tag === tag && squeezed(line.name) === squeezed(text)))
    .filter(
      ({ tag, text }) =>
        !squeezed(text) ||
        !take((line) => line.tag === tag && squeezed(line.line).includes(squeezed(text).slice(0, 30))),
    )
    .filter(({ tag, text }) => squeezed(text) || !take((line) => line.tag === tag));
  return { controls: rest, lines: left };
}

/** The controls on screen that a map lacks, and those it has that are nowhere near the screen. */
export async function compareWithReference(page: Page, lines: ElementLine[]) {
  const reference = (near: boolean) => page.evaluate(`(${REFERENCE})(${near})`) as Promise<Control[]>;
  const native = lines.filter(({ tag }) => /^(a|button|input|select|textarea|summary)$/.test(tag));
  const onScreen = await reference(false);
  return {
    onScreen: onScreen.length,
    missing: unpaired(onScreen, native).controls.map(({ tag, text }) => `${tag} ${text}`),
    extra: unpaired(await reference(true), native).lines.map(({ line }) => line),
  };
}
