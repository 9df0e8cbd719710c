import { applyToHistory, EMPTY_HISTORY, type History } from '../agent/history';
import type { Notice } from '../notice';
import { isLive } from '../run/events';
import type { Projection } from '../run/log';
import { isDrivenByClient } from '../run/summary';

/** What a run's client knows of it. A call can end early, so this is kept apart from what has happened. */
export interface ClientState {
  /** The entries since the client's last reply. */
  untold: History;
  /** What the user has been told since then, such as that an answer needs checking. */
  notices: Notice[];
  /** It has been given a page of this run, and the user has not had the tab since. */
  sawPage: boolean;
  endedAt?: number;
  isEndUntold: boolean;
}

const ALL_TOLD = { untold: EMPTY_HISTORY, notices: [], isEndUntold: false };

export const clientState: Projection<ClientState> = {
  initial: { ...ALL_TOLD, sawPage: false },
  apply(state, event, { summary, pageFingerprint }) {
    if (event.type === 'client_told') return { ...state, ...ALL_TOLD, sawPage: state.sawPage || event.page };
    if (summary.client?.phase !== 'attending') return state;
    if (event.type === 'user_told') return { ...state, notices: [...state.notices, event.notice] };
    if (event.type === 'status_changed') {
      if (!isLive(event.status)) return { ...state, endedAt: event.at, isEndUntold: true };
      return event.status === 'paused' ? { ...state, sawPage: false } : state;
    }
    // The client knows what it has decided.
    if (!isDrivenByClient(summary) || event.type === 'decided') return state;
    return { ...state, untold: applyToHistory(state.untold, event, summary, pageFingerprint) };
  },
};
