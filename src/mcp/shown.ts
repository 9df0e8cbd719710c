// A client remembers what it read in one run when it acts in the next, so the exfiltration check must too.
import { shownInEntry } from '../agent/note-shown';
import { agentState } from '../agent/state';
import { type Shown, sourceHostOf } from '../policy/exfiltration';
import { UNKNOWN_SITE } from '../policy/site-pairs';
import type { RunLog } from '../run/log';

/** About as much as the largest context windows hold. */
const MOST_CHARACTERS = 3_000_000;

/** All that the client may know from this run. `noted` is what the run has stored as shown. */
export function shownByRun(log: RunLog, noted: Shown[]): Shown[] {
  const { visited, summary } = log.state;
  const { result, outputs = {}, question, reason, routine } = summary;
  // A replay notes no pages, but its outputs, questions and errors quote them.
  const quoted = [result?.text, ...Object.values(outputs), ...textsIn([question, reason?.params])];
  const hosts = [...new Set(visited.map(sourceHostOf))].filter((host) => host !== UNKNOWN_SITE);
  const fromReplay =
    routine && hosts.length ? [{ hosts, text: quoted.filter(Boolean).join('\n'), composed: true }] : [];
  return [...noted, ...(routine ? [] : log.get(agentState).history.entries.flatMap(shownInEntry)), ...fromReplay];
}

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return value && typeof value === 'object' ? Object.values(value).flatMap(textsIn) : [];
}

/** Each piece once, and the latest only, since every run of a client stores its own copy. */
export function stillRemembered(pieces: Shown[]): Shown[] {
  const distinct = [...new Map(pieces.map((piece) => [JSON.stringify(piece), piece])).values()];
  let size = 0;
  return distinct.slice(
    distinct.findLastIndex(({ text }) => {
      size += text.length;
      return size > MOST_CHARACTERS;
    }) + 1,
  );
}
