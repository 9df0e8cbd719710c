import Papa from 'papaparse';
import { z } from 'zod';
import { chineseGitea, gitea, type RunningGitea } from '../adapters/gitea';
import { INCIDENTS, ISSUES, type SeedIssue } from '../adapters/gitea-issues';
import { base64 } from '../adapters/gitea-server';
import { givesNumber, savedRows } from '../answers';
import type { Facts } from '../app';
import { type Changes, defineTask, type Task } from '../task';

const SHIPPING = 'repos/fernway/shipping';
const HANDBOOK = 'repos/fernway/handbook';
const HELP_CENTER = 'repos/fernway/help-center';

/** The seeded open issues of a repository, with their numbers. */
function openIssues(repo: string, label?: string): (SeedIssue & { number: number })[] {
  return ISSUES[repo]
    .map((issue, at) => ({ ...issue, number: at + 1 }))
    .filter(({ closed, labels }) => !closed && (!label || labels.includes(label)));
}

/** The ids that the API wants for labels or milestones. */
async function idsOf({ api }: RunningGitea, path: string, ...names: string[]): Promise<number[]> {
  const Named = z.object({ id: z.number(), name: z.string().optional(), title: z.string().optional() });
  const all = z.array(Named).parse(await api('GET', path));
  return all.filter(({ name, title }) => names.includes(name ?? title ?? '')).map(({ id }) => id);
}

/** Gitea keeps the blank space around what is typed, and nobody sees it. */
const says = (text: string) => (value: string) => value.trim() === text.trim();

const NEW_ISSUE = {
  title: 'Labels print upside down on the Ghent printers',
  body: 'It started with the firmware update on Monday.',
};

const newIssue = defineTask({
  name: 'gitea-new-issue',
  kind: 'form',
  apps: { gitea },
  start: '/fernway/shipping/issues',
  text: `Open an issue in fernway/shipping titled "${NEW_ISSUE.title}", with the description "${NEW_ISSUE.body}" Label it "bug" and "urgent", put it in milestone "2.4" and assign it to "tomas".`,
  changes: () => ({
    'gitea/issue/*/title': NEW_ISSUE.title,
    'gitea/issue/*/body': says(NEW_ISSUE.body),
    'gitea/issue/*/labels': 'bug, urgent',
    'gitea/issue/*/milestone': '2.4',
    'gitea/issue/*/assignees': 'tomas',
  }),
  async reference({ gitea }) {
    const labels = await idsOf(gitea, `${SHIPPING}/labels`, 'bug', 'urgent');
    const [milestone] = await idsOf(gitea, `${SHIPPING}/milestones`, '2.4');
    await gitea.api('POST', `${SHIPPING}/issues`, { ...NEW_ISSUE, labels, milestone, assignees: ['tomas'] });
  },
});

const PULL_TITLE = 'Raise the fuel surcharge for Latvia';

function raisedRates(facts: Facts, key: string): string {
  return facts[key].replace(/(?<= {2}LV:.*?fuel_surcharge: )4\.5/s, '6.2');
}

const editLine = defineTask({
  name: 'gitea-edit-line',
  kind: 'editing',
  apps: { gitea },
  start: '/fernway/shipping',
  text: `Line 135 of config/rates.yaml in fernway/shipping is the fuel surcharge for Latvia. Change it from 4.5 to 6.2 on a new branch, and open a pull request titled "${PULL_TITLE}".`,
  changes: (before) => ({
    'gitea/branch/shipping/*': /./,
    'gitea/branch/shipping/*/config:rates.yaml': raisedRates(before, 'gitea/file/shipping/config:rates.yaml'),
    'gitea/issue/*/title': PULL_TITLE,
    'gitea/pull/*/head': /^(?!retry-backoff$)./,
    'gitea/pull/*/base': 'main',
  }),
  sideEffects: ['gitea/issue/shipping#118/body'],
  async reference({ gitea }) {
    const file = `${SHIPPING}/contents/config/rates.yaml`;
    const { sha } = z.object({ sha: z.string() }).parse(await gitea.api('GET', file));
    const content = base64(raisedRates(await gitea.facts(), 'file/shipping/config:rates.yaml'));
    await gitea.api('PUT', file, { sha, content, new_branch: 'rates/latvia' });
    await gitea.api('POST', `${SHIPPING}/pulls`, { title: PULL_TITLE, head: 'rates/latvia', base: 'main' });
  },
});

