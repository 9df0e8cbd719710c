import { quote } from '../../text';
import { actionsIn, type Turn } from './history';
import type { CompactPage } from './page';

const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' });

function wordsIn(text: string): string[] {
  const segments = [...segmenter.segment(text.normalize('NFKC').toLowerCase())];
  return segments.flatMap(({ segment, isWordLike }) => (isWordLike ? segment : []));
}

/** Without separators and the zeros that only pad, so that "$1,034.50" and "1034.5" are the same figure. */
function figuresIn(text: string): string[] {
  const figures = text.normalize('NFKC').match(/\d+(?:[.,]\d+)*/g) ?? [];
  return figures.map((figure) =>
    figure
      .replace(/,(?=\d{3}\b)/g, '')
      .replace(',', '.')
      .replace(/^0+(?=\d)|\.0+$|(?<=\.\d+?)0+$/g, ''),
  );
}

/**
 * Tells the model which part of its answer the page does not show, if any: a word of the line that it says it found, or
 * a figure. A small model that has not found the answer tends to make one up.
 */
export function ungroundedPart(
  { found, answer }: { found: string; answer: string },
  page: CompactPage,
  turn: Turn,
): string | undefined {
  const { toasts = [], dialog } = actionsIn(turn).at(-1)?.effects ?? {};
  const seen = [page.text, ...toasts, dialog?.message].join('\n');
  const words = new Set(wordsIn(seen));
  const copied = wordsIn(found);
  if (copied.length === 0 || !copied.every((word) => words.has(word))) {
    return `The page does not say ${quote(found, 100)}. Copy its words exactly, or look elsewhere.`;
  }
  const known = new Set(figuresIn([seen, turn.task, turn.earlier?.answer].join('\n')));
  const madeUp = figuresIn(answer).find((figure) => !known.has(figure));
  return madeUp && `The page does not show ${madeUp}. Give what it shows, or look elsewhere.`;
}
