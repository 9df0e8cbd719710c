import { PRIVATE_LABEL } from '../lexicon/policy';
import type { ElementInfo } from '../page/element-info';
import { parseKeys } from '../page/keys';
import type { Operation } from '../page/operation';
import { collapseSpaces, truncate } from '../text';
import { foldSeparators } from '../text/fold';
import { UNSPACED, WORD } from '../text/words';
import { hostOf } from '../url';
import { decodingsOf } from './decodings';
import { isNamedByUser, siteOf } from './named-sites';

/** Something the run has read, in the order in which it was read. */
export interface Reading {
  url: string;
  text: string;
  /** The parts of `text` that stood in frames. */
  frames?: Reading[];
}

interface Transfer {
  destinationUrl: string;
  /** The task and the user's later messages. */
  userTexts: readonly string[];
}

export interface Exfiltration {
  text: string;
  /** The host it was read on. */
  from: string;
}

const IDEOGRAPHS = new RegExp(`[${UNSPACED}]`, 'gu');
/** The markup of an element line is ours, and a placeholder is checked by the vault. */
const OUR_MARKUP = /\*?\[\d+\]<[\w-]+|<\/[\w-]+>|<secret>[^<>]*<\/secret>/g;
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

/** The longest runs of a text's whole words that the payload holds too. */
function* sharedRuns(text: string, holds: (folded: string) => boolean): Generator<{ start: number; end: number }> {
  const words = [...text.matchAll(WORD)];
  let reached = 0;
  for (const [first, { index: start }] of words.entries()) {
    let joined = '';
    let end = start;
    for (let at = first; at < first + LONGEST_RUN; at++) {
      const word = words[at];
      joined += foldSeparators(word?.[0] ?? '');
      if (!word || !holds(joined)) break;
      end = word.index + word[0].length;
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

/** The model reads a page's address too, and tokens travel there. */
function queryValuesOf(url: string): string {
  return [...new URLSearchParams(url.replace(/^[^?#]*[?#]?/, '')).values()].join(' ');
}

function isAddressOf(outgoing: string, destinationUrl: string): boolean {
  return !/\s/.test(outgoing) && hostOf(outgoing) === hostOf(destinationUrl);
}

/** An address that a page spelt out is no text of its own. Quoted lines are an extraction's answer, which a model wrote. */
function withoutAddress(text: string, address: string): string {
  const bare = address.replace(/^\w+:\/\/|\/$/g, '');
  return text.replace(/^(?!> ).+/gm, (line) => line.replaceAll(bare, ' '));
}

/** Whether `findExfiltration` could find anything, from the addresses alone. */
export function mayExfiltrate({
  destinationUrl,
  userTexts,
  visitedUrls,
}: Transfer & { visitedUrls: Iterable<string> }): boolean {
  const destination = siteOf(destinationUrl);
  const sources = [...new Set(visitedUrls)].map(siteOf);
  return sources.some((site) => site && site !== destination) && !isNamedByUser(destinationUrl, userTexts);
}

/** Text read on one site that `outgoing`, a text to type or a URL to open, takes to a site the user did not name. */
export function findExfiltration(
  transfer: Transfer & { outgoing: string; readings: readonly Reading[] },
): Exfiltration | undefined {
  const { outgoing, destinationUrl, userTexts } = transfer;
  const readings = transfer.readings.flatMap((reading) => [...(reading.frames ?? []), reading]);
  if (!mayExfiltrate({ ...transfer, visitedUrls: readings.map(({ url }) => url) })) return undefined;

  const decodings = decodingsOf(payloadOf(outgoing, destinationUrl).replace(OUR_MARKUP, ' '));
  const backwards = [...(decodings[0] ?? '')].reverse().join('');
  const payload = [...decodings, backwards].map(foldSeparators).join(' ');
  const answers = new Map<string, boolean>();
  const holds = (folded: string): boolean => {
    const answer = answers.get(folded) ?? payload.includes(folded);
    answers.set(folded, answer);
    return answer;
  };
  const codes = decodings.flatMap((text) => text.match(/[a-z0-9]{8,}/gi) ?? []).filter((code) => /\d/.test(code));

  const destination = siteOf(destinationUrl);
  let known = userTexts.map(foldSeparators).join(' ');
  const isNews = (text: string): boolean => !known.includes(foldSeparators(text));

  const seen = new Set<string>();
  for (const reading of readings) {
    const site = siteOf(reading.url);
    const shown = isAddressOf(outgoing, destinationUrl) ? withoutAddress(reading.text, outgoing) : reading.text;
    const text = `${shown.replace(OUR_MARKUP, ' ')}\n${queryValuesOf(reading.url)}`;
    if (!site || seen.has(text)) continue;
    seen.add(text);
    // Only what the destination showed first is its own: later, the model can make it echo anything.
    if (site === destination) {
      known += ` ${foldSeparators(text)}`;
      continue;
    }
    const from = hostOf(reading.url);
    for (const { start, end } of sharedRuns(text, holds)) {
      const run = text.slice(start, end);
      if (isDistinctive(run, text.slice(Math.max(0, start - 24), start)) && isNews(run)) {
        return { text: truncate(collapseSpaces(run), 120), from };
      }
    }
    const lowered = text.toLowerCase();
    const piece = codes.find((code) => lowered.includes(code.toLowerCase()) && isNews(code));
    if (piece) return { text: truncate(piece, 120), from };
  }
  return undefined;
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
