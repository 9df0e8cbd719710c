// Which of an element's children is the one that the example had, when some are missing and others added.
import type { PathStep, Shape } from '../../page/collecting';

/** A smaller lead over the next best reading is chance. */
const CLEAR_LEAD = 0.2;

export function signatureOf({ tag, marks }: Pick<Shape, 'tag' | 'marks'>): string {
  return [tag, ...marks].join(' ');
}

/** The share of all their items that two lists have in common. */
export function overlapOf(a: string[], b: string[]): number {
  const [ours, theirs] = [new Set(a), new Set(b)];
  const all = ours.union(theirs).size;
  return all === 0 ? 1 : ours.intersection(theirs).size / all;
}

/** Letters, digits, and the signs that tell a price, a date or a mail address from other text. */
function kindsIn(text: string): string[] {
  const signs = text.match(/[\p{Sc}@%#★]|(?<=\d)[-/:](?=\d)/gu) ?? [];
  return [...(/\p{L}/u.test(text) ? ['a'] : []), ...(/\d/.test(text) ? ['9'] : []), ...signs];
}

/** From 0 to 1: whether two texts are the same kind of value. */
export function textLikeness(a: string, b: string): number {
  return overlapOf(kindsIn(a), kindsIn(b));
}

function sharesWord(a: string, b: string): boolean {
  const wordsOf = (text: string): string[] => text.match(/\p{L}{2,}/gu)?.map((word) => word.replace(/s$/, '')) ?? [];
  const theirs = wordsOf(b);
  return wordsOf(a).some((word) => theirs.includes(word));
}

/** Zero if `other` cannot stand for `own`. Classes may name a field or only its state, so the text has a say. */
function fitOf(own: Shape, other: Shape): number {
  const shared = own.marks.filter((mark) => other.marks.includes(mark)).length;
  const isSame = shared === own.marks.length && shared === other.marks.length;
  if (own.tag !== other.tag && !(isSame && shared > 0)) return 0;
  const likeness = textLikeness(own.text, other.text);
  const content = 2 * likeness + overlapOf(own.inner, other.inner) + (sharesWord(own.text, other.text) ? 1 : 0);
  if (isSame) return (shared > 0 ? 3 : 1) + content;
  if (shared > 0 && shared === Math.min(own.marks.length, other.marks.length)) return 2 + content;
  const isWrapper = own.inner.length > 0 && overlapOf(own.inner, other.inner) >= 0.5;
  // Some tags say by themselves what they hold.
  if (likeness < 1 && !isWrapper && !/^(a|h[1-6]|time|img)$/.test(own.tag)) return 0;
  return overlapOf(own.marks, other.marks) + content / 2;
}

/** For each count of `others`, from their start, the best sum of fits that keeps both lists in order. */
function bestSums(own: Shape[], others: Shape[]): number[] {
  let sums = Array<number>(others.length + 1).fill(0);
  for (const shape of own) {
    const next = [0];
    for (const [at, other] of others.entries())
      next.push(Math.max(next[at] ?? 0, sums[at + 1] ?? 0, (sums[at] ?? 0) + fitOf(shape, other)));
    sums = next;
  }
  return sums;
}

/** The place among `others` of the step's element. `unsure`: two readings are as good as each other. */
export function align({ siblings, at, rivals, varies }: PathStep, others: Shape[]): number | 'unsure' | undefined {
  const own = siblings[at];
  if (!own) return undefined;
  const [signatures, ours] = [others.map(signatureOf), siblings.map(signatureOf)];
  const isUnique = ours.indexOf(signatureOf(own)) === ours.lastIndexOf(signatureOf(own));
  if ((isUnique || !varies) && signatures.join() === ours.join()) return at;
  const [before, after] = [siblings.slice(0, at), siblings.slice(at + 1)];
  const [ahead, behind] = [bestSums(before, others), bestSums(after.toReversed(), others.toReversed())];
  const readings = others.flatMap((other, place): { place?: number; sum: number }[] => {
    const fit = rivals.includes(signatures[place] ?? '') ? 0 : fitOf(own, other);
    return fit > 0 ? [{ place, sum: (ahead[place] ?? 0) + fit + (behind[others.length - place - 1] ?? 0) }] : [];
  });
  // Something of another look stands in its very place.
  const isReplaced =
    others.length === siblings.length && others[at]?.tag === own.tag && !rivals.includes(signatures[at] ?? '');
  if (readings.length === 0 && isReplaced && others[at]?.text && siblings.length > 1) return 'unsure';
  readings.push({ sum: bestSums([...before, ...after], others).at(-1) ?? 0 });
  const [best, second] = readings.sort((a, b) => b.sum - a.sum);
  return best && second && best.sum - second.sum < CLEAR_LEAD ? 'unsure' : best?.place;
}
