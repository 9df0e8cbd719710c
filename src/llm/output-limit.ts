import type { ApiError } from './api-error';
import type { RequestBody } from './request-body';

/** OpenRouter reserves credit for the longest reply that the request allows, and Groq a share of its rate limit. */
const ALLOWED_OUTPUT = /can only afford (\d+)|too large.*output tokens per \w+.{0,10}Limit (\d+)/i;
/** The balance falls with every step. */
const MARGIN = 0.9;
/** No step fits in less. */
const LEAST_TOKENS = 256;

/** The limit on the reply that gets a request past this error, if there is one. */
export function outputLimitFor({ text }: ApiError, body: RequestBody): number | undefined {
  const [, affordable, perMinute] = ALLOWED_OUTPUT.exec(text) ?? [];
  const limit = Math.floor(Number(affordable ?? perMinute) * MARGIN);
  const sent = body.max_completion_tokens ?? body.max_tokens ?? Number.POSITIVE_INFINITY;
  return limit >= LEAST_TOKENS && limit < sent ? limit : undefined;
}

/** Under the name that the request already uses for it. */
export function withOutputLimit(body: RequestBody, limit: number | undefined): RequestBody {
  return limit ? { ...body, [body.max_completion_tokens ? 'max_completion_tokens' : 'max_tokens']: limit } : body;
}
