import type { Point } from '../../page/browser';
import type { Box } from '../../page/snapshot';
import { intersection, viewportBox } from '../geometry';
import { shapeOf } from '../image-maps';
import { labelsOf } from '../labels';
import { isDeclaredControl, isField } from '../roles';
import { closest, contains, elementAt, lineageOf, matches, parentOf, queryAll, rectOf } from '../tree';

/** Fractions of a box, the middle first. */
const SPOTS = [0.5, 0.25, 0.75, 0.06, 0.94];
const MAX_BOXES = 4;
const OVERHANG_PX = 16;
const SMALLEST_HEAD_PX = 12;

/** Whether a click on `hit` reaches `target`: it is inside it, or inside its label. */
export function reaches(target: Element, hit: Element | null): boolean {
  if (contains(target, hit)) return true;
  if (target instanceof HTMLLabelElement) return hit !== null && target.control === hit;
  return labelsOf(target).some((label) => contains(label, hit)) || (isField(target) && isDrawnOn(target, hit));
}

/** A drawn placeholder or chosen value lies over its field and no further, and passes the click on. */
function isDrawnOn(field: Element, hit: Element | null): boolean {
  const layer = [...lineageOf(hit)].findLast((at) => !contains(at, field));
  const wrapper = parentOf(parentOf(field) ?? field);
  if (!layer || !wrapper || !contains(wrapper, layer) || isDeclaredControl(layer)) return false;
  const [over, own] = [rectOf(layer), rectOf(field)];
  return over.top > own.top - OVERHANG_PX && over.bottom < own.bottom + OVERHANG_PX && over.height < own.height * 2;
}

/** The link or button inside a card or label, which would take the click for itself. */
function isInsideOtherControl(target: Element, hit: Element | null, hasIndex?: (inner: Element) => boolean): boolean {
  for (const at of lineageOf(hit)) {
    if (at === target || at instanceof HTMLLabelElement) break;
    if (isDeclaredControl(at) || (contains(target, at) && hasIndex?.(at))) return true;
  }
  return false;
}

function* pointsIn({ left, top, right, bottom }: Box): Generator<Point> {
  if (right - left < 1 || bottom - top < 1) return;
  for (const down of SPOTS) {
    for (const across of SPOTS) yield { x: left + (right - left) * across, y: top + (bottom - top) * down };
  }
}

/** A link that wraps has a box a line, and an element without a box of its own has those of its content. */
export function boxesOf(element: Element): DOMRect[] {
  if (element instanceof HTMLAreaElement) return [shapeOf(element)];
  const own = [...Element.prototype.getClientRects.call(element)].filter(({ width, height }) => width * height > 0);
  if (own.length > 0) return own.slice(0, MAX_BOXES);
  const range = new Range();
  range.selectNodeContents(element);
  return [...range.getClientRects()].filter(({ width, height }) => width * height > 0).slice(0, MAX_BOXES);
}

/** An open folder or submenu holds its children, so only its own line above them stands for it. */
function headOf(surface: Element): Box | undefined {
  const list = matches(surface, 'li,[role=treeitem],[role=menuitem],[aria-expanded]')
    ? [...queryAll(surface, 'ul,ol,[role=group],[role=menu]')].find((inner) => rectOf(inner).height > 0)
    : undefined;
  const { left, top, right, bottom } = rectOf(surface);
  const end = list ? rectOf(list).top : top;
  return end - top >= SMALLEST_HEAD_PX && end < bottom ? { left, top, right, bottom: end } : undefined;
}

export interface HitTest {
  point?: Point;
  /** What lies over the target where no point is clear. */
  blocker?: Element;
}

/** Looks for a point on one of the surfaces at which a pointer would reach the target. */
export function hitTest(target: Element, surfaces: Element[], hasIndex?: (inner: Element) => boolean): HitTest {
  let blocker: Element | undefined;
  let onInnerControl: Point | undefined;
  for (const surface of surfaces) {
    const head = headOf(surface);
    for (const box of head ? [head] : boxesOf(surface)) {
      for (const point of pointsIn(intersection(box, viewportBox()))) {
        const hit = elementAt(point.x, point.y);
        if (!contains(surface, hit) && !reaches(target, hit)) blocker ??= hit ?? undefined;
        else if (isInsideOtherControl(target, hit, hasIndex)) onInnerControl ??= point;
        else return { point };
      }
    }
  }
  return onInnerControl ? { point: onInnerControl } : { blocker };
}

export function hrefAt({ x, y }: Point): string | undefined {
  const link = closest(elementAt(x, y), 'a[href],area[href]');
  return link instanceof HTMLAnchorElement || link instanceof HTMLAreaElement ? link.href : undefined;
}
