// Reads a list that builds only the rows in view, by scrolling through it.
import { isScrollRegion } from '../overflow';
import { afterScroll } from '../rendering';
import { lineageOf, parentOf } from '../tree';
import { exactMatches } from './matching';
import type { Option } from './options';

const SCAN_MS = 4000;

export interface Scan {
  options: Option[];
  /** The list was scrolled through and has reused its elements, so their states are those of other options. */
  scrolled: boolean;
  /** Has the list draw the option again, if need be. */
  reveal(option: Option): Promise<Option | undefined>;
}

export function keyOf({ group, label, value }: Option): string {
  return JSON.stringify([group, label, value]);
}

/** `built` is the height of the options that exist. */
function regionAround(option: Element, built: number): Element | undefined {
  // A list that draws its own scroll bar hides its overflow, and still follows when it is scrolled.
  const hidesMore = (box: Element): boolean =>
    built > box.clientHeight / 2 && box.scrollHeight > built && getComputedStyle(box).overflowY === 'hidden';
  return lineageOf(parentOf(option))
    .take(6)
    .find((box) => isScrollRegion(box) || hidesMore(box));
}

/** Every option. Stops at an exact match for `text`, unless another group may hold the same label. */
export async function scan(read: () => Option[], text?: string): Promise<Scan> {
  const drawn = read();
  const built = drawn.reduce((sum, { element }) => sum + element.clientHeight, 0);
  const region = drawn[0] && regionAround(drawn[0].element, built);
  const isFound = (options: Option[]): boolean =>
    Boolean(text) && exactMatches(options, text ?? '').some(({ group }) => !group);
  if (!region || built >= region.scrollHeight * 0.7 || isFound(drawn))
    return { options: drawn, scrolled: false, reveal: async (option) => option };

  const readAt = async (top: number): Promise<Option[]> => {
    region.scrollTo({ top, behavior: 'instant' });
    await afterScroll();
    return read();
  };
  const seen = new Map<string, Option>();
  const tops = new Map<string, number>();
  const deadline = performance.now() + SCAN_MS;
  for (let top = 0; top < region.scrollHeight && performance.now() < deadline; top += region.clientHeight || 100) {
    const options = await readAt(top);
    for (const option of options) {
      seen.set(keyOf(option), option);
      tops.set(keyOf(option), top);
    }
    if (isFound(options)) break;
  }
  // A list that has all its rows only seemed to lack some, and may hold rows that read alike.
  const now = read();
  if (now.length >= seen.size) return { options: now, scrolled: false, reveal: async (option) => option };
  return {
    options: [...seen.values()],
    scrolled: true,
    reveal: async (option) => (await readAt(tops.get(keyOf(option)) ?? 0)).find((at) => keyOf(at) === keyOf(option)),
  };
}
