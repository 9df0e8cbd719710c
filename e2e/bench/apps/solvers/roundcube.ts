import { done } from '../../../harness/model';
import type { Matcher, ModelRequest } from '../../../harness/request';
import { following, literal, waitUntil, wordsOf } from '../../reading';
import { capture, click, edit, keys, quoted, type Solvers, type Steps, type } from '../../solver';

/** Roundcube fills its panes after the page has loaded. */
function showing(page: ModelRequest, wanted: Matcher): Steps<ModelRequest> {
  return waitUntil(page, (later) => later.has(wanted));
}

function saying(page: ModelRequest, words: RegExp): Steps<ModelRequest> {
  return waitUntil(page, (later) => words.test(later.state));
}

function* press(page: ModelRequest, wanted: Matcher): Steps<ModelRequest> {
  return yield (yield* showing(page, wanted)).click(wanted);
}

function* send(page: ModelRequest): Steps<void> {
  yield* showing(yield page.click(/<button>Send</), 'Search terms');
}

export const roundcubeSolvers: Solvers = {
  *'roundcube-reply-from-gitea'(page, task) {
    const [subject] = quoted(task);
    const [mailbox] = capture(page.state, /page_id (\d+) \(current\)/);
    page = yield { open_tab: { url: capture(task, /(http:\S+)\./)[0] } };
    page = yield [page.type(/<input type=search/, subject.split(' ').slice(-2).join(' ')), keys('Enter')];
    // The row of the only match ends with its milestone and its assignee.
    const [milestone, assignee] = capture(wordsOf(page), /^by\n.*\n(.*)\n(.*)$/m);
    page = yield { switch_tab: { page_id: Number(mailbox) } };
    page = yield* showing(yield* press(page, subject), 'Headers');
    page = yield* showing(yield page.click('Reply'), 'Message Body');
    const [body] = page.all('Message Body');
    yield* send(yield edit(body.index, `\nIt is planned for ${milestone}, and ${assignee} has it.`));
  },

  *'roundcube-delete-newsletters'(page, task) {
    page = yield [page.type('Search terms', capture(task, /from (\S+)/)[0]), keys('Enter')];
    page = yield* saying(page, /Search result/);
    page = yield* press(yield page.click('Select'), 'All');
    page = yield page.click('Delete');
    page = yield* waitUntil(page, (later) => !later.has(/<tr/));
    return done(`${capture(page.state, />Inbox (\d+)</)[0]} unread mails are left.`);
  },

  *'roundcube-add-contact'(page, task) {
    const [first, last] = task.split(' ');
    page = yield* saying(yield* press(page, new RegExp(`<tr>${first} ${last}`)), /Mobile:/);
    const [mobile] = capture(page.state, /Mobile: (.*)/);
    const sender = new RegExp(`${last} <(\\S+)>`);
    page = yield* saying(yield page.click('Headers'), sender);
    const [email] = capture(page.state, sender);
    page = yield* showing(yield* press(yield page.click('Close'), 'Contacts'), /role=option/);
    page = yield* showing(yield page.click('Create'), 'First Name');
    page = yield [
      page.type('First Name', first),
      page.type('Last Name', last),
      page.type('Email', email),
      page.type('Phone', mobile),
      page.select('Phone Type', 'Mobile'),
    ];
    yield* showing(yield page.click('Save'), new RegExp(`role=option.*>${first} ${last}`));
  },

  *'roundcube-send-attachment'(page, task) {
    const [name] = capture(task, / to (.*?),/);
    const [file] = capture(page.state, /^Files: "(.*?)"/m);
    page = yield* showing(yield page.click('Compose'), 'Subject');
    const suggestion = new RegExp(`role=option.*${literal(name)}`);
    page = yield* showing(yield type(following(page, /^To$/, /<input/)[0].index, name), suggestion);
    page = yield click(page.index(suggestion));
    page = yield [
      page.type('Subject', quoted(task)[0]),
      page.type('Message Body', `Hello ${name}, here is the file.`),
      { upload_file: { index: page.index('Attach a file'), name: file } },
    ];
    yield* send(yield* showing(page, new RegExp(`<a.*>${literal(file)}`)));
  },
};
