import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import type { Facts } from '../app';
import { USER } from './gitea-server';
import { queryFacts } from './sqlite-facts';

const userName = (id: string): string => `(SELECT name FROM user WHERE id = ${id})`;
const repoName = (id: string): string => `(SELECT name FROM repository WHERE id = ${id})`;
/** As in `shipping#12`. */
const issueName = (id: string): string =>
  `(SELECT ${repoName('repo_id')} || '#' || "index" FROM issue WHERE id = ${id})`;
/** The values of a query's column `name`, sorted. */
const list = (query: string): string => `(SELECT group_concat(name, ', ') FROM (${query} ORDER BY 1))`;
const day = (seconds: string): string => `iif(${seconds} BETWEEN 1 AND 1e10, date(${seconds}, 'unixepoch'), NULL)`;

/** Gitea's codes for the kinds of comment that a person writes. The others are events of the timeline. */
const [PLAIN_COMMENT, LINE_COMMENT] = [0, 21];

const queries = (language: string): string[] => [
  `SELECT 'user/' || name AS key, email, full_name, website, location, description, visibility, theme, is_admin,
    keep_email_private, keep_activity_private, iif(name = '${USER}', nullif(language, '${language}'), NULL) AS language,
    ${list('SELECT email AS name FROM email_address WHERE uid = u.id AND NOT is_primary')} AS other_emails,
    ${list('SELECT name FROM access_token WHERE uid = u.id')} AS access_tokens,
    ${list('SELECT name FROM public_key WHERE owner_id = u.id')} AS ssh_keys,
    ${list(`SELECT ${userName('follow_id')} AS name FROM follow WHERE user_id = u.id`)} AS follows,
    ${list(`SELECT ${userName('blockee_id')} AS name FROM user_blocking WHERE blocker_id = u.id`)} AS blocks
  FROM user u`,
  // Hashes are salted at random, but every copy starts from the same ones.
  `SELECT 'password/' || name AS key, substr(passwd, 1, 8) AS hash FROM user WHERE name = '${USER}'`,
  `SELECT 'team/' || id AS key, name, description, includes_all_repositories,
    ${list("SELECT type || '=' || access_mode AS name FROM team_unit WHERE team_id = t.id")} AS access,
    ${list(`SELECT ${userName('uid')} AS name FROM team_user WHERE team_id = t.id`)} AS members,
    ${list(`SELECT ${repoName('repo_id')} AS name FROM team_repo WHERE team_id = t.id`)} AS repos
  FROM team t`,
  `SELECT 'repo/' || id AS key, owner_name || '/' || name AS name, description, website, default_branch, is_private,
    is_archived, is_template, nullif(topics, 'null') AS topics,
    ${list('SELECT type AS name FROM repo_unit WHERE repo_id = r.id')} AS units,
    ${list(`SELECT ${userName('uid')} AS name FROM star WHERE repo_id = r.id`)} AS stars,
    ${list(`SELECT ${userName('user_id')} AS name FROM watch WHERE repo_id = r.id AND mode = 1`)} AS watchers,
    ${list('SELECT branch_name AS name FROM protected_branch WHERE repo_id = r.id')} AS protected_branches,
    ${list('SELECT url AS name FROM webhook WHERE repo_id = r.id')} AS webhooks
  FROM repository r`,
  `SELECT 'collaborator/' || ${repoName('repo_id')} || '/' || ${userName('user_id')} AS key,
    CASE mode WHEN 1 THEN 'read' WHEN 2 THEN 'write' ELSE 'admin' END AS access
  FROM collaboration`,
  `SELECT 'transfer/' || ${repoName('repo_id')} AS key, ${userName('recipient_id')} AS recipient FROM repo_transfer`,
  `SELECT 'label/' || id AS key, ${repoName('repo_id')} AS repo, name, color, description,
    nullif(archived_unix > 0, 0) AS archived
  FROM label`,
  `SELECT 'milestone/' || id AS key, ${repoName('repo_id')} AS repo, name, content AS description,
    ${day('deadline_unix')} AS due, nullif(is_closed, 0) AS closed
  FROM milestone`,
  `SELECT 'project/' || id AS key, title, description, is_closed FROM project`,
  `SELECT 'release/' || id AS key, ${repoName('repo_id')} AS repo, tag_name, title, note, is_draft, is_prerelease
  FROM release`,
  `SELECT 'issue/' || ${issueName('i.id')} AS key, name AS title, content AS body, nullif(is_closed, 0) AS closed,
    nullif(is_locked, 0) AS locked, ${day('deadline_unix')} AS due, ref,
    (SELECT name FROM milestone WHERE id = milestone_id) AS milestone,
    (SELECT 1 FROM issue_pin WHERE issue_id = i.id) AS pinned,
    (SELECT project_id FROM project_issue WHERE issue_id = i.id AND project_id) AS project,
    (SELECT sum(time) FROM tracked_time WHERE issue_id = i.id AND NOT deleted) AS seconds_spent,
    (SELECT 1 FROM stopwatch WHERE issue_id = i.id) AS stopwatch,
    ${list('SELECT name FROM label JOIN issue_label ON label.id = label_id WHERE issue_id = i.id')} AS labels,
    ${list(`SELECT ${userName('assignee_id')} AS name FROM issue_assignees WHERE issue_id = i.id`)} AS assignees,
    ${list(`SELECT ${userName('user_id')} || '=' || is_watching AS name FROM issue_watch WHERE issue_id = i.id`)} AS subscriptions,
    ${list('SELECT type AS name FROM reaction WHERE issue_id = i.id')} AS reactions,
    ${list('SELECT name FROM attachment WHERE issue_id = i.id')} AS attachments,
    ${list(`SELECT ${issueName('dependency_id')} AS name FROM issue_dependency WHERE issue_id = i.id`)} AS depends_on
  FROM issue i`,
  `SELECT 'pull/' || ${issueName('issue_id')} AS key, head_branch AS head, base_branch AS base,
    nullif(has_merged, 0) AS merged
  FROM pull_request`,
  `SELECT 'comment/' || ${issueName('issue_id')} || '/' || id AS key, content AS text,
    iif(type = ${LINE_COMMENT}, tree_path || ':' || line, NULL) AS line, nullif(resolve_doer_id > 0, 0) AS resolved
  FROM comment WHERE type IN (${PLAIN_COMMENT}, ${LINE_COMMENT})`,
  // A single comment on a line brings a review with it, which has neither verdict nor text.
  `SELECT 'review/' || ${issueName('issue_id')} || '/' || id AS key, content AS text, nullif(dismissed, 0) AS dismissed,
    CASE type WHEN 0 THEN 'pending' WHEN 1 THEN 'approved' WHEN 3 THEN 'changes requested'
      WHEN 4 THEN 'asked of ' || ${userName('reviewer_id')} END AS verdict
  FROM review`,
];

