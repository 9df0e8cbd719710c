// Questions about URLs. None of these throws. The content script imports this file, so it imports no library.

/** Servers refuse a longer one, but a page can give itself an address of megabytes. */
export const LONGEST_URL = 16_000;

export const BLANK_PAGE = 'about:blank';

const WRAPPER_SCHEMES = /^(?:view-source:|blob:|filesystem:)+/i;

/** Whether it starts with `http://` or `https://`. */
export function isWebUrl(url: string): boolean {
  return /^https?:\/\//i.test(url);
}

/** `[::ffff:7f00:1]` reaches the same machine as `127.0.0.1`. */
function unmapIpv4(host: string): string {
  const halves = /^\[::ffff:([0-9a-f]+):([0-9a-f]+)\]$/.exec(host)?.slice(1);
  if (!halves) return host;
  return halves.flatMap((half) => [Number.parseInt(half, 16) >> 8, Number.parseInt(half, 16) & 255]).join('.');
}

/**
 * The host to compare and store: lower case and punycode, without port or trailing dot. Empty unless a web URL is behind it.
 * Stored routines and approvals depend on the result.
 */
export function hostOf(url: string): string {
  const parsed = URL.parse(url.trim().replace(WRAPPER_SCHEMES, ''));
  return parsed && isWebUrl(parsed.href) ? unmapIpv4(parsed.hostname.replace(/\.+$/, '')) : '';
}

/** Empty if it is no URL. */
export function pathnameOf(url: string): string {
  return URL.parse(url)?.pathname ?? '';
}

/** The host to show, with its port. Empty if there is none. */
export function displayHost(url: string): string {
  return URL.parse(url)?.host ?? '';
}

/** The URL to show: without `https://`, `www.` and a final slash. */
export function displayUrl(url: string): string {
  return url.replace(/^https?:\/\/(www\.)?/, '').replace(/\/$/, '');
}

/** Scheme, host and port. Unlike `URL.origin`, it tells `file:`, `data:` and `about:` apart. Empty if it is no URL. */
export function originOf(url: string): string {
  const parsed = URL.parse(url);
  if (!parsed) return '';
  return parsed.origin === 'null' ? `${parsed.protocol}//${parsed.host}` : parsed.origin;
}

export function withoutFragment(url: string): string {
  return url.replace(/#.*/, '');
}

/** Without the query and the fragment. */
export function withoutQuery(url: string): string {
  return url.replace(/[?#].*/, '');
}

/** Equal for URLs of one page: no query, final slash or `index.html`. A client-side route (`#/inbox`) counts as path. */
export function pageOf(url: string): string {
  const parsed = URL.parse(url);
  if (!parsed) return url;
  const route = /^#!?\/[^?]+/.exec(parsed.hash)?.[0] ?? '';
  return parsed.origin + parsed.pathname.replace(/\/(index\.\w+)?$/, '') + route;
}

/** Whether `url` has every query parameter of `wanted`, with the same value. It may have more. */
export function hasParametersOf(url: string, wanted: string): boolean {
  const present = URL.parse(url)?.searchParams;
  return [...(URL.parse(wanted)?.searchParams ?? [])].every(([name, value]) => present?.has(name, value));
}

/** Whether `url` is the page `wanted`, with at least its query parameters. */
export function isAtPage(url: string, wanted: string): boolean {
  return pageOf(url) === pageOf(wanted) && hasParametersOf(url, wanted);
}

/** The host and first folder, with `*` for a folder that looks like an id. */
export function sectionOf(url: string): string {
  const parsed = URL.parse(url);
  const folder = parsed?.pathname.split('/')[1] ?? '';
  return `${parsed?.hostname}/${/\d/.test(folder) ? '*' : folder}`;
}

/** A link that runs nothing: relative, or to the web, a mail address or a phone. */
export function isSafeLink(href: string): boolean {
  return /^(https?|mailto|tel):$/.test(URL.parse(href, 'https://base.invalid')?.protocol ?? '');
}

export function isBlobUrl(url: string): boolean {
  return url.startsWith('blob:');
}
