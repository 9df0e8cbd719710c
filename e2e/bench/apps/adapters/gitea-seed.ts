import { z } from 'zod';
import { FILES, PROPOSED_RETRY, WIKI } from './gitea-files';
import { ISSUES } from './gitea-issues';
import { ADMIN, base64, type GiteaApi, type GiteaServer, PASSWORD, USER } from './gitea-server';
import { runSql } from './sqlite-facts';

const STAFF = {
  devon: 'Devon Achterberg',
  priya: 'Priya Raman',
  tomas: 'Tomas Keller',
  tomasz: 'Tomasz Wielgosz',
  lena: 'Lena Sorvino',
  wei: '李伟',
  jing: '王静',
};
const OUTSIDERS = { 'noor-h': 'Noor Haddad', 'noor-k': 'Noor Kazemi', felix: 'Felix Brandvold' };

interface SeedRepo {
  description: string;
  labels: string[];
  /** Due dates by title. */
  milestones: Record<string, string>;
  /** They take turns to open its issues. */
  authors: string[];
}

const REPOS: Record<string, SeedRepo> = {
  shipping: {
    description: 'Bookings, labels and tracking',
    labels: 'accessibility bug carrier-api carrier-docs documentation enhancement incident urgent'.split(' '),
    milestones: { '2.4': '2031-02-14', '2.4.1': '2031-03-19', '2.5': '2031-05-27', Backlog: '2031-12-31' },
    authors: ['devon', 'priya', USER, 'tomas', 'lena'],
  },
  'driver-app': {
    description: 'The app in our vans',
    labels: ['bug', 'enhancement'],
    milestones: {},
    authors: ['lena'],
  },
  handbook: { description: 'How we work', labels: [], milestones: {}, authors: [] },
  'help-center': {
    description: '帮助中心的中文文档',
    labels: ['错误', '建议', '紧急', '待翻译', '待审校', '重复'],
    milestones: { 春季更新: '2031-03-31' },
    authors: ['wei', 'jing'],
  },
};

const COLORS = ['#5319e7', '#ee0701', '#1d76db', '#84b6eb', '#0e8a16', '#fbca04', '#d93f0b', '#b60205'];

const Created = z.object({ id: z.number() });

export async function seed({ api, command }: GiteaServer): Promise<void> {
  const admin = ['--username', ADMIN, '--password', PASSWORD, '--email', `${ADMIN}@fernway.test`];
  await command('admin', 'user', 'create', '--admin', '--must-change-password=false', ...admin);
  for (const [username, full_name] of Object.entries({ [USER]: 'Mara Lindqvist', ...STAFF, ...OUTSIDERS })) {
    const email = `${username}@${username in OUTSIDERS ? 'freelance' : 'fernway'}.test`;
    await api(
      'POST',
      'admin/users',
      { username, full_name, email, password: PASSWORD, must_change_password: false },
      ADMIN,
    );
  }
  await api('POST', 'orgs', { username: 'fernway', full_name: 'Fernway Logistics' });
  const units = ['repo.code', 'repo.issues', 'repo.pulls', 'repo.releases', 'repo.wiki'];
  const staff = { name: 'Staff', permission: 'write', includes_all_repositories: true, units };
  const team = Created.parse(await api('POST', 'orgs/fernway/teams', staff));
  for (const name of Object.keys(STAFF)) await api('PUT', `teams/${team.id}/members/${name}`);
  for (const [name, repo] of Object.entries(REPOS)) await seedRepo(api, name, repo);
  await api('PUT', 'repos/fernway/driver-app/collaborators/felix', { permission: 'write' });
  for (const [title, text] of Object.entries(WIKI)) {
    await api('POST', 'repos/fernway/handbook/wiki/new', {
      title: title.replaceAll('-', ' '),
      content_base64: base64(text),
    });
  }
  await command('manager', 'flush-queues');
  await seedPullRequest(api);
  await command('manager', 'flush-queues');
}

async function seedRepo(api: GiteaApi, name: string, { description, labels, milestones, authors }: SeedRepo) {
  const path = `repos/fernway/${name}`;
  await api('POST', 'orgs/fernway/repos', { name, description, private: true });
  const files = Object.entries(FILES[name]).map(([path, text]) => ({
    operation: 'create',
    path,
    content: base64(text),
  }));
  await api('POST', `${path}/contents`, { message: 'Add the first files', files });
  const ids = new Map<string | undefined, number>();
  for (const [at, name] of labels.entries()) {
    ids.set(name, Created.parse(await api('POST', `${path}/labels`, { name, color: COLORS[at] })).id);
  }
  for (const [title, due] of Object.entries(milestones)) {
    ids.set(title, Created.parse(await api('POST', `${path}/milestones`, { title, due_on: `${due}T12:00:00Z` })).id);
  }
  for (const [at, { labels, milestone, assignee, comments = [], ...issue }] of ISSUES[name].entries()) {
    const links = { labels: labels.map((label) => ids.get(label)), milestone: ids.get(milestone), assignee };
    await api('POST', `${path}/issues`, { ...issue, ...links }, authors[at % authors.length]);
    for (const [author, body] of comments) await api('POST', `${path}/issues/${at + 1}/comments`, { body }, author);
  }
}

async function seedPullRequest(api: GiteaApi): Promise<void> {
  const [file, head] = ['repos/fernway/shipping/contents/src/retry.py', 'retry-backoff'];
  const title = 'Back off when a carrier is down';
  const { sha } = z.object({ sha: z.string() }).parse(await api('GET', file));
  await api('PUT', file, { sha, content: base64(PROPOSED_RETRY), message: title, new_branch: head }, 'devon');
  const body = 'The delay now doubles with each attempt, and lost connections are retried too.';
  await api('POST', 'repos/fernway/shipping/pulls', { title, body, head, base: 'main' }, 'devon');
}

/** Spreads the issues over the months before, as the API dates them all to the same minute. */
export async function backdate(database: string): Promise<void> {
  await runSql(
    database,
    `UPDATE issue SET created_unix = created_unix - (140 - id) * 100000;
    UPDATE issue SET updated_unix = created_unix + 3600, closed_unix = iif(is_closed, created_unix + 3600, 0);
    UPDATE comment SET created_unix = (SELECT created_unix + 600 FROM issue WHERE id = issue_id);
    UPDATE comment SET updated_unix = created_unix;`,
  );
}
