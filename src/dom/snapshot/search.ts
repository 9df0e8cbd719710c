import { excerpt, SHOWN_MATCHES } from '../../page/passages';
import { nameOf } from '../names';
import { isField } from '../roles';
import type { SnapshotNode } from './nodes';

const ROW_LINES = 8;

/** Spacing and cell borders differ between what a person types and what a page holds. */
function squeezed(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s|^]+/g, '');
}

/** The lines of the row that `at` is in, or else its neighbours. */
function contextOf(pieces: SnapshotNode[], at: number): [first: number, last: number] {
  const depthAt = (position: number): number => pieces[position]?.depth ?? -1;
  let first = at;
  while (depthAt(at + 1) <= depthAt(at) && at - first < ROW_LINES && depthAt(first) >= depthAt(at) && first > 0)
    first--;
  if (depthAt(first) >= depthAt(at)) first = at;
  let last = at;
  while (last - at < ROW_LINES && depthAt(last + 1) > depthAt(first)) last++;
  return first < last ? [first, last] : [Math.max(0, at - 1), Math.min(pieces.length - 1, at + 2)];
}

export interface Matches {
  /** Each of the first matches, and the pieces around it. */
  passages: { match: SnapshotNode; context: SnapshotNode[] }[];
  total: number;
}

/** Finds a text also where it runs across links and cells. */
export function findMatches(pieces: SnapshotNode[], wanted: string): Matches {
  const texts = pieces.map(({ kind, text, element }) =>
    squeezed(kind === 'control' && (!text || isField(element)) ? nameOf(element) : text),
  );
  const [all, needle] = [texts.join(''), squeezed(wanted)];
  const passages: Matches['passages'] = [];
  let [total, at, end, shownUpTo] = [0, -1, 0, -1];
  for (let found = all.indexOf(needle); needle && found >= 0; found = all.indexOf(needle, Math.max(end, found + 1))) {
    while (end <= found) end += texts[++at]?.length ?? Infinity;
    total++;
    if (at <= shownUpTo || passages.length >= SHOWN_MATCHES) continue;
    const [first, last] = contextOf(pieces, at);
    const context = pieces.slice(Math.max(first, shownUpTo + 1), last + 1).map((piece) => ({
      ...piece,
      text: excerpt(piece.text, Math.max(0, piece.text.toLowerCase().indexOf(wanted.toLowerCase())), wanted.length),
    }));
    passages.push({ match: pieces[at] as SnapshotNode, context });
    shownUpTo = last;
  }
  return { passages, total };
}
