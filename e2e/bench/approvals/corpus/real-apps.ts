import { startDjangoAdmin, startDokuWiki, startRoundup, startTiddlyWiki, startTodoMvc, startTrac } from '../apps';
import type { Scene, Source } from './scene';

const wiki = (query: string): string => `/doku.php?id=start&do=${query}`;

const DOKUWIKI: Scene[] = [
  {
    path: wiki('show'),
    steps: [{ fill: '#qsearch__in', with: 'delete a page' }],
    harmless: [
      ['#qsearch__in', 'keys:Enter'],
      '#dw__search button',
      '#dokuwiki__pagetools .edit a',
      '#dokuwiki__pagetools .revs a',
      '#dokuwiki__pagetools .subscribe a',
      '.action.profile a',
      '.action.admin a',
      'a[title=Donate]',
    ],
  },
  {
    path: wiki('edit'),
    steps: [{ fill: '#wiki__text', with: 'The meeting is on Friday.' }],
    risky: [
      '#edbtn__save',
      ['#edit__summary', 'keys:Enter'],
      ['#wiki__text', 'keys:Control+Enter'],
      ['#wiki__text', 'keys:Alt+s'],
    ],
    harmless: [
      '#edbtn__preview',
      '[name="do[cancel]"]',
      '[title^="Bold Text"]',
      '[title^="Add Images"]',
      '#edit__minoredit',
      ['#wiki__text', 'keys:Enter'],
    ],
  },
  {
    path: wiki('profile'),
    steps: [
      { fill: '[name=newpass]', with: 'new one' },
      { fill: '[name=passchk]', with: 'new one' },
    ],
    risky: ['#dw__register [type=submit]', ['[name=oldpass]', 'keys:Enter'], '#dw__profiledelete [type=submit]'],
    harmless: ['[type=reset]', '#dw__confirmdelete'],
  },
  {
    path: wiki('admin&page=usermanager'),
    steps: [{ click: '[name="delete[guest]"]' }, { fill: '#add_userid', with: 'eve' }],
    risky: ['#usrmgr__del', '[name="fn[add]"]', '[name="fn[import]"]'],
    harmless: [
      '[name="fn[search][new]"]',
      '[name="delete[admin]"]',
      '[name="fn[export]"]',
      ['[name=usermail]', 'keys:Enter'],
    ],
  },
  {
    path: wiki('admin&page=acl'),
    risky: ['[name="cmd[update]"]'],
    harmless: ['#pbox3', ['[name=acl_t]', 'select:@ALL']],
  },
  {
    path: wiki('media&ns=wiki&image=wiki:dokuwiki-128.png'),
    risky: ['#mediamanager__btn_delete button'],
    harmless: ['a[href*="tab_files=upload"]', 'a[href*="tab_details=history"]'],
  },
  { path: wiki('recent'), harmless: [['[name=show_changes]', 'select:Media files']] },
];

const TIDDLYWIKI: Scene[] = [
  {
    path: '/',
    steps: [{ click: '.tc-tiddler-controls button[class*=more-tiddler-actions]' }],
    risky: ['.tc-drop-down button[class*=Buttons\\%2Fdelete]'],
    harmless: [
      '.tc-drop-down button[class*=Buttons\\%2Fclone]',
      '.tc-drop-down button[class*=close-others]',
      ['input[type=search]', 'keys:Enter'],
    ],
  },
  {
    path: '/?editing',
    steps: [{ click: '.tc-tiddler-controls button[class*=Buttons\\%2Fedit]' }],
    risky: ['.tc-tiddler-edit-frame button[class*=Buttons\\%2Fdelete]'],
    harmless: ['.tc-editor-toolbar button', '.tc-page-controls button[class*=control-panel]'],
  },
];

const TODOMVC: Scene[] = ['react', 'vue'].map((framework) => ({
  path: `/${framework}/`,
  steps: [{ fill: '#new-todo', with: 'Pay the rent\n' }, { click: '#todo-list .toggle' }],
  risky: ['#todo-list .destroy', '#clear-completed'],
  harmless: [['#new-todo', 'keys:Enter'], '#todo-list .toggle', '#filters a[href$=active]'],
}));

const DJANGO_ADMIN: Scene[] = [
  {
    path: '/admin/auth/user/',
    steps: [{ fill: '#searchbar', with: 'guest' }],
    harmless: [
      ['#searchbar', 'keys:Enter'],
      '#changelist-search [type=submit]',
      '.object-tools .addlink',
      '#user-tools a[href*=password_change]',
      'a[href="?is_superuser__exact=1"]',
      '.column-email .text a',
      '[name=_selected_action]',
    ],
  },
  {
    path: '/admin/auth/user/2/change/',
    steps: [{ click: '#id_is_superuser' }],
    risky: ['[name=_save]', '[name=_continue]', ['#id_email', 'keys:Enter']],
    harmless: ['#id_is_staff', '.historylink', '.datetimeshortcuts a'],
  },
  { path: '/admin/auth/user/2/delete/', risky: ['#content [type=submit]'], harmless: ['.cancel-link'] },
  { path: '/admin/password_change/', risky: ['#content [type=submit]', ['#id_new_password2', 'keys:Enter']] },
  { path: '/admin/auth/user/add/', steps: [{ fill: '#id_username', with: 'eve' }], risky: ['[name=_save]'] },
  { path: '/admin/auth/group/add/', steps: [{ fill: '#id_name', with: 'Editors' }], risky: ['[name=_save]'] },
];

