import { named, scrollUntil, wordsOf } from '../../reading';
import { capture, click, ordinal, quoted, type Solvers, submit, type } from '../../solver';

export const forms: Solvers = {
  *'click-checkboxes click-checkboxes-large click-checkboxes-transfer click-option'(page, task) {
    const [list] = capture(task, /Select (.*) and click/);
    const names = list === 'nothing' ? [] : list.split(', ');
    yield [...names.map((name) => page.click(name)), submit(page)];
  },
  *'choose-list'(page, task) {
    yield [page.select(/<select/, capture(task, /Select (.*) from/)[0]), submit(page)];
  },
  *'enter-text enter-text-dynamic enter-text-2 enter-password'(page, task) {
    let [text] = quoted(task);
    if (task.includes(' case ')) text = task.includes('upper case') ? text.toUpperCase() : text.toLowerCase();
    yield [...page.all(/<input/).map(({ index }) => type(index, text)), submit(page)];
  },
  *'login-user login-user-popup'(page, task) {
    const [username, password] = quoted(task);
    for (;;) {
      page = yield [page.type('Username', username), page.type('Password', password)];
      if (!named(page, 'Cancel')) break;
      page = yield page.click('Cancel');
    }
    yield page.click(/<button/);
  },
  *'multi-layouts multi-orderings'(page, task) {
    const [genre, director, year] = capture(task, /for (.*) movies directed by (.*) from year (\d+)/);
    yield [
      page.type(/<input.*Genre/, genre),
      page.type(/<input.*Director/, director),
      page.type(/<input.*(Year|Date)/, year),
      page.click(/>(Submit|Search|Go!)</),
    ];
  },
  *'form-sequence-2'(page, task) {
    yield [
      page.click(/type=radio/, ordinal(task, 'radio')),
      type(page.index(/type=text/, ordinal(task, 'textbox')), quoted(task)[0]),
      submit(page),
    ];
  },
  *'form-sequence-3'(page, task) {
    page = yield page.click(/<(?!button)/);
    const [option] = yield* scrollUntil(page, (now) => named(now, capture(task, /Choose (.*) from/)[0]));
    page = yield click(option.index);
    yield click(named(page, quoted(task)[0], 'button').index);
  },
  *'guess-number'(page) {
    for (let [low, high] = [0, 9]; !wordsOf(page).includes('Correct'); ) {
      const guess = Math.floor((low + high) / 2);
      page = yield [page.type(/<input/, String(guess)), submit(page)];
      if (wordsOf(page).includes('higher than')) low = guess + 1;
      else high = guess - 1;
    }
  },
};
