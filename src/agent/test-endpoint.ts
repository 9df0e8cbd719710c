import type { Dialect } from '../llm/endpoint';
import type { Model } from '../llm/model';
import { type Notice, notice } from '../notice';
import { fail, ok, type Result } from '../result';
import { outputSchema } from './output-schema';
import { SYSTEM_PROMPT } from './system-prompt';

const TRIES = 2;
const TEST_TASK =
  '# Task\nThis is a connection test. Use done with the text "ready".\n\n# Current state\nURL: about:blank\nThe page is empty.';

/** Makes the call that a run would make, so that whatever passes here also works there. */
export async function testEndpoint(
  model: Model,
  signal: AbortSignal,
): Promise<Result<{ dialect: Dialect; ms: number }, Notice>> {
  const startedAt = performance.now();
  for (let count = 1; ; count++) {
    const reply = await model.decide({ system: SYSTEM_PROMPT, user: TEST_TASK }, outputSchema(true), { signal });
    if (reply.ok) return ok({ dialect: await model.dialect(), ms: Math.round(performance.now() - startedAt) });
    if (reply.error.kind === 'endpoint') return fail(reply.error.notice);
    if (reply.error.kind === 'context_length') return fail(notice('error_context_too_small', { tokens: 4000 }));
    if (count === TRIES) return fail(notice('error_invalid_replies', { count, detail: reply.error.problem }));
  }
}
