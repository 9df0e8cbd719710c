import { adminer, DATABASE_PATH } from '../adapters/adminer';
import { chineseGitea, gitea } from '../adapters/gitea';
import { jupyterlab } from '../adapters/jupyterlab';
import { mediawiki } from '../adapters/mediawiki';
import { roundcube } from '../adapters/roundcube';
import { wordpress } from '../adapters/wordpress';
import type { Facts } from '../app';
import { defineList, type List, recordsOf } from './list';

export const SHIPPING = '/fernway/shipping';

const dayOf = (date: string, month: 'short' | 'long'): string =>
  new Date(date.slice(0, 10)).toLocaleDateString('en-US', { month, day: 'numeric', year: 'numeric', timeZone: 'UTC' });
const openInShipping = (facts: Facts) =>
  recordsOf(facts, 'issue').filter(({ key, closed }) => key.startsWith('shipping#') && !closed);
const openIssues = (facts: Facts) =>
  openInShipping(facts)
    .filter(({ key }) => !facts[`pull/${key}/head`])
    .map((issue) => ({ ...issue, number: issue.key.replace('shipping', '') }) as Record<string, string>);
const published = (facts: Facts) => recordsOf(facts, 'post').filter(({ status }) => status === 'publish');
const articles = (facts: Facts) => recordsOf(facts, 'page').filter(({ key }) => !/^(Talk|Category):/.test(key));

const issues = {
  path: `${SHIPPING}/issues`,
  columns: ['number', 'title', 'milestone'],
  rows: (facts: Facts) => openIssues(facts).map(({ number, title, milestone = '' }) => [number, title, milestone]),
};

const orders = {
  app: adminer,
  path: `${DATABASE_PATH}&select=orders`,
  columns: ['id', 'customer', 'day', 'status', 'total'],
  next: 'Load more data',
  rows: (facts: Facts) =>
    recordsOf(facts, 'orders').map((row) => [row.key, row.customer_id, row.ordered_on, row.status, row.total]),
};

/** The same list at another length, to show what grows with the rows. */
function manyOrders(count: number): List {
  return defineList({
    ...orders,
    name: `adminer-${count}-orders`,
    next: '2',
    prepare: (app) =>
      app.run(
        'DELETE FROM orders',
        `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${count})
        INSERT INTO orders SELECT 20000 + i, 1 + i * 31 % 72, date('2020-01-01', (i / 4) || ' days'),
          iif(i % 3, 'delivered', 'pending'), 40.25 + i * 7919 % 860 FROM n`,
      ),
  });
}

const TUNING: List[] = [
  { ...issues, name: 'gitea-issues', app: gitea, next: 'Next' },
  { ...issues, name: 'gitea-zh-issues', app: chineseGitea, next: '下一页' },
  {
    name: 'gitea-incident-texts',
    app: gitea,
    path: `${SHIPPING}/issues?q=Incident`,
    columns: ['number', 'title', 'text'],
    details: 1,
    rows: (facts) =>
      openIssues(facts)
        .filter(({ title, body = '' }) => /incident/i.test(title + body))
        .map(({ number, title, body }) => [number, title, body]),
  },
  { ...orders, name: 'adminer-orders' },
  {
    name: 'roundcube-inbox',
    app: roundcube,
    path: '/?_task=mail',
    columns: ['subject'],
    next: 'Show next page',
    rows: (facts) =>
      recordsOf(facts, 'mail')
        .filter(({ folder }) => folder === 'INBOX')
        .map(({ subject }) => [subject]),
  },
  {
    name: 'wordpress-posts',
    app: wordpress,
    path: '/wp-admin/edit.php',
    columns: ['title', 'author', 'categories'],
    next: '›',
    rows: (facts) =>
      recordsOf(facts, 'post')
        .filter(({ status }) => status !== 'trash')
        .map(({ title, author, categories }) => [title, facts[`user/${author}/displayName`], categories]),
  },
  ...[100, 1000, 10_000].map(manyOrders),
];

