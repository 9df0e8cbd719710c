import { type Notice, notice } from '../notice';
import { fail, ok, type Result } from '../result';
import { PRESETS } from './presets';

export interface BaseUrl {
  origin: string;
  /** Where the API may be under the origin, likeliest first. None ends in a slash. */
  paths: [string, ...string[]];
  query: Record<string, string>;
  /** `user:password`, which `fetch` refuses in a URL. */
  login?: string;
}

const OPERATION = /\/(chat\/completions|completions|responses|models)$/i;
const VERSION = /\/v\d+[a-z\d]*(\/|$)/i;
/** IP addresses, single names and local domains seldom have a certificate. */
const PLAIN_HTTP_HOST = /^(\[.*\]|[\d.]+|[^.]+|.*\.(local|localhost|lan|internal))$/i;

/** Reads a base URL as people paste it: with spaces or quotes, without a scheme or `/v1`, or with the operation on its end. */
export function parseBaseUrl(pasted: string): Result<BaseUrl, Notice> {
  const text = pasted.replace(/[\s\u200b]+/g, '').replace(/^["'`<“]+|["'`>”,;]+$/g, '');
  const placeholder = /\{\w+\}/.exec(text)?.[0];
  if (placeholder) return fail(notice('endpoint_url_placeholder', { placeholder }));
  const url = toUrl(text);
  if (!url) return fail(notice('endpoint_url_invalid'));
  return ok({
    origin: url.origin,
    paths: candidatePaths(url),
    query: Object.fromEntries(url.searchParams),
    ...(url.username && { login: decodeLogin(url) }),
  });
}

export function isAnthropic({ origin }: BaseUrl): boolean {
  return origin === 'https://api.anthropic.com';
}

function toUrl(text: string): URL | undefined {
  const hasScheme = /^([a-z][a-z\d+.-]*:\/|https?\/\/)/i.test(text);
  const written = hasScheme ? text : `http://${text}`;
  if (!/^https?:/i.test(written) || !URL.canParse(written)) return undefined;
  const url = new URL(written);
  const likelyPlain = PLAIN_HTTP_HOST.test(url.hostname) && url.port !== '443';
  if (!hasScheme && !likelyPlain) url.protocol = 'https:';
  return url;
}

function candidatePaths(url: URL): BaseUrl['paths'] {
  const written = url.pathname.replace(/\/+/g, '/').replace(/\/$/, '');
  const path = written.replace(OPERATION, '');
  if (VERSION.test(path)) return [path];
  const preset = PRESETS.find(({ needsKey, baseUrl }) => needsKey && `${baseUrl}/`.startsWith(`${url.origin}${path}/`));
  if (preset) return [preset.baseUrl.slice(url.origin.length)];
  if (written === '') return ['/v1', ''];
  // `/api/chat` is Ollama's own API, beside which the compatible one lives.
  return /^\/api(\/chat|\/generate)?$/.test(path) ? [path, `${path}/v1`, '/v1'] : [path, `${path}/v1`];
}

function decodeLogin({ username, password }: URL): string {
  return `${username}:${password}`.replace(/%([\da-f]{2})/gi, (_, hex: string) =>
    String.fromCharCode(Number.parseInt(hex, 16)),
  );
}
