import { type MessageKey, type Notice, notice } from '../notice';
import { truncate } from '../text';
import { displayHost } from '../url';
import type { ApiError } from './api-error';
import type { Connection } from './connection';
import { otherRegionOf } from './presets';
import type { ConnectionLoss } from './send';

const BAD_KEY =
  /(invalid|incorrect|valid|missing|expired)[ _](x-)?api[ _-]?key|api[ _]?key[ _](is )?(not valid|invalid|expired)/i;
/** LiteLLM looks up any key but its master key in a database, and says this if it has none. */
const UNKNOWN_KEY = /^No connected db/;
const NO_CREDIT =
  /insufficient[ _](quota|balance|credit|funds)|credit balance|exceeded[ _](your )?current[ _]quota|arrearage|billing_hard_limit|余额不足/i;
const FILTERED = /content[ _](filter|policy|management)|data_?inspection_?failed|flagged|inappropriate content/i;
const NO_SUCH_MODEL =
  /model_?not_?found|deployment_?not_?found|(unknown|invalid|no such|not a valid) model|\b(model|deployment)s?\b.{0,100}(not found|not exist|decommissioned)|no models? (is )?loaded|no endpoints found for|模型不存在/i;
const NO_SUCH_ROUTE = /unexpected endpoint/i;
/** Gemini names a wait of seconds for these too, but waiting does not help. */
const NOT_IN_PLAN = /quota exceeded for metric: \S+ limit: 0\b/i;
const DAILY_QUOTA = /PerDay|per-day/;
/** Zhipu's messages come in several wordings and languages, and its empty account as a 429. */
const ZHIPU_CODES = new Map<string, MessageKey>([
  ['1113', 'endpoint_no_credit'],
  ['1301', 'endpoint_filtered'],
]);

/** What an error means for the user, if no change to the request gets past it. */
export function causeOf({ status, code, text, notFromApi, retryAfterMs }: ApiError): MessageKey {
  if (status === 401 || BAD_KEY.test(text) || UNKNOWN_KEY.test(text)) return 'endpoint_key_refused';
  const coded = ZHIPU_CODES.get(code);
  if (coded) return coded;
  if (status === 429 && NOT_IN_PLAN.test(text)) return 'endpoint_not_in_plan';
  if (status === 429 && DAILY_QUOTA.test(text)) return 'endpoint_daily_quota';
  // Gemini's rate limit has the same wording as OpenAI's empty account, but it also says how long to wait.
  const willPass = retryAfterMs !== undefined && !/insufficient/i.test(text);
  if (status === 402 || (NO_CREDIT.test(text) && !willPass)) return 'endpoint_no_credit';
  if (FILTERED.test(text)) return 'endpoint_filtered';
  if (NO_SUCH_MODEL.test(text)) return 'endpoint_model_unknown';
  if (status === 403) return text ? 'endpoint_forbidden' : 'endpoint_origin_refused';
  if (status === 404 || status === 405 || notFromApi || NO_SUCH_ROUTE.test(text)) return 'endpoint_not_found';
  if (status === 429) return 'endpoint_rate_limited';
  if (status === 408 || status >= 500) return 'endpoint_server_error';
  return status < 400 ? 'endpoint_redirected' : 'endpoint_rejected';
}

const LONGEST_QUOTE = 300;

export function explainApiError({ endpoint, url, headers, redactor }: Connection, error: ApiError): Notice {
  const cause = causeOf(error);
  const quote = truncate(redactor.error(error.message), LONGEST_QUOTE);
  const params = {
    host: displayHost(url.origin),
    model: endpoint.model,
    detail: quote ? `${error.status}: ${quote}` : error.status,
  };
  if (cause !== 'endpoint_key_refused') return notice(cause, params);
  if (!headers.authorization) return notice('endpoint_key_missing', params);
  const other = otherRegionOf(url.origin);
  return other
    ? notice('endpoint_key_other_region', { ...params, other: displayHost(other.baseUrl) })
    : notice(cause, params);
}

export function explainLoss({ url }: Connection, loss: ConnectionLoss): Notice {
  return notice(`endpoint_${loss}`, { host: displayHost(url.origin) });
}
