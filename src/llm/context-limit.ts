import type { ApiError } from './api-error';
import type { Completion } from './completion';
import { estimateTokens } from './tokens';

const TOO_LONG =
  /context[ _](length|size|window)|(prompt|input|request|message)s? (is |was )?too (long|large)|too many (input )?tokens|exceeds? (the )?(model token|max\w* (number of tokens|length))|range of input length|reduce the length|maximum (prompt|model) length/i;

const NAMED_LIMIT =
  /(?:n_ctx:?|context (?:length|size|window)(?: is| of)?(?: only)?|(?:prompt|model) length (?:is|of)|tokens allowed|token limit:?|tokens >|\[1,|\bLimit) ?\(?(\d[\d,]{2,})/i;

export function isTooLong({ status, text }: ApiError): boolean {
  // A rate limit may say "too many tokens" too, but only one that a single request exceeds calls for shrinking.
  if (status === 429) return /request too large/i.test(text);
  return status === 413 || TOO_LONG.test(text);
}

export function limitNamedIn({ text }: ApiError): number | undefined {
  const digits = NAMED_LIMIT.exec(text)?.[1];
  return digits ? Number(digits.replaceAll(',', '')) : undefined;
}

const SMALLEST_CONTEXT = 2048;
/** A truncated prompt keeps a few tokens more or fewer than the context holds. */
const SLACK = 5;
/** No tokenizer packs a request this tightly. */
const MOST_CHARACTERS_A_TOKEN = 5;

/**
 * The context size, if the server truncated the prompt silently, as Ollama does. The only trace is a token count
 * that is both a round size and too low for what was sent.
 */
export function silentLimit(sent: string, { usage, fingerprint }: Completion): number | undefined {
  if (!usage) return undefined;
  const size = Math.round(usage.input / SMALLEST_CONTEXT) * SMALLEST_CONTEXT;
  if (size === 0 || Math.abs(usage.input - size) > SLACK) return undefined;
  const expected = fingerprint === 'fp_ollama' ? estimateTokens(sent) : sent.length / MOST_CHARACTERS_A_TOKEN;
  if (expected <= usage.input) return undefined;
  // Newer versions keep half the context and two tokens.
  return usage.input === size + 2 && estimateTokens(sent) > size * 2 ? size * 2 : size;
}