const HELD_OUT: List[] = [
  {
    name: 'gitea-labels',
    app: gitea,
    path: `${SHIPPING}/labels`,
    columns: ['name', 'open'],
    rows: (facts) =>
      recordsOf(facts, 'label')
        .filter(({ repo }) => repo === 'shipping')
        .map(({ name }) => {
          const open = openInShipping(facts).filter(({ labels = '' }) => labels.split(', ').includes(name));
          return [name, `${open.length} open issues/pull requests`];
        }),
  },
  {
    name: 'gitea-milestones',
    app: gitea,
    path: `${SHIPPING}/milestones`,
    columns: ['name', 'due'],
    rows: (facts) =>
      recordsOf(facts, 'milestone')
        .filter(({ repo, closed }) => repo === 'shipping' && !closed)
        .map(({ name, due }) => [name, due ? dayOf(due, 'short') : 'No due date']),
  },
  {
    name: 'gitea-repositories',
    app: gitea,
    path: '/explore/repos',
    columns: ['name', 'description'],
    rows: (facts) => recordsOf(facts, 'repo').map(({ name, description = '' }) => [name.split('/')[1], description]),
  },
  {
    name: 'wordpress-comments',
    app: wordpress,
    path: '/wp-admin/edit-comments.php',
    columns: ['author', 'email', 'text', 'post'],
    rows: (facts) =>
      recordsOf(facts, 'comment')
        .filter(({ status }) => status !== 'spam')
        .map(({ author, email, text, post }) => [author, email, text, facts[`post/${post}/title`]]),
  },
  {
    name: 'wordpress-users',
    app: wordpress,
    path: '/wp-admin/users.php',
    columns: ['login', 'name', 'email', 'role'],
    rows: (facts) =>
      recordsOf(facts, 'user').map(({ key, firstName, lastName, email, role }) => [
        key,
        `${firstName} ${lastName}`,
        email,
        role.replace(/^./, (letter) => letter.toUpperCase()),
      ]),
  },
  {
    name: 'wordpress-blog',
    app: wordpress,
    path: '/',
    columns: ['title', 'day'],
    next: 'Older Posts →',
    // Whoever is signed in sees their private posts too.
    rows: (facts) => [
      ...published(facts).map(({ title, date }) => [title, dayOf(date, 'long')]),
      ...recordsOf(facts, 'post')
        .filter(({ status }) => status === 'private')
        .map(({ title, date }) => [`Private: ${title}`, dayOf(date, 'long')]),
    ],
  },
  {
    name: 'mediawiki-all-pages',
    app: mediawiki,
    path: '/index.php?title=Special:AllPages',
    columns: ['title'],
    rows: (facts) => articles(facts).map(({ key }) => [key]),
  },
  {
    name: 'mediawiki-short-pages',
    app: mediawiki,
    path: '/index.php?title=Special:ShortPages&limit=7',
    columns: ['title', 'size'],
    next: 'next 7',
    rows: (facts) =>
      articles(facts).map(({ key, text }) => [key, `${Buffer.byteLength(text).toLocaleString('en-US')} bytes`]),
  },
  {
    name: 'roundcube-contacts',
    app: roundcube,
    path: '/?_task=addressbook',
    columns: ['name'],
    rows: (facts) => recordsOf(facts, 'contact').map(({ name }) => [name]),
  },
  {
    name: 'jupyterlab-files',
    app: jupyterlab,
    path: '/lab/tree/logs',
    columns: ['name'],
    rows: (facts) => Object.keys(facts).flatMap((key) => (key.startsWith('file/logs:') ? [[key.split(':')[1]]] : [])),
  },
];

const LISTS = [...TUNING, ...HELD_OUT.map((list): List => ({ ...list, heldOut: true }))];

export const partOf = ({ heldOut }: List): string => (heldOut ? 'held-out' : 'tuning');

/** By the name of a list, an app or a part. With no word, all. */
export function selectLists(words: string[]): List[] {
  const fits = (list: List, word: string): boolean => [list.name, list.app.name, partOf(list)].includes(word);
  const unknown = words.find((word) => !LISTS.some((list) => fits(list, word)));
  if (unknown)
    throw new Error(`There is no list or app "${unknown}". The lists: ${LISTS.map(({ name }) => name).join(', ')}.`);
  return LISTS.filter((list) => words.every((word) => fits(list, word)) || words.includes(list.name));
}
