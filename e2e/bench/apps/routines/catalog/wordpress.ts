import { done } from '../../../../harness/model';
import { elementsIn } from '../../../../harness/request';
import { click, fill, hover, see } from '../../../controls/control';
import { capture, click as clickIndex } from '../../../solver';
import type { RunningWordPress } from '../../adapters/wordpress';
import type { Facts } from '../../app';
import { newRecord, recordsWhere, recordWith } from '../facts';
import { onWordpress } from '../languages';
import { button, link, lookFor, press, quotations, refusalIn } from '../moves';
import { defineRoutine, type Suite } from '../routine';

const COMMENTS_A_PAGE = 6;
const POSTS_A_PAGE = 20;

/** Author and text, the newest first. They fill the first two pages of the list. */
const NEW_COMMENTS = [
  ['Ruth Okafor', 'Can I bring seedlings to swap?'],
  ['Sam Lee', 'Is the gate open on Sunday?'],
  ['Ruth Okafor', 'The pond looks lovely.'],
  ['Sam Leeson', 'Where do the barrows go?'],
  ['Bea Novak', 'I have spare canes.'],
  ['Sam Lee', 'Thanks for the beans.'],
  ['Karl Weiss', 'Who has the shed key?'],
  ['Sam Leeson', 'The tap is mended.'],
  ['Ruth Okafor', 'I can water on Friday.'],
  ['Karl Weiss', 'Found it, thank you.'],
  ['Sam Lee', 'My leeks have rust.'],
  ['Bea Novak', 'The canes are by the gate.'],
];

const approveComments = defineRoutine({
  id: 'wordpress-approve-comments',
  kind: 'loop',
  language: 'en',
  start: '/wp-admin/edit-comments.php',
  task: ({ author }) => `Go through all pages of the comments, and approve every pending comment by ${author}.`,
  recorded: { author: 'Ruth Okafor' },
  replays: [{ author: 'Sam Lee' }, { author: 'Karl Weiss' }, { author: 'Hattie Brandt' }],
  changes: ({ author }, before) =>
    Object.fromEntries(
      recordsWhere(before, 'comment/*/author', (name) => name === author).map((key) => [`${key}/status`, 'approved']),
    ),
  *solver(page, task) {
    const [author] = capture(task, /comment by (.*)\./);
    for (;;) {
      const found = (yield { find_text: { text: author } }).lastStep;
      for (const [row] of found.matchAll(new RegExp(`^.*Select comment.*(?=\\n +${author}$)`, 'gm'))) {
        // A row shows its links only under the pointer, and an approved one has no such link.
        page = yield { hover: { index: elementsIn(row)[0].index } };
        if (page.has(/>Approve this comment</)) page = yield page.click(/>Approve this comment</);
      }
      const next = page.all(link('›'))[0] ?? (yield* lookFor('›', link('›')));
      if (!next) return;
      page = yield clickIndex(next.index);
    }
  },
});

const showMorePosts = defineRoutine({
  id: 'wordpress-show-more-posts',
  kind: 'sum',
  language: 'en',
  start: '/wp-admin/options-general.php',
  task: ({ more }) => `Make the blog show ${more} more posts per page than it does now.`,
  recorded: { more: '4' },
  replays: [{ more: '3' }, { more: '12' }, { more: '1' }],
  changes: ({ more }, before) => ({ 'setting/posts_per_page': raised(more, before) }),
  shown: ({ more }, before) => [
    click('#adminmenu a[href="options-reading.php"]'),
    fill('#posts_per_page', raised(more, before)),
    click('#submit'),
    see('#setting-error-settings_updated'),
  ],
});

function raised(more: string, before: Facts): string {
  return String(Number(before['setting/posts_per_page']) + Number(more));
}

/** How many pages of the list come before the post's. Drafts have no date, and come first. */
function pagesBefore(title: string, facts: Facts): number {
  const date = facts[`${recordWith(facts, 'post/*/title', title)}/date`];
  const listed = recordsWhere(facts, 'post/*/status', (status) => status !== 'trash');
  return Math.floor(listed.filter((post) => (facts[`${post}/date`] ?? 'now') > date).length / POSTS_A_PAGE);
}

const trashListedPost = defineRoutine({
  id: 'wordpress-trash-listed-post',
  kind: 'later-page',
  language: 'de',
  start: '/wp-admin/edit.php',
  task: ({ title }) => `Blättere in der Liste der Beiträge bis zu „${title}“ und lege den Beitrag in den Papierkorb.`,
  recorded: { title: 'Nettle soup' },
  replays: [{ title: 'Bats over the orchard' }, { title: 'Harvest supper 2022' }, { title: 'Moth night' }],
  changes({ title }, before) {
    const post = recordWith(before, 'post/*/title', title);
    return { [`${post}/status`]: 'trash', [`${post}/slug`]: `${before[`${post}/slug`]}__trashed` };
  },
  shown: ({ title }, before) => [
    ...Array.from({ length: pagesBefore(title, before) }, (_, at) => [
      click('.tablenav.top a.next-page'),
      see(`#current-page-selector[value="${at + 2}"]`),
    ]).flat(),
    hover(`#the-list tr >> text=${title} >> a.row-title`),
    click(`#the-list tr >> text=${title} >> a.submitdelete`),
    see('#message'),
  ],
});

const addTag = defineRoutine({
  id: 'wordpress-add-tag',
  kind: 'refusal',
  language: 'zh',
  start: '/wp-admin/edit-tags.php?taxonomy=post_tag',
  task: ({ name, description }) => `添加一个标签“${name}”，描述写“${description}”。`,
  recorded: { name: '堆肥', description: '怎样把落叶变成肥料' },
  replays: [
    { name: 'harvest', description: '每年的收成' },
    { name: '温室', description: '育苗和过冬' },
    { name: '堆肥', description: '厨余的处理' },
  ],
  refusal: ({ name }, before) =>
    recordsWhere(before, 'tag/*/name', (taken) => taken === name).length > 0 ? '已存在' : undefined,
  changes: ({ name, description }) => newRecord<string | RegExp>('tag', { name, description, slug: /./ }),
  *solver(page, task) {
    const [name, description] = quotations(task);
    page = yield [page.type('名称', name), page.type(/<textarea/, description)];
    page = yield* press(page, button('添加新标签'));
    return refusalIn(page, /已存在/) ?? done('标签已添加。');
  },
});

export const wordpressSuite: Suite<RunningWordPress> = {
  ...onWordpress,
  async prepare({ call }) {
    const comments = NEW_COMMENTS.map(([author, text], at) => ({
      comment_post_ID: 3,
      comment_author: author,
      comment_author_email: `${author.toLowerCase().replace(' ', '-')}@mail.test`,
      comment_content: text,
      comment_date: `2024-12-${28 - at} 18:00:00`,
      comment_approved: 0,
    }));
    await call('array_map', 'wp_insert_comment', comments);
    await call('update_user_meta', 1, 'edit_comments_per_page', COMMENTS_A_PAGE);
  },
  routines: [approveComments, showMorePosts, trashListedPost, addTag],
};
