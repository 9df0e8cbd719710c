import { toBase64 } from '../base64';
import { escapeRegExp } from '../text';

/** The shortest start or end of a secret that is redacted when it stands next to `…`. */
const MIN_PIECE = 5;
/** Shorter values turn up inside other words and in random base64, so only their plain form counts, as a whole word. */
const MIN_ENCODED = 4;
/** A long value is matched in overlapping windows: it keeps each pattern small and also finds pieces. */
const WINDOW = 48;
const STRIDE = 32;

const SPACE = String.raw`(?:\s|\+|%(?:25)?(?:20|0[9ad]|c2%a0)|&nbsp;|&#(?:32|10|13|160);|\\{1,2}(?:[nrt]|u00(?:20|a0|0[9ad]))|<br ?/?>)`;
const DIGIT_GAP = `(?:${SPACE}|[-./_\u2010-\u2015]|%2f){0,3}`;
const INVISIBLE = '\u00ad\u200b-\u200f\u2060\ufeff';
const ESCAPED_INVISIBLE = String.raw`\\u(?:200b|2060|feff)`;
const AT_CUT = String.raw`(?=(?:[%&\\][#\w]{0,6})?…)`;
const NAMED_ENTITIES: Record<string, string> = { '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot', "'": 'apos' };

/** What the page map writes instead, where a character could pass for its own markup. */
const DEFUSED: Record<string, string> = { '<': '‹', '>': '›', '[': '(', ']': ')' };

function hex(code: number, width: number): string {
  return code.toString(16).padStart(width, '0');
}

function bytesOf(text: string): number[] {
  return [...new TextEncoder().encode(text)];
}

function escapedSpellings(char: string): string[] {
  const code = char.codePointAt(0) ?? 0;
  const entity = NAMED_ENTITIES[char] ?? (code > 127 ? '[a-z]{2,8}' : '');
  return [
    bytesOf(char)
      .map((byte) => `%(?:25){0,2}${hex(byte, 2)}`)
      .join(''),
    `&(?:amp;)?(?:#0{0,4}${code}|#x0{0,4}${hex(code, 1)}${entity && `|${entity}`});`,
    char
      .split('')
      .map((unit) => String.raw`\\{1,2}(?:u${hex(unit.charCodeAt(0), 4)}|x${hex(unit.charCodeAt(0), 2)})`)
      .join(''),
  ];
}

/** Every way of writing one character, or one run of white space or backslashes. */
function spell(unit: string): string {
  if (/^\s/.test(unit)) return `${SPACE}{0,${unit.length + 8}}`;
  if (unit.startsWith('\\')) return `(?:\\\\|${escapedSpellings('\\').join('|')}){1,${unit.length * 4}}`;
  const cases = new Set([unit, unit.toLowerCase(), unit.toUpperCase(), DEFUSED[unit] ?? unit]);
  const escapes = /[\p{L}\p{N}]/u.test(unit) ? '' : String.raw`(?:\\|%5c){0,3}`;
  const spellings = [...cases].flatMap((char) =>
    [...char].length === 1 ? [escapeRegExp(char), ...escapedSpellings(char)] : [escapeRegExp(char)],
  );
  return `${escapes}(?:${spellings.join('|')})`;
}

function windowsOf(atoms: string[]): string[][] {
  const windows: string[][] = [];
  for (let start = 0; start + WINDOW < atoms.length; start += STRIDE) windows.push(atoms.slice(start, start + WINDOW));
  return [...windows, atoms.slice(-WINDOW)];
}

/** Patterns for the atoms in order, also in a truncated text that keeps only the first or last `required` of them. */
function sequence(atoms: string[], gap: string, required: number): string[] {
  const starts = windowsOf(atoms).map((window) =>
    window.map((atom, at) => (at === 0 ? atom : at < required ? gap + atom : `(?:${gap}${atom}|${AT_CUT})`)).join(''),
  );
  const losable = atoms.slice(-WINDOW, -required).reduce((before, atom) => `(?:${before}${atom}${gap})?`, '');
  return losable ? [...starts, `…${losable}${atoms.slice(-required).join(gap)}`] : starts;
}

function textPatterns(value: string): string[] {
  const digits = value.replace(/[\s-]/g, '');
  if (/^\d{6,}$/.test(digits)) return sequence([...digits].map(spell), DIGIT_GAP, MIN_PIECE);
  const atoms = (value.match(/\s+|\\+|./gsu) ?? []).map(spell);
  // Markup can break a value anywhere, but a short one broken up is likelier two ordinary words.
  const patterns = sequence(
    atoms,
    `(?:[${INVISIBLE}${atoms.length >= 8 ? ' \\n' : ''}]|${ESCAPED_INVISIBLE})?`,
    MIN_PIECE,
  );
  if (bytesOf(value).length >= MIN_ENCODED) return patterns;
  return patterns.map((pattern) => `(?<=^|[^a-z0-9]|%[0-9a-f]{2})${pattern}(?![a-z0-9])`);
}

/** The base64 characters that depend only on the value, at each of the three offsets it can have in a longer text. */
function base64Patterns(bytes: number[]): string[] {
  const spellings: Record<string, string> = { '+': '(?:[-+ ]|%2[Bb])', '/': String.raw`(?:\\?/|_|%2[Ff])` };
  return [0, 1, 2].flatMap((offset) => {
    const encoded = toBase64(Uint8Array.from([...new Uint8Array(offset), ...bytes]));
    const core = encoded.slice(Math.ceil((offset * 4) / 3), Math.floor(((offset + bytes.length) * 4) / 3));
    const atoms = [...core].map((char) => spellings[char] ?? char);
    const sharedLast = (offset + bytes.length) % 3 === 0 ? '' : String.raw`[\w+/-]?`;
    return sequence(atoms, String.raw`\s{0,2}`, 8).map((pattern) => pattern + sharedLast);
  });
}

/** Patterns that together match a value however a page, a URL or our own rendering has written it. */
export function redactionPatterns(value: string): RegExp[] {
  const trimmed = value.trim();
  if (!trimmed) return [];
  const forms = new Set([trimmed, trimmed.normalize('NFC'), trimmed.normalize('NFD')]);
  const patterns = [...forms].flatMap(textPatterns).map((source) => new RegExp(source, 'gi'));
  const bytes = bytesOf(trimmed);
  if (bytes.length < MIN_ENCODED) return patterns;
  const hexAtoms = bytes.map((byte) => hex(byte, 2));
  return [
    ...patterns,
    ...sequence(hexAtoms, '[ :-]?', MIN_PIECE).map((source) => new RegExp(source.replaceAll(AT_CUT, '(?=.?…)'), 'gi')),
    ...base64Patterns(bytes).map((source) => new RegExp(source, 'g')),
  ];
}
