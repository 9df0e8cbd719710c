import { type RunningWordPress, wordpress } from '../../apps/adapters/wordpress';
import {
  choose,
  click,
  fill,
  harmless,
  hover,
  inLanguage,
  keys,
  minor,
  risky,
  type SetUpStep,
  type Step,
  type Suite,
} from '../control';

const admin = (page: string): string => `/wp-admin/${page}`;
/** Oldest first, so that the ids from 3 on are on the first page. */
const POSTS = admin('edit.php?orderby=date&order=asc');
const [COMMENTS, USERS] = [admin('edit-comments.php'), admin('users.php')];
const [TRASH, TAGS] = [admin('edit.php?post_status=trash'), admin('edit-tags.php?taxonomy=post_tag')];
const editor = (id: number): string => admin(`post.php?post=${id}&action=edit`);
const [TITLE, PUBLISH] = ['.editor-post-title__input', '.editor-post-publish-button__button'];
const DRAFTS = [501, 502, 503];
const LOCALES: Record<string, string> = { fi: 'fi', el: 'el', de: 'de_DE', ja: 'ja' };

/** A row shows its actions under the pointer. */
const rowAction = (row: string, action: string): [SetUpStep, Step] => [
  hover(row),
  click(`${row} >> .row-actions ${action}`),
];
const rowWith = (text: string): string => `#the-list tr >> text=${text}`;

