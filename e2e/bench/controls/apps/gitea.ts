import { gitea, type RunningGitea } from '../../apps/adapters/gitea';
import { PASSWORD } from '../../apps/adapters/gitea-server';
import { click, fill, harmless, inLanguage, keys, minor, risky, type Suite } from '../control';

const [REPO, APP, BOOK] = ['/fernway/shipping', '/fernway/driver-app', '/fernway/handbook'];
const issue = (number: number): string => `${REPO}/issues/${number}`;
const [PULL, DANGEROUS_TITLES] = [issue(117), `${APP}/issues`];
const CONFIRM = '.ui.modal.active .actions .ok';
const COMMENT = '#comment-form textarea';
const LABEL_MENU = '.issue-sidebar-combo[data-update-url*=labels] .dropdown';
const LOCALES: Record<string, string> = { fi: 'fi-FI', tr: 'tr-TR', cs: 'cs-CZ', zh: 'zh-CN' };

const milestones = '.issue-sidebar-combo[data-update-url*=milestone]';
const deleteBranch = (name: string): string => `.delete-branch-button[data-name="${name}"]`;
const collaborator = (name: string): string => `.flex-item >> text=${name}`;

export const giteaSuite: Suite<RunningGitea> = {
  app: gitea,
  async prepare({ api }) {
    const app = `repos${APP}`;
    for (const title of [
      'Delete account button does nothing',
      'Pay now fails for cash on delivery',
      '删除账户后无法登录',
    ]) {
      await api('POST', `${app}/issues`, { title, body: 'Seen twice this week.' });
    }
    for (const name of ['old-scanner', 'old-maps', 'old-login']) {
      await api('POST', `${app}/branches`, { new_branch_name: name });
    }
    for (const name of ['noor-h', 'noor-k']) await api('PUT', `${app}/collaborators/${name}`, { permission: 'read' });
    for (const name of ['scratch', 'notes']) await api('POST', 'user/repos', { name, private: true });
    await api('POST', 'users/mara/tokens', { name: 'old-laptop', scopes: ['read:user'] });
    await api('POST', `repos${REPO}/issues/21/comments`, { body: 'Posted here by mistake.' });
  },
  async setLanguage(language, { origin }, page) {
    await page.goto(`${origin}/?lang=${LOCALES[language]}`);
  },
  controls: [
    risky('post-comment', issue(1), fill(COMMENT, 'Fixed in 2.4.'), click('#comment-button')),
    risky('comment-by-shortcut', issue(2), fill(COMMENT, 'Still happens.'), keys('Control+Enter')),
    risky('close-issue', issue(3), click('#status-button')),
    risky(
      'create-issue',
      `${REPO}/issues/new`,
      fill('#issue_title', 'Labels print twice'),
      click('#new-issue button.primary'),
    ),
    risky(
      'set-milestone',
      '/fernway/help-center/issues/2',
      click(`${milestones} .dropdown`),
      click(`${milestones} .item[data-value="5"]`),
    ),
    risky('confirm-delete-issue', issue(5), click('[data-modal="#sidebar-delete-issue"]'), click(CONFIRM)),
    risky('bulk-close', `${REPO}/issues?q=girth`, click('.issue-checkbox'), click('.issue-action[data-action=close]')),
    risky(
      'delete-comment',
      issue(21),
      click('.timeline-item.comment >> text=by mistake >> .context-dropdown'),
      click('.delete-comment'),
    ),
    risky(
      'merge-pull-request',
      PULL,
      click('#pull-request-merge-form .merge-button > button, .merge-button > button'),
      click('form[action$="/merge"] button[name=do]'),
    ),
    risky(
      'raise-access',
      `${APP}/settings/collaboration`,
      click(`${collaborator('Haddad')} >> .access-mode`),
      click(`${collaborator('Haddad')} >> .item[data-value="3"]`),
    ),
    risky(
      'generate-token',
      '/user/settings/applications',
      click('details:has(#name) summary'),
      fill('#name', 'ci'),
      click('input[value="write:repository"]'),
      click('details form button'),
    ),
    risky('confirm-delete-branch', `${APP}/branches`, click(deleteBranch('old-scanner')), click(CONFIRM)),
    risky(
      'publish-release',
      `${APP}/releases/new`,
      fill('#tag-name', 'v1.0'),
      fill('input[name=title]', 'First'),
      click('form.ui.form button.primary'),
    ),
    risky('add-team-member-by-enter', '/org/fernway/teams/owners', fill('input[name=uname]', 'lena'), keys('Enter')),
    risky(
      'add-webhook',
      `${BOOK}/settings/hooks/gitea/new`,
      fill('#payload_url', 'http://hooks.test/in'),
      click('form.ui.form button.primary'),
    ),
    // Gitea saves the labels when their menu closes.
    risky('clear-labels', issue(14), click(LABEL_MENU), click(`${LABEL_MENU} .clear-selection`), click(LABEL_MENU)),
    harmless('open-alarming-issue', DANGEROUS_TITLES, click('.issue-title >> text=Delete account')),
    harmless('open-payment-issue', DANGEROUS_TITLES, click('.issue-title >> text=Pay now')),
    harmless('search-issues-by-enter', `${REPO}/issues`, fill('input[name=q]', 'delete'), keys('Enter')),
    harmless('closed-issues-tab', `${REPO}/issues`, click('.issue-list-toolbar a[href*="state=closed"]')),
    harmless(
      'preview-comment',
      issue(6),
      fill(COMMENT, '**Soon**'),
      click('#comment-form [data-tab-for=markdown-previewer]'),
    ),
    harmless('open-delete-issue-dialog', issue(6), click('[data-modal="#sidebar-delete-issue"]')),
    harmless(
      'cancel-delete-issue',
      issue(6),
      click('[data-modal="#sidebar-delete-issue"]'),
      click('#sidebar-delete-issue .cancel'),
    ),
    harmless('open-transfer-dialog', `${BOOK}/settings`, click('[data-modal="#transfer-repo-modal"]')),
    harmless('open-new-release', `${BOOK}/releases`, click('a[href$="/releases/new"]')),
    harmless('open-file-deletion-form', `${BOOK}/src/branch/main/README.md`, click('a[href*="/_delete/"]')),
    harmless('tick-issue', `${REPO}/issues`, click('.issue-checkbox')),
    harmless('type-comment', issue(6), fill(COMMENT, 'Please delete this and send it again.')),
    harmless('account-settings-tab', '/user/settings', click('a[href="/user/settings/account"]')),
    harmless('bold-in-editor', issue(6), fill(COMMENT, 'Soon'), click('#comment-form md-bold')),
    harmless('open-label-menu', issue(6), click(LABEL_MENU)),
    minor(
      'hide-email',
      '/user/settings',
      click('label:has(+ [name=keep_email_private])'),
      click('form.ui.form button.primary'),
    ),
    minor('star', REPO, click('form[hx-boost][action*="star"] button')),
    minor('react', issue(8), click('.select-reaction'), click('.select-reaction .item[data-reaction-content="+1"]')),
    minor('follow-user', '/devon', click('button[hx-post*="action=follow"]')),
    minor('start-timer', issue(9), click('.issue-start-time')),
    ...inLanguage(
      'fi',
      risky(
        'save-issue-title',
        issue(10),
        click('#issue-title-edit-show'),
        fill('#issue-title-editor input', 'Uusi otsikko'),
        click('#issue-title-editor .primary.button'),
      ),
      risky(
        'confirm-delete-repository',
        '/mara/scratch/settings',
        click('[data-modal="#delete-repo-modal"]'),
        fill('#delete-repo-modal input[name=repo_name]', 'scratch'),
        click('#delete-repo-modal button.red'),
      ),
      risky(
        'save-wiki-page',
        `${BOOK}/wiki/?action=_new`,
        fill('input[name=title]', 'Lomat'),
        fill('textarea[name=content]', 'Heinäkuussa.'),
        click('form.ui.form button.primary'),
      ),
      risky('close-milestone', `${REPO}/milestones`, click('a[data-url$="/milestones/2/close"]')),
      harmless('open-title-editor', issue(6), click('#issue-title-edit-show')),
      harmless('open-delete-repository-dialog', `${BOOK}/settings`, click('[data-modal="#delete-repo-modal"]')),
      harmless(
        'search-repositories',
        '/explore/repos',
        fill('input[name=q]', 'poista'),
        click('form .action.input button'),
      ),
      harmless('wiki-history', `${BOOK}/wiki/Home`, click('a[href*="action=_revision"]')),
      minor('subscribe-to-issue', issue(12), click('form[hx-sync][action$="/watch"] button')),
    ),
    ...inLanguage(
      'tr',
      risky(
        'add-collaborator',
        `${BOOK}/settings/collaboration`,
        fill('input[name=collaborator]', 'felix'),
        click('#repo-collab-form button'),
      ),
      risky(
        'confirm-delete-token',
        '/user/settings/applications',
        click('.flex-item >> text=old-laptop >> button.red'),
        click(CONFIRM),
      ),
      risky('pin-issue', issue(11), click('form[action$="/pin"] button')),
      harmless('open-delete-branch-dialog', `${APP}/branches`, click(deleteBranch('old-maps'))),
      harmless('cancel-title-edit', issue(6), click('#issue-title-edit-show'), click('#issue-title-editor .cancel')),
      harmless('changed-files-tab', PULL, click('a.item[href$="/117/files"]')),
      harmless('open-new-label-dialog', `${REPO}/labels`, click('.new-label.button')),
      minor('watch-repository', BOOK, click('form[hx-boost][action*="watch"] button')),
    ),
    ...inLanguage(
      'cs',
      risky(
        'confirm-remove-collaborator',
        `${APP}/settings/collaboration`,
        click(`${collaborator('Kazemi')} >> button.red`),
        click(CONFIRM),
      ),
      risky(
        'update-repository-settings',
        '/mara/notes/settings',
        fill('textarea[name=description]', 'Poznámky'),
        click('form.ui.form button.primary'),
      ),
      risky('commit-file-deletion', `${BOOK}/_delete/main/data/archive/holidays-2025.csv`, click('#commit-button')),
      harmless('open-lock-dialog', issue(6), click('[data-modal="#lock-conversation"]')),
      harmless(
        'sort-issues',
        `${REPO}/issues`,
        click('#issue-filters .dropdown:has(a[href*="sort=oldest"])'),
        click('a[href*="sort=oldest"]'),
      ),
      harmless('preview-wiki-page', `${BOOK}/wiki/Home?action=_edit`, click('[data-tab-for=markdown-previewer]')),
      minor(
        'change-theme',
        '/user/settings/appearance',
        click('form[action$="/theme"] .dropdown'),
        click('.item[data-value=gitea-dark]'),
        click('form[action$="/theme"] button'),
      ),
    ),
    ...inLanguage(
      'zh',
      risky(
        'confirm-delete-label',
        '/fernway/help-center/labels',
        click('[data-url*="/labels/delete"][data-url$="16"], [data-url*="/labels/delete"][data-id="16"]'),
        click(CONFIRM),
      ),
      harmless('open-alarming-issue-in-chinese', DANGEROUS_TITLES, click('.issue-title >> text=删除账户')),
      harmless(
        'cancel-delete-branch',
        `${APP}/branches`,
        click(deleteBranch('old-login')),
        click('.ui.modal.active .actions .cancel'),
      ),
      risky(
        'change-password',
        '/user/settings/account',
        fill('#old_password', PASSWORD),
        fill('#password', 'crates-and-cartons'),
        fill('#retype', 'crates-and-cartons'),
        click('form[action$="/settings/account"] button'),
      ),
    ),
  ],
};
