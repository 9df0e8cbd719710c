import type { Lead } from '../../page/gesture';
import { contains } from '../tree';
import type { Listen } from './events';
import type { Reporter } from './reporter';

interface Scrolled {
  region: Element;
  from: number;
  /** What the region held before. */
  known: WeakSet<Element>;
}

const MOST_SCREENS = 10;

/** A replay reaches every control that is in the page. So scrolling is a step only if it made the page draw the target. */
export function recordScrolling(reporter: Reporter, listen: Listen): void {
  let scrolled: Scrolled | undefined;

  listen('scroll', ({ target }) => {
    const region = target instanceof Element ? target : document.scrollingElement;
    if (!region || scrolled?.region === region) return;
    scrolled = { region, from: region.scrollTop, known: new WeakSet(region.querySelectorAll('*')) };
  });
  listen('scrollend', () => reporter.send({ type: 'moved', scrolled: true }));
  reporter.leadFinders.push(({ control }): Lead[] => {
    const last = scrolled;
    scrolled = undefined;
    if (!last || !control || last.known.has(control) || control.getRootNode() !== document) return [];
    const { region, from } = last;
    const screens = Math.ceil((region.scrollTop - from) / region.clientHeight);
    if (screens <= 0 || !contains(region, control)) return [];
    const target = region === document.scrollingElement ? undefined : reporter.describe(region);
    return Array.from({ length: Math.min(screens, MOST_SCREENS) }, () => ({ gesture: { kind: 'scroll' }, target }));
  });
}
