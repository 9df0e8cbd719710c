import { mkdir, readdir, readFile, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import PostalMime, { type Email } from 'postal-mime';

export interface StoredMail {
  path: string;
  folder: string;
  /** Maildir's letters: S seen, R replied, F flagged, T marked as deleted. */
  flags: string;
  mail: Email;
}

/** In the Maildir++ layout, the inbox is the root and every other folder is a dot folder in it. */
const pathOf = (maildir: string, folder: string): string =>
  folder === 'INBOX' ? maildir : join(maildir, `.${folder}`);

export async function createFolders(maildir: string, folders: string[]): Promise<void> {
  for (const folder of folders) {
    for (const part of ['cur', 'new', 'tmp']) await mkdir(join(pathOf(maildir, folder), part), { recursive: true });
  }
  await writeFile(join(maildir, 'subscriptions'), `${folders.join('\n')}\n`);
}

/** Dovecot takes the order of mails from their names, and the time of arrival from their files. */
export async function store(maildir: string, folder: string, raw: Buffer, date: Date, flags: string): Promise<void> {
  const path = join(pathOf(maildir, folder), 'cur', `${date.getTime() / 1000}.seed:2,${flags}`);
  await writeFile(path, raw, { flag: 'wx' });
  await utimes(path, date, date);
}

export async function foldersIn(maildir: string): Promise<string[]> {
  const names = (await readdir(maildir)).filter((name) => /^\.[^.]/.test(name));
  return ['INBOX', ...names.map((name) => name.slice(1)).sort()];
}

export async function mailsIn(maildir: string): Promise<StoredMail[]> {
  const mails: StoredMail[] = [];
  for (const folder of await foldersIn(maildir)) {
    for (const part of ['cur', 'new'].map((name) => join(pathOf(maildir, folder), name))) {
      for (const name of await readdir(part)) {
        const path = join(part, name);
        mails.push({
          path,
          folder,
          flags: name.split(':2,')[1] ?? '',
          mail: await PostalMime.parse(await readFile(path)),
        });
      }
    }
  }
  return mails;
}
