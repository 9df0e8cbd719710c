import type { BrowserOptions } from '../../../src/page/browser';
import { displayHost, isWebUrl } from '../../../src/url';

/** Whether the user's site rules forbid a web URL. Other URLs, such as `about:blank`, belong to no site. */
export function isBlockedSite(url: string, rules: Pick<BrowserOptions, 'mayVisit'>): boolean {
  return isWebUrl(url) && !rules.mayVisit(url);
}

export function blockedSiteMessage(url: string): string {
  return `The user's site rules forbid ${displayHost(url)}; go on without that site`;
}
