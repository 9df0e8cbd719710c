import { following, hasMoreBelow, linesOf, scrollOn, wordsOf } from '../../reading';
import { capture, click, ordinal, quoted, type Solvers } from '../../solver';
import { pickDate } from './dates';

const RESULTS_A_PAGE = 3;

export const search: Solvers = {
  *'search-engine'(page, task) {
    const position = ordinal(task, 'search');
    page = yield [page.type(/<input/, quoted(task)[0]), page.click('Search')];
    if (position >= RESULTS_A_PAGE) page = yield page.click(String(Math.floor(position / RESULTS_A_PAGE) + 1));
    yield page.click(/<a\b/, position % RESULTS_A_PAGE);
  },
  *'phone-book'(page, task) {
    const [name, detail] = capture(task, /Find (.*) in the contact book and click on their (\w+)/);
    while (!wordsOf(page).split('\n').includes(name)) page = yield page.click('>');
    yield click(following(page, new RegExp(`^${detail}:`, 'i'), /<a\b/)[0].index);
  },
  *'book-flight book-flight-nodelay'(page, task) {
    const [criterion, from, to] = capture(task, /Book the (\w+) one-way flight from: (.*) to: (.*) on /);
    for (const [field, place] of Object.entries({ 'From:': from, 'To:': to })) {
      page = yield page.type(field, place);
      const code = /^[A-Z]{3}$/.test(place) ? `(${place})` : place;
      page = yield click(page.elements.find(({ tag, name }) => tag !== 'input' && name.includes(code)).index);
    }
    page = yield* pickDate(page, task);
    page = yield page.click('Search');

    const measures = new Map<number, number>();
    for (;;) {
      for (const duration of linesOf(page).filter((line) => /^\d+h \d+m$/.test(line))) {
        const [hours, minutes] = duration.match(/\d+/g).map(Number);
        for (const { index, name } of following(page, new RegExp(`^${duration}$`), /Book flight/)) {
          measures.set(index, criterion === 'cheapest' ? Number(/\d+/.exec(name)) : hours * 60 + minutes);
        }
      }
      if (!hasMoreBelow(page)) break;
      page = yield scrollOn(page);
    }
    yield click([...measures].sort(([, a], [, b]) => a - b)[0][0]);
  },
};
