import { type ActionCall, isCallOf } from '../actions/action';
import { done } from '../actions/done';
import type { EventOf, RunEvent } from '../run/events';
import { collapseSpaces, quote, truncate } from '../text';

export interface HistoryEntry {
  step: number;
  text: string;
  /** Outlasts compaction. */
  keep: boolean;
  /** What `text` tells of, for the compact prompt, which words it in another way. */
  event: RunEvent;
  /** The fingerprint of the page at that step. */
  page: string;
  /** Where the run was before the event. */
  url: string;
}

/** What the model reads of earlier steps. Entries are only ever added, until a compaction, so requests share a prefix. */
export interface History {
  entries: HistoryEntry[];
  /** The model's latest notes. */
  memory: string;
  /** The page named last. */
  url: string;
  compacted?: { beforeStep: number; memory: string };
}

export const EMPTY_HISTORY: History = { entries: [], memory: '', url: '' };

const OUTCOME_PREFIX = { ok: '', failed: 'FAILED: ', denied: 'DENIED: ', unknown: 'OUTCOME UNKNOWN: ' };

export function applyToHistory(
  history: History,
  event: RunEvent,
  { step, url }: { step: number; url: string },
  page: string,
): History {
  const add = (text: string, keep = false): History => ({
    ...history,
    entries: [...history.entries, { step, text, keep, event, page, url }],
  });
  switch (event.type) {
    case 'decided': {
      const memory = collapseSpaces(event.thoughts.memory) || history.memory;
      const place = url === history.url ? '' : ` at ${truncate(url, 120)}`;
      const heading = `Step ${step}${place}: ${collapseSpaces(event.thoughts.nextGoal)}`;
      return { ...add(memory === history.memory ? heading : `${heading}\nMemory: ${memory}`), memory, url };
    }
    case 'reply_rejected':
      return add(`Step ${step}: your reply was invalid, and nothing ran. ${collapseSpaces(event.problem)}`);
    case 'action_finished':
      return add(actionLine(event), event.keep);
    case 'step_finished':
      return event.dropped ? add(`- ${event.dropped}`) : history;
    case 'model_told':
      return add(`Note: ${event.text}`);
    case 'user_message':
      return add(`User: ${indented(event.text)}`, true);
    case 'history_compacted':
      return {
        ...history,
        entries: history.entries.filter((entry) => entry.keep || entry.step >= event.beforeStep),
        compacted: { beforeStep: event.beforeStep, memory: history.memory },
      };
    default:
      return history;
  }
}

function actionLine({ call, target, outcome, message }: EventOf<'action_finished'>): string {
  const on = target?.name ? ` on ${quote(target.shownName ?? target.name, 60)}` : '';
  return `- ${call.name}${paramsOf(call)}${on} → ${OUTCOME_PREFIX[outcome]}${outcome === 'ok' ? indented(message) : collapseSpaces(message)}`;
}

function paramsOf(call: ActionCall): string {
  // A follow-up may refer to any part of an earlier answer.
  const limit = isCallOf(done, call) ? 20_000 : 200;
  return Object.entries(call.params)
    .map(
      ([key, value]) =>
        ` ${collapseSpaces(key)}=${typeof value === 'string' ? quote(value, limit) : JSON.stringify(value)}`,
    )
    .join('');
}

function indented(text: string): string {
  return text.replaceAll('\n', '\n  ');
}
