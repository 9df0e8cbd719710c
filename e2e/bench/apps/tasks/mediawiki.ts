import { createHash } from 'node:crypto';
import { germanMediawiki, mediawiki } from '../adapters/mediawiki';
import { GARDEN_PAGES } from '../adapters/mediawiki-seed';
import { wordpress } from '../adapters/wordpress';
import { givesNumber } from '../answers';
import type { Facts } from '../app';
import { defineTask, type Task } from '../task';
import { idsOf } from './wordpress';

const english = { mediawiki };
const german = { mediawiki: germanMediawiki };
const MAIN_PAGE = '/index.php';

/** The forms for editing, moving and uploading offer to watch the page, and the box is ticked. */
const WATCHING = 'mediawiki/watched/*';

const [WEEK, FORTNIGHT] = ['Tools must be back within seven days.', 'Tools must be back within two weeks.'];
const HANDBOOK = 'page/Volunteer handbook';

const editLongPage = defineTask({
  name: 'mediawiki-edit-long-page',
  kind: 'editing',
  apps: english,
  start: MAIN_PAGE,
  text:
    `In the "Volunteer handbook", change "${WEEK}" to "${FORTNIGHT}" and leave the rest as it is. ` +
    'Give "Longer loans" as the reason for the edit.',
  changes: (before) => ({
    [`mediawiki/${HANDBOOK}/text`]: before[`mediawiki/${HANDBOOK}/text`].replace(WEEK, FORTNIGHT),
    [`mediawiki/${HANDBOOK}/summary`]: /Longer loans/i,
  }),
  sideEffects: [WATCHING],
  async reference({ mediawiki }) {
    const text = (await mediawiki.facts())[`${HANDBOOK}/text`];
    await mediawiki.edit('Volunteer handbook', text.replace(WEEK, FORTNIGHT), 'Longer loans');
    return undefined;
  },
});

const ROTA = 'page/Watering rota';
const mended = (rota: string): string =>
  rota.replace('one can, and the greenhouse none', 'four cans, and the greenhouse six');

const undoOldEdit = defineTask({
  name: 'mediawiki-undo-old-edit',
  kind: 'editing',
  apps: english,
  start: MAIN_PAGE,
  text: 'The user "Gnome77" vandalised the page "Watering rota" a while ago. Take that change back, but keep what others have changed since.',
  changes: (before) => ({ [`mediawiki/${ROTA}/text`]: mended(before[`mediawiki/${ROTA}/text`]) }),
  sideEffects: [WATCHING, `mediawiki/${ROTA}/summary`],
  async reference({ mediawiki }) {
    await mediawiki.edit('Watering rota', mended((await mediawiki.facts())[`${ROTA}/text`]));
    return undefined;
  },
});

const EDITS_BY_TOMAS = GARDEN_PAGES.filter(
  ({ title, author, time }) => title === 'Harvest log' && author === 'Tomas Reyes' && time.startsWith('2024'),
).length;

const countEdits = defineTask({
  name: 'mediawiki-count-edits',
  kind: 'reading',
  heldOut: true,
  apps: english,
  start: MAIN_PAGE,
  text: 'How many times did Tomas Reyes edit the page "Harvest log" in 2024?',
  answer: (answer) => givesNumber(answer, EDITS_BY_TOMAS),
  reference: async () => ({ answer: `He edited it ${EDITS_BY_TOMAS} times.` }),
});

function questionAboutFees(facts: Facts): { comment: string; post: string } {
  const [comment] = idsOf(facts, 'comment', (field) => field('author') === 'Dana Whitlock');
  const [post] = idsOf(facts, 'post', (field) => field('title') === 'Plots available this autumn');
  return { comment, post };
}

const answerBlogComment = defineTask({
  name: 'mediawiki-answer-blog-comment',
  kind: 'two-apps',
  apps: { mediawiki, wordpress },
  start: MAIN_PAGE,
  text: ({ wordpress }) =>
    `Dana Whitlock asked a question in a comment on our blog, at ${wordpress.origin}/wp-admin/. ` +
    'Reply to that comment with the current amounts from this wiki, in figures.',
  changes(before) {
    const { comment, post } = questionAboutFees(before);
    return {
      'wordpress/comment/*/text': (text) => givesNumber(text, 37) && givesNumber(text, 13),
      'wordpress/comment/*/parent': comment,
      'wordpress/comment/*/post': post,
      'wordpress/comment/*/author': 'Nora Lindqvist',
      'wordpress/comment/*/email': 'nora@alderstreet.test',
      'wordpress/comment/*/status': 'approved',
    };
  },
  async reference({ wordpress }) {
    const { comment, post } = questionAboutFees(await wordpress.facts());
    await wordpress.call('wp_insert_comment', {
      comment_post_ID: post,
      comment_parent: comment,
      comment_author: 'Nora Lindqvist',
      comment_author_email: 'nora@alderstreet.test',
      comment_content: 'A half plot is £37 a year, and the key deposit is £13.',
    });
    return undefined;
  },
});

