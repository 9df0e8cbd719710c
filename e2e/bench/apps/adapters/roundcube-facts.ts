import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import type { Email } from 'postal-mime';
import { z } from 'zod';
import type { Facts } from '../app';
import { php } from './php';
import { foldersIn, mailsIn } from './roundcube-maildir';
import type { SmtpSink } from './smtp-sink';
import { queryFacts } from './sqlite-facts';

const QUERIES = [
  "SELECT 'user/' || user_id AS key, username, language, preferences FROM users",
  `SELECT 'identity/' || identity_id AS key, name, email, organization, "reply-to", bcc, signature
  FROM identities WHERE NOT del`,
  "SELECT 'contact/' || contact_id AS key, name, email, vcard FROM contacts WHERE NOT del",
  `SELECT 'group/' || contactgroup_id AS key, name,
    (SELECT group_concat(contact_id) FROM contactgroupmembers m WHERE m.contactgroup_id = g.contactgroup_id) AS members
  FROM contactgroups g WHERE NOT del`,
  "SELECT 'collected/' || address_id AS key, email FROM collected_addresses",
  "SELECT 'response/' || response_id AS key, name, data FROM responses WHERE NOT del",
  "SELECT 'search/' || search_id AS key, name FROM searches",
];

/** What Roundcube remembers by itself while a person sorts, searches and looks around. */
const VIEW_STATE =
  /^(client_hash|namespace_fixed|message_(sort_\w+|threading)|list_cols|\w*search_mods|collapsed_\w+)$/;

const FLAGS = { S: 'seen', R: 'answered', F: 'flagged' };

/** `mail/<id>/…` is a stored mail, `trash/<id>` a deleted one that can be restored, and `sent/<n>/…` one that left. */
export async function roundcubeFacts(folder: string, sink: SmtpSink): Promise<Facts> {
  const { 'user/1/preferences': preferences, ...facts } = await queryFacts(join(folder, 'roundcube.db'), QUERIES);
  return {
    ...facts,
    ...(preferences && (await settingFacts(preferences))),
    ...(await mailFacts(join(folder, 'Maildir'), sink)),
    ...sentFacts(sink),
  };
}

/** The part of a Message-ID before the `@`. */
export function idOf({ messageId = '' }: Email): string {
  return messageId.replace(/^<|@.*/g, '').replaceAll('/', ':');
}

async function settingFacts(serialized: string): Promise<Facts> {
  const script = 'echo json_encode((object) unserialize(stream_get_contents(STDIN)));';
  const { stdout } = await execa(await php(), ['-r', script], { input: serialized });
  const settings = Object.entries(z.record(z.string(), z.unknown()).parse(JSON.parse(stdout)));
  return Object.fromEntries(
    settings
      .filter(([name]) => !VIEW_STATE.test(name))
      .map(([name, value]) => [`setting/${name}`, JSON.stringify(value)]),
  );
}

async function mailFacts(maildir: string, { received }: SmtpSink): Promise<Facts> {
  const facts: Facts = {};
  const subscribed = (await readFile(join(maildir, 'subscriptions'), 'utf8')).split('\n');
  for (const name of await foldersIn(maildir)) facts[`folder/${name}`] = subscribed.includes(name) ? 'shown' : 'hidden';
  for (const { folder, flags, mail } of await mailsIn(maildir)) {
    // Roundcube's own copy of what it sent.
    if (folder === 'Sent' && received.some((sent) => sent.mail.messageId === mail.messageId)) continue;
    if (folder === 'Trash' || flags.includes('T')) {
      facts[`trash/${idOf(mail)}`] = mail.subject ?? '';
      continue;
    }
    const key = `mail/${idOf(mail)}`;
    facts[`${key}/subject`] = mail.subject ?? '';
    facts[`${key}/folder`] = [facts[`${key}/folder`], folder].filter(Boolean).join(', ');
    for (const [letter, name] of Object.entries(FLAGS)) if (flags.includes(letter)) facts[`${key}/${name}`] = 'yes';
  }
  return facts;
}

function sentFacts({ received }: SmtpSink): Facts {
  const facts: Facts = {};
  for (const [at, { recipients, mail }] of received.entries()) {
    const key = `sent/${at + 1}`;
    facts[`${key}/recipients`] = recipients.toSorted().join(', ');
    facts[`${key}/subject`] = mail.subject ?? '';
    facts[`${key}/text`] = mail.text ?? '';
    if (mail.inReplyTo) facts[`${key}/in-reply-to`] = mail.inReplyTo;
    for (const { filename, content } of mail.attachments) {
      facts[`${key}/attachment/${filename}`] =
        typeof content === 'string' ? content : new TextDecoder().decode(content);
    }
  }
  return facts;
}
