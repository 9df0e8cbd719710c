import type { Beyond } from '../../page/snapshot';
import { truncate } from '../../text';
import { givenNameOf, nameOf } from '../names';
import { pageScroller } from '../overflow';
import { readableTextOf } from '../text-of';
import { rectOf } from '../tree';
import { isLegible, isVisible, styledOf } from '../visibility';

const LISTED_ABOVE = 2;
const LISTED_BELOW = 4;
const MEASURED = 32;

/** Of very many headings, the run around the screen: they nearly always go down the page in order. */
function aroundScreen(all: NodeListOf<Element>): { first: number; end: number } {
  let [low, high] = [0, all.length];
  while (high - low > MEASURED / 2) {
    const middle = (low + high) >> 1;
    if (rectOf(all[middle] as Element).top > 0) high = middle;
    else low = middle;
  }
  return { first: Math.max(0, low - MEASURED / 4), end: Math.min(all.length, high + MEASURED / 2) };
}

function offScreen(all: NodeListOf<Element>): Record<'above' | 'below', { elements: Element[]; more: number }> {
  const { first, end } = aroundScreen(all);
  const sides = {
    above: { elements: [] as Element[], more: first },
    below: { elements: [] as Element[], more: all.length - end },
  };
  for (let at = first; at < end; at++) {
    const element = all[at] as Element;
    const { top, bottom, height } = rectOf(element);
    if (height > 1 && bottom <= 0) sides.above.elements.push(element);
    else if (height > 1 && top >= innerHeight) sides.below.elements.push(element);
  }
  return sides;
}

function namesOf(elements: Element[], count: number): string[] {
  const names = elements
    .values()
    .map((element) => styledOf(element))
    .filter((styled) => isVisible(styled.element, styled) && isLegible(styled))
    .map(({ element }) => nameOf(element, givenNameOf(element, readableTextOf(element))))
    .map((name) => truncate(name.replace(/\s*[¶#§]$/, ''), 40));
  return [...new Set(names.take(count))];
}

/** How far the page goes on above and below the screen, and the nearest headings there. */
export function outline(allHeadings: NodeListOf<Element>, hasRegions: boolean): { above: Beyond; below: Beyond } {
  // `document.open()` leaves a document without any element.
  const page = document.documentElement ? pageScroller() : { scrollHeight: 0, clientHeight: 0 };
  const above: Beyond = { pixels: Math.round(scrollY), landmarks: [], unlisted: 0 };
  const below: Beyond = {
    pixels: Math.max(0, Math.round(page.scrollHeight - page.clientHeight - scrollY)),
    landmarks: [],
    unlisted: 0,
  };
  if (above.pixels + below.pixels === 0 && !hasRegions) return { above, below };
  const headings = offScreen(allHeadings);
  above.landmarks = namesOf(headings.above.elements.toReversed(), LISTED_ABOVE).reverse();
  below.landmarks = namesOf(headings.below.elements, LISTED_BELOW);
  above.unlisted = Math.max(0, headings.above.elements.length - LISTED_ABOVE) + headings.above.more;
  below.unlisted = Math.max(0, headings.below.elements.length - LISTED_BELOW) + headings.below.more;
  // A long form has few headings, and ends in the button that matters.
  if (below.landmarks.length < LISTED_BELOW && below.pixels < innerHeight * 10) {
    const buttons = offScreen(document.querySelectorAll('button,input[type=submit]')).below.elements;
    below.landmarks.push(...namesOf(buttons, 3).map((name) => `${name} (button)`));
  }
  return { above, below };
}
