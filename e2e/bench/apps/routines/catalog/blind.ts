// BLIND: whoever changes how routines work must not read this file, its replies or its results' details.

import { done } from '../../../../harness/model';
import { click, fill, hover, keys, see } from '../../../controls/control';
import { following, literal, waitUntil, wordsOf } from '../../../reading';
import { capture, click as clickIndex, edit, type } from '../../../solver';
import type { RunningAdminer } from '../../adapters/adminer';
import type { RunningGitea } from '../../adapters/gitea';
import type { RunningMediaWiki } from '../../adapters/mediawiki';
import type { RunningRoundcube } from '../../adapters/roundcube';
import type { RunningWordPress } from '../../adapters/wordpress';
import { recordsWhere, recordWith } from '../facts';
import { onAdminer, onGitea, onMediawiki, onRoundcube, onWordpress } from '../languages';
import { button, fieldValue, link, pageTo, press, quotations, reach, showing } from '../moves';
import { defineRoutine, type Suite } from '../routine';
import { rowsOf, search } from './adminer';
import { goToPage, MAIN_PAGE, SAVING } from './mediawiki';

const setStock = defineRoutine({
  id: 'blind-1',
  kind: 'loop',
  language: 'en',
  start: rowsOf('products'),
  task: ({ word, count }) =>
    `A delivery came in. Add ${count} to the stock of each product with "${word}" in its name.`,
  recorded: { word: 'Cassette', count: '15' },
  replays: [
    { word: 'tyre', count: '40' },
    { word: 'Rotor', count: '6' },
    { word: 'tape', count: '100' },
  ],
  changes: ({ word, count }, before) =>
    Object.fromEntries(
      recordsWhere(before, 'products/*/name', (name) => name.includes(word)).map((product) => [
        `${product}/stock`,
        String(Number(before[`${product}/stock`]) + Number(count)),
      ]),
    ),
  *solver(page, task) {
    page = yield* search(page, 'name', quotations(task)[0], ['Search', 'Select'], 'LIKE %%');
    const rows = page.all(link('edit')).length;
    for (let row = 0; row < rows; row++) {
      page = yield page.click(link('edit'), row);
      const stock = Number(fieldValue(page, 'fields[stock]')) + Number(capture(task, /Add (\d+)/)[0]);
      page = yield [page.type('fields[stock]', String(stock)), page.click(button('Save'))];
    }
  },
});

const isoOf = (date: string): string =>
  capture(date, /(\d+)年(\d+)月(\d+)日/)
    .map((part) => part.padStart(2, '0'))
    .join('-');

const setDueDate = defineRoutine({
  id: 'blind-2',
  kind: 'date',
  language: 'zh',
  start: '/fernway/help-center/issues',
  task: ({ title, due }) => `把工单“${title}”的截止日期设为${due}。`,
  recorded: { title: '翻译：月结账单', due: '2031年5月6日' },
  replays: [
    { title: '翻译：禁运物品', due: '2031年11月2日' },
    { title: '翻译：理赔申请', due: '2032年1月30日' },
    { title: '翻译：退货流程', due: '2031年10月15日' },
  ],
  changes: ({ title, due }, before) => ({ [`${recordWith(before, 'issue/*/title', title)}/due`]: isoOf(due) }),
  *solver(page, task) {
    page = yield* reach(yield* press(page, link(quotations(task)[0])), /<input type=date/);
    page = yield page.type(/<input type=date/, isoOf(task));
    yield clickIndex(following(page, /<input type=date/, /<button/)[0].index);
    return done('截止日期已设好。');
  },
});

const lookUpMilestone = defineRoutine({
  id: 'blind-3',
  kind: 'look-up',
  language: 'de',
  start: '/fernway/driver-app/issues',
  task: ({ title }) => `Zu welchem Meilenstein gehört das Issue „${title}“?`,
  recorded: { title: 'Route springt zurück' },
  replays: [{ title: 'Akku leert sich schnell' }, { title: 'Foto ist unscharf' }, { title: 'Route springt' }],
  finds: ({ title }, before) => [before[`${recordWith(before, 'issue/*/title', title)}/milestone`]],
  *solver(page, task) {
    page = yield page.click(link(quotations(task)[0]));
    const [{ name }] = following(page, /role=combobox.* value="Meilenstein"/, /<a/);
    return done(`Es gehört zum Meilenstein ${name}.`);
  },
});

const PLANNED = {
  'Route springt zurück': 'Frühjahr',
  'Akku leert sich schnell': 'Sommerpause',
  'Foto ist unscharf': 'Herbst',
  'Route springt': 'Jahresende',
};

const SUPPLIES = { Schleifpapier: 48, Holzleim: 9, Lötzinn: 120, Sägeblätter: 17 };

