import { scrollUntil } from '../../reading';
import { capture, click, quoted, type Solver, type Solvers } from '../../solver';

const handleEmail: Solver = function* (page, task) {
  const [sender] = capture(task, /email by (\S+) and/);
  const [row] = yield* scrollUntil(page, (now) => now.elements.find(({ name }) => name.split(' ')[0] === sender));
  page = yield click(row.index);
  if (task.includes(' icon ')) return yield page.click(task.includes('star') ? />star/ : />(trash|delete)/);
  const replies = task.includes('reply to');
  page = yield page.click(replies ? 'Reply' : 'Forward');
  yield [
    replies ? page.type(/<textarea/, quoted(task)[0]) : page.type(/<input/, capture(task, /email to (.*)\./)[0]),
    page.click(/>send/),
  ];
};

export const inbox: Solvers = {
  'email-inbox email-inbox-noscroll email-inbox-star-reply': handleEmail,
  'email-inbox-delete email-inbox-important email-inbox-reply email-inbox-forward': handleEmail,
};
