import { costOf } from '../llm/cost';
import type { CallContext } from '../llm/model';
import { notice } from '../notice';
import type { Agent } from './agent';

/** The rest of a context window is left for the reply. */
const REQUEST_SHARE = 0.8;
const SHRINK = 0.7;
export const MOST_SHRINKS = 5;

/** Records every request of one call, with what it cost. */
export function callContext(agent: Agent, purpose: 'step' | 'extraction', signal: AbortSignal): CallContext {
  return {
    signal,
    tokensLeft: () => tokensLeft(agent),
    onProgress: agent.onProgress,
    onExchange(exchange): void {
      const settings = agent.settings();
      const { usage } = exchange;
      const cost = usage && settings.prices ? costOf(usage, settings.prices) : exchange.charge;
      const { seq } = agent.session.log.record({ type: 'model_called', purpose, usage, cost });
      // The request was written without secrets.
      agent.saveExchange(seq, { ...exchange, response: agent.session.policy.vault.redactDeep(exchange.response) });
    },
  };
}

/** What the run may spend before it must ask the user. */
export function tokensLeft({ session, settings }: Agent): number {
  const { tokensSpent, tokensAllowed } = session.log.state;
  return (settings().tokenCap || Number.POSITIVE_INFINITY) - (tokensSpent - tokensAllowed);
}

/** The most tokens that a request may hold. */
export async function tokenBudget(agent: Agent): Promise<number> {
  const { contextTokens = Number.POSITIVE_INFINITY } = await agent.model().dialect();
  return Math.min(
    agent.settings().contextTokens,
    contextTokens * REQUEST_SHARE,
    agent.tokenCeiling ?? Number.POSITIVE_INFINITY,
  );
}

export function shrinkBudget(agent: Agent, refusedTokens: number, limit?: number): void {
  if (limit && agent.tokenCeiling === undefined)
    agent.session.log.record({ type: 'user_told', notice: notice('note_request_limit', { tokens: limit }) });
  agent.tokenCeiling = Math.min(refusedTokens * SHRINK, (limit ?? Number.POSITIVE_INFINITY) * REQUEST_SHARE);
}
