import { elementsIn, type ModelRequest } from '../../../harness/request';
import { actUntil, linesOf, literal } from '../../reading';
import { capture, click, edit, keys, quoted, type Solvers, type Steps } from '../../solver';

function* openPost(page: ModelRequest, title: string): Steps<ModelRequest> {
  // WordPress shows a straight apostrophe as a curly one.
  const link = new RegExp(`>“${literal(title).replaceAll("'", '.')}” \\(Edit\\)<`);
  if (!page.has(link)) page = yield* actUntil([page.type('Search Posts:', title), keys('Enter')], link);
  return yield* actUntil(page.click(link), 'Add title');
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

    const text = `## ${heading}\n\n- ${first}\n- ${second}\n- ${third}\n\n${sentence.replace(linked, `[${linked}](${address})`)}`;
    page = yield [page.click('Add default block'), { type_text: { text, format: 'markdown' } }];
    yield* publish(page, 'Publish', 'Publish');
  },

  *'wordpress-edit-long-post'(page, task) {
    const [title, old, replacement, addition] = quoted(task);
    const [subject] = capture(task, /paragraph about (\w+)/);
    yield* openPost(page, title);
    const blockWith = function* (words: string): Steps<number> {
      const found = elementsIn((yield { find_text: { text: words } }).lastStep);
      return found.filter(({ states }) => new RegExp(`\\b${literal(words)}`, 'i').test(states))[0].index;
    };
    page = yield [edit(yield* blockWith(old), replacement, old), edit(yield* blockWith(subject), ` ${addition}`)];
    yield* actUntil(page.click('Update'), /View Post/);
  },

  *'wordpress-unpublish-posts'(page, task) {
    const [year] = capture(task, /in (\d{4})/);
    page = yield* actUntil(page.click(/>Published \(/), /current>Published/);
    page = yield* actUntil([page.select('Filter by category', quoted(task)[0]), page.click('Filter')], 'Select All');
    const boxes = new Set<number>();
    for (;;) {
      for (const row of rowsOf(page)) if (row.text.includes(`Published <br> ${year}/`)) boxes.add(row.box);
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
