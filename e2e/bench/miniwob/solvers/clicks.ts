import { following, named, wordsOf } from '../../reading';
import { capture, click, ordinal, quoted, type Solvers, submit } from '../../solver';

const WIDGETS: Record<string, RegExp> = {
  button: /<button/,
  textarea: /<textarea/,
  text: /type=text\b/,
  radio: /type=radio/,
  checkbox: /type=checkbox/,
};

export const clicks: Solvers = {
  *'click-test'(page) {
    yield page.click(/<button/);
  },
  *'click-test-2 click-test-transfer click-button-sequence'(page, task) {
    yield task.match(/ONE|TWO/g).map((name) => page.click(name));
  },
  *'click-button unicode-test'(page, task) {
    yield click(named(page, quoted(task)[0], 'button').index);
  },
  *'click-link click-dialog click-dialog-2'(page, task) {
    const [name] = quoted(task);
    yield page.click(name === 'x' && task.includes('dialog') ? 'Close' : name);
  },
  *'click-widget'(page, task) {
    yield page.click(WIDGETS[quoted(task)[0]]);
  },
  *'focus-text focus-text-2'(page, task) {
    yield page.click(/<input/, /\d/.test(task) ? ordinal(task) : 0);
  },
  *'odd-or-even'(page) {
    const numbers = wordsOf(page).match(/^-?\d+$/gm);
    yield [...numbers.map((number, row) => page.click(Number(number) % 2 ? 'Odd' : 'Even', row)), submit(page)];
  },
  *'find-greatest'(page) {
    const cards = [];
    for (const { index } of page.all(/<div/)) {
      page = yield click(index);
      cards.push({ index, number: Number(page.elements.find((card) => card.index === index).name) });
    }
    const [greatest] = cards.toSorted((a, b) => b.number - a.number);
    if (greatest !== cards.at(-1)) page = yield click(greatest.index);
    yield submit(page);
  },
  *'generate-number'(page, task) {
    const limit = Number(/\d+/.exec(task));
    const fits = (number: number) => {
      if (task.includes(' than ')) return task.includes('less') ? number < limit : number > limit;
      return number % 2 === (task.includes('odd') ? 1 : 0);
    };
    do page = yield page.click('Generate');
    while (!fits(Number(capture(wordsOf(page), /^(\d+)$/m)[0])));
    yield submit(page);
  },
  *'buy-ticket'(page, task) {
    const tickets = following(page, /^Duration/, /Book for/).map(({ index, name }, at) => {
      const [, hours, minutes] = [...page.state.matchAll(/(\d+)h (\d+)m/g)][at].map(Number);
      return { index, measure: task.includes('cost') ? Number(/\d+/.exec(name)) : hours * 60 + minutes };
    });
    tickets.sort((a, b) => a.measure - b.measure);
    yield click(tickets.at(/cheapest|shortest/.test(task) ? 0 : -1).index);
  },
};
