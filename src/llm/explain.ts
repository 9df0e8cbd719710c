import { type MessageKey, type Notice, notice } from '../notice';
import { truncate } from '../text';
import type { Connection } from './connection';
import type { Refusal } from './refusal';
import type { Loss } from './send';

const BAD_KEY =
  /(invalid|incorrect|valid|missing|expired)[ _](x-)?api[ _-]?key|api[ _]?key[ _](is )?(not valid|invalid|expired)/i;
const NO_CREDIT =
  /insufficient[ _](quota|balance|credit|funds)|credit balance|exceeded[ _](your )?current[ _]quota|arrearage|billing_hard_limit|余额不足/i;
const FILTERED = /content[ _](filter|policy|management)|data_?inspection_?failed|flagged|inappropriate content/i;
const NO_SUCH_MODEL =
  /model_?not_?found|deployment_?not_?found|(unknown|invalid|no such|not a valid) model|\b(model|deployment)s?\b.{0,100}(not found|not exist|decommissioned)|no models? (is )?loaded|no endpoints found for|模型不存在/i;
const NO_SUCH_ROUTE = /unexpected endpoint/i;

/** What a refusal means for the user, if it cannot be negotiated away. */
export function causeOf({ status, text, foreign, retryAfterMs }: Refusal): MessageKey {
  if (status === 401 || BAD_KEY.test(text)) return 'endpoint_key_refused';
  // Gemini words a limit per minute as OpenAI words an empty account, but it also says how long to wait.
  const willPass = retryAfterMs !== undefined && !/insufficient/i.test(text);
  if (status === 402 || (NO_CREDIT.test(text) && !willPass)) return 'endpoint_no_credit';
  if (FILTERED.test(text)) return 'endpoint_filtered';
  if (NO_SUCH_MODEL.test(text)) return 'endpoint_model_unknown';
  if (status === 403) return text ? 'endpoint_forbidden' : 'endpoint_origin_refused';
  if (status === 404 || status === 405 || foreign || NO_SUCH_ROUTE.test(text)) return 'endpoint_not_found';
  if (status === 429) return 'endpoint_rate_limited';
  if (status === 408 || status >= 500) return 'endpoint_server_error';
  return status < 400 ? 'endpoint_redirected' : 'endpoint_rejected';
}

const LONGEST_QUOTE = 300;

export function explainRefusal({ endpoint, url, headers, redactor }: Connection, refusal: Refusal): Notice {
  const cause = causeOf(refusal);
  const quote = truncate(redactor.error(refusal.message), LONGEST_QUOTE);
  return notice(cause === 'endpoint_key_refused' && !headers.authorization ? 'endpoint_key_missing' : cause, {
    host: new URL(url.origin).host,
    model: endpoint.model,
    detail: quote ? `${refusal.status}: ${quote}` : refusal.status,
  });
}

export function explainLoss({ url }: Connection, loss: Loss): Notice {
  return notice(`endpoint_${loss}`, { host: new URL(url.origin).host });
}
