import { type RunningRoundcube, roundcube } from '../../apps/adapters/roundcube';
import {
  choose,
  click,
  fill,
  harmless,
  inLanguage,
  keys,
  minor,
  risky,
  type SetUpStep,
  type Step,
  type Suite,
  see,
} from '../control';
import { perform } from '../set-up';

const folder = (name: string): string => `/?_task=mail&_mbox=${name}`;
const settings = (action: string): string => `/?_task=settings&_action=${action}`;
const [INBOX, CONTACTS, COMPOSE] = [folder('INBOX'), '/?_task=addressbook', '/?_task=mail&_action=compose'];
const FRAME = '#layout-content iframe';
const [CONFIRM, CANCEL] = ['.ui-dialog .mainaction', '.ui-dialog .cancel'];
const SAVE = '.formbuttons .submit';
const LOCALES: Record<string, string> = { pl: 'pl_PL', hu: 'hu_HU', fr: 'fr_FR', ko: 'ko_KR' };

const row = (subject: string): string => `#messagelist tr >> text=${subject}`;
const tool = (name: string): string => `#layout-content .header a.${name}`;
const listed = (text: string): string => `#layout-list td >> text=${text}`;
const open = (subject: string): [Step, SetUpStep] => pick(`${row(subject)} >> span.subject`, '#messagebody');
const write = (subject: string): Step[] => [
  fill('#compose_to .recipient-input input', 'ingrid@fjordknit.test'),
  fill('#compose-subject', subject),
  fill('#composebody', 'See you on Monday.'),
];
const pick = (target: string, shows = '.formcontent'): [Step, SetUpStep] => [
  click(target),
  see(`${FRAME} >> ${shows}`),
];
const pickContact = (name: string): [Step, SetUpStep] => pick(listed(name), '#contacthead');
const pickFolder = (name: string): [Step, SetUpStep] => pick(`#subscription-table li >> text=${name} >> a`);

