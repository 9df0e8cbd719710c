// A value that is only a part of a text, such as the number in "#12 opened by Ada". Lines are apart by "\n".
import type { FieldPattern } from '../../page/collecting';
import { collapseSpaces, escapeRegExp } from '../../text';

type Part = NonNullable<FieldPattern['part']>;

const NUMBER = String.raw`[-+−]?\d+(?:[.,'’]\d+| \d{3}(?!\d))*`;
const IS_NUMBER = new RegExp(`^${NUMBER}$`);
const TOKENS = new RegExp(String.raw`${NUMBER}|\p{L}+|\s+|.`, 'gu');
/** Scripts without spaces have no word boundaries to respect. */
const IN_WORD = String.raw`[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d]`;

const CURRENCY = String.raw`(?:[A-Z]{0,3}\p{Sc}|[A-Z]{3}) ?`;
/** The dash in "$5-$10" is none. */
const MINUS_BEFORE = new RegExp(String.raw`(?<![\p{L}\d])[-−–]${CURRENCY}$`, 'u');
const IN_BRACKETS = new RegExp(String.raw`^\((?:${CURRENCY})?${NUMBER}(?: ?${CURRENCY})?\)$`, 'u');

const compiled = new Map<string, RegExp>();

function compile(pattern: string): RegExp {
  const expression = compiled.get(pattern) ?? new RegExp(pattern, 'dgiu');
  compiled.set(pattern, expression);
  return expression;
}

/** Other rows have other numbers, and "1 comment" for "2 comments". */
function generalise(text: string): string {
  const tokens = text.match(TOKENS) ?? [];
  return tokens
    .map((token) => {
      if (IS_NUMBER.test(token)) return NUMBER;
      if (!token.trim()) return String.raw`\s*`;
      return /^[a-z]{3,}$/i.test(token) ? `${token.replace(/s$/, '')}s?` : escapeRegExp(token);
    })
    .join('');
}

function locate(text: string, example: string): { before: string; value: string; after: string } | undefined {
  // The expression is slow to compile.
  if (!collapseSpaces(text).toLowerCase().includes(collapseSpaces(example).toLowerCase())) return undefined;
  const words = example.trim().split(/\s+/).map(escapeRegExp).join(String.raw`\s+`);
  const [match] = text.matchAll(compile(String.raw`(?<!${IN_WORD}|\d[.,](?=\d))${words}(?!${IN_WORD}|(?<=\d)[.,]\d)`));
  if (!match) return undefined;
  return { before: text.slice(0, match.index), value: match[0], after: text.slice(match.index + match[0].length) };
}

/**
 * How to find the like of `example` in texts like `text`. Undefined if it is not in there.
 * `hasTitle`: the first line is the same column however many follow.
 */
export function partPatternOf(text: string, example: string, hasTitle = true): Part | undefined {
  const found = locate(text, example);
  if (!found) return undefined;
  const { before, value, after } = found;
  const isNumber = IS_NUMBER.test(value);
  const any = value.includes('\n') ? '([^]+?)' : '([^\\n]+?)';
  const whole = `^${generalise(before)}${any}${generalise(after)}$`;

  const lastLine = before.trimEnd().split('\n').at(-1) ?? '';
  const label = /\p{L}[\p{L} ]{0,30}[:：]\s*\p{Sc}?$/u.exec(lastLine)?.[0];
  const startsLine = /(^|\n)$/.test(before) && !label;
  const lead = label ?? /(\p{L}+\s*)?[^\p{L}\d\s]$|\p{L}+$|\d+$/u.exec(lastLine)?.[0] ?? '';
  const sign = /^\p{L}+\s*[#\p{Sc}(]$/u.test(lead) ? lead.slice(-1) : lead;
  const trail = /^ *(\p{L}+|\d+|[^\s])/u.exec(after)?.[0];
  const [linesAbove, lines] = [before.split('\n').length - 1, text.split('\n').length];
  // With a line more or fewer, the line in this place may be another column's.
  const asManyLines = (linesAbove > 0 || !hasTitle) && !trail ? `(?=(?:.*\\n){${lines - 1}}.*$)` : '';
  const left = startsLine ? `^${asManyLines}(?:.*\\n){${linesAbove}}` : `(?<!${IN_WORD})`;
  const opening = startsLine
    ? left
    : `${/^[\p{L}\d]/u.test(sign) ? left : ''}${generalise(sign)}${/\p{L}$/u.test(sign) ? '(?!\\p{sc=Latin})' : ''}\\s*`;
  const ending = trail ? `${/^ /.test(trail) ? '\\s+' : ''}${generalise(trail.trim())}` : '(?=\\n|$)';
  const patterns = [whole, `${opening}${any}${ending}`];
  if (isNumber) {
    // A number ends by itself, so the words on one side are enough.
    const isUnit = trail !== undefined && /[\p{L}%\p{Sc}]/u.test(trail);
    const isNamed = !startsLine && /[\p{L}#\p{Sc}]/u.test(sign);
    patterns.splice(1, 1, `${opening}(${NUMBER})${ending}`);
    if (label) patterns.push(`${opening}(${NUMBER})`);
    if (isUnit && !label) patterns.push(`(${NUMBER})${ending}`);
    if (isNamed && !label && (!isUnit || /[#\p{Sc}]/u.test(sign))) patterns.push(`${opening}(${NUMBER})`);
  }
  // A count with its noun, such as "2 comments", is known wherever it stands.
  if (!label && /^\d[\d.,]* \p{L}{3,}$/u.test(value)) patterns.push(`(?<![\\d.,])(${generalise(value)})(?!\\p{L})`);
  // What follows a separator may be missing.
  if ((label || (!isNumber && /\p{L}$/u.test(sign))) && !/^\s*[\p{L}\d]/u.test(trail ?? ''))
    patterns.push(`${opening}([^\\n]+?)(?=\\n|$${trail ? `|${ending}` : ''})`);
  return { patterns, labelled: label !== undefined };
}

/** For texts with no fixed words, such as a first and a last name: the value by its place among the words. */
export function placePatternOf(text: string, example: string): string | undefined {
  const found = locate(text, example);
  if (!found || /\S$/.test(found.before) || /^\S/.test(found.after)) return undefined;
  const count = (part: string): number => part.match(/\S+/g)?.length ?? 0;
  const words = found.after ? `\\S+(?: \\S+){${count(found.value) - 1}}` : '.+';
  return `^(?:\\S+\\s+){${count(found.before)}}(${words})`;
}

/** An amount that is cut from its currency keeps the sign that stands outside both, as in "-$7" and "($7)". */
function signedValueOf(match: RegExpExecArray): string | undefined {
  const value = match[1]?.trim();
  if (!value || !/^\d/.test(value)) return value;
  const isLoss = match.index > 0 && IN_BRACKETS.test(match.input);
  return isLoss || MINUS_BEFORE.test(match.input.slice(0, match.indices?.[1]?.[0])) ? `-${value}` : value;
}

/** A pattern that fits in two places decides nothing. */
export function partOf(text: string, patterns: string[]): string | undefined {
  for (const pattern of patterns) {
    const [value, another] = new Set(Array.from(text.matchAll(compile(pattern)), signedValueOf));
    if (value && !another) return value;
  }
  return undefined;
}
