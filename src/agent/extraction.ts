import type { Extraction } from '../actions/action';
import { estimateTokens } from '../llm/tokens';
import type { PageDocument } from '../page/snapshot';
import { failure, ok, type Result } from '../result';
import type { ModelServices } from '../run/run';
import { blockQuote } from '../text';
import { splitAtLines } from '../text/parts';
import type { Agent } from './agent';
import { lengthWithin } from './budget';
import { callContext, MOST_SHRINKS, shrinkBudget, tokenBudget, tokensLeft } from './model-call';
import { noteDocumentShown } from './note-shown';
import { EXTRACTION_PROMPT } from './system-prompt';

/** One action reads no more, so that a huge document cannot run up a bill unseen. */
const PARTS_PER_ACTION = 8;
const SMALLEST_PART_TOKENS = 200;

export function splitIntoParts(text: string, tokens: number): string[] {
  return splitAtLines(text, (rest) => lengthWithin(rest, tokens));
}

export function modelServices(agent: Agent): ModelServices {
  return {
    extract: (goal, document, firstPart, signal) => extract(agent, { goal, document, firstPart }, signal),
    acceptsImages: async () => (await agent.model().dialect()).acceptsImages,
  };
}

async function extract(
  agent: Agent,
  request: { goal: string; document: PageDocument; firstPart: number },
  signal: AbortSignal,
): Promise<Result<Extraction>> {
  const { goal, firstPart } = request;
  const document = agent.session.policy.vault.redact(request.document.text);
  if (!document.trim()) return failure('not_found', 'The page has no text to read.');
  const overhead = estimateTokens(EXTRACTION_PROMPT + goal) + 50;
  const split = async (text: string): Promise<string[]> =>
    splitIntoParts(text, Math.max(SMALLEST_PART_TOKENS, (await tokenBudget(agent)) - overhead));

  let parts = await split(document);
  if (firstPart > parts.length) return failure('invalid', `The page has only ${parts.length} part(s).`);
  await noteDocumentShown(agent, request.document);
  const answers: string[] = [];
  const pageTexts: string[] = [];
  let shrinks = 0;
  let next = firstPart;
  while (next <= parts.length && answers.length < PARTS_PER_ACTION) {
    if (answers.length > 0 && tokensLeft(agent) <= 0) break;
    const user = `Goal: ${goal}\n\nPart ${next} of ${parts.length} of the page:\n${parts[next - 1]}`;
    const answer = await agent.session.run.clock.measure('modelMs', () =>
      agent.model().complete({ system: EXTRACTION_PROMPT, user }, callContext(agent, 'extraction', signal)),
    );
    if (answer.ok) {
      answers.push(
        `${parts.length > 1 ? `part ${next} of ${parts.length}:` : 'extracted:'}\n${blockQuote(answer.value.trim())}`,
      );
      pageTexts.push(answer.value);
      next++;
    } else if (answer.error.kind === 'context_length' && shrinks++ < MOST_SHRINKS) {
      shrinkBudget(agent, estimateTokens(user) + overhead, answer.error.limit);
      // Parts are numbered by size, so go on from the new part that holds the first unread character.
      let read = parts.slice(0, next - 1).join('').length;
      parts = await split(document);
      for (next = 1; read >= (parts[next - 1]?.length ?? Number.POSITIVE_INFINITY); next++)
        read -= parts[next - 1]?.length ?? 0;
    } else if (answers.length) break;
    else return failure('error', 'The model call that reads the page failed. Try again, or use find_text.');
  }
  const unread =
    next <= parts.length
      ? `Parts ${next} to ${parts.length} are NOT read yet: to go on, use extract_content with part=${next}.`
      : undefined;
  if (unread) answers.push(unread);
  // The document was noted first, so what the answer quotes from a frame counts as the frame's.
  const sources = [{ url: request.document.url, text: pageTexts.join('\n'), composed: true }];
  return ok({ message: answers.join('\n'), pageTexts, sources, keep: true, unread });
}
