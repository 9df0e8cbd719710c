// What a person reads off an element other than its own text: a picture, a status icon, a gauge, words from a style
// sheet, or the address behind a name.
import { collapseSpaces, hasWords, truncate } from '../../text';
import { spellOut } from '../../text/typography';
import { paints } from '../contrast';
import { isDeclaredControl } from '../roles';
import { hasGeneratingRule } from '../style-rules';
import { attributeOf, lineageOf, rectOf, textContentOf } from '../tree';
import { conceals, isLegible, type Styled, styledOf } from '../visibility';
import { generatedTextOf } from './generated-text';

const LIMIT = 100;
const HAS_NO_PSEUDO = /^(input|select|textarea|img|canvas|video|audio|iframe|progress|meter|br|hr)$/;
const MAIL_ADDRESS = /[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+/;
const TOOLTIP = /^(title|data-(.*-)?(tooltip|tip|tippy|title)(-(content|text|title))?)$/;

/** The words that a style sheet puts into an element. */
export function styledTextOf(element: Element): string {
  if (hasGeneratingRule(element) === false) return '';
  const box = styledOf(element);
  const text = collapseSpaces(spellOut(generatedTextOf(box, '::before') + generatedTextOf(box, '::after')));
  return text && conceals(box) ? '' : text;
}

/** What hovering the element would tell, through the browser or a tooltip library. */
export function tooltipOf(element: Element): string {
  const names = Element.prototype.getAttributeNames.call(element).filter((name) => TOOLTIP.test(name));
  const texts = names.map((name) => collapseSpaces(attributeOf(element, name) ?? ''));
  return texts.find((text) => !/^(|true|false|tooltip|top|bottom|left|right)$|^[<{#]/.test(text)) ?? '';
}

/** The mail address or phone number that a name stands for, unless its text gives it already. */
export function addressOf(element: Element): string {
  const link = /^(?:mailto|tel):([^?]+)/i.exec(attributeOf(element, 'href') ?? '')?.[1]?.replaceAll('%40', '@');
  const told = attributeOf(element, 'email') ?? attributeOf(element, 'data-email') ?? attributeOf(element, 'title');
  const address = link ?? MAIL_ADDRESS.exec(told ?? '')?.[0];
  const bare = (text: string): string => text.replace(/[\s()-]/g, '').toLowerCase();
  return address && !bare(textContentOf(element) ?? '').includes(bare(address)) ? truncate(address, LIMIT) : '';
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

/** An empty element that is painted, as a status dot or an icon font's glyph is. */
function isIcon({ element, style }: Styled): boolean {
  const drawn = ['::before', '::after'].some((pseudo) => getComputedStyle(element, pseudo).content !== 'none');
  return drawn || paints(style) || style.borderTopWidth !== '0px';
}

/** The words for a picture, an icon or a gauge. */
function labelOf(box: Styled, tag: string): string {
  const { element } = box;
  if (tag === 'img') return attributeOf(element, 'alt')?.trim() || (isInControl(box) ? '' : tooltipOf(element));
  const role = attributeOf(element, 'role');
  const native = tag === 'progress' || tag === 'meter';
  const gauge = native || role === 'progressbar' || role === 'meter';
  const empty = !element.firstChild && /^(span|i|em|b|div|td)$|-/.test(tag);
  if (!gauge && !empty && tag !== 'svg' && role !== 'img') return '';
  const label = attributeOf(element, 'aria-label') ?? '';
  if (gauge) {
    const shown = native ? '' : (textContentOf(element) ?? '');
    return /\d/.test(shown) || isDecoration(element) ? '' : `${hasWords(shown) ? '' : label} ${readingOf(element)}`;
  }
  const title = tag === 'svg' ? (element.querySelector(':scope>title')?.textContent ?? '') : '';
  const told = label || title || tooltipOf(element);
  if (!told || isDecoration(element)) return '';
  if (tag === 'svg') return told;
  return (role === 'img' ? !hasWords(textContentOf(element) ?? '') : isIcon(box)) ? told : '';
}

function isInControl(box: Styled | undefined): boolean {
  return box !== undefined && (isDeclaredControl(box.element) || isInControl(box.parent));
}

/** What stands before and after an element's children, with its marks. */
export interface Drawn {
  before: string;
  after: string;
}

export const NOTHING_DRAWN: Drawn = { before: '', after: '' };

/** The caller knows that nothing hides the element's box. */
export function drawnTextOf(box: Styled, tag: string): Drawn {
  const { element, style } = box;
  const inControl = (): boolean => isInControl(box);
  const generates = element instanceof HTMLElement && !HAS_NO_PSEUDO.test(tag);
  const before = generates ? generatedTextOf(box, '::before', inControl) : '';
  const after = generates ? generatedTextOf(box, '::after', inControl) : '';
  const label = hasWords(before + after) ? '' : truncate(collapseSpaces(labelOf(box, tag)), LIMIT);
  const address = label ? '' : addressOf(element);
  if (!label && !address) return before || after ? { before, after } : NOTHING_DRAWN;
  const { width, height } = rectOf(element);
  // A control's icons are left to its name, which takes them up only when it has no words.
  const shown = width > 1 && height > 1 && style.visibility === 'visible' && (tag === 'img' || !inControl());
  return {
    before: shown && label ? ` ${label} ${before}` : before,
    after: shown && address && isLegible(box) ? `${after} <${address}> ` : after,
  };
}
