import type { Point } from '../../page/browser';
import type { HitPoint, Purpose } from '../../page/frame-acting';
import { goneMessage } from '../../page/frame-reading';
import { failure, ok, type Result } from '../../result';
import { placementOf } from '../frame-links';
import { middleOf, viewportBox } from '../geometry';
import { imageOf } from '../image-maps';
import { labelsOf } from '../labels';
import { describeBriefly } from '../names';
import { afterScroll, nextFrame } from '../rendering';
import { isDisabled } from '../roles';
import { contains, elementAt, isConnected, lineageOf, rectOf } from '../tree';
import { isRendered } from '../visibility';
import { isMoving } from './animations';
import { boxesOf, hitTest, hrefAt } from './hit-target';

/** How long an overlay may take to fade, a button to be enabled, or a panel to slide into place. */
const RETRY_MS = 600;
/** The middle clears sticky headers and footers alike; the edges clear one that is very tall. */
const ALIGNMENTS = ['center', 'end', 'start'] as const;

export interface Target {
  element: Element;
  /** Where the pointer should go, if not to the element: its label, or the child that has the handler. */
  surface: Element;
  /** As the model knows it: `[7]`. */
  name: string;
  /** Tells which elements inside it are controls of their own. */
  hasIndex?: (inner: Element) => boolean;
  /** What is being dragged, which hides nothing by lying over the place to drop it. */
  carried?: Element;
}

function covered(name: string, blocker: Element): Result<never> {
  return failure('covered', `${name} is covered by ${describeBriefly(blocker)}; close or answer that first`);
}

/** Checks again after each frame, until the check passes or the time is up. */
async function retry<Value>(check: (last: boolean) => Promise<Result<Value>>): Promise<Result<Value>> {
  const deadline = performance.now() + (document.hidden ? 0 : RETRY_MS);
  for (;;) {
    const last = performance.now() >= deadline;
    const result = await check(last);
    if (result.ok || last) return result;
    await nextFrame();
  }
}

/** A slider is dragged by its thumb. */
function thumbOf(element: Element): Point | undefined {
  if (!(element instanceof HTMLInputElement) || element.type !== 'range') return undefined;
  const { left, top, width, height } = rectOf(element);
  const min = Number(element.min);
  const share = (element.valueAsNumber - min) / (Number(element.max || 100) - min || 1);
  const thumb = Math.min(height, 16);
  return { x: left + thumb / 2 + (width - thumb) * share, y: top + height / 2 };
}

export function checkActionable(
  { element, surface, name, hasIndex, carried }: Target,
  purpose: Purpose,
): Promise<Result<HitPoint>> {
  let scrolls = 0;
  return retry(async (last) => {
    if (!isConnected(element)) return failure('gone', goneMessage(name));
    const surfaces = [...new Set([surface, element, ...labelsOf(element)])].filter(
      (candidate) => isRendered(imageOf(candidate) ?? candidate) && boxesOf(candidate).length > 0,
    );
    const [shown] = surfaces;
    if (!shown) return failure('hidden', `${name} is hidden now; open the menu or section that holds it first`);
    if (purpose !== 'hover' && purpose !== 'drop' && isDisabled(element)) {
      return failure('disabled', `${name} is disabled; something else on the page must be filled in or chosen first`);
    }
    if (!last && purpose !== 'drop' && isMoving(shown)) return failure('moving', '');
    let test = hitTest(element, surfaces, hasIndex);
    // While something is dragged, it is what lies over the place to drop it.
    const inView = (): boolean => purpose === 'drop' && scrolls > 0;
    while (!test.point && scrolls < ALIGNMENTS.length && !inView()) {
      Element.prototype.scrollIntoView.call(imageOf(shown) ?? shown, {
        block: ALIGNMENTS[scrolls++],
        inline: 'center',
        behavior: 'instant',
      });
      await afterScroll();
      test = hitTest(element, surfaces, hasIndex);
    }
    const middle = purpose === 'drop' ? middleOf(rectOf(shown)) : undefined;
    const isUnderLoad = middle && carried && contains(carried, elementAt(middle.x, middle.y));
    const point = isUnderLoad ? middle : (test.point ?? middle);
    if (point) {
      const { width, height } = rectOf(shown);
      const grip = (purpose === 'drag' && thumbOf(element)) || point;
      return ok({ point: grip, size: Math.min(width, height), href: hrefAt(point) });
    }
    if (test.blocker && !contains(test.blocker, element)) return covered(name, test.blocker);
    const modal = document.querySelector(':modal');
    if (modal && !contains(modal, element)) return covered(name, modal);
    return failure(
      'unreachable',
      `${name} cannot be reached with the pointer: it is clipped, off screen or not taking clicks`,
    );
  });
}

/** Scrolls each region around the frame so that a point of it comes to the middle. */
function centre(frame: Element, pointNow: () => Point): void {
  for (const region of lineageOf(frame)) {
    const page = region === document.scrollingElement;
    const middle = middleOf(page ? viewportBox() : rectOf(region));
    const { x, y } = pointNow();
    if (page || /auto|scroll/.test(getComputedStyle(region).overflow)) {
      region.scrollBy({ left: x - middle.x, top: y - middle.y, behavior: 'instant' });
    }
  }
}

export function checkFrameActionable(frame: HTMLElement, inner: Point, purpose: Purpose): Promise<Result<Point>> {
  const pointNow = (): Point => {
    const { x, y, scale } = placementOf(frame);
    return { x: x + inner.x * scale, y: y + inner.y * scale };
  };
  const hitNow = (): Element | null => elementAt(pointNow().x, pointNow().y);
  let scrolled = false;
  return retry(async (last) => {
    if (!last && isMoving(frame)) return failure('moving', '');
    if (hitNow() !== frame && !scrolled) {
      scrolled = true;
      centre(frame, pointNow);
      await afterScroll();
    }
    const hit = hitNow();
    if (hit === frame || (hit && purpose === 'drop')) return ok(pointNow());
    const name = "The target's frame";
    return hit && !contains(hit, frame) ? covered(name, hit) : failure('hidden', `${name} is hidden or cut off`);
  });
}