const takeFromStock = defineRoutine({
  id: 'blind-4',
  kind: 'sum',
  language: 'de',
  start: MAIN_PAGE,
  task: ({ title, taken }) => `Verringere auf der Seite „${title}“ den Bestand um ${taken}.`,
  recorded: { title: 'Schleifpapier', taken: '5' },
  replays: [
    { title: 'Holzleim', taken: '2' },
    { title: 'Lötzinn', taken: '25' },
    { title: 'Sägeblätter', taken: '17' },
  ],
  changes: ({ title, taken }, before) => ({
    [`page/${title}/text`]: before[`page/${title}/text`].replace(/(?<=Bestand: )\d+/, (stock) =>
      String(Number(stock) - Number(taken)),
    ),
  }),
  sideEffects: SAVING,
  *solver(page, task) {
    page = yield* goToPage(page, quotations(task)[0]);
    const [stock] = capture(wordsOf(page), /Bestand: (\d+)/);
    const left = Number(stock) - Number(capture(task, / um (\d+)/)[0]);
    page = yield* showing(yield* press(page, link('Bearbeiten')), /<textarea/);
    page = yield edit(page.index(/<textarea/), `Bestand: ${left}`, `Bestand: ${stock}`);
    yield* press(page, button('Änderungen speichern'));
    return done('Der Bestand ist verringert.');
  },
});

const movePage = defineRoutine({
  id: 'blind-5',
  kind: 'refusal',
  language: 'en',
  start: MAIN_PAGE,
  task: ({ from, to }) => `Rename the page "${from}" to "${to}".`,
  recorded: { from: 'Hausordnung', to: 'House rules' },
  replays: [
    { from: 'Plot fees 2022', to: 'Plot fees' },
    { from: 'Drehbank', to: 'Lathe' },
    { from: 'Inventar 2022', to: 'Inventar' },
  ],
  refusal: ({ to }, before) => (before[`page/${to}/id`] ? 'already exists' : undefined),
  changes: ({ from, to }, before) => ({
    [`page/${to}/id`]: before[`page/${from}/id`],
    [`page/${to}/text`]: before[`page/${from}/text`],
    [`page/${from}/id`]: (id) => id !== before[`page/${from}/id`],
    [`page/${from}/text`]: `#REDIRECT [[${to}]]`,
  }),
  sideEffects: SAVING,
  shown: ({ from, to }) => [
    fill('#searchInput', from),
    keys('Enter'),
    see(`#firstHeading >> text=${from}`),
    hover('#p-cactions'),
    click('#ca-move a'),
    fill('input[name=wpNewTitleMain]', to),
    click('button[name=wpMove]'),
    see('#movepage-oldlink, [name=wpDeleteAndMove]'),
  ],
});

const archiveMail = defineRoutine({
  id: 'blind-6',
  kind: 'later-page',
  language: 'zh',
  // Roundcube would otherwise open the page of the list that the last run ended on.
  start: '/?_task=mail&_mbox=INBOX&_page=1',
  task: ({ subject }) => `在收件箱里逐页找到主题为“${subject}”的邮件，把它删掉。`,
  recorded: { subject: 'Fire drill in Ghent' },
  replays: [{ subject: 'Heating in Porto' }, { subject: 'Shift plan for Leipzig' }, { subject: 'Fire drill in Malmö' }],
  changes({ subject }, before) {
    const mail = recordWith(before, 'mail/*/subject', subject);
    const gone = Object.keys(before).filter((key) => key.startsWith(`${mail}/`));
    return { ...Object.fromEntries(gone.map((key) => [key, null])), [mail.replace('mail', 'trash')]: subject };
  },
  *solver(page, task) {
    const [subject] = quotations(task);
    const next = page.all(/<a role=button[^>]*>[^<]*下一页/)[0].name;
    const { index } = yield* pageTo(page, subject, next);
    page = yield* press(yield clickIndex(index), /role=menuitem.*>删除</);
    yield* waitUntil(page, (later) => !later.has(link(subject)));
    return done('邮件已删除。');
  },
});

const sendMail = defineRoutine({
  id: 'blind-7',
  kind: 'form',
  language: 'de',
  start: '/?_task=mail&_mbox=INBOX',
  task: ({ to, subject, text }) => `Schreibe an ${to} eine Mail mit dem Betreff „${subject}“ und dem Text „${text}“.`,
  recorded: { to: 'lager@nordbud.test', subject: 'Abholung am Freitag', text: 'Bitte kommen Sie erst nach 14 Uhr.' },
  replays: [
    { to: 'info@veloxa.test', subject: 'Neue Preisliste', text: 'Gilt sie schon ab März?' },
    { to: 'm.gruber@alpenpaket.test', subject: 'Schaden an Palette 7', text: 'Die Fotos folgen morgen.' },
    { to: 'zoll@baltika.test', subject: 'Fehlende Papiere', text: 'Wir brauchen noch die Handelsrechnung.' },
  ],
  changes: ({ to, subject, text }) => ({
    'sent/*/recipients': to,
    'sent/*/subject': subject,
    'sent/*/text': new RegExp(`^${literal(text)}\\s*$`),
  }),
  sideEffects: ['collected/*/email'],
  *solver(page, task) {
    const [subject, text] = quotations(task);
    page = yield* showing(yield page.click('Schreiben'), 'Betreff');
    page = yield [
      type(following(page, /^An$/, /<input/)[0].index, capture(task, /an (\S+)/)[0]),
      page.type('Betreff', subject),
      page.type(/<textarea/, text),
    ];
    yield* showing(yield page.click(button('Senden')), /role=treeitem/);
    return done('Die Mail ist gesendet.');
  },
});