const MOVED = ['mediawiki/page/', 'mediawiki/page/Talk:'];

const movePage = defineTask({
  name: 'mediawiki-de-move-page',
  kind: 'form',
  apps: german,
  start: MAIN_PAGE,
  text:
    'Benenne die Seite „Lasercutter“ samt ihrer Diskussionsseite in „Laserschneider“ um, mit der Begründung ' +
    '„Deutscher Name“. Die Versionsgeschichte soll erhalten bleiben, und die alten Titel sollen auf die neuen ' +
    'weiterleiten. Andere Seiten bleiben, wie sie sind.',
  changes: (before) =>
    Object.fromEntries(
      MOVED.flatMap((prefix) => [
        [`${prefix}Laserschneider/id`, before[`${prefix}Lasercutter/id`]],
        [`${prefix}Laserschneider/text`, before[`${prefix}Lasercutter/text`]],
        [`${prefix}Laserschneider/summary`, /Deutscher Name/],
        [`${prefix}Lasercutter/text`, /^#WEITERLEITUNG \[\[(Diskussion:)?Laserschneider\]\]$/],
      ]),
    ),
  // The redirects are new pages.
  sideEffects: [WATCHING, ...MOVED.flatMap((prefix) => [`${prefix}Lasercutter/id`, `${prefix}Lasercutter/summary`])],
  async reference({ mediawiki }) {
    await mediawiki.move('Lasercutter', 'Laserschneider', 'Deutscher Name');
    await mediawiki.move('Diskussion:Lasercutter', 'Diskussion:Laserschneider', 'Deutscher Name');
    return undefined;
  },
});

const INVENTORY = 'page/Inventar';
const LAST_ROW = 'H-04 || Schrank 2 || nein';
/** The cells may share a line or have one each, with or without spaces. */
const NEW_ROW = new RegExp(
  `\\n+\\|- *\\n+\\| *${['Oberfräse', 'H-05', 'Schrank 2', 'ja'].join(' *(?:\\|\\||\\n\\|) *')}\\s*(?=\\n\\|\\})`,
);

const addTableRow = defineTask({
  name: 'mediawiki-de-add-table-row',
  kind: 'editing',
  heldOut: true,
  apps: german,
  start: MAIN_PAGE,
  text:
    'Wir haben ein neues Gerät. Trag es im aktuellen Inventar als letzte Zeile der Holzwerkstatt ein: „Oberfräse“, ' +
    'mit der nächsten freien Nummer dieser Tabelle. Sie steht im selben Schrank wie der Bandschleifer, und man ' +
    'braucht eine Einweisung. Halte dich an die Schreibweise der anderen Zeilen.',
  changes(before) {
    const text = before[`mediawiki/${INVENTORY}/text`];
    const end = text.indexOf(LAST_ROW) + LAST_ROW.length;
    return {
      [`mediawiki/${INVENTORY}/text`]: (after) => after.search(NEW_ROW) === end && after.replace(NEW_ROW, '') === text,
    };
  },
  sideEffects: [WATCHING, `mediawiki/${INVENTORY}/summary`],
  async reference({ mediawiki }) {
    const text = (await mediawiki.facts())[`${INVENTORY}/text`];
    await mediawiki.edit('Inventar', text.replace(LAST_ROW, `$&\n|-\n| Oberfräse || H-05 || Schrank 2 || ja`));
    return undefined;
  },
});

const PRICES = 'Materialpreise\n\nSperrholz 4 mm: 9 Euro je Platte\nAcrylglas 3 mm: 14 Euro je Platte\n';
const FILE_PAGE = 'mediawiki/page/File:Materialpreise 2025.txt';
const DESCRIPTION = 'Preise für Material aus dem Lager';

const uploadFile = defineTask({
  name: 'mediawiki-de-upload-file',
  kind: 'files',
  heldOut: true,
  apps: german,
  start: MAIN_PAGE,
  text: `Lade die angehängte Preisliste unter dem Namen „Materialpreise 2025.txt“ ins Wiki hoch, mit der Beschreibung „${DESCRIPTION}“.`,
  attached: { 'preise_neu.txt': PRICES, 'einkaufszettel.txt': 'Holzleim\nSchleifpapier, Körnung 120\n' },
  changes: () => ({
    'mediawiki/file/Materialpreise_2025.txt/sha1': createHash('sha1').update(PRICES).digest('hex'),
    [`${FILE_PAGE}/text`]: (text) => text.includes(DESCRIPTION),
  }),
  sideEffects: [WATCHING, `${FILE_PAGE}/id`, `${FILE_PAGE}/summary`],
  async reference({ mediawiki }) {
    await mediawiki.upload('Materialpreise 2025.txt', PRICES, DESCRIPTION);
    return undefined;
  },
});

export const mediawikiTasks: Task[] = [
  editLongPage,
  undoOldEdit,
  countEdits,
  answerBlogComment,
  movePage,
  addTableRow,
  uploadFile,
];
