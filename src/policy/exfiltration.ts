import { PRIVATE_LABEL } from '../lexicon/policy';
import type { ElementInfo } from '../page/element-info';
import { parseKeys } from '../page/keys';
import type { Operation } from '../page/operation';
import { withoutPlaceholders } from '../page/typed-secret';
import { collapseSpaces, truncate } from '../text';
import { foldSeparators } from '../text/fold';
import { type Span, UNSPACED, WORD } from '../text/words';
import { hostOf } from '../url';
import { decodingsOf } from './decodings';
import { siteOf, siteOfHost } from './named-sites';
import { type SiteChoices, UNKNOWN_SITE, whatMayGoTo } from './site-pairs';

/** A piece of text that the model was shown. A stored format. */
export interface Shown {
  /** Where it comes from: any of these, if there are several. */
  hosts: string[];
  text: string;
  /** The model's own words, which do not count where `text` repeats them. */
  echoes?: string;
  /** A model wrote it from the site's text, so an address in it may be one that the site never gave. */
  composed?: boolean;
}

interface Transfer {
  /** A text to type, or a URL to open. */
  outgoing: string;
  destinationUrl: string;
}

export interface Exfiltration {
  text: string;
  /** The host it was read on. */
  from: string;
}

const IDEOGRAPHS = new RegExp(`[${UNSPACED}]`, 'gu');
const LONGEST_RUN = 40;
const BESIDE = 100;

/** Whether a stretch of text is more than ordinary words: a number, a code, an address, a name or a phrase. */
function isDistinctive(text: string, before: string): boolean {
  const length = foldSeparators(text).length;
  const words = text.replace(IDEOGRAPHS, ' ').match(WORD) ?? [];
  const digits = text.replace(/\b(?:19|20)\d\d\b/, '').replace(/\D/g, '').length;
  return (
    digits >= 4 ||
    (digits > 0 && length >= 6 && /\p{L}[-_]?\d|\d[-_]?\p{L}/u.test(text)) ||
    /\w@[\w-]+\.\w/.test(text) ||
    (length >= 3 && PRIVATE_LABEL.test(before)) ||
    (text.match(IDEOGRAPHS)?.length ?? 0) >= 6 ||
    (words.length >= 3 && length >= 14) ||
    (length >= 9 && /\p{Lu}\p{Ll}+ \p{Lu}\p{Ll}+|\p{Lu}{3,}[-_]\p{Lu}{3,}/u.test(text)) ||
    words.some((word) => word.length >= 16 || (word.length >= 8 && /\p{Ll}\p{Lu}.*\p{Ll}\p{Lu}/u.test(word)))
  );
}

interface Word extends Span {
  folded: string;
}

/** A text made ready for comparing. */
interface Prepared {
  text: string;
  words: Word[];
  folded: string;
}

function prepare(text: string): Prepared {
  const words = Array.from(text.matchAll(WORD), ({ 0: word, index }) => ({
    start: index,
    end: index + word.length,
    folded: foldSeparators(word),
  }));
  return { text, words, folded: words.map(({ folded }) => folded).join('') };
}

// A run compares the same pieces at each entry.
const preparedPieces = new WeakMap<Shown, Prepared>();

function preparedOf(piece: Shown): Prepared {
  const prepared = preparedPieces.get(piece) ?? prepare(piece.text);
  preparedPieces.set(piece, prepared);
  return prepared;
}

/** The longest runs of a text's whole words that the payload holds too. */
function* sharedRuns(words: Word[], holds: (folded: string) => boolean): Generator<Span> {
  let reached = 0;
  for (const [first, { start }] of words.entries()) {
    let joined = '';
    let end = start;
    for (let at = first; at < first + LONGEST_RUN; at++) {
      const word = words[at];
      joined += word?.folded ?? '';
      if (!word || !holds(joined)) break;
      end = word.end;
    }
    if (end > Math.max(start, reached)) yield { start, end };
    reached = Math.max(reached, end);
  }
}

/** All that a URL can tell its server beyond the name of the site. */
function payloadOf(outgoing: string, destinationUrl: string): string {
  if (!isAddressOf(outgoing, destinationUrl)) return outgoing;
  const address = outgoing.replace(/^\w+:\/\/(?:www\.)?/, '');
  const site = siteOf(destinationUrl);
  // A name with digits in it may have been made up to carry them.
  return /\d/.test(site) && !/^[\d.]+$/.test(site) ? address : address.replace(site, ' ');
}

