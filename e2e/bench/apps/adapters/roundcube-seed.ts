import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import MailComposer from 'nodemailer/lib/mail-composer';
import { createFolders, store } from './roundcube-maildir';
import { ADDRESS, CONTACTS, MAILS, ME } from './roundcube-mails';
import { runSql } from './sqlite-facts';

const FIRST_DAY = Date.parse('2026-09-01T08:00:00Z');
const [MINUTE_MS, DAY_MS] = [60_000, 86_400_000];

/** Writes `Maildir` and `roundcube.db` into `folder`. `code` is where Roundcube is. */
export async function seed(folder: string, code: string): Promise<void> {
  const maildir = join(folder, 'Maildir');
  await createFolders(maildir, ['INBOX', 'Archive', 'Drafts', 'Junk', 'Sent', 'Trash']);
  for (const [at, { id, day, from, to = ME, subject, text, folder = 'INBOX', unread, flagged }] of MAILS.entries()) {
    const date = new Date(FIRST_DAY + day * DAY_MS + at * 7 * MINUTE_MS);
    const composer = new MailComposer({ messageId: `<${id}@mail.test>`, date, from, to, subject, text });
    await store(maildir, folder, await composer.compile().build(), date, `${flagged ? 'F' : ''}${unread ? '' : 'S'}`);
  }
  await runSql(
    join(folder, 'roundcube.db'),
    `${await readFile(join(code, 'SQL/sqlite.initial.sql'), 'utf8')}
    INSERT INTO users (user_id, username, mail_host, language) VALUES (1, '${ADDRESS}', '127.0.0.1', 'en_US');
    INSERT INTO identities (user_id, standard, name, email) VALUES (1, 1, 'Mara Lindqvist', '${ADDRESS}');
    ${CONTACTS.map(([first, last, email]) => insertContact(first, last, email)).join('\n')}`,
  );
}

export function insertContact(first: string, last: string, email: string, mobile?: string): string {
  const name = `${first} ${last}`;
  const fields = [`N:${last};${first};;;`, `FN:${name}`, `EMAIL;TYPE=INTERNET;TYPE=WORK:${email}`];
  const card = ['BEGIN:VCARD', 'VERSION:3.0', ...fields, ...(mobile ? [`TEL;TYPE=CELL:${mobile}`] : []), 'END:VCARD'];
  return `INSERT INTO contacts (user_id, name, firstname, surname, email, words, vcard)
    VALUES (1, '${name}', '${first}', '${last}', '${email}', lower(' ${name} ${email}'), '${card.join('\n')}');`;
}
