import { done } from '../../../harness/model';
import type { Matcher, ModelRequest } from '../../../harness/request';
import { actUntil, linesOf, literal, valueIn } from '../../reading';
import { capture, click, keys, quoted, type Solvers, type Steps, type } from '../../solver';

function* openPost(page: ModelRequest, title: string): Steps<ModelRequest> {
  // WordPress shows a straight apostrophe as a curly one.
  const link = new RegExp(`>“${literal(title).replaceAll("'", '.')}” \\(Edit\\)<`);
  if (!page.has(link)) page = yield* actUntil([page.type('Search Posts:', title), keys('Enter')], link);
  return yield* actUntil(page.click(link), 'Add title');
}

/** Gives up, as a model would, when the text did not arrive. */
function* typeInBlock(page: ModelRequest, block: Matcher, text: string): Steps<ModelRequest> {
  page = yield type(page.index(block, -1), text);
  if (page.lastStep.includes('FAILED')) yield done(`The editor did not take "${text}".`, false);
  return page;
}

function* insertBlock(page: ModelRequest, name: string, field: Matcher): Steps<ModelRequest> {
  const option = new RegExp(`role=option>${name}<`);
  if (!page.has(option)) page = yield* actUntil(page.click('Toggle block inserter'), option);
  return yield* actUntil(page.click(option), field);
}

/** Publishing and scheduling are confirmed in a panel. */
function* publish(page: ModelRequest, button: string, confirm: string): Steps<void> {
  page = yield* actUntil(page.click(button), 'Cancel');
  yield* actUntil(page.click(confirm, -1), /View Post/);
}

const HAS_MORE = /^~ Below: \d/m;

export const wordpressSolvers: Solvers = {
  *'wordpress-write-post'(page, task) {
    const [title, heading, first, second, third, sentence, linked, ...tags] = quoted(task);
    const [address, category] = capture(task, /links to (\S+)\. File it under (\w+)/);
    page = yield* actUntil(page.click('Add New'), 'Add title');
    page = yield [page.type('Add title', title), page.click('Summary')];
    page = yield* actUntil(page.click('Categories'), category);
    page = yield* actUntil([page.click(category), page.click('Tags')], 'Add New Tag');
    page = yield page.type('Add New Tag', `${tags.join()},`);

    page = yield* insertBlock(page, 'Heading', 'Block: Heading');
    page = yield* typeInBlock(page, 'Block: Heading', heading);
    page = yield* insertBlock(page, 'List', 'List text');
    for (const item of [first, second, third]) {
      yield* typeInBlock(page, 'List text', item);
      page = yield keys('Enter');
    }
    page = yield* actUntil(keys('Enter'), /Empty block/);
    yield* typeInBlock(page, /Empty block/, sentence);
    const after = sentence.length - sentence.indexOf(linked) - linked.length;
    yield keys('ArrowLeft '.repeat(after).trim());
    page = yield* actUntil(keys(`${'Shift+ArrowLeft '.repeat(linked.length)}Control+k`), /<input.*>URL</);
    page = yield [page.type(/<input.*>URL</, address), keys('Enter')];
    yield* publish(page, 'Publish', 'Publish');
  },

  *'wordpress-edit-long-post'(page, task) {
    const [title, old, replacement, addition] = quoted(task);
    const [subject] = capture(task, /paragraph about (\w+)/);
    const edits: [string, (text: string) => string][] = [
      [old, (text) => text.replace(old, replacement)],
      [subject, (text) => `${text} ${addition}`],
    ];
    page = yield* openPost(page, title);
    for (const [words, edit] of edits) {
      const block = new RegExp(`contenteditable.* value=".*\\b${literal(words)}`, 'i');
      for (let screens = 0; screens < 5 && !page.has(block); screens++) {
        page = yield { scroll_down: { index: page.index(/scrollable.*>Editor content/) } };
      }
      page = yield* typeInBlock(page, block, edit(valueIn(page.all(block)[0])));
    }
    yield* actUntil(page.click('Update'), /View Post/);
  },

  *'wordpress-unpublish-posts'(page, task) {
    const [year] = capture(task, /in (\d{4})/);
    page = yield* actUntil(page.click(/>Published \(/), /current>Published/);
    page = yield* actUntil([page.select('Filter by category', quoted(task)[0]), page.click('Filter')], 'Select All');
    const boxes = new Set<number>();
    for (;;) {
      for (const row of rowsOf(page)) if (row.text.includes(`Published | ${year}/`)) boxes.add(row.box);
      if (!HAS_MORE.test(page.state)) break;
      page = yield { scroll_down: { amount: 500 } };
    }
    yield [...boxes].map(click);
    page = yield { scroll_up: { amount: 5000 } };
    page = yield* actUntil([page.select('Select bulk action', 'Edit'), page.click('Apply')], 'Update');
    yield* actUntil([page.select(/<select.*>Status</, 'Draft'), page.click('Update')], /Dismiss this notice/);
  },

  *'wordpress-schedule-draft'(page, task) {
    const [day, month, year, hours, minutes] = capture(task, /on (\d+) (\w+) (\d+) at (\d+):(\d+) in the morning/);
    page = yield* openPost(page, quoted(task)[0]);
    page = yield* actUntil(page.click(/Change date/), 'Hours');
    page = yield page.type('Year', year);
    page = yield page.select('Month', month);
    for (const [field, value] of Object.entries({ Day: day, Hours: hours, Minutes: minutes })) {
      page = yield page.type(field, value);
    }
    page = yield page.click('AM');
    page = yield page.click('Close');
    page = yield page.click('Summary');
    page = yield* actUntil(page.click('Discussion'), 'Allow comments');
    page = yield page.click('Allow comments');
    yield* publish(page, 'Schedule…', 'Schedule');
  },
};

/** The rows of the list of posts that are on screen, each with the index of its checkbox. */
function rowsOf(page: ModelRequest): { box: number; text: string }[] {
  return linesOf(page)
    .join('\n')
    .split(/^\*?(?=\[\d+\]<input type=checkbox)/m)
    .slice(1)
    .map((text) => ({ box: Number(capture(text, /^\[(\d+)\]/)[0]), text }));
}

/** Why each of these solvers fails today. */
export const wordpressFaults: Record<string, string> = {
  'wordpress-write-post':
    'input_text in an empty list item selects the whole block in place of its text, so nothing is typed.',
  'wordpress-edit-long-post':
    'input_text on one block widens the selection to every block, and erases the whole post in the editor.',
};
