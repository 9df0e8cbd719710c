import type { Dialect, PromptProfile } from '../llm/endpoint';
import type { Model } from '../llm/model';
import { type Notice, notice } from '../notice';
import { fail, ok, type Result } from '../result';
import { compactTrial } from './compact/request';
import { outputSchema } from './output-schema';
import { SYSTEM_PROMPT } from './system-prompt';

const TRIES = 2;
const TEST_TASK =
  '# Task\nThis is a connection test. Use done with the text "ready".\n\n# Current state\nURL: about:blank\nThe page is empty.';

/** Makes the call that a run would make, so that whatever passes here also works there. */
export async function testEndpoint(
  model: Model,
  profile: PromptProfile,
  signal: AbortSignal,
): Promise<Result<{ dialect: Dialect; ms: number }, Notice>> {
  const { prompt, schema } =
    profile === 'compact'
      ? compactTrial('What does the page say?', 'The connection is ready.')
      : { prompt: { system: SYSTEM_PROMPT, user: TEST_TASK, stableUpTo: [] }, schema: outputSchema(true) };
  const startedAt = performance.now();
  for (let count = 1; ; count++) {
    const reply = await model.decide(prompt, schema, { signal });
    if (reply.ok) return ok({ dialect: await model.dialect(), ms: Math.round(performance.now() - startedAt) });
    if (reply.error.kind === 'endpoint') return fail(reply.error.notice);
    if (reply.error.kind === 'context_length') return fail(notice('error_context_too_small', { tokens: 4000 }));
    if (count === TRIES) return fail(notice('error_invalid_replies', { count, detail: reply.error.problem }));
  }
}
