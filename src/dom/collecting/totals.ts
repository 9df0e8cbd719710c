import { ROW_NOUN } from '../../lexicon/dom';
import type { StatedTotal } from '../../page/collecting';

const COUNT = String.raw`\d{1,3}(?:[,.\u00a0\u202f ]\d{3})+(?!\d)|\d+`;
/** "21–40 of 104" and "21 to 40 of 104", in any language that keeps this order. */
const RANGE = new RegExp(
  String.raw`(?<![\d/.:-])(${COUNT})(?: ?[-–—] ?| \p{L}{1,4} )(${COUNT})(?: \p{L}{1,9}){1,3} (${COUNT})`,
  'u',
);
const SHARE = new RegExp(`(${COUNT}) (?:of|von|sur|de) (${COUNT})`, 'iu');
const COUNTED = new RegExp(`(?<![\\d#])(${COUNT}) ?(?=(\\p{L}.*))`, 'gu');

function numberOf(text = ''): number {
  return Number(text.replace(/\D/g, ''));
}

/** The number of rows that a short text near a list states. */
export function totalIn(text: string): StatedTotal | undefined {
  const [from = 0, to = 0, all = 0] = RANGE.exec(text)?.slice(1).map(numberOf) ?? [];
  if (all > 0 && from <= to && to <= all) return { count: all, text, certain: true };
  const counted = [...text.matchAll(COUNTED)].findLast(
    (match) => ROW_NOUN.test(match[2] ?? '') && !/ per |\/ ?page/.test(text),
  );
  const share = /page|seite|página|step/i.test(text) ? undefined : SHARE.exec(text)?.[2];
  const count = counted?.[1] ?? share;
  return count ? { count: numberOf(count), text, certain: false } : undefined;
}

/** "Page 2 of 6". */
export function pagesIn(text: string): { page: number; pages: number } | undefined {
  const [, page, pages] = /(?:page|seite|página|第) ?(\d+) ?(?:of|von|sur|de|\/|页.?共) ?(\d+)/i.exec(text) ?? [];
  return page ? { page: Number(page), pages: Number(pages) } : undefined;
}
