import type { ModelRequest } from '../../../harness/request';
import { following, hasMoreBelow, literal, named, scrollOn, scrollUntil, valueIn } from '../../reading';
import { capture, click, quoted, type Solvers, submit } from '../../solver';

const toEnd = (page: ModelRequest, direction = 'down') => ({
  [`scroll_${direction}`]: { index: page.index(/<textarea/), amount: 10_000 },
});

/** The icon of that name under each post by the task's user. */
function icons(page: ModelRequest, task: string, name: string) {
  const [user] = capture(task, /(@[^\s,]+)/);
  return following(page, new RegExp(`^(?!.*").* ${literal(user)}( |$)`), new RegExp(`>${name}\\b`, 'i'), / @/);
}

/** The + in the row that has these words. A row ends where the next dish's name begins. */
function plusOf(page: ModelRequest, words: string) {
  return following(page, new RegExp(`^(?!Order |\\*?\\[).*${literal(words)}`), />\+</, /^[A-Z]/)[0];
}

export const scroll: Solvers = {
  *'scroll-text'(page, task) {
    const first = task.includes('first');
    page = yield toEnd(page, first ? 'up' : 'down');
    const words = valueIn(page.all(/<textarea/)[0]).match(/\w+/g);
    yield [page.type(/<input/, words.at(first ? 0 : -1)), submit(page)];
  },
  *'scroll-text-2'(page, task) {
    yield [toEnd(page, task.includes('top') ? 'up' : 'down'), submit(page)];
  },
  *'sign-agreement'(page, task) {
    const [name, button = 'Cancel'] = quoted(task);
    if (name) {
      page = yield toEnd(page);
      page = yield page.type('Name', name);
    }
    yield page.click(button);
  },
  *'social-media'(page, task) {
    const [action] = quoted(task);
    const inMenu = !['Reply', 'Retweet', 'Like'].includes(action);
    const [icon] = yield* scrollUntil(page, (now) => icons(now, task, inMenu ? 'more' : action)[0]);
    page = yield click(icon.index);
    if (!inMenu) return;
    const [item] = yield* scrollUntil(page, (now) => now.elements.find(({ name }) => name.startsWith(action)));
    yield click(item.index);
  },
  *'social-media-all social-media-some'(page, task) {
    const wanted = Number(/on (\d+) post/.exec(task)?.[1] ?? Infinity);
    const clicked = new Set<number>();
    for (;;) {
      const icon = clicked.size < wanted && icons(page, task, quoted(task)[0]).find(({ index }) => !clicked.has(index));
      if (icon) clicked.add(icon.index);
      else if (!hasMoreBelow(page)) break;
      page = yield icon ? click(icon.index) : scrollOn(page);
    }
    yield submit(page);
  },
  *'order-food'(page, task) {
    const [, count, kind] = /Order (\d+) items that are (.*)/.exec(task) ?? [];
    const wanted = kind ? [kind] : capture(task, /item: (.*)/)[0].split(', ');
    const added = new Set<string>();
    while (added.size < wanted.length) {
      const [[name, plus]] = yield* scrollUntil(page, (now) =>
        wanted
          .map((name) => [name, plusOf(now, name.trim())] as const)
          .find(([name, plus]) => plus && !added.has(name)),
      );
      added.add(name);
      page = yield Array(Number(count ?? 1)).fill(click(plus.index));
    }
    const [order] = yield* scrollUntil(page, (now) => named(now, 'Order!'));
    yield click(order.index);
  },
};