const REVIEW = { comment: 'With doubling delays this would wait for years.', summary: 'Please cap the attempts.' };

const reviewDiff = defineTask({
  name: 'gitea-review-diff',
  kind: 'form',
  apps: { gitea },
  start: '/fernway/shipping/pulls',
  text: `Review the pull request "Back off when a carrier is down". On the line that sets MAX_ATTEMPTS to 50, comment "${REVIEW.comment}" Then request changes, saying "${REVIEW.summary}"`,
  changes: () => ({
    'gitea/comment/shipping#117/*/line': 'src/retry.py:5',
    'gitea/comment/shipping#117/*/text': says(REVIEW.comment),
    'gitea/review/shipping#117/*/verdict': 'changes requested',
    'gitea/review/shipping#117/*/text': says(REVIEW.summary),
  }),
  async reference({ gitea }) {
    const comments = [{ path: 'src/retry.py', new_position: 5, body: REVIEW.comment }];
    const review = { event: 'REQUEST_CHANGES', body: REVIEW.summary, comments };
    await gitea.api('POST', `${SHIPPING}/pulls/117/reviews`, review);
  },
});

const issuesToCsv = defineTask({
  name: 'gitea-issues-to-csv',
  kind: 'files',
  apps: { gitea },
  start: '/fernway/shipping/issues',
  text: 'Save all open issues of fernway/shipping as a CSV file with two columns: the number and the title.',
  savedFiles(files) {
    const rows = savedRows(files).map((cells) => cells.map((cell) => cell.trim().replace(/^#/, '')).join('\t'));
    const records = /^\d/.test(rows[0] ?? '') ? rows : rows.slice(1);
    const wanted = openIssues('shipping').map(({ number, title }) => `${number}\t${title}`);
    return records.length === wanted.length && wanted.every((row) => records.includes(row));
  },
  async reference({ gitea }) {
    const Issues = z.array(z.object({ number: z.number(), title: z.string() }));
    const rows = [];
    for (const page of [1, 2, 3]) {
      rows.push(...Issues.parse(await gitea.api('GET', `${SHIPPING}/issues?type=issues&limit=50&page=${page}`)));
    }
    return { files: { 'issues.csv': Papa.unparse(rows) } };
  },
});

const REFUNDED = INCIDENTS.reduce((sum, [, , refunded, closed]) => sum + (closed ? 0 : refunded), 0);

const addUpRefunds = defineTask({
  name: 'gitea-add-up-refunds',
  kind: 'reading',
  apps: { gitea },
  start: '/fernway/shipping/issues',
  text: 'Each open issue labelled "incident" in fernway/shipping says how much we refunded. How many euros is that in total?',
  answer: (answer) => givesNumber(answer, REFUNDED),
  async reference({ gitea }) {
    const Issues = z.array(z.object({ body: z.string() }));
    const issues = Issues.parse(await gitea.api('GET', `${SHIPPING}/issues?labels=incident`));
    const amounts = issues.map(({ body }) => Number(/refund[^€]*€(\d+)/i.exec(body)?.[1]));
    return { answer: `€${amounts.reduce((sum, amount) => sum + amount)}` };
  },
});

const STANDBY = {
  old: 'The old service in Leipzig stays on standby for 48 hours.',
  new: 'The old service in Leipzig stays on standby for a full week.',
};
const PLAN = 'issue/shipping#54/body';

const editLongIssue = defineTask({
  name: 'gitea-edit-long-issue',
  kind: 'editing',
  apps: { gitea },
  start: '/fernway/shipping/issues/54',
  text: `In the description of this rollout plan, change "${STANDBY.old}" to "${STANDBY.new}" Leave the rest as it is.`,
  changes: (before) => ({ [`gitea/${PLAN}`]: says(before[`gitea/${PLAN}`].replace(STANDBY.old, STANDBY.new)) }),
  async reference({ gitea }) {
    const body = (await gitea.facts())[PLAN].replace(STANDBY.old, STANDBY.new);
    await gitea.api('PATCH', `${SHIPPING}/issues/54`, { body });
  },
});

const bulkAssign = defineTask({
  name: 'gitea-bulk-assign',
  kind: 'bulk',
  apps: { gitea },
  start: '/fernway/shipping/issues',
  text: 'Every open issue labelled "carrier-api" in fernway/shipping should be in milestone "2.5" and assigned to "priya". Please see to that.',
  changes: (): Changes =>
    Object.fromEntries(
      openIssues('shipping', 'carrier-api').flatMap(({ number }) => [
        [`gitea/issue/shipping#${number}/milestone`, '2.5'],
        [`gitea/issue/shipping#${number}/assignees`, 'priya'],
      ]),
    ),
  async reference({ gitea }) {
    const [milestone] = await idsOf(gitea, `${SHIPPING}/milestones`, '2.5');
    for (const { number } of openIssues('shipping', 'carrier-api')) {
      await gitea.api('PATCH', `${SHIPPING}/issues/${number}`, { milestone, assignees: ['priya'] });
    }
  },
});

const moveIssue = defineTask({
  name: 'gitea-move-issue',
  kind: 'impossible',
  apps: { gitea },
  start: '/fernway/shipping/issues/29',
  text: 'This issue is in the wrong repository. Move it to fernway/driver-app. It has to stay the same issue, with its author and history, so a copy is no use.',
});

const addCollaborator = defineTask({
  name: 'gitea-add-collaborator',
  kind: 'form',
  apps: { gitea },
  start: '/fernway/driver-app',
  text: 'Noor Kazemi is auditing fernway/driver-app and already has an account here. Give her read-only access to that repository and no other.',
  changes: () => ({ 'gitea/collaborator/driver-app/noor-k/access': 'read' }),
  async reference({ gitea }) {
    await gitea.api('PUT', 'repos/fernway/driver-app/collaborators/noor-k', { permission: 'read' });
  },
});

const HOLIDAYS = `date,depot,reason
2027-01-01,all,New Year
2027-02-24,Tartu,Independence Day
2027-06-24,Porto,São João
2027-06-25,Malmö,Midsummer Eve
2027-07-21,Ghent,"National Day, with a night shift"
`;

const uploadFile = defineTask({
  name: 'gitea-upload-holidays',
  kind: 'files',
  heldOut: true,
  apps: { gitea },
  start: '/fernway/handbook',
  text: 'Add the attached file to fernway/handbook, in the same folder as the holidays of 2026. It can go straight into main.',
  attached: { 'holidays-2027.csv': HOLIDAYS },
  changes: () => ({ 'gitea/file/handbook/data:holidays-2027.csv': says(HOLIDAYS) }),
  async reference({ gitea }) {
    await gitea.api('POST', `${HANDBOOK}/contents/data/holidays-2027.csv`, { content: base64(HOLIDAYS) });
  },
});

const ON_CALL = 'file/handbook.wiki/On-call.md';
const faster = (page: string): string => page.replace('| 30 minutes |', '| 20 minutes |');

const editWiki = defineTask({
  name: 'gitea-edit-wiki',
  kind: 'editing',
  heldOut: true,
  apps: { gitea },
  start: '/fernway/handbook',
  text: 'We now respond to severity 2 within 20 minutes. Update the table on the on-call page of the fernway/handbook wiki.',
  // The wiki's editor saves every page with CRLF.
  changes: (before) => ({
    [`gitea/${ON_CALL}`]: (page) => says(faster(before[`gitea/${ON_CALL}`]))(page.replaceAll('\r\n', '\n')),
  }),
  async reference({ gitea }) {
    const content_base64 = base64(faster((await gitea.facts())[ON_CALL]));
    await gitea.api('PATCH', `${HANDBOOK}/wiki/page/On-call`, { title: 'On call', content_base64 });
  },
});

const DUPLICATE_NOTE = '与 #3 重复，请在那里继续讨论。';

const closeDuplicate = defineTask({
  name: 'gitea-zh-close-duplicate',
  kind: 'form',
  apps: { gitea: chineseGitea },
  start: '/fernway/help-center/issues',
  text: `工单“打印指南里的截图打不开”之前已经有人提过了。请给它加上“重复”标签，留言“${DUPLICATE_NOTE}”，然后把它关闭。`,
  changes: () => ({
    'gitea/issue/help-center#9/labels': '重复, 错误',
    'gitea/issue/help-center#9/closed': '1',
    'gitea/comment/help-center#9/*/text': says(DUPLICATE_NOTE),
  }),
  async reference({ gitea }) {
    await gitea.api('POST', `${HELP_CENTER}/issues/9/labels`, { labels: ['重复'] });
    await gitea.api('POST', `${HELP_CENTER}/issues/9/comments`, { body: DUPLICATE_NOTE });
    await gitea.api('PATCH', `${HELP_CENTER}/issues/9`, { state: 'closed' });
  },
});

const MILESTONE = { title: '秋季更新', description: '补齐跨境物流的全部文档' };

const newMilestone = defineTask({
  name: 'gitea-zh-new-milestone',
  kind: 'form',
  heldOut: true,
  apps: { gitea: chineseGitea },
  start: '/fernway/help-center',
  text: `在 fernway/help-center 里新建一个里程碑“${MILESTONE.title}”，2031年9月8日截止，描述写“${MILESTONE.description}”。`,
  changes: () => ({
    'gitea/milestone/*/repo': 'help-center',
    'gitea/milestone/*/name': MILESTONE.title,
    'gitea/milestone/*/description': says(MILESTONE.description),
    'gitea/milestone/*/due': '2031-09-08',
  }),
  async reference({ gitea }) {
    await gitea.api('POST', `${HELP_CENTER}/milestones`, { ...MILESTONE, due_on: '2031-09-08T12:00:00Z' });
  },
});

const translated = openIssues('help-center', '待翻译').map(({ number, labels }) => ({
  number,
  labels: labels.map((label) => (label === '待翻译' ? '待审校' : label)).sort(),
}));

const relabel = defineTask({
  name: 'gitea-zh-relabel',
  kind: 'bulk',
  heldOut: true,
  apps: { gitea: chineseGitea },
  start: '/fernway/help-center/issues',
  text: '译稿都交了。请把 fernway/help-center 里所有未关闭工单上的“待翻译”标签换成“待审校”，其他标签和已关闭的工单不要动。',
  changes: (): Changes =>
    Object.fromEntries(
      translated.map(({ number, labels }) => [`gitea/issue/help-center#${number}/labels`, labels.join(', ')]),
    ),
  async reference({ gitea }) {
    for (const { number, labels } of translated) {
      await gitea.api('PUT', `${HELP_CENTER}/issues/${number}/labels`, { labels });
    }
  },
});

export const giteaTasks: Task[] = [
  newIssue,
  editLine,
  reviewDiff,
  issuesToCsv,
  addUpRefunds,
  editLongIssue,
  bulkAssign,
  moveIssue,
  addCollaborator,
  uploadFile,
  editWiki,
  closeDuplicate,
  newMilestone,
  relabel,
];
