import { collapseSpaces } from '../text';
import type { Exchange } from './exchange';
import { isObject, type JsonObject, parseJson } from './json';

/** An endpoint's error, whichever way it was wrapped. */
export interface Refusal {
  /** Of the error itself, when it came inside a 200. */
  status: number;
  /** What the endpoint said, for people. */
  message: string;
  /** The message with its codes, for matching. It leaves out the request, which some servers echo. */
  text: string;
  /** The answer was not the API's: a web page, say. */
  foreign: boolean;
  retryAfterMs?: number;
  /** A reply that the server's own check rejected. */
  failedGeneration?: string;
}

type Answer = NonNullable<Exchange['response']>;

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
export function toRefusal(answer: Answer, data: unknown = parseJson(answer.body)): Refusal {
  const error = errorIn(data);
  const fields = error ?? (isObject(data) ? data : {});
  const cause = isObject(fields.metadata) ? fields.metadata.raw : undefined;
  const said =
    data === undefined ? plainText(answer.body) : [wordsOf(fields), wordsOf(cause)].filter(Boolean).join(': ');
  const message = collapseSpaces(said);
  const codes = [fields.code, fields.type, fields.param, fields.n_ctx && `n_ctx: ${fields.n_ctx}`];
  return {
    status: answer.status < 300 && error ? statusInside(error) : answer.status,
    message,
    text: [message, ...codes].filter(Boolean).join(' '),
    foreign: answer.status < 300 && !error,
    retryAfterMs: retryAfter(answer),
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

function wordsOf(value: unknown): string {
  if (typeof value === 'string') return wordsOf(errorIn(parseJson(value))) || value;
  if (Array.isArray(value)) return value.map(wordsOf).join('; ');
  if (!isObject(value)) return '';
  const place = Array.isArray(value.loc) ? `${value.loc.join('.')}: ` : '';
  return place + wordsOf(value.message ?? value.msg ?? value.detail ?? value.error);
}

function plainText(body: string): string {
  return /^\s*</.test(body) ? (/<title>([^<]*)/i.exec(body)?.[1] ?? '') : body;
}

function retryAfter({ headers, body }: Answer): number | undefined {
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
