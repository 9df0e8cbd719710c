import { COMMANDS } from '../../lexicon/risk';
import type { ElementInfo } from '../../page/element-info';
import { COMMAND_PARAMETER, isRequestToken } from '../../page/request-token';
import { foldIdentifier } from '../../text/fold-label';
import { hasParametersOf, hostOf, withoutFragment } from '../../url';
import { percentDecode } from '../decodings';
import type { RiskKind } from './kinds';
import { commandIn, isHarmless, lookUp } from './labels';

/** Below these, a path's words are a title. */
const TOPIC_PATH =
  /\/(?:docs?|documentation|wiki|help|support|manual|reference|library|blog|news|articles?|questions|tags?|labels?|topics?|categor(?:y|ies)|search|blob|tree|src)\/(?!(?:.*\/)?\d+\/[a-z]+\/?$)/i;
const SCRIPT = /\.(?:php|aspx?|jsp|cgi|pl|do|action)$/i;
const DOCUMENT = /\.(?:html?|md|txt)$/i;
const FILE =
  /\.(?:png|jpe?g|gif|webp|avif|svg|pdf|zip|gz|tar|csv|tsv|xlsx?|docx?|pptx?|txt|mp[34]|webm|ics|rss|atom)$/i;
const FETCHES = /^(?:downloads?|dl|export|raw|view|show|preview|get|files?|attachments?|images?|media|feed|rss)$/i;
const SIGNED = /^(?:expires?|exp|signature|sig|x-(?:amz|goog)-.*|response_type)$/i;

/** The risk of one word of an address, or of a few that are joined as in code. */
export function commandRisk(command: string): RiskKind | undefined {
  const words = foldIdentifier(percentDecode(command).replace(/\.\w{2,6}$/, '')).replace(/^del\b/, 'delete');
  if (words.split(' ').length > 3 || isHarmless(words)) return undefined;
  // Scripts are named `user_delete` as often as `delete_user`, but `best_buy` is a shop.
  return lookUp(COMMANDS, words) === 'delete' ? 'delete' : commandIn(words);
}

function segmentsOf(url: URL): string[] {
  const route = url.hash.includes('/') ? url.hash.slice(1) : '';
  return `${url.pathname}/${route}`.split('/').filter(Boolean);
}

function commandsIn(url: URL): string[] {
  return [...url.searchParams].filter(([name]) => COMMAND_PARAMETER.test(name)).map(([, value]) => value);
}

function queryRisk(url: URL): RiskKind | undefined {
  // `delete=3` is a command, and `purchase_id=3` is not.
  const names = [...url.searchParams.keys()].filter((name) => /^[a-z]+(?:\[.*)?$/.test(name));
  return [...commandsIn(url), ...names].map(commandRisk).find(Boolean);
}

/** The segment of the path that may be a command: the last, or the one before a record's number. */
function verbOf(url: URL): string {
  const isArticle = /^(?:docs|help|support)\./.test(url.hostname) || DOCUMENT.test(url.pathname);
  const isTopic = TOPIC_PATH.test(url.pathname) && !(SCRIPT.test(url.pathname) && url.search);
  if (isTopic || FILE.test(url.pathname) || (isArticle && !url.search)) return '';
  return segmentsOf(url).findLast((segment) => !/^\d+$|^[\da-f-]{8,}$/i.test(segment)) ?? '';
}

/** What a request to an address would do, going by its words: `/orders/7/delete`, `?action=unsubscribe`. */
export function addressRisk(address: string): RiskKind | undefined {
  const url = URL.parse(address);
  if (!url) return undefined;
  const cancelsRecord = /\/(?:\d+|orders?|bookings?|subscriptions?|reservations?|account)\/(?:[\w-]+\/)?cancel\/?$/i;
  return cancelsRecord.test(url.pathname) ? 'delete' : (queryRisk(url) ?? commandRisk(verbOf(url)));
}

/** Whether the address has a token against forgery. A download's or an image's token only lets it be read. */
export function carriesToken(address: string): boolean {
  const url = URL.parse(address);
  if (!url || ![...url.searchParams].some(([name, value]) => isRequestToken(name, value))) return false;
  const commands = commandsIn(url);
  if (commands.length > 0) return !commands.every((command) => FETCHES.test(command));
  const last = segmentsOf(url).findLast((segment) => !/\d/.test(segment)) ?? '';
  const isSigned = [...url.searchParams.keys()].some((name) => SIGNED.test(name));
  return !(FILE.test(url.pathname) || FETCHES.test(last.replace(SCRIPT, '')) || isSigned);
}

/** What merely opening an address would do. Most only show a page, whatever its name. */
export function openingRisk(address: string): RiskKind | undefined {
  const url = URL.parse(address);
  if (!url) return undefined;
  const named = addressRisk(address);
  if (carriesToken(address)) return named ?? 'write';
  if (!named || queryRisk(url)) return named;
  const verb = verbOf(url);
  const segments = segmentsOf(url);
  // `/issues/7/delete-button` is a slug, and `/delete-item/7` a command.
  const isSlug =
    verb.includes('-') && !(SCRIPT.test(verb) && url.search) && !(segments[0] === verb && segments.length > 1);
  if (isSlug && !url.searchParams.has('id')) return undefined;
  // With no record to act on, `/transfer` is a form and `/trash` a folder.
  const namesRecord = [...url.searchParams.keys()].some((name) => !/^(?:utm_|page$|ref$|sort$|lang$)/.test(name));
  const isBeside = segments.slice(-2).some((segment) => /^[a-z]{0,3}-?\d+$|\d.*\d.*\d/i.test(segment));
  return namesRecord || isBeside || (named === 'delete' && !/^trash$/i.test(verb)) ? named : undefined;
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
