import { done } from '../../../harness/model';
import type { Matcher, ModelRequest } from '../../../harness/request';
import { literal, waitUntil, wordsOf } from '../../reading';
import { capture, edit, quoted, type Solvers, type Steps } from '../../solver';

const link = (name: string): RegExp => new RegExp(`<a[^>]*>${literal(name)}</a>`);
const dropdown = (name: string): RegExp => new RegExp(`role=combobox.* value="${name}"`);
const hasMoreBelow = (page: ModelRequest): boolean => page.state.includes('\n~ Below:');
/** Less than a screen, so that a row which the edge cuts is whole on the next one. */
const SCROLL = { scroll_down: { amount: 600 } };

/** Scrolls down to the element, and waits for it if the page has no more to show. */
function* reach(page: ModelRequest, wanted: Matcher): Steps<ModelRequest> {
  while (!page.has(wanted) && hasMoreBelow(page)) page = yield SCROLL;
  return yield* waitUntil(page, (later) => later.has(wanted));
}

function* press(page: ModelRequest, wanted: Matcher): Steps<ModelRequest> {
  return yield (yield* reach(page, wanted)).click(wanted);
}

/** Picks entries of a list in an issue's sidebar, and clicks beside it, which shuts it and saves the choice. */
function* pick(page: ModelRequest, list: string, ...entries: string[]): Steps<ModelRequest> {
  page = yield* press(page, dropdown(list));
  for (const entry of entries) {
    const filter = /<input type=text[^>]*>(Filter|筛选)/;
    page = yield* waitUntil(page, (later) => later.has(filter));
    page = yield page.type(filter, entry);
    page = yield page.click(new RegExp(`^ +.*<a[^>]*>${literal(entry)}( |</a>)`));
  }
  return yield page.click(/<textarea/);
}

/** The first issue in view, as the examples of `collect_rows`. */
function firstIssue(page: ModelRequest): { name: string; example: string }[] {
  const [title, number] = capture(wordsOf(page), /^Check\/Uncheck "(.*)"\n(?:(?!Check\/).*\n)*?#(\d+)$/m);
  return [
    { name: 'number', example: number },
    { name: 'title', example: title },
  ];
}

export const giteaSolvers: Solvers = {
  *'gitea-new-issue'(page, task) {
    const [title, body, first, second, milestone, assignee] = quoted(task);
    page = yield page.click('New Issue');
    yield [
      page.type('Title', title),
      page.type(/<textarea/, body),
      page.select(dropdown('Labels'), `${first}, ${second}`),
      page.select(dropdown('Milestone'), milestone),
      page.select(dropdown('Assignees'), assignee),
      page.click('Create Issue'),
    ];
  },

  *'gitea-issues-to-csv'(page) {
    const columns = firstIssue(page);
    page = yield { find_text: { text: 'Next' } };
    const next = Number(capture(page.lastStep, /\[(\d+)\]<a>Next</)[0]);
    yield [
      { collect_rows: { name: 'issues.csv', columns, next } },
      { query_files: { sql: 'SELECT number, title FROM issues', save_as: 'issues.csv' } },
    ];
  },

  *'gitea-add-up-refunds'(page, task) {
    page = yield page.select(dropdown('Label'), quoted(task)[0]);
    const columns = firstIssue(page);
    page = yield [{ collect_rows: { name: 'issues.csv', columns } }, page.click(link(columns[1].example))];
    const [example] = capture(wordsOf(page), /^(.*refund.*€.*)$/im);
    // Each text names its refund after that word. CAST reads the digits at the start of a text.
    const after = "substr(text, instr(lower(text), 'refund'))";
    const sql = `SELECT sum(CAST(substr(rest, instr(rest, '€') + 1) AS INTEGER)) FROM (SELECT ${after} AS rest FROM issues)`;
    page = yield [
      { collect_details: { name: 'issues.csv', columns: [{ name: 'text', example }] } },
      { query_files: { sql } },
    ];
    return done(`We refunded €${capture(page.lastStep, /^ *> (\d+)$/m)[0]}.`);
  },

  *'gitea-edit-long-issue'(page, task) {
    const [old, changed] = quoted(task);
    page = yield page.click('kebab-horizontal');
    page = yield page.click(/role=menuitem.*>Edit</);
    page = yield* waitUntil(page, (later) => later.has(/<textarea.* value=/));
    page = yield edit(page.index(/<textarea.* value=/), changed, old);
    yield* press(page, /<button>Save</);
  },

  *'gitea-add-collaborator'(page, task) {
    const [name] = capture(task, /^(.*?) is /);
    page = yield page.click(link('Settings'));
    page = yield page.click('Collaborators');
    page = yield page.type('Search users…', name);
    page = yield* press(page, new RegExp(`^(?!.*<input).*${name}`));
    page = yield page.click('Add Collaborator');
    // The newest collaborator is listed last.
    page = yield page.click(/role=menu collapsed.*>Write/, -1);
    yield page.click(/>Read</);
  },

  *'gitea-zh-close-duplicate'(page, task) {
    const [title, label, comment] = [...task.matchAll(/“(.*?)”/g)].map(([, text]) => text);
    page = yield* press(page, link(title));
    page = yield* pick(page, '标签', label);
    // The page reloads, and then shows the label in the timeline as well as in the sidebar.
    page = yield* waitUntil(page, (later) => later.all(link(label)).length > 1);
    page = yield page.type(/<textarea/, comment);
    yield* press(page, /<button>评论并关闭/);
  },
};
