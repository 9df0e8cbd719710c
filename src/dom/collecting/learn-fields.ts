// From the values on one record's page to a pattern for the pages of the others.
import type { ColumnExample, Learnt, PagePattern, Unmatched } from '../../page/collecting';
import { closest, descendantsOf, lineageOf } from '../tree';
import { anchorsOf, assign, fieldOf, type Match, matchesOf, textOfMatch } from './find-example';
import { placeOfDocument } from './shapes';

const LEVELS_ABOVE_ANCHOR = 4;
const LARGEST_VALUE = 1500;

function matchesAround(anchor: Element, column: ColumnExample): Match[] {
  for (const element of lineageOf(anchor).take(LEVELS_ABOVE_ANCHOR)) {
    if (!descendantsOf(element).drop(LARGEST_VALUE).next().done) break;
    const chain = [...lineageOf(element)].reverse().slice(1);
    const found = chain[0] === document.body ? matchesOf(chain, column) : [];
    if (found.length > 0) return found;
  }
  return [];
}

/** A breadcrumb or a menu repeats the title, but may shorten it or move it. */
function rated(match: Match): Match {
  const element = match.chain.at(-1) ?? null;
  const change = closest(element, 'nav,[role=navigation]') ? -2 : closest(element, 'h1') ? 1 : 0;
  return { ...match, score: match.score + change };
}

export function learnFields(columns: ColumnExample[]): Learnt<PagePattern> | Unmatched {
  const anchors = anchorsOf(columns);
  const options = columns.map((column, at) => {
    const found = (anchors[at] ?? []).flatMap((anchor) => matchesAround(anchor, column));
    return [...new Map(found.map((match) => [match.chain.at(-1), rated(match)])).values()];
  });
  const { chosen, ambiguous } = assign(options);
  const missing = columns.filter((_column, at) => !chosen[at]).map(({ name }) => name);
  if (missing.length > 0) return { missing };
  const fields = chosen.flatMap((match) => (match ? fieldOf(match, [document.body], () => true) : []));
  return {
    pattern: { fields, place: placeOfDocument() },
    texts: chosen.flatMap((match) => (match ? textOfMatch(match) : [])),
    ambiguous: ambiguous.flatMap((at) => columns[at]?.name ?? []),
  };
}
