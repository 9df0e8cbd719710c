// An <area> has no box of its own: it is a part of the image that names its map.
import { queryAll, rectOf, rootOf } from './tree';

export function areasOf(image: Element): HTMLAreaElement[] {
  const name = image instanceof HTMLImageElement ? image.useMap.slice(1) : '';
  const maps = name ? queryAll(rootOf(image), `map[name="${CSS.escape(name)}"]`) : [];
  return maps[0] ? ([...queryAll(maps[0], 'area:is([href],[onclick])')] as HTMLAreaElement[]) : [];
}

export function imageOf(area: Element): Element | undefined {
  if (!(area instanceof HTMLAreaElement)) return undefined;
  return [...queryAll(rootOf(area), 'img[usemap]')].find((image) => areasOf(image).includes(area));
}

/** The box around the area's shape, in the viewport. */
export function boundsOf({ shape, coords }: HTMLAreaElement, image: Element): DOMRect {
  const whole = rectOf(image);
  const numbers = coords.match(/-?[\d.]+/g)?.map(Number) ?? [];
  if (numbers.length < 3) return whole;
  const [x = 0, y = 0, radius = 0] = numbers;
  const corners = /^circ/i.test(shape) ? [x - radius, y - radius, x + radius, y + radius] : numbers;
  const along = (axis: number): number[] => corners.filter((_, at) => at % 2 === axis);
  const [left, top] = [Math.min(...along(0)), Math.min(...along(1))];
  return new DOMRect(whole.x + left, whole.y + top, Math.max(...along(0)) - left, Math.max(...along(1)) - top);
}

/** Like `rectOf`, for what may be an area. */
export function shapeOf(element: Element): DOMRect {
  const image = imageOf(element);
  return image ? boundsOf(element as HTMLAreaElement, image) : rectOf(element);
}
