import { type ElementLine, elementsIn, type Matcher, type ModelRequest } from '../harness/request';
import type { Action, Steps } from './solver';

/** The lines of the page itself, without the notes on what lies off screen. */
export function linesOf(page: ModelRequest): string[] {
  const lines = page.state.split('\n').map((line) => line.trim());
  return lines.slice(lines.findIndex((line) => line.startsWith('Title: ')) + 1).filter((line) => !line.startsWith('~'));
}

/** What the page says, with each element reduced to its name. */
export function wordsOf(page: ModelRequest): string {
  return linesOf(page)
    .map((line) => elementsIn(line)[0]?.name ?? line)
    .join('\n');
}

/** The first element that fits `wanted` after each line that fits `heading`, unless `end` comes between. */
export function following(page: ModelRequest, heading: RegExp, wanted: RegExp, end = /^$/): ElementLine[] {
  const lines = linesOf(page);
  return lines.flatMap((line, at) => {
    const next = heading.test(line) && lines.slice(at + 1).find((later) => wanted.test(later) || end.test(later));
    return next && wanted.test(next) ? elementsIn(next) : [];
  });
}

export function named(page: ModelRequest, name: string, tag?: string): ElementLine | undefined {
  return page.elements.find((element) => element.name === name && (!tag || element.tag === tag));
}

export function valueIn({ states }: ElementLine): string {
  return JSON.parse(/value=("(?:[^"\\]|\\.)*")/.exec(states)?.[1] ?? '""');
}

export function literal(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
}

export function hasMoreBelow(page: ModelRequest): boolean {
  return page.has(/scrollable.* below=[1-9]/);
}

/** Less than any region here is tall, so nothing is skipped. */
export function scrollOn(page: ModelRequest, region: Matcher = /scrollable/) {
  return { scroll_down: { index: page.index(region), amount: 80 } };
}

/** Scrolls the page's region down until `find` finds something, and returns that with the request it is in. */
export function* scrollUntil<Found>(
  page: ModelRequest,
  find: (page: ModelRequest) => Found | undefined,
): Steps<[Found, ModelRequest]> {
  for (;;) {
    const found = find(page);
    if (found) return [found, page];
    if (!hasMoreBelow(page)) throw new Error(`Not found by the end of the region:\n${page.state}`);
    page = yield scrollOn(page);
  }
}

/** As a model would, gives a page that is still changing a little more time. The report counts who needed it. */
export function* waitUntil(page: ModelRequest, isReady: (page: ModelRequest) => unknown): Steps<ModelRequest> {
  for (let waits = 0; waits < 3 && !isReady(page); waits++) page = yield { wait: { seconds: 1 } };
  return page;
}

/** Sends a reply, and gives a busy app time to show the control that is needed next. */
export function* actUntil(reply: Action | Action[], next: Matcher): Steps<ModelRequest> {
  let page = yield reply;
  for (let waits = 0; waits < 5 && !page.has(next); waits++) page = yield { wait: { seconds: 3 } };
  return page;
}