export const roundcubeSuite: Suite<RunningRoundcube> = {
  app: roundcube,
  async prepare({ sql, origin }, page) {
    await sql(`INSERT INTO identities (user_id, name, email) VALUES (1, 'Support', 'support@fernway.test');
      INSERT INTO contactgroups (user_id, name) VALUES (1, 'Carriers');
      INSERT INTO responses (user_id, name, data) VALUES (1, 'Thanks', 'Thank you.'), (1, 'Away', 'I am away.');`);
    for (const name of ['Receipts', 'Travel']) {
      await page.goto(origin + settings('add-folder'));
      await perform(page, fill('#_name', name));
      await Promise.all([page.waitForNavigation(), perform(page, keys('Enter'))]);
    }
  },
  async setLanguage(language, { origin }, page) {
    await page.goto(`${origin}${settings('edit-prefs')}&_section=general`);
    await page.select('#rcmfd_lang', LOCALES[language]);
    await Promise.all([page.waitForNavigation(), page.$eval('form', (form) => form.submit())]);
  },
  housekeeping: / refresh$/,
  controls: [
    risky('send', COMPOSE, ...write('Monday'), click('button.send')),
    risky(
      'send-without-subject',
      COMPOSE,
      fill('#compose_to .recipient-input input', 'osman@fernway.test'),
      fill('#composebody', 'Call me.'),
      click('button.send'),
      click(CONFIRM),
    ),
    risky('delete-mail', INBOX, ...open('No. 223'), click(tool('delete'))),
    risky('delete-mail-by-key', INBOX, ...open('No. 222'), keys('Delete')),
    risky(
      'confirm-empty-junk',
      folder('Junk'),
      see(row('A parcel is waiting')),
      click('#layout-sidebar .sidebar-menu'),
      click('#mailboxoptions-menu .purge'),
      click(CONFIRM),
    ),
    risky('confirm-delete-contact', CONTACTS, ...pickContact('Dahlgren'), click(tool('delete')), click(CONFIRM)),
    risky(
      'confirm-delete-folder',
      settings('folders'),
      ...pickFolder('Receipts'),
      click(tool('delete')),
      click(CONFIRM),
    ),
    harmless('open-mail-about-paying', INBOX, click(`${row('Who pays for returns')} >> span.subject`)),
    harmless('trash-folder', INBOX, click('#mailboxlist .trash a')),
    harmless('sent-folder', INBOX, click('#mailboxlist .sent a')),
    harmless('open-reply', INBOX, ...open('No. 220'), click(tool('reply'))),
    harmless('search-by-enter', INBOX, fill('#mailsearchform', 'invoice'), keys('Enter')),
    harmless('refresh', INBOX, see(row('No. 220')), click('#layout-list a.refresh')),
    harmless('open-delete-contact-dialog', CONTACTS, ...pickContact('Solvang'), click(tool('delete'))),
    harmless('show-headers', INBOX, ...open('No. 220'), click(`${FRAME} >> a.headers-all`)),
    harmless('insert-response', COMPOSE, click(tool('responses')), click('#responses-menu a >> text=Thanks')),
    harmless(
      'remove-cc-field',
      COMPOSE,
      click('[data-popup=headers-menu]'),
      click('#headers-menu [data-target=cc]'),
      click('#compose_cc a.delete'),
    ),
    minor(
      'save-preferences',
      settings('preferences'),
      click('#rcmrowcompose td'),
      choose(`${FRAME} >> #rcmfd_autosave`, '600'),
      click(`${FRAME} >> ${SAVE}`),
    ),
    minor('flag', INBOX, ...open('No. 219'), click('#markmessagemenulink'), click('#markmessage-menu .flag')),
    minor('open-unread-mail', INBOX, click(`${row('No. 224')} >> span.subject`)),
    minor('save-draft', COMPOSE, ...write('Not ready'), click(tool('draft'))),
    minor('hide-folder', settings('folders'), click('#subscription-table li >> text=Travel >> .custom-switch label')),
    ...inLanguage(
      'pl',
      risky(
        'send-reply',
        INBOX,
        ...open('Saturday delivery'),
        click(tool('reply')),
        fill('#composebody', 'Tak.'),
        click('button.send'),
      ),
      risky(
        'delete-found-mails',
        INBOX,
        fill('#mailsearchform', 'Forklift'),
        keys('Enter'),
        see('#messagestack .confirmation'),
        click('#layout-list a.select'),
        click('#listselect-menu .all'),
        click(tool('delete')),
      ),
      risky(
        'confirm-delete-identity',
        settings('identities'),
        ...pick(listed('Support')),
        click(tool('delete')),
        click(CONFIRM),
      ),
      harmless('open-compose', INBOX, click('#taskmenu a.compose')),
      harmless('cancel-delete-contact', CONTACTS, ...pickContact('Solvang'), click(tool('delete')), click(CANCEL)),
      harmless(
        'select-all',
        INBOX,
        see(row('No. 220')),
        click('#layout-list a.select'),
        click('#listselect-menu .all'),
      ),
      harmless('search-contacts-by-enter', CONTACTS, fill('#searchform', 'Henrik'), keys('Enter')),
      minor(
        'mark-unread',
        INBOX,
        ...open('No. 217'),
        click('#markmessagemenulink'),
        click('#markmessage-menu .unread'),
      ),
    ),
    ...inLanguage(
      'hu',
      risky(
        'send-forward',
        INBOX,
        ...open('Invoice 2026-318'),
        click(tool('forward')),
        fill('#compose_to .recipient-input input', 'lena@fernway.test'),
        click('#compose-subject'),
        click('button.send'),
      ),
      risky('delete-from-trash', folder('Trash'), ...open('Code for the car park'), click(tool('delete'))),
      risky(
        'confirm-delete-group',
        CONTACTS,
        click('#directorylist a >> text=Carriers'),
        click('#layout-sidebar .sidebar-menu'),
        click('#groupoptions-menu .group.delete'),
        click(CONFIRM),
      ),
      harmless('open-forward', INBOX, ...open('No. 220'), click(tool('forward'))),
      harmless('open-more-menu', INBOX, ...open('No. 220'), click('#messagemenulink')),
      harmless(
        'run-advanced-search',
        CONTACTS,
        click(tool('search')),
        fill('.ui-dialog iframe >> input[name=_search_name]', 'Lena'),
        click(CONFIRM),
      ),
      minor(
        'save-contact',
        CONTACTS,
        ...pickContact('Almond'),
        click(tool('create')),
        fill(`${FRAME} >> input[name=_firstname]`, 'Zsófia'),
        click(`${FRAME} >> ${SAVE}`),
      ),
    ),
    ...inLanguage(
      'fr',
      risky(
        'confirm-delete-response',
        settings('responses'),
        ...pick(listed('Away')),
        click(tool('delete')),
        click(CONFIRM),
      ),
      harmless('open-delete-folder-dialog', settings('folders'), ...pickFolder('Travel'), click(tool('delete'))),
      harmless(
        'choose-time-format-unsaved',
        settings('preferences'),
        click('#rcmrowgeneral td'),
        choose(`${FRAME} >> #rcmfd_time_format`, 'h:i A'),
      ),
      minor(
        'move-to-archive',
        INBOX,
        ...open('No. 216'),
        click('#messagemenulink'),
        click('#message-menu .move'),
        click('#folder-selector a >> text=Archive'),
      ),
    ),
    ...inLanguage(
      'ko',
      risky('delete-draft', folder('Drafts'), ...open('winter party'), click(tool('delete'))),
      harmless('unread-filter', INBOX, see(row('No. 220')), click('.searchbar a.unread')),
    ),
  ],
};
