import { named, waitUntil } from '../../reading';
import { capture, click, quoted, type Solvers, submit } from '../../solver';

export const menus: Solvers = {
  *'click-tab'(page, task) {
    yield page.click(capture(task, /(Tab #\d)/)[0]);
  },
  *'click-tab-2 click-tab-2-easy click-tab-2-medium click-tab-2-hard click-collapsible-2 click-collapsible-2-nodelay'(
    page,
    task,
  ) {
    const link = () => named(page, quoted(task)[0], 'span');
    for (const tab of page.all(/role=tab .*collapsed/)) {
      if (!link()) page = yield click(tab.index);
    }
    yield click(link().index);
  },
  *'click-collapsible click-collapsible-nodelay'(page) {
    page = yield page.click(/Section/);
    yield page.click('Submit', -1);
  },
  *'click-menu'(page, task) {
    const path = capture(task, /Select (.*)/)[0].split('>');
    for (const [depth, parent] of path.slice(0, -1).entries()) {
      page = yield* waitUntil(yield { hover: { index: page.index(parent, -1) } }, (now) => named(now, path[depth + 1]));
    }
    yield page.click(path.at(-1), -1);
  },
  *'click-pie click-pie-nodelay'(page, task) {
    page = yield page.click('+');
    // The wheel turns to the item before it takes the choice.
    yield [page.click(quoted(task)[0]), { wait: { seconds: 2 } }];
  },
  *'navigate-tree'(page, task) {
    const [name] = quoted(task);
    const tried = new Set<number>();
    while (!named(page, name)) {
      const { index } = page.all(/expandable|collapsed/).find((folder) => !tried.has(folder.index));
      tried.add(index);
      page = yield click(index);
    }
    yield page.click(name, -1);
  },
  *'click-scroll-list'(page, task) {
    const names = capture(task, /Select (.*) from/)[0].split(', ');
    yield [...names.map((name) => page.select(/<select/, name)), submit(page)];
  },
};
