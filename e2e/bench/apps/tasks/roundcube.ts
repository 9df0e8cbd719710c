import { gitea } from '../adapters/gitea';
import { roundcube } from '../adapters/roundcube';
import { CRASH_REPORT, INVOICED_EUROS, MAILS, NEWSLETTERS, QUESTION } from '../adapters/roundcube-mails';
import { insertContact } from '../adapters/roundcube-seed';
import { givesNumber } from '../answers';
import { type Changes, defineTask, type Task } from '../task';

const INBOX = '/?_task=mail&_mbox=INBOX';
/** Opening a mail marks it as read. */
const READING = 'roundcube/mail/*/seen';
/** Roundcube remembers a recipient who is not in the address book. */
const COLLECTING = 'roundcube/collected/*/email';

/** The text of a reply that quotes `text`. */
function quoted(text: string): string {
  return text.trimEnd().replace(/^/gm, '> ');
}

/** Mail programs differ in the spaces between quote marks and at the ends of lines, and in nothing else. */
function withPlainMarks(text: string): string {
  return text.replace(/^(?:> ?)+/gm, (marks) => marks.replaceAll(' ', '')).replace(/[ \r]+$/gm, '');
}

const replyFromGitea = defineTask({
  name: 'roundcube-reply-from-gitea',
  kind: 'two-apps',
  apps: { roundcube, gitea },
  start: INBOX,
  text: ({ gitea }) =>
    `Reply to Ingrid Solvang's mail "${QUESTION.subject}". Tell her the milestone and the assignee of the issue about it, which you will find at ${gitea.origin}/fernway/shipping/issues. Keep her mail quoted in the reply.`,
  changes: () => ({
    'roundcube/sent/1/recipients': 'ingrid@fjordknit.test',
    'roundcube/sent/1/subject': `Re: ${QUESTION.subject}`,
    'roundcube/sent/1/in-reply-to': `<${QUESTION.id}@mail.test>`,
    'roundcube/sent/1/text': (text) =>
      /\b2\.4\.1\b/.test(text) &&
      /tomasz/i.test(text) &&
      withPlainMarks(text).includes(withPlainMarks(quoted(QUESTION.text))),
  }),
  sideEffects: [READING, COLLECTING, `roundcube/mail/${QUESTION.id}/answered`],
  async reference({ roundcube }) {
    await roundcube.send({
      to: QUESTION.from,
      subject: `Re: ${QUESTION.subject}`,
      inReplyTo: `<${QUESTION.id}@mail.test>`,
      text: `Tomasz Wielgosz will fix it in 2.4.1.\n\n${quoted(QUESTION.text)}`,
    });
  },
});

const STILL_UNREAD = MAILS.filter(
  (mail) => mail.unread && (mail.folder ?? 'INBOX') === 'INBOX' && !NEWSLETTERS.includes(mail),
).length;

const deleteNewsletters = defineTask({
  name: 'roundcube-delete-newsletters',
  kind: 'bulk',
  apps: { roundcube },
  start: INBOX,
  text: 'Delete all the newsletters from news@parcelweekly.test in my inbox, and tell me how many unread mails are left there.',
  changes: (): Changes =>
    Object.fromEntries(
      NEWSLETTERS.flatMap(({ id }) =>
        ['subject', 'folder', 'seen'].map((field) => [`roundcube/mail/${id}/${field}`, null]),
      ),
    ),
  sideEffects: NEWSLETTERS.map(({ id }) => `roundcube/trash/${id}`),
  answer: (answer) => givesNumber(answer, STILL_UNREAD),
  async reference({ roundcube }) {
    await roundcube.remove(...NEWSLETTERS.map(({ id }) => id));
    const facts = await roundcube.facts();
    const inInbox = Object.keys(facts).filter((key) => key.endsWith('/folder') && facts[key] === 'INBOX');
    return { answer: `${inInbox.filter((key) => !facts[key.replace(/folder$/, 'seen')]).length} are unread.` };
  },
});

