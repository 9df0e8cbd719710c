import { COMMANDS } from '../../lexicon/risk';
import type { ElementInfo } from '../../page/element-info';
import { foldIdentifier } from '../../text/fold-label';
import { hasParametersOf, hostOf, withoutFragment } from '../../url';
import { percentDecode } from '../decodings';
import type { RiskKind } from './kinds';
import { commandIn, isHarmless, lookUp } from './labels';

const COMMAND_PARAMETER = /^(?:_?(?:action|method)|act|do|op|cmd|command|task|mode|a|fn)$/i;
const REFERENCE_PATH =
  /\/(?:docs?|documentation|wiki|help|support|manual|reference|library|blog|news|articles?|questions|tags?|search|blob|tree)\//i;

const LISTING = /\/(?:history|records?|list|details?|status|methods|limits|settings)(?:\.\w+|\/)?$/i;

/** Whether the URL is that of documentation or an article, whose words are a topic and not a command. */
export function isArticle(url: URL): boolean {
  return (
    (/^(docs|help|support)\./.test(url.hostname) && !url.search && !/\d/.test(url.pathname)) ||
    REFERENCE_PATH.test(url.pathname) ||
    (/\.(?:html?|pdf|md|txt)$/i.test(url.pathname) && !url.search)
  );
}

function commandRisk(command: string): RiskKind | undefined {
  const words = foldIdentifier(percentDecode(command).replace(/\.\w{2,5}$/, '')).replace(/^del\b/, 'delete');
  // A longer one is the slug of an article or a product.
  if (words.split(' ').length > 3 || isHarmless(words)) return undefined;
  const labelled = lookUp(COMMANDS, words);
  // Scripts are named `user_delete` as often as `delete_user`, but `best-buy` is a shop.
  return labelled === 'delete' ? labelled : commandIn(words);
}

/** What opening an address would do, going by its words: `/orders/7/delete`, `?action=unsubscribe`. */
export function addressRisk(address: string): RiskKind | undefined {
  const url = URL.parse(address);
  if (!url) return undefined;
  const parameters = [...url.searchParams].map(([name, value]) => (COMMAND_PARAMETER.test(name) ? value : name));
  const route = url.hash.includes('/') ? url.hash.slice(1) : '';
  const segments = isArticle(url) ? [] : `${url.pathname}/${route}`.split('/').filter(Boolean).slice(-3);
  const cancelsRecord = /\/(?:orders?|bookings?|subscriptions?|reservations?|account)\/(?:[\w-]+\/)?cancel\b/i;
  if (cancelsRecord.test(url.pathname)) return 'delete';
  const byPath = segments.map(commandRisk).find(Boolean);
  // `/transfer/history` only lists transfers.
  const onlyLists = byPath === 'pay' && LISTING.test(url.pathname);
  return parameters.map(commandRisk).find(Boolean) ?? (onlyLists ? undefined : byPath);
}

function pathOf(url: URL): string {
  return percentDecode(url.pathname).replace(/\/+/g, '/').replace(/\/$/, '').toLowerCase();
}

/** Whether opening the URL does the same as clicking the link, ignoring extra parameters and encoding. */
export function leadsTo({ attributes, frameUrl }: ElementInfo, address: string): boolean {
  const href = attributes.href ?? '';
  const [link, url] = [URL.parse(href), URL.parse(address)];
  if (!link || !url || hostOf(href) !== hostOf(address) || pathOf(link) !== pathOf(url)) return false;
  // A link to its own page works by script, or by its fragment.
  if (withoutFragment(href) === withoutFragment(frameUrl)) return link.hash !== '' && link.hash === url.hash;
  return hasParametersOf(address, href);
}
