import { collapseSpaces } from '../text';
import type { Beyond, ControlLine, FittedLines, Line, MapLine, Snapshot, TextLine } from './snapshot';

const DEEPEST_INDENT = 4;
/** Starts each line in which we, and not the page, are speaking. */
const NOTE = '~ ';

// Line breaks of every kind, and characters that show as nothing but that a model reads.
const BREAKS = /[^\S ]|\u0085/g;
const INVISIBLE = /[\p{Cc}\u200b\u2060-\u2064\u202a-\u202e\u2066-\u2069\u{e0000}-\u{e007f}]/gu;
/** The `<` that would start a secret's placeholder or a chat template's token. */
const TOKEN_START = /<(?=\s*\/?\s*secret|\|)/gi;

/** Page text on one line, in which nothing reads as an element, a secret or a chat template's token. */
export function defuse(text: string): string {
  return text
    .replace(BREAKS, ' ')
    .replace(INVISIBLE, '')
    .replace(/\[(\d+)\](?=\s*<)/g, '($1)')
    .replace(TOKEN_START, '‹');
}

/** Letters that are never drawn. They spell a flag's region, and anywhere else a message for the model alone. */
const TAG_LETTERS = /(\u{1f3f4}[\u{e0061}-\u{e007a}]{4,6}\u{e007f})|[\u{e0000}-\u{e007f}]+/gu;
const UNPRINTABLE = /[\p{Cc}\u200b\u2028\u2029\u2060-\u2064\u202a-\u202e\u2066-\u2069\ufeff]/gu;
/** The `<` that would start an element, unlike that of `a[0] < 1`. */
const ELEMENT_START = /<(?<=\[\d+\]\s*<)(?![ =\d])/g;

function unicodeEscape(char: string): string {
  return `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** A JSON string that gives the text back exactly, and in which nothing reads as a line or as markup of ours. */
export function renderValue(text: string): string {
  return JSON.stringify(text.replace(TAG_LETTERS, '$1'))
    .replace(UNPRINTABLE, unicodeEscape)
    .replace(ELEMENT_START, unicodeEscape)
    .replace(TOKEN_START, unicodeEscape);
}

/** The starts by which the prompt's own lines are known. */
const RESERVED_START =
  /^[\s\p{Cf}]*(?=[#~\\]|[\s\p{Cf}*]*\[\d+\]|(?:user|system|assistant|warning|tabs|url|title|files) ?:|step \d+ of)/iu;

function renderText({ text, preformatted, column }: TextLine): string {
  const shown = (part: string): string => part.replace(BREAKS, ' ').replace(INVISIBLE, '');
  const spaced = preformatted ? text.split('\t').map(shown).join('\t') : collapseSpaces(shown(text));
  const placed = column ? `(${shown(column)}) ${spaced}` : spaced;
  // An escape that was copied into an action would become a placeholder again.
  const inert = placed.replace(TOKEN_START, '‹').replace(ELEMENT_START, unicodeEscape);
  return inert.replace(RESERVED_START, '$&\\');
}

function renderState([name, value]: [string, string | true]): string {
  if (value === true) return ` ${name}`;
  return ` ${name}=${name === 'value' || !/^[\w,#-]+$/.test(value) ? renderValue(value) : value}`;
}

function renderControl({ tag, states, text }: ControlLine): string {
  const safeTag = tag
    .replace(/[^\w-]/g, '')
    .replace(/^secret/i, 'x-$&')
    .slice(0, 40);
  const name = defuse(text).replaceAll('</', '‹/');
  return `<${safeTag}${Object.entries(states).map(renderState).join('')}>${name}</${safeTag}>`;
}

export function renderNote(text: string): string {
  return NOTE + defuse(text);
}

function indexLabel(line: MapLine): string {
  return line.kind === 'control' ? `${line.isNew ? '*' : ''}[${line.index}]` : '';
}

export function renderLine(line: Line): string {
  const indent = ' '.repeat(Math.min(line.depth, DEEPEST_INDENT));
  if (line.kind === 'control') return indent + indexLabel(line) + renderControl(line);
  if (line.kind === 'text') return indent + renderText(line);
  const quoted = line.kind === 'note' && line.selection ? ` ${renderValue(line.selection.text)}` : '';
  return indent + renderNote(line.text) + quoted;
}

/** A few pixels are only a margin. */
export function canScroll({ pixels }: Beyond): boolean {
  return pixels >= 8;
}

function renderBeyond(side: 'Above' | 'Below', beyond: Beyond, height: number): string[] {
  const { pixels, landmarks, unlisted } = beyond;
  if (!canScroll(beyond) && landmarks.length === 0) return [];
  const distance = !canScroll(beyond)
    ? 'in a region'
    : pixels < height
      ? `${pixels}px`
      : `${(pixels / height).toFixed(1)} screens`;
  const names = landmarks.map((name) => JSON.stringify(name));
  const rest = unlisted > 0 ? [`${unlisted} more headings`] : [];
  const listed = side === 'Above' ? [...rest, ...names] : [...names, ...rest];
  return [renderNote(`${side}: ${distance}${listed.length > 0 ? `, with ${listed.join(', ')}` : ''}`)];
}

export function renderLeftOut({ controls, texts, shortened }: FittedLines['leftOut']): string[] {
  const lost =
    controls + texts > 0 ? `${controls} controls and ${texts} lines of text` : shortened && 'the ends of long texts';
  return lost ? [renderNote(`Left out for size: ${lost}. Use find_text or extract_content, or scroll.`)] : [];
}

/** The page as the model reads it: the page map, or why there is none. */
export function renderSnapshot({ map, unreadable }: Snapshot): string {
  if (!map) return renderNote(unreadable.message);
  const { above, below, screenHeight, lines } = map;
  const ending = renderBeyond('Below', below, screenHeight);
  return [
    ...(map.loading ? [renderNote('The page is still loading.')] : []),
    ...renderBeyond('Above', above, screenHeight),
    ...lines.map((line) => renderLine(line)),
    ...(lines.length === 0 ? [renderNote('Nothing is shown here.')] : []),
    ...renderLeftOut(map.leftOut),
    ...(ending.length > 0 || !canScroll(above) ? ending : [renderNote('End of page.')]),
  ].join('\n');
}