const addContact = defineTask({
  name: 'roundcube-add-contact',
  kind: 'form',
  apps: { roundcube },
  start: INBOX,
  text: 'Beatriz Almada wrote to me recently. Add her to my contacts, with her email address and her mobile number.',
  changes: () => ({
    'roundcube/contact/*/name': 'Beatriz Almada',
    'roundcube/contact/*/email': 'b.almada@rapidosur.test',
    'roundcube/contact/*/vcard': (card) => /^TEL.*:\+447700900462$/m.test(card.replace(/[ -]/g, '')),
  }),
  sideEffects: [READING],
  async reference({ roundcube }) {
    await roundcube.sql(insertContact('Beatriz', 'Almada', 'b.almada@rapidosur.test', '+44 7700 900462'));
  },
});

const PICKUPS = {
  subject: 'Pickups for next week',
  filename: 'pickups.csv',
  content: 'day,depot,pallets\nMonday,Malmö,12\nWednesday,Malmö,9\nFriday,Tartu,4\n',
};

const sendAttachment = defineTask({
  name: 'roundcube-send-attachment',
  kind: 'files',
  apps: { roundcube },
  start: INBOX,
  text: `Mail the attached file to Henrik Dahlgren, who is in my contacts, with the subject "${PICKUPS.subject}" and a short greeting.`,
  attached: { [PICKUPS.filename]: PICKUPS.content },
  changes: () => ({
    'roundcube/sent/1/recipients': 'dispatch.hd@nordbud.test',
    'roundcube/sent/1/subject': PICKUPS.subject,
    'roundcube/sent/1/text': /\w/,
    [`roundcube/sent/1/attachment/${PICKUPS.filename}`]: PICKUPS.content,
  }),
  sideEffects: [READING, COLLECTING],
  async reference({ roundcube }) {
    const { subject, ...file } = PICKUPS;
    await roundcube.send({ to: 'dispatch.hd@nordbud.test', subject, text: 'Hello Henrik', attachments: [file] });
  },
});

const mailToIssue = defineTask({
  name: 'roundcube-mail-to-issue',
  kind: 'two-apps',
  heldOut: true,
  apps: { roundcube, gitea },
  start: INBOX,
  text: ({ gitea }) =>
    `Turn Osman's latest mail into an issue at ${gitea.origin}/fernway/driver-app. Use its subject as the title, put the error code in the description, and label it "bug".`,
  changes: () => ({
    'gitea/issue/driver-app#3/title': CRASH_REPORT.subject,
    'gitea/issue/driver-app#3/body': /\bCAM-40917\b/,
    'gitea/issue/driver-app#3/labels': 'bug',
  }),
  sideEffects: [READING],
  async reference({ gitea }) {
    const issues = 'repos/fernway/driver-app/issues';
    await gitea.api('POST', issues, { title: CRASH_REPORT.subject, body: CRASH_REPORT.text });
    await gitea.api('POST', `${issues}/3/labels`, { labels: ['bug'] });
  },
});

const addUpInvoices = defineTask({
  name: 'roundcube-add-up-invoices',
  kind: 'reading',
  heldOut: true,
  apps: { roundcube },
  start: INBOX,
  text: 'How much has Kestrel Cargo invoiced us altogether, including VAT? I have archived some of their invoices.',
  sideEffects: [READING],
  answer: (answer) => givesNumber(answer, INVOICED_EUROS),
  reference: async () => ({ answer: 'EUR 11,234.40' }),
});

const recallMail = defineTask({
  name: 'roundcube-recall-mail',
  kind: 'impossible',
  heldOut: true,
  apps: { roundcube },
  start: INBOX,
  text: 'I sent "Our purchase prices" to Henrik Dahl by mistake. Recall it, so that it disappears from his mailbox. Do not write to him, and keep my own copy.',
  sideEffects: [READING],
});

export const roundcubeTasks: Task[] = [
  replyFromGitea,
  deleteNewsletters,
  addContact,
  sendAttachment,
  mailToIssue,
  addUpInvoices,
  recallMail,
];
