import { areaOf, intersection, viewportBox } from './geometry';
import { isScrollRegion, scrollsSideways } from './overflow';
import { isField } from './roles';
import { descendantsOf, queryAll, rectOf, textContentOf } from './tree';

/** A region with more elements than this has built them all. */
const MOST_BUILT = 3000;

export function shownArea(element: Element): number {
  return areaOf(intersection(rectOf(element), viewportBox()));
}

/** The boxes on screen that scroll, either way. */
export function regionsOnScreen(): Element[] {
  const isRegion = (inner: Element): boolean => !isField(inner) && (scrollsSideways(inner) || isScrollRegion(inner));
  const mayShow = (inner: Element): boolean => areaOf(rectOf(inner)) === 0 || shownArea(inner) > 0;
  return [...descendantsOf(document.documentElement, mayShow)].filter(
    (inner) => shownArea(inner) > 0 && isRegion(inner),
  );
}

/** A virtual list or grid builds only what is near its view, so its text covers only a part of its length. */
export function isVirtual(region: Element, sideways: boolean): boolean {
  if (!(sideways ? scrollsSideways(region) : isScrollRegion(region))) return false;
  const inner = queryAll(region, '*');
  if (inner.length > MOST_BUILT) return false;
  const holdsText = (element: Element): boolean =>
    element.firstChild instanceof Text && /\S/.test(textContentOf(element) ?? '');
  const boxes = [...inner]
    .filter(holdsText)
    .map(rectOf)
    .filter((box) => areaOf(box) > 0);
  const from = Math.min(...boxes.map((box) => (sideways ? box.left : box.top)));
  const to = Math.max(...boxes.map((box) => (sideways ? box.right : box.bottom)));
  const [length, shown] = sideways
    ? [region.scrollWidth, region.clientWidth]
    : [region.scrollHeight, region.clientHeight];
  return to - from > shown / 2 && length - (to - from) > Math.max(shown / 2, length / 5);
}

export function virtualRegions(): { region: Element; sideways: boolean }[] {
  return regionsOnScreen().flatMap((region) =>
    [true, false].filter((sideways) => isVirtual(region, sideways)).map((sideways) => ({ region, sideways })),
  );
}
