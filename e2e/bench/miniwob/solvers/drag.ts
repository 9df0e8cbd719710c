import type { ModelRequest } from '../../../harness/request';
import { capture, ordinal, type Solvers, submit } from '../../solver';

const onto = (index: number, to_index: number) => ({ drag_drop: { index, to_index } });
const items = (page: ModelRequest) => page.elements.filter(({ tag }) => tag === 'li');

const OFFSETS = { left: { dx: -20 }, right: { dx: 20 }, up: { dy: -20 }, down: { dy: 20 } };

/** The position that the wording names, in a list that is `columns` wide. */
function destination(where: string, from: number, count: number, columns: number): number {
  const [, direction] = /^(\w+) by one/.exec(where) ?? [];
  if (direction) return from + { up: -columns, down: columns, left: -1, right: 1 }[direction];
  if (/\d/.test(where)) return ordinal(where);
  const along = (first: string, last: string, length: number) =>
    where.includes(first) ? 0 : where.includes(last) ? length - 1 : Math.floor(length / 2);
  return along('top', 'bottom', count / columns) * columns + along('left', 'right', columns);
}

export const drag: Solvers = {
  *'drag-box'(page) {
    yield [onto(page.index('s'), page.index('L')), submit(page)];
  },
  *'drag-circle drag-single-shape'(page, task) {
    const offset = OFFSETS[capture(task, /(\w+) then/)[0]];
    yield [{ drag_drop: { index: page.index(/<(circle|rect|polygon|text)/), ...offset } }, submit(page)];
  },
  *'drag-items drag-items-grid'(page, task) {
    const [name, where] = capture(task, /Drag (\S+) (.*)/);
    const list = items(page);
    const from = list.findIndex((item) => item.name === name);
    yield onto(list[from].index, list[destination(where, from, list.length, list.length === 9 ? 3 : 1)].index);
  },
  *'drag-sort-numbers'(page) {
    for (const [place, { index }] of items(page)
      .toSorted((a, b) => Number(a.name) - Number(b.name))
      .entries()) {
      const there = items(page)[place].index;
      if (there !== index) page = yield onto(index, there);
    }
    yield submit(page);
  },
};
