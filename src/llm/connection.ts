import OpenAI from 'openai';
import { type Notice, notice } from '../notice';
import { fail, ok, type Result } from '../result';
import { type BaseUrl, parseBaseUrl } from './base-url';
import type { Dialect, Endpoint } from './endpoint';
import { Redactor } from './redact';

export type Fetch = typeof fetch;

/** An endpoint's settings, checked and ready to be sent. */
export interface Connection {
  endpoint: Endpoint;
  url: BaseUrl;
  /** `null` removes a header that the SDK would add. */
  headers: Record<string, string | null>;
  redactor: Redactor;
}

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const HEADER_VALUE = /^[\x20-\x7e]*$/;

export function toConnection(endpoint: Endpoint): Result<Connection, Notice> {
  if (!endpoint.baseUrl.trim()) return fail(notice('endpoint_not_configured'));
  const url = parseBaseUrl(endpoint.baseUrl);
  if (!url.ok) return url;

  const key = endpoint.apiKey.trim().replace(/^bearer\s+/i, '');
  if (!HEADER_VALUE.test(key)) return fail(notice('endpoint_key_malformed'));
  const login = url.value.login ? `Basic ${btoa(url.value.login)}` : null;
  const headers: Connection['headers'] = { authorization: key ? `Bearer ${key}` : login };
  for (const [written, value] of Object.entries(endpoint.extraHeaders)) {
    const name = written.trim().toLowerCase();
    if (!HEADER_NAME.test(name) || !HEADER_VALUE.test(value.trim())) {
      return fail(notice('endpoint_header_malformed', { name: written }));
    }
    headers[name] = value.trim();
  }
  return ok({ endpoint, url: url.value, headers, redactor: new Redactor(endpoint, url.value) });
}

export function apiPathOf({ url }: Connection, dialect: Dialect): string {
  return url.paths.find((path) => path === dialect.path) ?? url.paths[0];
}

const NO_TIMEOUT = 2 ** 31 - 1;

export function openSdk(connection: Connection, dialect: Dialect, fetch: Fetch): OpenAI {
  return new OpenAI({
    baseURL: connection.url.origin + apiPathOf(connection, dialect),
    defaultQuery: connection.url.query,
    // The SDK insists on a key, but local servers need none: the header below replaces or removes it.
    apiKey: 'unused',
    organization: null,
    project: null,
    defaultHeaders: {
      'user-agent': null,
      ...(dialect.declaresBrowser && { 'anthropic-dangerous-direct-browser-access': 'true' }),
      ...connection.headers,
    },
    // Retries and time limits are ours alone, so that they are visible and do not multiply.
    maxRetries: 0,
    timeout: NO_TIMEOUT,
    fetch,
    // A redirect would carry the page's content and the extra headers to a host that the user did not name.
    fetchOptions: { credentials: 'omit', redirect: 'manual', cache: 'no-store' },
    dangerouslyAllowBrowser: true,
    logLevel: 'off',
  });
}
