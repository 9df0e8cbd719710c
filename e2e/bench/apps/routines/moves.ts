import { done } from '../../../harness/model';
import { type ElementLine, elementsIn, type Matcher, type ModelRequest } from '../../../harness/request';
import { literal, valueIn, waitUntil } from '../../reading';
import { type Action, click, type Steps } from '../../solver';

// What the solvers share.

export const link = (name: string): RegExp => new RegExp(`<a[^>]*>${literal(name)}</a>`);
export const button = (name: string): RegExp =>
  new RegExp(`<(button|input type=(submit|button))[^>]*>${literal(name)}</`);

/** What stands in English, German or Chinese quotation marks. */
export function quotations(task: string): string[] {
  return [...task.matchAll(/"(.*?)"|„(.*?)“|“(.*?)”/g)].map(([, ...texts]) => texts.join(''));
}

export function fieldValue(page: ModelRequest, field: Matcher): string {
  const index = page.index(field);
  return valueIn(page.elements.find((element) => element.index === index) as ElementLine);
}

export function showing(page: ModelRequest, wanted: Matcher): Steps<ModelRequest> {
  return waitUntil(page, (later) => later.has(wanted));
}

/** Scrolls down to the element, and waits for it if the page has no more to show. */
export function* reach(page: ModelRequest, wanted: Matcher): Steps<ModelRequest> {
  while (!page.has(wanted) && page.state.includes('\n~ Below:')) page = yield { scroll_down: { amount: 600 } };
  return yield* showing(page, wanted);
}

export function* press(page: ModelRequest, wanted: Matcher): Steps<ModelRequest> {
  return yield (yield* reach(page, wanted)).click(wanted);
}

/** The element that fits, among those that a search of the whole page for `text` shows. */
export function* lookFor(text: string, wanted: RegExp): Steps<ElementLine | undefined> {
  return elementsIn((yield { find_text: { text } }).lastStep).find(({ line }) => wanted.test(line));
}

/** Turns the pages of a list until one has a link of this name. */
export function* pageTo(page: ModelRequest, name: string, next: string): Steps<ElementLine> {
  for (;;) {
    const found = page.all(link(name))[0] ?? (yield* lookFor(name, link(name)));
    if (found) return found;
    const pager = page.all(link(next))[0] ?? (yield* lookFor(next, link(next)));
    if (!pager || pager.states.includes('disabled')) throw new Error(`No page has ${name}:\n${page.state}`);
    page = yield click(pager.index);
  }
}

/** Ends the run as failed, with the line in which the page refuses, if there is one. */
export function refusalIn({ state }: ModelRequest, words: RegExp): Action | undefined {
  const line = state.split('\n').find((line) => words.test(line));
  return line ? done(line.trim(), false) : undefined;
}
