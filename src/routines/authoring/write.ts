import { jsonValuesIn } from '../../llm/json-in-text';
import type { ModelFault, Prompt } from '../../llm/model';
import { type Notice, notice } from '../../notice';
import type { Result } from '../../result';
import { truncate } from '../../text';
import type { RunSelect } from '../expression';
import { type RecordedRun, recordLiterally, type Written } from '../record/record';
import { checkDraft } from './check';
import { parseDraft, replySchema } from './draft';
import { authoringPrompt } from './prompt';

const MOST_REQUESTS = 3;

/** The model, as far as writing a routine needs it. */
export interface Author {
  complete(prompt: Prompt): Promise<Result<string, ModelFault>>;
  /** The most that a request may hold. */
  tokens: number;
}

/** The model's program if one passes the check, or else the run's own steps with the reason as `literal`. */
export async function writeRoutine(
  run: RecordedRun,
  author: Author | undefined,
  select: RunSelect,
): Promise<Written & { literal?: Notice }> {
  let literal = notice('routine_literal_no_model');
  let refused: { reply: string; problem: string } | undefined;
  let tokens = author?.tokens ?? 0;
  for (let requests = 0; author && requests < MOST_REQUESTS; requests++) {
    const reply = await author.complete(authoringPrompt(run, tokens, refused));
    if (!reply.ok && reply.error.kind === 'context_length') {
      [literal, tokens] = [notice('routine_literal_too_long'), Math.min(tokens, reply.error.limit ?? tokens) / 2];
      continue;
    }
    const text = reply.ok ? reply.value : '';
    const draft = jsonValuesIn(text)
      ?.map((value) => replySchema.safeParse(value).data)
      .findLast(Boolean);
    const checked = draft && (await checkDraft(() => parseDraft(draft), run, select));
    if (checked?.ok) return checked.value;
    literal = checked
      ? notice('routine_literal_refused', { detail: truncate(checked.error, 300) })
      : notice('routine_literal_no_reply');
    // A model that did not even try will do no better when asked again.
    if (!text.includes('"steps"')) break;
    refused = { reply: text.replace(/^.*<\/think>/s, ''), problem: checked?.error ?? 'It is not valid JSON.' };
  }
  return { ...recordLiterally(run), literal };
}
