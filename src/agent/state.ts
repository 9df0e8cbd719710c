import { isCallOf } from '../actions/action';
import { screenshot } from '../actions/screenshot';
import type { RunEvent } from '../run/events';
import type { Projection } from '../run/log';
import { applyToHistory, EMPTY_HISTORY, type History } from './history';

interface AgentState {
  history: History;
  screenshotWanted: boolean;
  /** The latest action worked on the page, which may still be reacting. */
  justActed: boolean;
  suggestedCompact: boolean;
}

export const agentState: Projection<AgentState> = {
  initial: { history: EMPTY_HISTORY, screenshotWanted: false, justActed: false, suggestedCompact: false },
  apply: (state, event, run) => ({
    ...state,
    history: applyToHistory(state.history, event, run.summary, run.pageFingerprint),
    ...changesFrom(event),
  }),
};

function changesFrom(event: RunEvent): Partial<AgentState> {
  if (event.type === 'decided') return { screenshotWanted: false };
  if (event.type === 'user_told' && event.notice.code === 'note_try_compact') return { suggestedCompact: true };
  if (event.type !== 'action_finished') return {};
  const justActed = event.effects !== undefined;
  return isCallOf(screenshot, event.call) && event.outcome === 'ok'
    ? { justActed, screenshotWanted: true }
    : { justActed };
}