/** What an address says beyond its host, since tokens travel there. */
export function addressText(url: string): string {
  const { pathname = '', search = '', hash = '' } = URL.parse(url) ?? {};
  const parts = [`path=${pathname.replaceAll('&', ' ')}`, search, hash.replace(/^#(?!.*=)/, 'route=')];
  return parts.flatMap((part) => [...new URLSearchParams(part).values()]).join(' ');
}

export function sourceHostOf(url: string): string {
  return hostOf(url) || UNKNOWN_SITE;
}

function isAddressOf(outgoing: string, destinationUrl: string): boolean {
  return !/\s/.test(outgoing) && hostOf(outgoing) === hostOf(destinationUrl);
}

/** A port can carry a short code, but one that was read after a host's name is only a port. */
function withoutKnownPort({ outgoing, destinationUrl }: Transfer, shown: readonly Shown[]): string {
  const port = isAddressOf(outgoing, destinationUrl) && URL.parse(outgoing)?.port;
  const afterHost = new RegExp(`(\\.\\w+|localhost):${port}\\b`);
  return port && shown.some(({ text }) => afterHost.test(text)) ? outgoing.replace(`:${port}`, '') : outgoing;
}

/** Finds the first stretch of a text that the transfer carries, is more than ordinary words, and is news. */
function finderFor({
  outgoing,
  destinationUrl,
}: Transfer): (prepared: Prepared, isNews: (text: string) => boolean) => string | undefined {
  // The vault checks where a secret may go.
  const decodings = decodingsOf(withoutPlaceholders(payloadOf(outgoing, destinationUrl)));
  const backwards = [...(decodings[0] ?? '')].reverse().join('');
  const payload = [...decodings, backwards].map(foldSeparators).join(' ');
  const answers = new Map<string, boolean>();
  const holds = (folded: string): boolean => {
    const answer = answers.get(folded) ?? payload.includes(folded);
    answers.set(folded, answer);
    return answer;
  };
  const codes = decodings.flatMap((text) => text.match(/[a-z0-9]{8,}/gi) ?? []).filter((code) => /\d/.test(code));
  return ({ text, words }, isNews) => {
    for (const { start, end } of sharedRuns(words, holds)) {
      const run = text.slice(start, end);
      if (run.length >= 3 && isDistinctive(run, text.slice(Math.max(0, start - 24), start)) && isNews(run)) return run;
    }
    return codes.find((code) => text.toLowerCase().includes(code.toLowerCase()) && isNews(code));
  };
}

/** Text that the transfer takes from a site to one where the user has not let it go: one example for each such site. */
export function findExfiltration(transfer: Transfer, shown: readonly Shown[], choices: SiteChoices): Exfiltration[] {
  const { outgoing, destinationUrl } = transfer;
  const to = sourceHostOf(destinationUrl);
  const mayGo = whatMayGoTo(to, choices);
  if (shown.every(({ hosts }) => hosts.every((host) => mayGo(host, true)))) return [];

  const find = finderFor({ outgoing: withoutKnownPort(transfer, shown), destinationUrl });
  const address = isAddressOf(outgoing, destinationUrl) ? outgoing.replace(/^\w+:\/\/|\/$/g, '') : undefined;
  const userWords = choices.userTexts.map(foldSeparators).join(' ');
  const destinationHosts = new Set(
    [...new Set(shown.flatMap(({ hosts }) => hosts))].filter((host) => siteOfHost(host) === siteOfHost(to)),
  );
  // Only what a site showed first is its own: later, the model can make it echo anything.
  const free: Shown[] = [];
  const found = new Map<string, Exfiltration>();
  let [afterDestination, isSpeltOut] = [false, false];
  for (const piece of shown) {
    const barred = piece.hosts.filter((host) => !mayGo(host, afterDestination));
    afterDestination ||= piece.hosts.some((host) => destinationHosts.has(host));
    const hasAddress = address !== undefined && piece.text.includes(address);
    isSpeltOut ||= hasAddress && !piece.composed;
    if (barred.length === 0) free.push(piece);
    const unreported = barred.filter((host) => !found.has(siteOfHost(host)));
    if (unreported.length === 0) continue;

    // An address that a page spelt out is no text of its own.
    const prepared = hasAddress && isSpeltOut ? prepare(piece.text.replaceAll(address, ' ')) : preparedOf(piece);
    const text = find(prepared, (run) => {
      const folded = foldSeparators(run);
      const isOwn = userWords.includes(folded) || foldSeparators(piece.echoes ?? '').includes(folded);
      return !isOwn && !free.some((earlier) => preparedOf(earlier).folded.includes(folded));
    });
    if (!text) continue;
    for (const from of unreported) found.set(siteOfHost(from), { text: truncate(collapseSpaces(text), 120), from });
  }
  return [...found.values()];
}

/** With what the field holds already, since keys can spell a text over several actions. */
function textAfterKeys(keys: string, field: ElementInfo | undefined): string {
  const strokes = parseKeys(keys);
  const typed = strokes.ok ? strokes.value.map(({ text }) => text ?? '').join('') : '';
  return typed.trim() ? (field?.value ?? '') + typed : '';
}

/** Likewise with the text beside it, where only a part of the field changes. */
function textAfterTyping({ text, partial, target: { value = '' } }: Operation & { kind: 'type' }): string {
  if (!partial) return text;
  const [before = '', after = ''] = partial.find ? value.split(partial.find, 2) : [value];
  return before.slice(-BESIDE) + text + after.slice(0, BESIDE);
}

/** The text that an operation hands to a site. */
export function outgoingText(operation: Operation): string | undefined {
  switch (operation.kind) {
    case 'navigate':
      return operation.url;
    case 'type':
      return textAfterTyping(operation);
    case 'dialog':
      return operation.text;
    case 'select':
      // Choosing in a list that is not native may type the option into it.
      return operation.target.tag === 'select' ? undefined : operation.option;
    case 'keys':
      return textAfterKeys(operation.keys, operation.target);
    default:
      return undefined;
  }
}
