import type { ModelRequest } from '../../../harness/request';
import { wordsOf } from '../../reading';
import { capture, keys, ordinal, quoted, type Solvers, type Steps, submit } from '../../solver';

const HANDLE = /slider/;

/** A click gives the handle the focus. Each slider shows its value below it. */
function* setSlider(page: ModelRequest, nth: number, wanted: number): Steps<ModelRequest> {
  page = yield { click_element: { index: page.all(HANDLE).filter(({ tag }) => tag === 'span')[nth].index } };
  for (;;) {
    const distance = wanted - Number(wordsOf(page).match(/^-?\d+$/gm)[nth]);
    if (distance === 0) return page;
    page = yield keys(`${distance > 0 ? 'ArrowRight' : 'ArrowLeft'} `.repeat(Math.min(20, Math.abs(distance))).trim());
  }
}

export const widgets: Solvers = {
  *'use-slider use-slider-2'(page, task) {
    for (const [nth, wanted] of task.match(/-?\d+/g).entries()) page = yield* setSlider(page, nth, Number(wanted));
    yield submit(page);
  },
  *'form-sequence'(page, task) {
    page = yield* setSlider(page, 0, Number(capture(task, /Select (-?\d+)/)[0]));
    yield [page.click(/type=checkbox/, ordinal(task, 'checkbox')), submit(page)];
  },
  *'use-spinner'(page, task) {
    const wanted = Number(capture(task, /(-?\d+)/)[0]);
    yield [...Array(Math.abs(wanted)).fill(page.click(/role=button/, wanted > 0 ? 0 : 1)), submit(page)];
  },
  *'use-autocomplete use-autocomplete-nodelay'(page, task) {
    const [start, end = ''] = quoted(task);
    page = yield page.type(/<input/, start);
    page = yield page.click(
      page.elements.find(({ name }) => name.startsWith(start) && name.endsWith(end) && name !== 'Tags:').name,
    );
    yield submit(page);
  },
  *'resize-textarea'(page, task) {
    const pixels = task.includes('larger') ? 20 : -20;
    const index = page.index(/-se\b/);
    yield [{ drag_drop: { index, [task.includes('width') ? 'dx' : 'dy']: pixels } }, submit(page)];
  },
};
