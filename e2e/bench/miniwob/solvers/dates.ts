import type { ModelRequest } from '../../../harness/request';
import { named, waitUntil, wordsOf } from '../../reading';
import { capture, click, type Solvers, type Steps, submit } from '../../solver';

const dateIn = (task: string) => capture(task, /(\d\d)\/(\d\d)\/(\d{4})/);

/** Opens the calendar of a read-only field, pages to the task's month and clicks its day. */
export function* pickDate(page: ModelRequest, task: string): Steps<ModelRequest> {
  const [month, day, year] = dateIn(task).map(Number);
  page = yield page.click(/readonly/);
  for (;;) {
    page = yield* waitUntil(page, (now) => named(now, '28'));
    const shown = new Date(`1 ${capture(wordsOf(page), /^([A-Z][a-z]+\s\d{4})$/m)[0]}`);
    const months = (year - shown.getFullYear()) * 12 + month - 1 - shown.getMonth();
    if (months === 0) return yield click(named(page, String(day)).index);
    page = yield page.click(months < 0 ? 'Prev' : 'Next');
  }
}

export const dates: Solvers = {
  *'choose-date choose-date-easy choose-date-medium choose-date-nodelay'(page, task) {
    yield submit(yield* pickDate(page, task));
  },
  *'enter-date'(page, task) {
    const [month, day, year] = dateIn(task);
    yield [page.type(/type=date/, `${year}-${month}-${day}`), submit(page)];
  },
  *'enter-time'(page, task) {
    yield [page.type(/type=time/, capture(task, /Enter (.*) as/)[0]), submit(page)];
  },
};