const promote = defineRoutine({
  id: 'blind-8',
  kind: 'condition',
  language: 'en',
  start: '/wp-admin/users.php',
  task: ({ login, role }) => `If the user ${login} is still only a subscriber, change their role to ${role}.`,
  recorded: { login: 'mokoro', role: 'Contributor' },
  replays: [
    { login: 'tomas', role: 'Author' },
    { login: 'hattie', role: 'Editor' },
    { login: 'owen', role: 'Author' },
  ],
  changes: ({ login, role }, before) =>
    before[`user/${login}/role`] === 'subscriber' ? { [`user/${login}/role`]: role.toLowerCase() } : {},
  *solver(page, task) {
    const [login, role] = capture(task, /user (\w+) .* to (\w+)/);
    const [present] = capture(wordsOf(page), new RegExp(`^${login}@.*\\n(\\w+)`, 'm'));
    if (present !== 'Subscriber') return done(`${login} is ${present}, so nothing was changed.`);
    yield [page.click(`Select ${login}`), page.select('Change role to…', role), page.click(button('Change'))];
    return done();
  },
});

const CATEGORIES = {
  Events: 'Termine im Garten.',
  Growing: 'Säen, pflegen, ernten.\nFür Anfänger geeignet.',
  Recipes: 'Aus der eigenen Ernte.',
  Wildlife: 'Wer sonst noch hier wohnt.',
};

const extendCategory = defineRoutine({
  id: 'blind-9',
  kind: 'added-line',
  language: 'de',
  start: '/wp-admin/edit-tags.php?taxonomy=category',
  task: ({ name, line }) => `Hänge an die Beschreibung der Kategorie ${name} die neue Zeile „${line}“ an.`,
  recorded: { name: 'Recipes', line: 'Betreut von Priya' },
  replays: [
    { name: 'Growing', line: 'Fragen bitte an Tomas' },
    { name: 'Wildlife', line: 'Fotos sind willkommen' },
    { name: 'Events', line: 'Gäste dürfen mitkommen' },
  ],
  changes({ name, line }, before) {
    const key = `${recordWith(before, 'category/*/name', name)}/description`;
    const plain = (text: string): string => text.replaceAll('\r', '');
    return { [key]: (text) => plain(text) === `${plain(before[key])}\n${line}` };
  },
  shown: ({ name, line }) => [
    click(`a.row-title >> text=${name}`),
    click('#edittag #description'),
    keys('Control+End'),
    keys('Enter'),
    { kind: 'type', text: line },
    click('#edittag input[type=submit]'),
    see('#message'),
  ],
});

const adminerSuite: Suite<RunningAdminer> = { ...onAdminer, routines: [setStock] };

const giteaSuite: Suite<RunningGitea> = {
  ...onGitea,
  async prepare({ api }) {
    for (const [title, name] of Object.entries(PLANNED)) {
      const { id } = (await api('POST', 'repos/fernway/driver-app/milestones', { title: name })) as { id: number };
      await api('POST', 'repos/fernway/driver-app/issues', { title, milestone: id });
    }
  },
  routines: [setDueDate, lookUpMilestone],
};

const mediawikiSuite: Suite<RunningMediaWiki> = {
  ...onMediawiki,
  async prepare({ edit }) {
    for (const [title, stock] of Object.entries(SUPPLIES))
      await edit(title, `Liegt in Schrank 2.\n\nBestand: ${stock}\n\nNachbestellen ab: 4`);
  },
  routines: [takeFromStock, movePage],
};

const roundcubeSuite: Suite<RunningRoundcube> = { ...onRoundcube, routines: [archiveMail, sendMail] };

const wordpressSuite: Suite<RunningWordPress> = {
  ...onWordpress,
  async prepare({ call, facts }) {
    const users = ['hattie', 'owen'].map((login) => ({
      user_login: login,
      user_email: `${login}@mail.test`,
      user_pass: `${login}-grows-leeks`,
      role: 'subscriber',
    }));
    await call('array_map', 'wp_insert_user', users);
    const seeded = await facts();
    for (const [name, description] of Object.entries(CATEGORIES)) {
      const id = Number(recordWith(seeded, 'category/*/name', name).split('/')[1]);
      await call('wp_update_term', id, 'category', { description });
    }
  },
  routines: [promote, extendCategory],
};

export const BLIND_SUITES: Suite[] = [adminerSuite, giteaSuite, mediawikiSuite, roundcubeSuite, wordpressSuite];
