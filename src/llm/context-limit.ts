import type { ApiError } from './api-error';
import type { ModelFault } from './model';

const TOO_LONG =
  /context[ _](length|size|window)|(prompt|input|request|message)s? (is |was )?too (long|large)|too many (input )?tokens|exceeds? (the )?(model token|max\w* (number of tokens|length))|range of input length|reduce the length|maximum (prompt|model) length/i;

const NAMED_LIMIT =
  /(?:n_ctx:?|context (?:length|size|window)(?: is| of)?(?: only)?|(?:prompt|model) length (?:is|of)|tokens allowed|token limit:?|tokens >|\[1,|\bLimit) ?\(?(\d[\d,]{2,})/i;

const ZHIPU_TOO_LONG = '1261';

/** The fault, if the error says that the request must shrink. */
export function tooLongIn({ status, code, text }: ApiError): ModelFault | undefined {
  // A rate limit may say "too many tokens" too, but only one that a single request's input exceeds calls for shrinking.
  if (/output tokens per/i.test(text)) return undefined;
  const isTooLong =
    status === 429 ? /request too large/i.test(text) : status === 413 || code === ZHIPU_TOO_LONG || TOO_LONG.test(text);
  if (!isTooLong) return undefined;
  const digits = NAMED_LIMIT.exec(text)?.[1];
  const limit = digits ? Number(digits.replaceAll(',', '')) : undefined;
  const isRateLimit = status === 429 || /tokens per (min|hour|day)/i.test(text);
  return { kind: 'context_length', limit, ...(isRateLimit && { isRateLimit }) };
}
