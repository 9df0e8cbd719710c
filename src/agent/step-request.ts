import type { JsonSchema, Prompt } from '../llm/model';
import type { Snapshot } from '../page/snapshot';
import { fail, ok, type Result } from '../result';
import type { Agent } from './agent';
import { tokenBudget } from './model-call';

export interface StepRequest {
  prompt: Prompt;
  schema: JsonSchema;
  tokens: number;
}

/** Fails with the number of tokens needed if the fixed parts alone are over the budget. */
export type WriteRequest = (agent: Agent, page: Snapshot, signal: AbortSignal) => Promise<Result<StepRequest, number>>;

const LEAST_ROOM_TOKENS = 300;

/** The tokens left for the history and the page. Fails as `WriteRequest` does. */
export async function roomBeside(agent: Agent, fixedTokens: number): Promise<Result<number, number>> {
  const least = fixedTokens + LEAST_ROOM_TOKENS;
  if (least > agent.settings().contextTokens) return fail(least);
  // Shrinking may overshoot; the smallest useful request is still worth a try.
  return ok(Math.max(LEAST_ROOM_TOKENS, (await tokenBudget(agent)) - fixedTokens));
}