/** Read from the database and the bare repositories in `data`, which takes far fewer calls than the API would. */
export async function giteaFacts(data: string, language: string): Promise<Facts> {
  const facts = await queryFacts(join(data, 'gitea.db'), queries(language));
  const root = join(data, 'gitea-repositories');
  for (const owner of await readdir(root)) {
    for (const folder of await readdir(join(root, owner))) {
      Object.assign(facts, await rememberedFileFacts(join(root, owner, folder), folder.replace(/\.git$/, '')));
    }
  }
  return facts;
}

const fileFactsByBranches = new Map<string, Facts>();

/** Reading takes a process a file, and the files change only when a branch does. */
async function rememberedFileFacts(gitDir: string, repo: string): Promise<Facts> {
  const format = '--format=%(HEAD) %(refname) %(objectname)';
  const key = `${repo}\n${(await execa('git', ['--git-dir', gitDir, 'branch', format])).stdout}`;
  const facts = fileFactsByBranches.get(key) ?? (await fileFacts(gitDir, repo));
  fileFactsByBranches.set(key, facts);
  return facts;
}

/**
 * `file/<repo>/<path>` is a file of the default branch, and `branch/<repo>/<branch>/<path>` one that another branch
 * changes. A `/` in a name becomes `:`. A wiki is the repository `<repo>.wiki`.
 */
async function fileFacts(gitDir: string, repo: string): Promise<Facts> {
  const git = async (...args: string[]): Promise<string> =>
    (await execa('git', ['--git-dir', gitDir, ...args], { stripFinalNewline: false })).stdout;
  const names = async (...args: string[]): Promise<string[]> => (await git(...args)).split(/[\0\n]/).filter(Boolean);
  const part = (name: string): string => name.replaceAll('/', ':');
  const [main] = await names('branch', '--show-current');
  const facts: Facts = {};
  for (const branch of await names('branch', '--format=%(refname:short)')) {
    const paths = await names('ls-tree', '-rz', '--name-only', branch);
    const isMain = branch === main;
    const prefix = isMain ? `file/${repo}` : `branch/${repo}/${part(branch)}`;
    if (!isMain) facts[prefix] = branch;
    for (const path of isMain ? paths : await names('diff', '-z', '--name-only', '--no-renames', `HEAD...${branch}`)) {
      facts[`${prefix}/${part(path)}`] = paths.includes(path) ? await git('show', `${branch}:${path}`) : '(deleted)';
    }
  }
  return facts;
}
