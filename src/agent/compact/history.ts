import { isCallOf } from '../../actions/action';
import { done } from '../../actions/done';
import { gestureOf } from '../../actions/registry';
import { isFailure } from '../../page/effects';
import type { EventOf } from '../../run/events';
import { collapseSpaces, quote, truncate } from '../../text';
import type { History, HistoryEntry } from '../history';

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

export function turnOf(task: string, history: History): Turn {
  let turn: Turn = { task, entries: [] };
  let answer: string | undefined;
  for (const entry of history.entries) {
    const { event } = entry;
    if (event.type === 'user_message') {
      turn =
        answer === undefined
          ? { ...turn, task: `${turn.task}\n${event.text}` }
          : { task: event.text, earlier: { task: turn.task, answer }, entries: [] };
      answer = undefined;
    } else if (event.type === 'action_finished' && isCallOf(done, event.call)) answer = event.call.params.text;
    else turn.entries.push(entry);
  }
  return turn;
}

export function actionsIn({ entries }: Turn): EventOf<'action_finished'>[] {
  return entries.flatMap(({ event }) => (event.type === 'action_finished' ? event : []));
}

/** Why the latest reply was refused, if it was. */
export function refusalBefore({ entries }: Turn): EventOf<'reply_rejected'> | undefined {
  const event = entries.at(-1)?.event;
  return event?.type === 'reply_rejected' ? event : undefined;
}

/**
 * The names of the controls that were pressed on a page that read the same. Only a step's first action counts, since
 * after it the page no longer reads the same.
 */
export function pressedOn({ entries }: Turn, fingerprint: string): string[] {
  return entries.flatMap(({ event, page }, at) => {
    const isFirst = page === fingerprint && entries[at - 1]?.event.type === 'decided';
    return isFirst && event.type === 'action_finished' && !('text' in event.call.params)
      ? (event.target?.name ?? [])
      : [];
  });
}

/** What has been done, a short sentence each, with no indexes or addresses to copy. */
export function compactHistory({ entries, earlier }: Turn): string[] {
  const told = entries.flatMap(({ event, text }) => {
    if (event.type === 'action_finished') return actionSentence(event);
    return event.type === 'decided' || event.type === 'reply_rejected' ? [] : truncate(text, 2 * TEXT_LIMIT);
  });
  return [
    earlier && `For the earlier task ${quote(earlier.task, 300)} you answered ${quote(earlier.answer, 600)}.`,
    ...told.slice(-MOST_LINES),
  ].filter((line) => typeof line === 'string');
}

function actionSentence({ call, target, outcome, message, effects }: EventOf<'action_finished'>): string {
  const control = quote(target?.shownName ?? target?.name ?? '', 60);
  const text = quote(String(call.params.text), TEXT_LIMIT);
  const phrases: Record<string, string> = {
    click: `clicked ${control}`,
    type: `typed ${text} into ${control}`,
    select: `selected ${text} in ${control}`,
    keys: `pressed ${call.params.keys}`,
  };
  const action = phrases[gestureOf(call.name) ?? ''] ?? `used ${call.name}`;
  const result = truncate(collapseSpaces(message), 2 * TEXT_LIMIT);
  if (outcome !== 'ok')
    return `You ${action}, but it ${outcome === 'unknown' ? 'may not have worked' : 'failed'}: ${result}`;
  // The page shows a new page and a new value by itself.
  const { toasts, dialog, remark, download, copied, errors, removed, pageStatus, requests } = effects ?? {};
  const news = [
    toasts?.length,
    dialog,
    remark,
    download,
    copied,
    errors,
    removed,
    pageStatus,
    requests?.some(isFailure),
  ];
  const isPlain = effects && !news.some(Boolean);
  return isPlain && (effects.navigatedTo || effects.value !== undefined)
    ? `You ${action}.`
    : `You ${action}: ${result}.`;
}
