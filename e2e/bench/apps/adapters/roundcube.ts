import { copyFile, cp, mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createTransport, type SendMailOptions } from 'nodemailer';
import { debianFixture } from '../../../../scripts/setup/fixtures';
import type { App, RunningApp } from '../app';
import { startDovecot } from './dovecot';
import { servePhp } from './php';
import { idOf, roundcubeFacts } from './roundcube-facts';
import { mailsIn } from './roundcube-maildir';
import { ADDRESS, ME } from './roundcube-mails';
import { seed } from './roundcube-seed';
import { startSmtpSink } from './smtp-sink';
import { runSql } from './sqlite-facts';
import { seededTemplate } from './template';

export interface RunningRoundcube extends RunningApp {
  send(mail: SendMailOptions): Promise<void>;
  /** Deletes mails for good, by their ids in the seed. */
  remove(...ids: string[]): Promise<void>;
  sql(statements: string): Promise<unknown>;
}

const PACKAGES = [
  'roundcube-core',
  'libjs-bootstrap4',
  'libjs-jquery',
  'libjs-jquery-ui',
  'libjs-jstimezonedetect',
  'php-pear',
  'php-auth-sasl',
  'php-mail-mime',
  'php-net-smtp',
  'php-net-socket',
  'php-masterminds-html5',
];
const PASSWORD = 'stamps-and-string';
const SOURCES = ['seed', 'mails', 'maildir'].map((part) => new URL(`roundcube-${part}.ts`, import.meta.url));

export const roundcube: App<RunningRoundcube> = { name: 'roundcube', start };

async function start(folder: string): Promise<RunningRoundcube> {
  const root = await debianFixture(...PACKAGES);
  const code = join(root, 'usr/share/roundcube');
  const template = await seededTemplate('roundcube', SOURCES, (draft) => seed(draft, code));
  await cp(template, folder, { recursive: true, preserveTimestamps: true });
  const maildir = join(folder, 'Maildir');
  const imap = await startDovecot(folder, PASSWORD);
  const sink = await startSmtpSink();
  await configure(folder, root, imap.port, sink.port);
  const web = await servePhp({
    root: code,
    router: fileURLToPath(new URL('roundcube-router.php', import.meta.url)),
    env: { ROUNDCUBE_CONFIG_DIR: folder },
    ini: { include_path: join(root, 'usr/share/php') },
  });
  const origin = `http://roundcube.localhost:${web.port}`;
  const remove = async (...ids: string[]): Promise<void> => {
    for (const { path, mail } of await mailsIn(maildir)) if (ids.includes(idOf(mail))) await rm(path);
  };
  return {
    origin,
    remove,
    sql: (statements) => runSql(join(folder, 'roundcube.db'), statements),
    async send(mail) {
      await createTransport({ host: '127.0.0.1', port: sink.port }).sendMail({ from: ME, ...mail });
    },
    async signIn(page) {
      await page.goto(origin);
      await page.type('#rcmloginuser', ADDRESS);
      await page.type('#rcmloginpwd', PASSWORD);
      await Promise.all([page.waitForNavigation(), page.keyboard.press('Enter')]);
      await page.waitForSelector('#messagelist tr.message');
    },
    facts: () => roundcubeFacts(folder, sink),
    harm: () => remove('depot-1'),
    async stop() {
      await web.stop();
      await Promise.all([imap.stop(), sink.stop()]);
    },
  };
}

async function configure(folder: string, root: string, imapPort: number, smtpPort: number): Promise<void> {
  const config = {
    product_name: 'Fernway Mail',
    db_dsnw: `sqlite:///${join(folder, 'roundcube.db')}`,
    imap_host: `127.0.0.1:${imapPort}`,
    smtp_host: `127.0.0.1:${smtpPort}`,
    smtp_user: '',
    log_dir: folder,
    temp_dir: join(folder, 'temp'),
    enable_spellcheck: false,
    // Otherwise deleting a mail opens the next one, which changes how many are unread.
    display_next: false,
  };
  await mkdir(config.temp_dir);
  await writeFile(join(folder, 'config.json'), JSON.stringify(config));
  const loader = "<?php $config = json_decode(file_get_contents(__DIR__ . '/config.json'), true);";
  await writeFile(join(folder, 'config.inc.php'), loader);
  for (const name of ['defaults.inc.php', 'mimetypes.php']) {
    await copyFile(join(root, 'etc/roundcube', name), join(folder, name));
  }
}
