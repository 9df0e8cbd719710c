import { costOf } from '../llm/cost';
import type { CallContext } from '../llm/model';
import { policyOf } from '../policy/policy';
import type { Run } from '../run/session';

/** The rest of a context window is left for the reply. */
const REQUEST_SHARE = 0.8;
const SHRINK = 0.7;
export const MOST_SHRINKS = 5;

/** Records every request of one call, with what it cost. */
export function callContext(run: Run, purpose: 'step' | 'extraction', signal: AbortSignal): CallContext {
  return {
    signal,
    onProgress: run.onProgress,
    onExchange(exchange): void {
      const settings = run.settings();
      const { usage } = exchange;
      const cost = usage && settings.prices ? costOf(usage, settings.prices) : undefined;
      const seq = run.log.record({ type: 'model_called', purpose, usage, cost });
      // The request was written without secrets.
      run.store.saveExchange(seq, { ...exchange, response: policyOf(settings).vault.redactDeep(exchange.response) });
    },
  };
}

/** The most tokens that a request may hold. */
export async function tokenBudget(run: Run): Promise<number> {
  const { contextTokens = Number.POSITIVE_INFINITY } = await run.model().dialect();
  return Math.min(
    run.settings().contextTokens,
    contextTokens * REQUEST_SHARE,
    run.tokenCeiling ?? Number.POSITIVE_INFINITY,
  );
}

export function shrinkBudget(run: Run, refusedTokens: number, limit = Number.POSITIVE_INFINITY): void {
  run.tokenCeiling = Math.min(refusedTokens * SHRINK, limit * REQUEST_SHARE);
}
