import { notice } from '../notice';
import { REPEATS_BEFORE_WARNING } from '../run/progress';
import type { Driver } from '../run/run';
import type { Agent } from './agent';
import { askModel } from './ask-model';
import { modelServices } from './extraction';
import { agentState } from './state';

const INVALID_REPLIES_BEFORE_SUGGESTION = 2;

/** The model as a driver. The session's log must hold `agentState`. */
export function modelDriver(agent: Agent): Driver {
  return {
    decide: (signal, lastAction) => askModel(agent, signal, lastAction),
    review: () => (agent.session.log.state.result ? warnOfCompactAnswer(agent) : suggestCompactPrompt(agent)),
    services: modelServices(agent),
  };
}

/** A small model often reports success when it is wrong, and code catches only some of that, so the user is told. */
function warnOfCompactAnswer({ session: { log }, settings }: Agent): void {
  const decided = log.get(agentState).history.entries.findLast(({ event }) => event.type === 'decided')?.event;
  const found = decided?.type === 'decided' && decided.thoughts.memory;
  if (log.state.result?.success && found && settings().promptProfile === 'compact') {
    log.record({ type: 'user_told', notice: notice('note_check_compact_answer', { found }) });
  }
}

/** Once a run, when the model fails in a way that the compact prompt rules out. */
function suggestCompactPrompt({ session: { log }, settings }: Agent): void {
  const { failuresInRow, lastFailure, progress } = log.state;
  const { promptProfile, maxFailures } = settings();
  if (log.get(agentState).suggestedCompact || promptProfile === 'compact') return;
  const failures =
    lastFailure?.kind === 'reply' ? Math.min(INVALID_REPLIES_BEFORE_SUGGESTION, maxFailures) : maxFailures;
  if (progress.repeatsInRow >= REPEATS_BEFORE_WARNING || failuresInRow >= failures) {
    log.record({ type: 'user_told', notice: notice('note_try_compact') });
  }
}
