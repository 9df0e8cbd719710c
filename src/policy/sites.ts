import { type Notice, notice } from '../notice';
import { fail, failure, ok, type Result } from '../result';
import { truncate } from '../text';

export interface SiteLists {
  blockedSites: readonly string[];
  allowedSites: readonly string[];
}

export interface SiteRules {
  /** Whether a tab or frame that shows this URL may be read and acted on. */
  mayVisit(url: string): boolean;
  /** The complete URL for what the model wrote, or why the agent will not go there. */
  checkNavigation(url: string): Result<string>;
}

const WRAPPER = /^(?:view-source:|blob:|filesystem:)+/i;
/** Documents with no site of their own: empty ones, those a parent frame wrote, and Chrome's, which refuse scripts. */
const SITELESS = /^(?:$|about:|data:|blob:null\/|chrome:|chrome-error:|chrome-search:|edge:|brave:)/i;
const HOST_NAME = /^(?:[a-z0-9_-]+(?:\.[a-z0-9_-]+)*|\[[0-9a-f:]+\])$/;
const HAS_SCHEME = /^[a-z][a-z0-9+.-]*:(?!\d+(?:[/?#]|$))/i;
const LOCAL_HOST = /^(?:[^.]+|[\d.]+|.+\.(?:localhost|local|test|internal|lan))$/;

export function parseUrl(url: string): URL | undefined {
  try {
    return new URL(url);
  } catch {
    return undefined;
  }
}

function isWeb(url: URL): boolean {
  return url.protocol === 'http:' || url.protocol === 'https:';
}

/** `[::ffff:7f00:1]` reaches the same machine as `127.0.0.1`. */
function unmapAddress(host: string): string {
  const halves = /^\[::ffff:([0-9a-f]+):([0-9a-f]+)\]$/.exec(host)?.slice(1);
  if (!halves) return host;
  return halves.flatMap((half) => [Number.parseInt(half, 16) >> 8, Number.parseInt(half, 16) & 255]).join('.');
}

/** The host behind a web URL, in lower case and punycode, without port or trailing dot. Empty for any other URL. */
export function hostOf(url: string): string {
  const parsed = parseUrl(url.trim().replace(WRAPPER, ''));
  return parsed && isWeb(parsed) ? unmapAddress(parsed.hostname.replace(/\.+$/, '')) : '';
}

/** The host name that an entry of a site list stands for. */
export function parseSiteEntry(entry: string): Result<string, Notice> {
  const address = entry
    .trim()
    .replace(/^(?:https?|\*):\/\//i, '')
    .replace(/^\*?\./, '');
  const host = /\s|^\/|^[^/?#]*:\/\//.test(address) ? '' : hostOf(`http://${address}`);
  return HOST_NAME.test(host) ? ok(host) : fail(notice('site_entry_invalid', { entry: truncate(entry.trim(), 80) }));
}

/** An entry covers its subdomains, and `www.bank.com` covers `bank.com`. A malformed entry covers nothing. */
export function matchSites(entries: readonly string[]): (host: string) => boolean {
  const sites = entries.map(parseSiteEntry).flatMap((site) => (site.ok ? [site.value] : []));
  return (host) => sites.some((site) => host === site || host.endsWith(`.${site}`) || site === `www.${host}`);
}

function completeUrl(written: string): URL | undefined {
  if (HAS_SCHEME.test(written)) return parseUrl(written);
  const address = written.replace(/^\/\//, '');
  if (/^[/\\.?#]|^[^/?#]*\s/.test(address)) return undefined;
  const plain = parseUrl(`http://${address}`);
  if (!plain) return undefined;
  const isPlainHttp = LOCAL_HOST.test(plain.hostname) && plain.port !== '443';
  return isPlainHttp ? plain : parseUrl(`https://${address}`);
}

export function createSiteRules({ blockedSites, allowedSites }: SiteLists): SiteRules {
  const isBlocked = matchSites(blockedSites);
  const allowed = allowedSites.filter((entry) => entry.trim() !== '');
  // A list that holds only malformed entries allows nothing, rather than everything.
  const isAllowed = allowed.length > 0 ? matchSites(allowed) : (): boolean => true;

  return {
    mayVisit(url: string): boolean {
      const host = hostOf(url);
      return host ? !isBlocked(host) && isAllowed(host) : SITELESS.test(url);
    },

    checkNavigation(written: string): Result<string> {
      const url = completeUrl(written.trim());
      if (url && !isWeb(url))
        return failure('invalid', `Only http and https addresses can be opened, not ${url.protocol} ones.`);
      const host = url ? hostOf(url.href) : '';
      if (!url || !host) {
        return failure(
          'invalid',
          `"${truncate(written, 80)}" is not a web address. Give a full one, like https://example.com/page.`,
        );
      }
      if (isBlocked(host))
        return failure('blocked', `The user has blocked ${host}. Do without it, or end the task and say so.`);
      if (!isAllowed(host)) {
        return failure(
          'blocked',
          `The user allows only these sites: ${truncate(allowed.join(', '), 300)}. ${host} is not one.`,
        );
      }
      return ok(url.href);
    },
  };
}
