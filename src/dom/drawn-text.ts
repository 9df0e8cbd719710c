// What a person reads off an element that holds no text: a picture, a status icon, a gauge, or words from a style sheet.

import { truncate } from '../text';
import { hasWords } from './text-of';
import { attributeOf, lineageOf, rectOf, tagOf, textContentOf } from './tree';
import { isErased, isLegible, styledOf } from './visibility';

const LIMIT = 100;

export function styledTextOf(element: Element): string {
  const parts = ['::before', '::after'].flatMap((pseudo) => {
    const style = getComputedStyle(element, pseudo);
    const text = /^"(.*?)"/.exec(style.content)?.[1] ?? '';
    // Icon fonts and ornaments have no letters or digits, and tooltips are set apart from the flow.
    if (!/[\p{L}\p{N}]{2}/u.test(text) || style.position !== 'static') return [];
    const parent = styledOf(element);
    const box = { ...parent, parent, style, display: style.display, position: 'static' };
    const shown = style.display !== 'none' && style.visibility === 'visible' && !isErased(box);
    return shown && isLegible(box) ? text : [];
  });
  return truncate(parts.join(' '), LIMIT);
}

function readingOf(gauge: Element): string {
  if (gauge instanceof HTMLMeterElement) return `${gauge.value} of ${gauge.max}`;
  if (gauge instanceof HTMLProgressElement) return gauge.position < 0 ? '' : `${Math.round(gauge.position * 100)}%`;
  const now = attributeOf(gauge, 'aria-valuenow');
  return attributeOf(gauge, 'aria-valuetext') ?? (now ? `${now} of ${attributeOf(gauge, 'aria-valuemax') ?? 100}` : '');
}

function isDecoration(element: Element): boolean {
  return lineageOf(element)
    .take(3)
    .some((box) => attributeOf(box, 'aria-hidden') === 'true');
}

export function drawnTextOf(element: Element, tag = tagOf(element)): string {
  if (tag === 'img') return truncate(attributeOf(element, 'alt')?.trim() ?? '', LIMIT);
  const gauge = tag === 'progress' || tag === 'meter';
  const empty =
    !element.firstChild && !/^(input|textarea|canvas|hr|td|th)$/.test(tag) && element instanceof HTMLElement;
  const role = attributeOf(element, 'role');
  if (!gauge && !empty && tag !== 'svg' && role !== 'img' && role !== 'progressbar') return '';
  if (isDecoration(element)) return '';
  if (!gauge && hasWords(textContentOf(element) ?? '') && tag !== 'svg') return '';
  const label = attributeOf(element, 'aria-label') ?? '';
  if (gauge || role === 'progressbar') return truncate(`${label} ${readingOf(element)}`.trim(), LIMIT);
  if (tag === 'svg' || role === 'img') return truncate(label, LIMIT);
  return rectOf(element).width > 0 ? styledTextOf(element) : '';
}
