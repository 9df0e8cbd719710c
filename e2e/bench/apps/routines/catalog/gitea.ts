import { formatDate, parseDate } from '../../../../../src/routines/dates';
import { click, fill, see } from '../../../controls/control';
import { capture, click as clickIndex, keys } from '../../../solver';
import type { RunningGitea } from '../../adapters/gitea';
import { ISSUES } from '../../adapters/gitea-issues';
import { newRecord, recordsWhere, recordWith } from '../facts';
import { onGitea } from '../languages';
import { button, link, pageTo, press, quotations, reach } from '../moves';
import { defineRoutine, type Suite } from '../routine';

const ISSUE_LIST = '/fernway/shipping/issues';
const ISSUES_A_PAGE = 20;

const commentOnMatches = defineRoutine({
  id: 'gitea-comment-on-matches',
  kind: 'loop',
  language: 'en',
  start: ISSUE_LIST,
  task: ({ word, comment }) => `On every open issue with "${word}" in its title, leave the comment "${comment}".`,
  recorded: { word: 'Saturday', comment: 'We will look at this in the next planning round' },
  // The search also finds "barcodes" in the body of an issue.
  replays: [
    { word: 'Nordbud', comment: 'Their new contact is Siv Aune' },
    { word: 'barcodes', comment: 'New print heads are on order' },
    { word: 'lockers', comment: 'The vendor has been told' },
  ],
  changes: ({ word, comment }, before) =>
    Object.fromEntries(
      recordsWhere(before, 'issue/*/title', (title) => title.includes(word))
        .filter((issue) => issue.startsWith('issue/shipping#') && !before[`${issue}/closed`])
        .map((issue) => [`${issue.replace('issue', 'comment')}/*/text`, comment]),
    ),
  *solver(page, task) {
    const [word, comment] = quotations(task);
    page = yield [page.type(/<input type=search/, word), keys('Enter')];
    const [url] = capture(page.state, /^URL: (.*)$/m);
    const titles = page.all(new RegExp(`<a[^>]*>[^<]*${word}`)).map(({ name }) => name);
    for (const [at, title] of titles.entries()) {
      if (at > 0) page = yield { go_to_url: { url } };
      page = yield* reach(yield page.click(link(title)), /<textarea/);
      page = yield* press(yield page.type(/<textarea/, comment), button('Comment'));
    }
  },
});

/** An open issue from the middle of that page of the list, which shows the newest first. */
function titleOnPage(number: number): string {
  const open = ISSUES.shipping.filter(({ closed }) => !closed).toReversed();
  return open.slice((number - 0.5) * ISSUES_A_PAGE).filter(({ title }) => !title.includes('"'))[0].title;
}

const closeListedIssue = defineRoutine({
  id: 'gitea-close-listed-issue',
  kind: 'later-page',
  language: 'en',
  start: ISSUE_LIST,
  task: ({ title }) => `Go through the list of open issues until you find "${title}", and close it.`,
  recorded: { title: titleOnPage(2) },
  replays: [{ title: titleOnPage(1) }, { title: titleOnPage(3) }, { title: titleOnPage(5) }],
  changes: ({ title }, before) => ({ [`${recordWith(before, 'issue/*/title', title)}/closed`]: '1' }),
  *solver(page, task) {
    const { index } = yield* pageTo(page, quotations(task)[0], 'Next');
    yield* press(yield clickIndex(index), button('Close Issue'));
  },
});

const isoOf = (date: string): string => formatDate(parseDate(date, 'D MMMM YYYY') as Date, 'YYYY-MM-DD');

const addMilestone = defineRoutine({
  id: 'gitea-add-milestone',
  kind: 'date',
  language: 'en',
  start: '/fernway/driver-app/milestones',
  task: ({ title, due }) => `Add a milestone "${title}" that is due on ${due}.`,
  recorded: { title: 'Offline maps', due: '3 April 2031' },
  replays: [
    { title: 'Night mode', due: '11 February 2032' },
    { title: 'New scanners', due: '28 September 2031' },
    { title: 'Winter release', due: '1 December 2031' },
  ],
  changes: ({ title, due }) => newRecord('milestone', { repo: 'driver-app', name: title, due: isoOf(due) }),
  *solver(page, task) {
    page = yield page.click(link('New Milestone'));
    yield [
      page.type('Title', quotations(task)[0]),
      page.type(/<input type=date/, isoOf(capture(task, /due on (.*)\./)[0])),
      page.click(button('Create Milestone')),
    ];
  },
});

const newIssue = defineRoutine({
  id: 'gitea-new-issue',
  kind: 'form',
  language: 'zh',
  start: '/fernway/help-center/issues',
  task: ({ title, body, label }) => `新建一个工单，标题是“${title}”，内容写“${body}”，加上“${label}”标签。`,
  recorded: { title: '首页的搜索框没有反应', body: '输入关键词后按回车，页面不动', label: '错误' },
  replays: [
    { title: '增加保价服务的说明', body: '不少商家问到赔付上限', label: '建议' },
    { title: '英文版新增了取件码一节', body: '共两段，含一张截图', label: '待翻译' },
    { title: '节假日派送安排的初稿', body: '请在周五之前看完', label: '待审校' },
  ],
  changes: ({ title, body, label }) => newRecord('issue', { title, body, labels: label }),
  *solver(page, task) {
    const [title, body, label] = quotations(task);
    page = yield page.click(link('创建工单'));
    yield [
      page.type('标题', title),
      page.type(/<textarea/, body),
      page.select(/role=combobox.* value="标签"/, label),
      page.click(button('创建工单')),
    ];
  },
});

const addTeam = defineRoutine({
  id: 'gitea-add-team',
  kind: 'refusal',
  language: 'de',
  start: '/org/fernway/teams',
  task: ({ name, description }) => `Lege das Team „${name}“ mit der Beschreibung „${description}“ an.`,
  recorded: { name: 'Einkauf', description: 'Bestellt Verpackung und Etiketten' },
  replays: [
    { name: 'Staff', description: 'Alle Angestellten' },
    { name: 'Fuhrpark', description: 'Kümmert sich um die Lieferwagen' },
    { name: 'Lager Nord', description: 'Das Depot in Malmö' },
  ],
  refusal({ name }, before) {
    if (name.includes(' ')) return 'sollte nur Buchstaben';
    return recordsWhere(before, 'team/*/name', (taken) => taken === name).length > 0 ? 'bereits vergeben' : undefined;
  },
  changes: ({ name, description }) =>
    newRecord('team', { name, description, includes_all_repositories: '0', access: /=1/ }),
  shown: ({ name, description }) => [
    click('a[href$="/teams/new"]'),
    fill('#team_name', name),
    fill('#description', description),
    click('form.ui.form button.primary'),
    see('.flash-error, .organization.teams:not(.new)'),
  ],
});

export const giteaSuite: Suite<RunningGitea> = {
  ...onGitea,
  routines: [commentOnMatches, closeListedIssue, addMilestone, newIssue, addTeam],
};
