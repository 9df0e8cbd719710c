// The exfiltration check goes by what is noted here, as each request is sent.
import type { PageDocument, Snapshot } from '../page/snapshot';
import type { Shown } from '../policy/exfiltration';
import { sourcesOfFile } from '../run/files';
import type { Session } from '../run/session';
import { shownAddress, shownFrom, shownInResult, shownInSnapshot } from '../run/sources';
import type { Agent } from './agent';
import { listFiles } from './file-list';
import type { HistoryEntry } from './history';
import { agentState } from './state';

/** Notes all that a step's request is written from, in either profile: the page, and the history since the last one. */
export async function noteShown(session: Session, page: Snapshot): Promise<void> {
  const { log, policy, run } = session;
  const { entries } = log.get(agentState).history;
  const upTo = log.state.seq;
  const shown = await run.store.shownText();
  const added = entries.slice(entries.findLastIndex(({ event }) => event.seq <= shown.upTo) + 1);
  const files = (await listFiles(session)).map(({ file, text }) => ({ hosts: sourcesOfFile(file), text }));
  const pieces = [
    ...added.flatMap(shownInEntry),
    ...files.filter(({ hosts }) => hosts.length > 0),
    ...shownInSnapshot(page, policy),
  ];
  await shown.add({ pieces: pieces.map((piece) => ({ ...piece, text: policy.vault.redact(piece.text) })), upTo });
}

/** Notes the document that an extraction reads. */
export async function noteDocumentShown({ session: { policy, run } }: Agent, { parts }: PageDocument): Promise<void> {
  const pieces = parts.map(({ url, text }) => shownFrom(url, policy.vault.redact(text)));
  await (await run.store.shownText()).add({ pieces });
}

/** An entry counts whole, unless it is known to be in the model's words, the user's or ours. */
export function shownInEntry({ event, url, text }: HistoryEntry): Shown[] {
  switch (event.type) {
    case 'decided':
      return [shownAddress(url)];
    case 'action_finished':
      return shownInResult(event, url);
    case 'reply_rejected':
    case 'user_message':
    case 'model_told':
      return [];
    default:
      return [shownFrom(url, text)];
  }
}
