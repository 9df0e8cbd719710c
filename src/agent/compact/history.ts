import { collapseSpaces, quote, truncate } from '../../text';
import type { EventOf } from '../events';
import type { HistoryEntry } from '../history';
import type { RunState } from '../run-state';

const MOST_LINES = 12;
const TEXT_LIMIT = 200;

/** The part of a run since its last answer. */
export interface Turn {
  /** What the user wants now. */
  task: string;
  /** The task before it and its answer, which a follow-up may refer to. */
  earlier?: { task: string; answer: string };
  entries: HistoryEntry[];
}

export function turnOf({ summary, history }: RunState): Turn {
  let turn: Turn = { task: summary.task, entries: [] };
  let answer: string | undefined;
  for (const entry of history.entries) {
    const { event } = entry;
    if (event.type === 'user_message') {
      turn =
        answer === undefined
          ? { ...turn, task: `${turn.task}\n${event.text}` }
          : { task: event.text, earlier: { task: turn.task, answer }, entries: [] };
      answer = undefined;
    } else if (event.type === 'action_finished' && event.call.name === 'done') answer = String(event.call.params.text);
    else turn.entries.push(entry);
  }
  return turn;
}

export function actionsIn({ entries }: Turn): EventOf<'action_finished'>[] {
  return entries.flatMap(({ event }) => (event.type === 'action_finished' ? event : []));
}

/** Why the latest reply was refused, if it was. */
export function refusalBefore({ entries }: Turn): string | undefined {
  const event = entries.at(-1)?.event;
  return event?.type === 'reply_rejected' ? event.problem : undefined;
}

interface Attempt {
  /** Any, if absent. */
  control?: string;
  /** What was typed or selected. A click has none. */
  text?: unknown;
  /** Only as a step's first action, since after another the page no longer reads the same. */
  first?: boolean;
}

/** Whether this turn has acted on a control of that name before, on a page that read the same. */
export function wasDone({ entries }: Turn, fingerprint: string, { control, text, first }: Attempt): boolean {
  return entries.some(
    ({ event, page }, at) =>
      event.type === 'action_finished' &&
      page === fingerprint &&
      (control === undefined || event.target?.name === control) &&
      event.call.params.text === text &&
      (!first || entries[at - 1]?.event.type === 'decided'),
  );
}

/** What has been done, a short sentence each, with no indexes or addresses to copy. */
export function compactHistory(turn: Turn): string[] {
  const { entries, earlier } = turn;
  const told = entries.flatMap(({ event, text }) => {
    if (event.type === 'action_finished') return actionSentence(event);
    return event.type === 'decided' || event.type === 'reply_rejected' ? [] : truncate(text, 2 * TEXT_LIMIT);
  });
  // A small model copies what it reads, so a mistake is shown for one step only.
  const refusal = refusalBefore(turn);
  return [
    earlier && `For the earlier task ${quote(earlier.task, 300)} you answered ${quote(earlier.answer, 600)}.`,
    ...told.slice(-MOST_LINES),
    refusal && `Your last reply was refused. ${collapseSpaces(refusal)}`,
  ].filter((line) => typeof line === 'string');
}

function actionSentence({ call, target, outcome, message, effects }: EventOf<'action_finished'>): string {
  const control = quote(target?.name ?? '', 60);
  const text = quote(String(call.params.text), TEXT_LIMIT);
  const deeds: Record<string, string> = {
    click_element: `clicked ${control}`,
    input_text: `typed ${text} into ${control}`,
    select_dropdown_option: `selected ${text} in ${control}`,
    send_keys: `pressed ${call.params.keys}`,
  };
  const deed = deeds[call.name] ?? `used ${call.name}`;
  const result = truncate(collapseSpaces(message), 2 * TEXT_LIMIT);
  if (outcome !== 'ok')
    return `You ${deed}, but it ${outcome === 'unknown' ? 'may not have worked' : 'failed'}: ${result}`;
  // The page shows a new page and a new value by itself.
  const isPlain = effects && !effects.toasts?.length && !effects.dialog && !effects.remark && !effects.download;
  return isPlain && (effects.navigatedTo || effects.value !== undefined) ? `You ${deed}.` : `You ${deed}: ${result}.`;
}
