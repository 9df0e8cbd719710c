import { fold } from '../../text/fold';
import { actionsIn, type Turn } from './history';
import type { CompactPage } from './page';

const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' });

function wordsIn(text: string): string[] {
  const segments = [...segmenter.segment(fold(text))];
  return segments.flatMap(({ segment, isWordLike }) => (isWordLike ? segment : []));
}

/** Without separators and the zeros that only pad, so that "$1,034.50" and "1034.5" are the same figure. */
function figuresIn(text: string): string[] {
  const figures = fold(text).match(/\d+(?:[.,]\d+)*/g) ?? [];
  return figures.map((figure) =>
    figure
      .replace(/,(?=\d{3}\b)/g, '')
      .replace(',', '.')
      .replace(/^0+(?=\d)|\.0+$|(?<=\.\d+?)0+$/g, ''),
  );
}

/** What the page shows, and what it said in passing after the latest action. */
function evidenceIn(shown: string, turn: Turn): string {
  const { toasts = [], dialog, copied } = actionsIn(turn).at(-1)?.effects ?? {};
  return [shown, ...toasts, dialog?.message, copied].join('\n');
}

// A small model that lacks an answer or a value tends to make one up. These checks catch much of that.

/** Whether every word of what the model says it copied is on the page. */
export function isOnPage(copied: string, page: CompactPage, turn: Turn): boolean {
  const words = wordsIn(copied);
  // The task's own words in a link or a field show only that the task is still to do, or what the run typed itself.
  const asked = new Set(wordsIn(turn.task));
  const shown = new Set(wordsIn(evidenceIn(words.every((word) => asked.has(word)) ? page.prose : page.content, turn)));
  return words.length > 0 && words.every((word) => shown.has(word));
}

/** What to tell the model if its answer does not follow from the words that it copied. */
export function doubtAbout(answer: string, copied: string, page: CompactPage, turn: Turn): string | undefined {
  const known = new Set(figuresIn([evidenceIn(page.content, turn), turn.task, turn.earlier?.answer].join('\n')));
  const figures = figuresIn(answer);
  const madeUp = figures.find((figure) => !known.has(figure));
  if (madeUp) return `The page does not show ${madeUp}. Give what it shows, or look elsewhere.`;
  // An answer that takes nothing from the page but words of the task was not read there.
  const asked = new Set([...wordsIn(turn.task), ...figuresIn(turn.task)]);
  const read = new Set(wordsIn(copied).filter((word) => !asked.has(word)));
  const isRead =
    read.size === 0 || wordsIn(answer).some((word) => read.has(word)) || figures.some((figure) => !asked.has(figure));
  return isRead ? undefined : "That answer is not on the page. Answer in the page's own words, or look elsewhere.";
}

/** Whether most of a text to be typed is in what the user gave. A stem will do, and so will a light rewording. */
export function isFromUser(typed: string, given: string): boolean {
  const source = fold(given);
  const known = new Set(wordsIn(given));
  const words = wordsIn(typed);
  const fromUser = words.filter((word) => known.has(word) || (word.length > 3 && source.includes(word)));
  return fromUser.length > words.length / 2 || (typed.length > 1 && given.includes(typed));
}
