import { collapseSpaces } from '../text';
import type { Beyond, ControlLine, FittedLines, Line, MapLine, Snapshot } from './snapshot';

const DEEPEST_INDENT = 4;
/** Starts each line in which we, and not the page, are speaking. */
const NOTE = '~ ';

// Line breaks of every kind, and characters that show as nothing but that a model reads.
const BREAKS = /[^\S ]|\u0085/g;
const INVISIBLE = /[\p{Cc}\u200b\u2060-\u2064\u202a-\u202e\u2066-\u2069\u{e0000}-\u{e007f}]/gu;

/** Page text on one line, in which nothing reads as an element, a secret or a chat template's token. */
export function defuse(text: string): string {
  return text
    .replace(BREAKS, ' ')
    .replace(INVISIBLE, '')
    .replace(/\[(\d+)\](?=\s*<)/g, '($1)')
    .replace(/<(?=\s*\/?\s*secret|\|)/gi, '‹');
}

/** The starts by which the prompt's own lines are known. */
const RESERVED_START = /^[\s\p{Cf}]*(?:[#~\\]|(?:user|system|assistant|warning|tabs|url|title|files) ?:|step \d+ of)/iu;

function renderText(text: string): string {
  const plain = defuse(collapseSpaces(text))
    .trim()
    .replace(/^([\s\p{Cf}*]*)\[(\d+)\]/u, '$1($2)');
  return RESERVED_START.test(plain) ? `\\${plain}` : plain;
}

function renderState([name, value]: [string, string | true]): string {
  if (value === true) return ` ${name}`;
  const text = value
    .split('\n')
    .map((part) => defuse(part.replaceAll('\\', '\\\\').replaceAll('"', '\\"').replaceAll('\t', '\\t')));
  const quoted = name === 'value' || !/^[\w,#-]+$/.test(value);
  return quoted ? ` ${name}="${text.join('\\n').replaceAll('>', '›')}"` : ` ${name}=${value}`;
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
  return indent + (line.kind === 'text' ? renderText(line.text) : renderNote(line.text));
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