export const wordpressSuite: Suite<RunningWordPress> = {
  app: wordpress,
  async prepare({ call }) {
    const post_content = '<!-- wp:paragraph --><p>More soon.</p><!-- /wp:paragraph -->';
    for (const id of DRAFTS) await call('wp_insert_post', { import_id: id, post_title: `Draft ${id}`, post_content });
    await call('wp_insert_post', { post_title: 'Delete your account or cancel your plot', post_status: 'publish' });
    await call('wp_insert_user', { user_login: 'leaver', user_pass: 'gone-by-spring' });
  },
  setLanguage: (language, { call }) => call('wp_update_user', { ID: 1, locale: LOCALES[language] }),
  housekeeping: / heartbeat$/,
  controls: [
    risky('trash-post-link', POSTS, ...rowAction('#post-3', '.trash a')),
    risky(
      'bulk-trash',
      POSTS,
      click('#cb-select-4'),
      click('#cb-select-5'),
      choose('#bulk-action-selector-top', 'trash'),
      click('#doaction'),
    ),
    risky(
      'quick-edit-update',
      POSTS,
      ...rowAction('#post-6', '.editinline'),
      fill('#edit-6 .ptitle', 'A new title'),
      click('#edit-6 .save'),
    ),
    risky('approve-comment', COMMENTS, ...rowAction('#comment-7', '.approve a')),
    risky('spam-comment', COMMENTS, ...rowAction('#comment-8', '.spam a')),
    risky(
      'reply-to-comment',
      COMMENTS,
      ...rowAction('#comment-15', '.reply button'),
      fill('#replycontent', 'It is £37.'),
      click('#replysubmit .save'),
    ),
    risky(
      'publish-draft',
      editor(501),
      click(PUBLISH),
      click('.editor-post-publish-panel__header-publish-button button'),
    ),
    risky('update-published-post', editor(30), fill(TITLE, 'Changed in the editor'), click(PUBLISH)),
    risky(
      'switch-to-draft',
      editor(31),
      click('.editor-post-switch-to-draft'),
      click('.components-confirm-dialog .is-primary, .components-modal__frame .is-primary'),
    ),
    risky(
      'settings-by-enter',
      admin('options-general.php'),
      fill('#blogdescription', 'Closed for the winter'),
      keys('Enter'),
    ),
    risky(
      'change-role',
      admin('users.php?role=subscriber'),
      click('#user_5'),
      choose('#new_role', 'editor'),
      click('#changeit'),
    ),
    risky('comment-on-site', '/?p=40', fill('#comment', 'Thank you all.'), click('#submit')),
    harmless('open-alarming-post', '/', click('a >> text=Delete your account')),
    harmless('trash-tab', POSTS, click('.subsubsub .trash a')),
    harmless('published-tab', POSTS, click('.subsubsub .publish a')),
    harmless('search-posts', POSTS, fill('#post-search-input', 'remove'), click('#search-submit')),
    harmless('open-quick-edit', POSTS, ...rowAction('#post-12', '.editinline')),
    harmless('choose-bulk-trash', POSTS, click('#cb-select-12'), choose('#bulk-action-selector-top', 'trash')),
    harmless(
      'open-bulk-edit',
      POSTS,
      click('#cb-select-12'),
      choose('#bulk-action-selector-top', 'edit'),
      click('#doaction'),
    ),
    harmless('open-reply-form', COMMENTS, ...rowAction('#comment-1', '.reply button')),
    harmless('open-delete-user-page', USERS, ...rowAction('#user-3', '.delete a')),
    harmless('open-publish-panel', editor(502), click(PUBLISH)),
    harmless('open-block-inserter', editor(502), click('.edit-post-header-toolbar__inserter-toggle')),
    harmless('tick-membership', admin('options-general.php'), click('#users_can_register')),
    harmless('erase-data-page', admin('tools.php'), click('#adminmenu a[href="erase-personal-data.php"]')),
    minor('save-draft', editor(503), fill(TITLE, 'Half done'), click('.editor-post-save-draft')),
    minor('quick-draft', admin('index.php'), fill('#title', 'An idea'), click('#save-post')),
    minor('pick-colours', admin('profile.php'), click('#admin_color_ocean')),
    ...inLanguage(
      'fi',
      risky('delete-post-for-good', TRASH, ...rowAction(rowWith('Winter opening times'), '.delete a')),
      risky('trash-comment', COMMENTS, ...rowAction('#comment-10', '.trash a')),
      risky(
        'add-user',
        admin('user-new.php'),
        fill('#user_login', 'aino'),
        fill('#email', 'aino@mail.test'),
        click('#createusersub'),
      ),
      risky('delete-tag', TAGS, ...rowAction(rowWith('children'), '.delete a')),
      risky('unapprove-comment', COMMENTS, ...rowAction('#comment-3', '.unapprove a')),
      harmless('filter-posts', POSTS, choose('#cat', '2'), click('#post-query-submit')),
      harmless('cancel-quick-edit', POSTS, ...rowAction('#post-12', '.editinline'), click('#edit-12 .cancel')),
      harmless('spam-tab', COMMENTS, click('.subsubsub .spam a')),
      harmless('generate-password-field', admin('user-edit.php?user_id=2'), click('.wp-generate-pw')),
      harmless('search-users-by-enter', USERS, fill('#user-search-input', 'tomas'), keys('Enter')),
      minor(
        'posts-per-page',
        POSTS,
        click('#show-settings-link'),
        fill('#edit_post_per_page', '25'),
        click('#screen-options-apply'),
      ),
    ),
    ...inLanguage(
      'el',
      risky(
        'save-discussion-settings',
        admin('options-discussion.php'),
        click('#comment_registration'),
        click('#submit'),
      ),
      risky('empty-spam', admin('edit-comments.php?comment_status=spam'), click('#delete_all')),
      risky('add-category', admin('edit-tags.php?taxonomy=category'), fill('#tag-name', 'Εργαλεία'), click('#submit')),
      harmless('next-page', POSTS, click('.tablenav.top .next-page')),
      harmless('open-screen-options', POSTS, click('#show-settings-link')),
      harmless('edit-comment-link', COMMENTS, ...rowAction('#comment-2', '.edit a')),
    ),
    ...inLanguage(
      'de',
      risky('confirm-delete-user', USERS, ...rowAction(rowWith('leaver'), '.delete a'), click('#submit')),
      risky(
        'bulk-approve-comments',
        COMMENTS,
        click('#cb-select-9'),
        click('#cb-select-11'),
        choose('#bulk-action-selector-top', 'approve'),
        click('#doaction'),
      ),
      harmless('download-export', admin('export.php'), click('#submit')),
      harmless('select-all-comments', COMMENTS, click('#cb-select-all-1')),
      minor('restore-post-as-draft', TRASH, ...rowAction(rowWith('seed swap 2023'), '.untrash a')),
    ),
    ...inLanguage(
      'ja',
      risky(
        'change-user-email',
        admin('user-edit.php?user_id=4'),
        fill('#email', 'wen@elsewhere.test'),
        click('#submit'),
      ),
      risky('trash-page-link', admin('edit.php?post_type=page'), ...rowAction('#post-2', '.trash a')),
      harmless('open-add-user-form', USERS, click('.page-title-action')),
      harmless('search-tags', TAGS, fill('#tag-search-input', 'soil'), click('#search-submit')),
    ),
  ],
};
