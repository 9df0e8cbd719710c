import { type Notice, notice } from '../notice';
import { blocked, fail, failure, ok, type Result } from '../result';
import { truncate } from '../text';
import { hostOf, isWebUrl } from '../url';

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

/** Documents with no site of their own: empty ones, those that a parent frame wrote, and the browser's own pages. */
const SITELESS = /^(?:$|about:|data:|blob:null\/|chrome:|chrome-error:|chrome-search:|edge:|brave:)/i;
const HOST_NAME = /^(?:[a-z0-9_-]+(?:\.[a-z0-9_-]+)*|\[[0-9a-f:]+\])$/;
const HAS_SCHEME = /^[a-z][a-z0-9+.-]*:(?!\d+(?:[/?#]|$))/i;
const LOCAL_HOST = /^(?:[^.]+|[\d.]+|.+\.(?:localhost|local|test|internal|lan))$/;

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

function completeUrl(written: string): URL | null {
  if (HAS_SCHEME.test(written)) return URL.parse(written);
  const address = written.replace(/^\/\//, '');
  if (/^[/\\.?#]|^[^/?#]*\s/.test(address)) return null;
  const plain = URL.parse(`http://${address}`);
  if (!plain) return null;
  const isPlainHttp = LOCAL_HOST.test(plain.hostname) && plain.port !== '443';
  return isPlainHttp ? plain : URL.parse(`https://${address}`);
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
      if (url && !isWebUrl(url.href))
        return failure('invalid', `Only http and https addresses can be opened, not ${url.protocol} ones.`);
      const host = url ? hostOf(url.href) : '';
      if (!url || !host) {
        return failure(
          'invalid',
          `"${truncate(written, 80)}" is not a web address. Give a full one, like https://example.com/page.`,
        );
      }
      if (isBlocked(host))
        return blocked('site', `The user has blocked ${host}. Do without it, or end the task and say so.`);
      if (!isAllowed(host)) {
        return blocked(
          'site',
          `The user allows only these sites: ${truncate(allowed.join(', '), 300)}. ${host} is not one.`,
        );
      }
      return ok(url.href);
    },
  };
}
