import { truncate } from '.';

const SHORT = 120;
const CONTEXT = 30;
const LONGEST_WORD = 200;
const LIMIT = 1000;
const GAP = '…';

function sentencesOf(text: string): string[] {
  return text.split(/(?<=[.!?] |[\n。！？])/);
}

/** The sentences that `other` lacks, with a mark for each stretch that is left out. */
function missingFrom(other: string[], sentences: string[]): string {
  const left = new Map<string, number>();
  for (const sentence of other) left.set(sentence.trim(), (left.get(sentence.trim()) ?? 0) + 1);
  const parts: string[] = [];
  for (const sentence of sentences) {
    const count = left.get(sentence.trim()) ?? 0;
    left.set(sentence.trim(), count - 1);
    if (count <= 0) parts.push(sentence);
    else if (parts.at(-1) !== `${GAP} `) parts.push(`${GAP} `);
  }
  return parts.join('').trim();
}

/** How much of the texts' common start can go. The cut is between words, so that it splits no secret. */
function sharedLength(
  at: (text: string, offset: number) => string | undefined,
  a: string,
  b: string,
  most: number,
): { same: number; cut: number } {
  let same = 0;
  while (same < most && at(a, same) === at(b, same)) same++;
  let cut = same - CONTEXT;
  while (cut > 0 && same - cut < LONGEST_WORD && /\S/.test(at(a, cut - 1) ?? '')) cut--;
  return { same, cut: Math.max(0, cut) };
}

function withoutSharedEnds(a: string, b: string): [string, string] {
  const most = Math.min(a.length, b.length);
  const start = sharedLength((text, offset) => text[offset], a, b, most);
  const end = sharedLength((text, offset) => text.at(-1 - offset), a, b, most - start.same);
  const middleOf = (text: string): string =>
    `${start.cut ? GAP : ''}${text.slice(start.cut, text.length - end.cut).trim()}${end.cut ? GAP : ''}`.toWellFormed();
  return [middleOf(a), middleOf(b)];
}

/** Two versions of a text, short enough to compare by eye: whole if they are short, and else the parts that differ. */
export function differenceOf(was: string, now: string): { was: string; now: string } {
  if (Math.max(was.length, now.length) <= SHORT) return { was, now };
  const [old, current] = [sentencesOf(was), sentencesOf(now)];
  const [removed, added] = [missingFrom(current, old), missingFrom(old, current)];
  // Sentences that have only moved are missing from neither.
  const [before, after] = removed === added ? withoutSharedEnds(was, now) : withoutSharedEnds(removed, added);
  return { was: truncate(before, LIMIT), now: truncate(after, LIMIT) };
}
