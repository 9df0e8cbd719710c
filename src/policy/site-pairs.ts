// Between which sites text may go without a question.
import type { Notice } from '../notice';
import { siteOfHost, sitesNamedIn } from './named-sites';
import { matchSites } from './sites';

/** Stands in for the host of a page that has none, and whose author is not known. */
export const UNKNOWN_SITE = 'about:blank';

const ATTACHED = 'file:///';

/** Stands in for the host of a file that the user attached, which counts as a site that they chose. */
export function attachedSource(fileName: string): string {
  return ATTACHED + fileName;
}

/** The file's name, if the source is an attached file. */
export function attachedFileOf(source: string): string | undefined {
  return isAttachedSource(source) ? source.slice(ATTACHED.length) : undefined;
}

function isAttachedSource(host: string): boolean {
  return host.startsWith(ATTACHED);
}

/** Two hosts. Text may go from the first one's site to the second one's, and not back. */
export interface SitePair {
  from: string;
  to: string;
}

/** What approving a question for this reason allows. One that was stored without `to` promised only one action. */
export function pairsIn({ code, params: { from, to } = {} }: Notice): SitePair[] {
  return code === 'approval_carried' && from && to ? [{ from: String(from), to: String(to) }] : [];
}

/** What the user has said and done about sites in a run. */
export interface SiteChoices {
  /** The task and the user's later messages. */
  userTexts: readonly string[];
  /** Of the tabs that they started the run in or added to it. */
  chosenHosts: readonly string[];
  approvedPairs: readonly SitePair[];
  /** The host of their search engine. */
  searchHost?: string;
}

/** `afterDestination`: the model had been shown the destination when it was shown this text. */
export type MayGo = (from: string, afterDestination: boolean) => boolean;

export function whatMayGoTo(to: string, { userTexts, chosenHosts, approvedPairs, searchHost }: SiteChoices): MayGo {
  const isNamed = matchSites(userTexts.flatMap(sitesNamedIn));
  const chosenSites = new Set(chosenHosts.map(siteOfHost));
  const isChosen = (host: string): boolean =>
    isAttachedSource(host) || chosenSites.has(siteOfHost(host)) || isNamed(host);
  const destination = siteOfHost(to);
  const approved = new Set(
    approvedPairs.filter((pair) => siteOfHost(pair.to) === destination).map(({ from }) => siteOfHost(from)),
  );
  const [isToChosen, isToNamed] = [isChosen(to), isNamed(to)];
  const always = new Map<string, boolean>();
  return (from, afterDestination) => {
    if (!always.has(from)) {
      const source = siteOfHost(from);
      const isSame = source === destination && from !== UNKNOWN_SITE;
      always.set(from, isSame || approved.has(source) || (isToChosen && isChosen(from)));
    }
    // A site that the model has read may have sent it to fetch the text, however the user came to name that site.
    return always.get(from) === true || (isToNamed && (!afterDestination || to === searchHost));
  };
}
