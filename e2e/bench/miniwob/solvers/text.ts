import type { ModelRequest } from '../../../harness/request';
import { literal, valueIn, wordsOf } from '../../reading';
import { capture, keys, ordinal, type Solvers, submit, type } from '../../solver';

const answer = (page: ModelRequest, text: string | number) => [page.type(/<input/, String(text)), submit(page)];
const cell = (page: ModelRequest, label: string) => capture(wordsOf(page), new RegExp(`^${label} \\| (.*)$`, 'm'))[0];
const besides = (page: ModelRequest, task: string) => wordsOf(page).replace(task, '').trim().split('\n')[0];

export const text: Solvers = {
  *'copy-paste copy-paste-2'(page, task) {
    yield answer(page, valueIn(page.all(/<textarea/)[/\d/.test(task) ? ordinal(task) : 0]));
  },
  *'find-word'(page, task) {
    const words = besides(page, task).split(' ');
    yield answer(page, words.at(task.includes('last word') ? -1 : ordinal(task)).replace(/\W/g, ''));
  },
  *'text-transform'(page, task) {
    yield answer(page, besides(page, task).replaceAll(' ', ''));
  },
  *'read-table'(page, task) {
    yield answer(page, cell(page, capture(task, /value of (.*) into/)[0]));
  },
  *'read-table-2'(page) {
    yield [
      ...page.all(/<input/).map(({ index, name }) => type(index, cell(page, name.replace(':', '')))),
      submit(page),
    ];
  },
  *'simple-arithmetic'(page) {
    const [left, operator, right] = capture(wordsOf(page), /(-?\d+) ([-+x]) (-?\d+) =/);
    const [a, b] = [Number(left), Number(right)];
    yield answer(page, { '+': a + b, '-': a - b, x: a * b }[operator]);
  },
  *'simple-algebra'(page) {
    const [left, operator, right, total] = capture(wordsOf(page), /(x|\d+) ([-+]) (x|\d+) = (-?\d+)/);
    const sign = operator === '+' ? 1 : -1;
    yield answer(page, left === 'x' ? Number(total) - sign * Number(right) : sign * (Number(total) - Number(left)));
  },
  *terminal(page, task) {
    const command = (line: string) => keys([...line].map((key) => (key === ' ' ? 'Space' : key)).join(' '));
    yield page.click(/terminal/);
    page = yield [command('ls'), keys('Enter')];
    const files = capture(wordsOf(page), /user\$ ls\s+(.*)/)[0].split(' ');
    const [, extension] = /extension (\..+)/.exec(task) ?? [];
    const wanted = new RegExp(extension ? `${literal(extension)}$` : '^[^.]+$');
    yield [command(`rm ${files.find((file) => wanted.test(file))}`), keys('Enter')];
  },
};
