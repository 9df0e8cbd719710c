import { getDomain } from 'tldts';
import { WELL_KNOWN_SITES } from '../lexicon/policy';
import { hostOf } from '../url';

const EMAIL = /[\w.+-]{1,64}@[\w.-]+/g;
const ASCII_HOST = /(?:[a-z0-9-]{1,63}\.)+[a-z0-9-]+|\blocalhost\b|(?<=\/\/)[a-z0-9-]+(?![\w.-])/gi;
const INTERNATIONAL_HOST = /(?:[\p{L}\p{N}-]{1,63}\.)+[\p{L}\p{N}-]+/gu;

/** The registrable domain, under which one owner holds every host. Empty for a page that has no site. */
export function siteOf(url: string): string {
  return siteOfHost(hostOf(url));
}

export function siteOfHost(host: string): string {
  return getDomain(host, { allowPrivateDomains: true }) ?? host;
}

export function sitesNamedIn(text: string): string[] {
  const prose = text.replace(EMAIL, ' ');
  const international = prose.match(INTERNATIONAL_HOST) ?? [];
  // Chinese sets no space around an address, but `bücher.de` must not name `cher.de`.
  const ascii = international.length > 0 ? prose.replace(/\S*[\u00c0-\u052f]\S*/g, ' ') : prose;
  const written = [...(ascii.match(ASCII_HOST) ?? []), ...international].map((host) => host.replace(/^www\./i, ''));
  const known = WELL_KNOWN_SITES.filter(([, name]) => name.test(prose.replace(ASCII_HOST, ' '))).map(([site]) => site);
  // A public suffix such as `github.io` belongs to no one owner.
  return [...written.filter((host) => !host.includes('.') || /^[\d.]+$/.test(host) || ownsDomain(host)), ...known];
}

function ownsDomain(host: string): boolean {
  return getDomain(host, { allowPrivateDomains: true }) !== null;
}
