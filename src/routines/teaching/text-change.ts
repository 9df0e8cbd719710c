import { differences } from '../../page/edit-plan';
import { placesOf } from '../../page/field-content';
import type { FieldText, GestureOf } from '../../page/gesture';
import type { Span } from '../../text/words';

type Typing = Pick<GestureOf<'type'>, 'before' | 'after' | 'replaced' | 'multiline'>;

/** `whole` is for `input_text`, and the rest for `edit_text`. */
export interface TextChange {
  whole?: true;
  text: string;
  find?: string;
  format?: 'markdown';
}

const WORD = /[\p{L}\p{N}]/u;
const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' });

function boundariesOf(text: string): number[] {
  return [...Array.from(segmenter.segment(text), ({ index }) => index), text.length];
}

/** How many characters two texts share at their start and, of the rest, at their end. */
function sharedEnds(a: string, b: string): { head: number; tail: number } {
  const most = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < most && a[head] === b[head]) head++;
  while (tail < most - head && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  return { head, tail };
}

/** The span in whole words, with as few more around it as make it stand only once in the text. */
function uniqueAround(text: string, span: Span): Span {
  const boundaries = boundariesOf(text);
  let first = boundaries.findLastIndex((at) => at <= span.start);
  let last = boundaries.findIndex((at) => at >= span.end);
  for (let turn = 0; ; turn++) {
    const [start = 0, end = text.length] = [boundaries[first], boundaries[last]];
    const phrase = text.slice(start, end);
    const isWhole = start === 0 && end === text.length;
    if (isWhole || (WORD.test(phrase) && placesOf(phrase, { text, marks: [] }).length === 1)) return { start, end };
    // What stands before a place, such as a label, is likelier to stay than what follows it.
    if (first > 0 && (turn % 6 < 4 || end === text.length)) first--;
    else last++;
  }
}

function replacing(before: string, span: Span, text: string): TextChange {
  const { start, end } = uniqueAround(before, span);
  return { find: before.slice(start, end), text: before.slice(start, span.start) + text + before.slice(span.end, end) };
}

function editsOf(before: string, after: string): TextChange[] {
  if (after.startsWith(before)) return [{ text: after.slice(before.length) }];
  const { head, tail } = sharedEnds(before, after);
  const span = { start: head, end: before.length - tail };
  const written = after.slice(head, after.length - tail);
  const keepsLine = (line: string): boolean =>
    WORD.test(line) && before.slice(span.start, span.end).includes(`\n${line}\n`);
  if (!written.split('\n').some(keepsLine)) return [replacing(before, span, written)];
  // An undo or an editor's own command has changed several places. From the end, so that the offsets stay good.
  let text = before;
  return differences(before, after)
    .toReversed()
    .map((change) => {
      const edit = replacing(text, change, change.text);
      text = text.slice(0, change.start) + change.text + text.slice(change.end);
      return edit;
    });
}

/** In one line, only words that are put before or after the old ones leave those standing: 10 and 100 are two values. */
function keepsOldValue(before: string, after: string): boolean {
  const joint = after.startsWith(before)
    ? after.slice(before.length)
    : after.endsWith(before) && [...after.slice(0, -before.length)].reverse().join('');
  return Boolean(joint) && /^(?:[,;，；]|[^\p{L}\p{N}]*\s|\p{sc=Han}|[（【】、])/u.test(joint || '');
}

function marksIn({ text, markdown = text }: FieldText): string {
  return [...markdown.replace(/[^*_~`#>[\]]/g, '')].slice(text.replace(/[^*_~`#>[\]]/g, '').length).join('');
}

function rewrites({ before, after, replaced, multiline }: Typing): boolean {
  return (
    replaced || !before.text.trim() || !after.text.trim() || !(multiline || keepsOldValue(before.text, after.text))
  );
}

/** What to type so as to change a field as the person did. What they left standing is no part of it. */
export function changesOf(typing: Typing): TextChange[] {
  const { before, after } = typing;
  if (rewrites(typing))
    return [{ whole: true, text: after.markdown ?? after.text, ...(after.markdown && { format: 'markdown' }) }];
  if (marksIn(after).length === marksIn(before).length)
    return before.text === after.text ? [] : editsOf(before.text, after.text);
  return editsOf(before.markdown ?? before.text, after.markdown ?? after.text).map((edit) => ({
    ...edit,
    format: 'markdown',
  }));
}

/** Whether the second goes on with the first, and is no change at another place. */
export function continues(first: Typing, second: Typing): boolean {
  if (second.replaced && second.before.text !== '') return true;
  if (first.after.text !== second.before.text) return false;
  if (rewrites(first) || !first.multiline) return true;
  const between = first.after.text;
  const one = sharedEnds(first.before.text, between);
  const other = sharedEnds(between, second.after.text);
  // Where text repeats, the shared start runs past the true place, so each is also tried from the end.
  const reach = (a: string, b: string, head: number): number =>
    Math.min(
      head,
      Math.min(a.length, b.length) - sharedEnds([...a].reverse().join(''), [...b].reverse().join('')).head,
    );
  const [oneStart, otherStart] = [
    reach(first.before.text, between, one.head),
    reach(between, second.after.text, other.head),
  ];
  return otherStart <= between.length - one.tail && oneStart <= between.length - other.tail;
}
