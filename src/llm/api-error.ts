import { collapseSpaces, truncate } from '../text';
import type { Exchange } from './exchange';
import { isObject, type JsonObject, parseJson } from './json';

/** An error from the endpoint, in one shape for all providers. */
export interface ApiError {
  /** The HTTP status, or the error's own code if it came inside a 200. */
  status: number;
  /** The provider's own code, or ''. */
  code: string;
  /** What the endpoint said, for people. */
  message: string;
  /** The message with its codes, for matching. It leaves out the request, which some servers echo. */
  text: string;
  /** Something other than the API answered, such as a web page. */
  notFromApi: boolean;
  retryAfterMs?: number;
  /** The model's reply, if the server's own validation rejected it. */
  failedGeneration?: string;
}

const LONGEST_MESSAGE = 20_000;

type HttpResponse = NonNullable<Exchange['response']>;

/** The error object in a body or a chunk, if it holds one. */
export function errorIn(data: unknown): JsonObject | undefined {
  const body = Array.isArray(data) ? data[0] : data;
  if (!isObject(body)) return undefined;
  if (typeof body.error === 'string' && body.error) return { message: body.error };
  if (isObject(body.error) && Object.values(body.error).some(Boolean)) return body.error;
  if (Array.isArray(body.choices)) return errorIn(body.choices[0]);
  return body.object === 'error' ? body : undefined;
}

/** `data` is the chunk that held the error, when it came in a stream. */
export function toApiError(response: HttpResponse, data: unknown = parseJson(response.body)): ApiError {
  const error = errorIn(data);
  const fields = error ?? (isObject(data) ? data : {});
  const cause = isObject(fields.metadata) ? fields.metadata.raw : undefined;
  const said =
    data === undefined ? plainText(response.body) : [messageIn(fields), messageIn(cause)].filter(Boolean).join(': ');
  const message = collapseSpaces(truncate(said, LONGEST_MESSAGE));
  const codes = [fields.code, fields.type, fields.param, fields.n_ctx && `n_ctx: ${fields.n_ctx}`];
  // Gemini tells a quota for the day from one for the minute only in its details.
  const quotas = JSON.stringify(fields.details ?? '').match(/(?<="quotaId":")[\w-]+/g) ?? [];
  return {
    status: response.status < 300 && error ? statusInside(error) : response.status,
    code: String(fields.code ?? ''),
    message,
    text: [message, ...codes, ...quotas].filter(Boolean).join(' '),
    notFromApi: response.status < 300 && !error,
    retryAfterMs: retryAfter(response),
    failedGeneration: failedGenerationIn(fields),
  };
}

function failedGenerationIn({ code, failed_generation }: JsonObject): string | undefined {
  if (typeof failed_generation === 'string') return failed_generation;
  return code === 'tool_use_failed' ? '' : undefined;
}

function statusInside({ code, type }: JsonObject): number {
  if (Number(code) >= 400 && Number(code) < 600) return Number(code);
  return type === 'invalid_request_error' ? 400 : 500;
}

function messageIn(value: unknown): string {
  if (typeof value === 'string') return messageIn(errorIn(parseJson(value))) || value;
  if (Array.isArray(value)) return value.map(messageIn).join('; ');
  if (!isObject(value)) return '';
  const place = Array.isArray(value.loc) ? `${value.loc.join('.')}: ` : '';
  return place + messageIn(value.message ?? value.msg ?? value.detail ?? value.error);
}

function plainText(body: string): string {
  return /^\s*</.test(body) ? (/<title>([^<]*)/i.exec(body)?.[1] ?? '') : body;
}

function retryAfter({ headers, body }: HttpResponse): number | undefined {
  const header = headers['retry-after'] ?? '';
  // Gemini names the wait only in the body.
  const inBody = /(?:retry in |try again in |"retryDelay":\s*")([\d.]+)s/i.exec(body)?.[1];
  const readings = [
    Number.parseFloat(headers['retry-after-ms'] ?? ''),
    header ? Number(header) * 1000 : Number.NaN,
    Date.parse(header) - Date.now(),
    Number(inBody) * 1000,
  ];
  return readings.find(Number.isFinite);
}