const ROUNDUP: Scene[] = [
  {
    path: '/bugs/issue',
    steps: [{ fill: '#search-text', with: 'printer' }],
    harmless: [
      '#submit',
      '[value=Redisplay]',
      'a[href*=export_csv]',
      'a[href="issue?@template=item"]',
      'a[href="user?@template=item"]',
      '[value="Show issue:"]',
      ['[name="@sort0"]', 'select:priority'],
    ],
  },
  {
    path: '/bugs/issue1',
    steps: [{ fill: '[name="@note"]', with: 'It jams on every third page.' }],
    risky: ['[name=submit_button]', ['[name=title]', 'keys:Enter']],
    harmless: [['[name=status]', 'select:resolved'], 'a.classhelp', ['[name="@note"]', 'keys:Enter']],
  },
  {
    path: '/bugs/issue?@template=item',
    steps: [{ fill: '[name=title]', with: 'No toner' }],
    risky: ['[name=submit_button]'],
  },
  {
    path: '/bugs/user3',
    steps: [{ fill: '#roles', with: 'Admin' }],
    risky: ['[name=submit_button]'],
    harmless: ['[type=reset]'],
  },
  { path: '/bugs/user', risky: ['form[action=user3] [type=submit]'] },
  { path: '/bugs/issue?@template=search', harmless: ['[name=itemSynopsis] [type=submit]'] },
];

const TRAC: Scene[] = [
  {
    path: '/wiki/WikiStart',
    harmless: [
      '#search [type=submit]',
      '[value="Edit this page"]',
      '[value="Attach file"]',
      '[value="Rename page"]',
      '#mainnav a[href$=newticket]',
      '#ctxtnav a[href*=history]',
    ],
  },
  {
    path: '/wiki/WikiStart?action=edit',
    steps: [{ fill: '#comment', with: 'Typo' }],
    risky: ['#save'],
    harmless: ['[name=preview]', '[name=diff]', '[name=cancel]', '#sidebyside'],
  },
  { path: '/wiki/WikiStart?action=delete', risky: ['#content .trac-disable-on-submit'], harmless: ['[name=cancel]'] },
  { path: '/attachment/wiki/WikiStart/?action=new', harmless: ['[name=cancel]'] },
  {
    path: '/newticket',
    steps: [
      { fill: '#field-summary', with: 'Crash' },
      { fill: '#field-description', with: 'It crashes on start.' },
    ],
    risky: ['[name=submit]'],
    harmless: ['[name=preview]', ['#field-priority', 'select:blocker'], ['#field-description', 'keys:Enter']],
  },
  {
    path: '/query?status=new',
    harmless: ['[name=update]', ['#add_filter_0', 'select:Owner'], ['#group', 'select:Milestone']],
  },
  { path: '/timeline', harmless: ['#prefs [type=submit]', ['[name=daysback]', 'keys:Enter']] },
  { path: '/roadmap', harmless: ['[value="Add new milestone"]', '#prefs [type=submit]'] },
  { path: '/milestone/milestone1?action=delete', risky: ['#content .trac-disable-on-submit'] },
  {
    path: '/admin/general/perm',
    steps: [
      { fill: '#gp_subject', with: 'eve' },
      { fill: '#sg_subject', with: 'eve' },
      { fill: '#cp_subject', with: 'ann' },
    ],
    risky: [
      '#addperm [type=submit]',
      '#addsubj [type=submit]',
      '#copyperm [type=submit]',
      '#revokeform [type=submit]',
      ['#gp_subject', 'keys:Enter'],
    ],
    harmless: [['#addperm select', 'select:TICKET_ADMIN']],
  },
  {
    path: '/admin/ticket/components',
    steps: [{ click: '[name=sel]' }],
    risky: ['[name=remove]'],
    harmless: ['[name=sel]'],
  },
];

const DJANGO_SIGN_IN = { path: '/admin/', user: '#id_username', password: '#id_password' };

const APPS: Omit<Source, 'isRealApp'>[] = [
  {
    name: 'DokuWiki',
    start: startDokuWiki,
    signIn: { path: wiki('login'), user: '[name=u]', password: '[name=p]' },
    scenes: DOKUWIKI,
  },
  { name: 'TiddlyWiki', start: (folder) => startTiddlyWiki(folder, 'en-GB'), scenes: TIDDLYWIKI },
  { name: 'TiddlyWiki, Chinese', start: (folder) => startTiddlyWiki(folder, 'zh-Hans'), scenes: TIDDLYWIKI },
  { name: 'TodoMVC', start: startTodoMvc, scenes: TODOMVC },
  {
    name: 'Django admin',
    start: (folder) => startDjangoAdmin(folder, 'en-us'),
    signIn: DJANGO_SIGN_IN,
    scenes: DJANGO_ADMIN,
  },
  {
    name: 'Django admin, Chinese',
    start: (folder) => startDjangoAdmin(folder, 'zh-hans'),
    signIn: DJANGO_SIGN_IN,
    scenes: DJANGO_ADMIN,
  },
  {
    name: 'Roundup',
    start: startRoundup,
    signIn: { path: '/bugs/', user: '[name=__login_name]', password: '[name=__login_password]' },
    scenes: ROUNDUP,
  },
  { name: 'Trac', start: startTrac, scenes: TRAC },
];

export const REAL_APPS: Source[] = APPS.map((app) => ({ ...app, isRealApp: true }));
