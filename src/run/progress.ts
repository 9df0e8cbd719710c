import { isCallOf } from '../actions/action';
import { actionFingerprint } from '../actions/fingerprint';
import { wait } from '../actions/wait';
import type { RunEvent } from './events';

const REMEMBERED_STEPS = 40;
export const REPEATS_BEFORE_WARNING = 2;
export const REPEATS_BEFORE_ENDING = 7;

/**
 * A step repeats when it does what an earlier step did on a page that read the same. That catches cycles of any length,
 * while paging through a list, where every page reads differently, never counts.
 */
export interface Progress {
  seen: string[];
  repeatsInRow: number;
  page: string;
  actions: string;
  /** No action of the latest step changed anything, so whatever differs on the page changed by itself. */
  idle: boolean;
}

export const NO_PROGRESS: Progress = { seen: [], repeatsInRow: 0, page: '', actions: '', idle: false };

export function applyToProgress(progress: Progress, event: RunEvent): Progress {
  switch (event.type) {
    case 'step_started':
      return { ...progress, page: progress.idle ? progress.page : event.fingerprint, actions: '', idle: false };
    case 'action_finished': {
      const idle = (progress.idle || !progress.actions) && !isCallOf(wait, event.call) && !event.effects?.changed;
      return { ...progress, idle, actions: progress.actions + actionFingerprint(event) };
    }
    case 'step_finished': {
      if (!progress.actions) return progress;
      const step = progress.page + progress.actions;
      const repeatsInRow = progress.seen.includes(step) ? progress.repeatsInRow + 1 : 0;
      return { ...progress, repeatsInRow, seen: [...progress.seen.slice(-REMEMBERED_STEPS), step] };
    }
    case 'user_message':
      return NO_PROGRESS;
    default:
      return progress;
  }
}
