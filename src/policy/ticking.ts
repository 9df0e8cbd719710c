// Tells a page that only keeps time from one that has changed what the user approved.
import { FORGERY_TOKEN, WEIGHTY_FIELD } from '../lexicon/policy';
import { foldIdentifier } from '../text/fold-label';
import { withoutAges } from '../text/volatile';
import type { Difference, Fact } from './card-facts';

/** What is known of the time between a card and its answer. */
export interface Interval {
  now: number;
  elapsedMs: number;
  /** What it was a moment ago, if it has changed once more with nobody acting. */
  between?: string;
  /** It had changed under the card before this one too. */
  changedBefore: boolean;
}

const FIGURE = /([\p{L}\d_-]*\d(?:[.,:]?[a-z\d_-])*)/u;
const TIME_UNIT = /^\s?(s|secs?|seconds?|mins?|minutes?|秒|分钟)(?![a-z])/i;
const CURRENCY = /\p{Sc}|\b[A-Z]{3}\b|元/u;
const CLOCK_SLACK_MS = 90_000;

/** In milliseconds, if the text is a Unix time or a date with a time. */
function instantOf(text: string): number {
  if (/^\d{10}(\.\d+)?$/.test(text)) return Number(text) * 1000;
  if (/^\d{13}$/.test(text)) return Number(text);
  return /\d{4}.*\d:\d\d:\d\d/.test(text) ? Date.parse(text) : Number.NaN;
}

function isTimestamp({ was, now }: Difference, interval: Interval): boolean {
  const [before, after] = [instantOf(was), instantOf(now)];
  return (
    after > before &&
    Math.abs(after - interval.now) < CLOCK_SLACK_MS &&
    after - before < interval.elapsedMs + CLOCK_SLACK_MS
  );
}

/** Whether a clock or a duration has moved by as much as time has, in seconds or in minutes. */
function keepsTime(was: string, now: string, { elapsedMs }: Interval): boolean {
  const countOf = (text: string): number =>
    text.split(':').reduce((sum, part) => sum * 60 + Number.parseFloat(part), 0);
  const moved = Math.abs(countOf(now) - countOf(was));
  const seconds = elapsedMs / 1000;
  return moved <= seconds / 60 + 1 || Math.abs(moved - seconds) <= 2 || (countOf(now) === 0 && moved <= seconds + 2);
}

/** Only its figures differ, and each either keeps time or goes on changing and is no sum of money. */
function textTicks({ was, now, fact }: Difference, interval: Interval): boolean {
  // Words stand at the even places, and figures at the odd ones.
  const partsOf = (text: string): string[] =>
    withoutAges(text)
      .replace(/(?<=\p{Script=Han})(?=\d)/gu, ' ')
      .split(FIGURE);
  const [before, after, between] = [partsOf(was), partsOf(now), partsOf(interval.between ?? now)];
  if (before.length !== after.length) return false;
  return after.every((part, at) => {
    const old = before[at] ?? '';
    if (at % 2 === 0) return part.replace(/s\b/g, '') === old.replace(/s\b/g, '');
    if (part === old) return true;
    const [left, right] = [after[at - 1] ?? '', after[at + 1] ?? ''];
    const isTime = /\d:\d\d/.test(part) || TIME_UNIT.test(part.replace(/^[\d.]+/, '') + right);
    const goesOn = between.length === after.length && between[at] !== part && between[at] !== old;
    if (isTime) return goesOn || (fact.kind !== 'field' && keepsTime(old, part, interval));
    const isMoney = /\d[.,]\d\d$/.test(part) || CURRENCY.test(`${left.slice(-5)} ${right.slice(0, 5)}`);
    return goesOn && !isMoney && !isWeighty(fact);
  });
}

/** A name can only add suspicion: such a value is not passed over, however it behaves. */
function isWeighty({ label }: Fact): boolean {
  return WEIGHTY_FIELD.test(foldIdentifier(label));
}

function hiddenTicks(difference: Difference, interval: Interval): boolean {
  const { fact, was, now } = difference;
  if (isTimestamp(difference, interval)) return true;
  if (isWeighty(fact) || /@|^\d+[.,]\d\d$/.test(now)) return false;
  if (fact.restless || interval.between !== undefined) return true;
  // A token may rotate too slowly to be watched.
  return (
    was !== '' &&
    now !== '' &&
    (FORGERY_TOKEN.test(foldIdentifier(fact.label)) || (fact.opaque === true && interval.changedBefore))
  );
}

/** Whether a difference is only the page's clock, countdown or rotating token. */
export function isTick(difference: Difference, interval: Interval): boolean {
  const { fact, was, now } = difference;
  if (fact.kind === 'hidden') return hiddenTicks(difference, interval);
  // The same text with another key has changed where the card does not show it.
  if (fact.kind === 'selection' || was === now) return false;
  return textTicks(difference, interval);
}
