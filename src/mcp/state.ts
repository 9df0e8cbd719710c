import { applyToHistory, EMPTY_HISTORY, type History } from '../agent/history';
import { isLive } from '../run/events';
import type { Projection } from '../run/log';
import { isDrivenByClient } from '../run/summary';

/** What a run's client knows of it. A call can end early, so this is kept apart from what has happened. */
export interface ClientState {
  /** The entries since the client's last reply. */
  untold: History;
  /** It has been given a page of this run, so its indexes are this run's. */
  sawPage: boolean;
  /** The run has ended, and the client has not been told. */
  isEndUntold: boolean;
}

export const clientState: Projection<ClientState> = {
  initial: { untold: EMPTY_HISTORY, sawPage: false, isEndUntold: false },
  apply(state, event, { summary, pageFingerprint }) {
    if (event.type === 'client_told')
      return { untold: EMPTY_HISTORY, sawPage: state.sawPage || event.page, isEndUntold: false };
    if (event.type === 'status_changed' && summary.client?.isAttending)
      return { ...state, isEndUntold: !isLive(event.status) };
    // The client knows what it has decided.
    if (!isDrivenByClient(summary) || event.type === 'decided') return state;
    return { ...state, untold: applyToHistory(state.untold, event, summary, pageFingerprint) };
  },
};
