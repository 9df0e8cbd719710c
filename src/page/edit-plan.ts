// How a field's text is changed: which stretches are replaced, and what it must hold afterwards.
import { diffArrays } from 'diff';
import { failure, ok, type Result } from '../result';
import { graphemesOf, quote } from '../text';
import type { Span } from '../text/words';
import { type FieldContent, type Formatting, markdownOf, offsetInText, placesOf } from './field-content';
import { excerptsOf } from './passages';
import { richInputOf } from './rich-input';

export interface Entry {
  text: string;
  format?: 'markdown';
  /** If the text holds secrets: the same with their placeholders. */
  written?: string;
}

export interface Replacement extends Span {
  text: string;
  /** The text with its formatting. */
  html?: string;
}

export interface EditPlan {
  /** In order. Each one's offsets hold once those before it are done. */
  steps: Replacement[];
  /** The field's whole text afterwards. */
  expected: string;
  /** Where the new text stands in `expected`. */
  written: Span;
  /** What the new text must have, if it is pasted as Markdown. */
  formatting?: Formatting[];
  links?: string[];
  /** What the old text had and the new one must not. */
  without?: Formatting[];
  /** How many images the text that is replaced holds. */
  imagesReplaced: number;
  /** `expected` holds a secret. */
  hasSecret?: boolean;
}

/** Texts that differ in more words than this are replaced in one piece. */
const MAX_DIFFERENCES = 400;

function replaced(text: string, { start, end, text: inserted }: Replacement): string {
  return text.slice(0, start) + inserted + text.slice(end);
}

/** The one place of a phrase in a field, or a failure that gives the count. */
export function onlyPlaceOf(phrase: string, content: FieldContent): Result<ReturnType<typeof placesOf>[number]> {
  const [place, ...others] = placesOf(phrase, content);
  if (place && others.length === 0) return ok(place);
  const counted = `${quote(phrase, 80)} occurs ${place ? others.length + 1 : 0} times in the field, so nothing was done`;
  if (place) return failure('ambiguous', `${counted}; give more of the text around it`);
  const near = excerptsOf(content.text, phrase);
  const hint = near ? `it has ${quote(near, 600)}` : 'look for a few of its words with find_text';
  return failure('not_found', `${counted}; ${hint}`);
}

/** The stretches of `from` that differ in `to`, in whole words, so that a new word takes the formatting of the old. */
export function differences(from: string, to: string): Replacement[] {
  const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' });
  const [before, after] = [from, to].map((text) => Array.from(segmenter.segment(text), ({ segment }) => segment));
  const changes = diffArrays(before ?? [], after ?? [], { maxEditLength: MAX_DIFFERENCES });
  if (!changes) return [{ start: 0, end: from.length, text: to }];
  const found: Replacement[] = [];
  let at = 0;
  for (const { added, removed, value } of changes) {
    const text = value.join('');
    if ((added || removed) && found.at(-1)?.end !== at) found.push({ start: at, end: at, text: '' });
    if (!added) at += text.length;
    const last = found.at(-1) as Replacement;
    if (added) last.text += text;
    else if (removed) last.end = at;
  }
  return found;
}

/** Joins neighbours with no formatting or paragraph break between them, so that one undo takes them back. */
function joined(steps: Replacement[], { kind, text, marks }: FieldContent): Replacement[] {
  const all: Replacement[] = [];
  for (const step of steps) {
    const last = all.at(-1);
    const between = last ? text.slice(last.end, step.start) : '';
    const isApart =
      !last ||
      marks.some(({ at }) => at > last.start && at < Math.max(step.end, step.start + 1)) ||
      (kind === 'rich' && between.includes('\n'));
    if (isApart) all.push({ ...step });
    else Object.assign(last, { end: step.end, text: last.text + between + step.text });
  }
  return all;
}

/**
 * At the edge of a link or a bold word, editors disagree on the formatting of new text. So it is typed one character
 * inside the stretch that it belongs to, and that character is deleted afterwards.
 */
function withinFormatting(step: Replacement, content: FieldContent): Replacement[] {
  const { text, marks } = content;
  const { start, end } = step;
  const inline = marks.filter((mark) => !/\s$/.test(mark.text));
  const isAtEdge = inline.some(({ at }) => at === start || at === end);
  if (!isAtEdge || !step.text || step.text.includes('\n') || marks.some(({ at }) => at > start && at < end))
    return [step];
  const [first = '\n'] = graphemesOf(text.slice(start, Math.max(end, start + 9)));
  const inside = start + first.length;
  const deleting = (from: number, to: number): Replacement => ({ start: from, end: to, text: '' });
  if (start === end) {
    // What begins with a space or a sign belongs to the text that follows.
    const belongsAfter =
      first !== '\n' && /^[^\p{L}\p{N}]/u.test(step.text) && !inline.some(({ at, kind }) => at === start && kind);
    return belongsAfter ? [{ start: inside, end: inside, text: step.text + first }, deleting(start, inside)] : [step];
  }
  // A comma or a full stop that is added to a stretch stays outside it.
  const [, words, tail] = /^(.+?)([,.;:!?](?: .*)?)$/s.exec(step.text) ?? [];
  const old = text.slice(start, end);
  if (
    words &&
    tail &&
    inline.some(({ at, kind }) => at === end && !kind) &&
    !/[,.;:!?]/.test(old) &&
    old.split(' ').length <= words.split(' ').length
  )
    return [
      { start: end, end, text: tail },
      { start, end, text: words },
    ].flatMap((part) => withinFormatting(part, content));
  if (inside >= end && inline.some(({ at }) => at === end)) return [step];
  const typed = inside + step.text.length;
  const rest = inside < end ? [deleting(typed, typed + end - inside)] : [];
  return [{ start: inside, end: inside, text: step.text }, ...rest, deleting(start, inside)];
}

function planOf(content: FieldContent, steps: Replacement[]): EditPlan {
  const expected = steps.toReversed().reduce(replaced, content.text);
  const { length } = content.text;
  return {
    steps: steps.toReversed(),
    expected,
    imagesReplaced: content.marks.filter(
      ({ at, kind }) => kind === 'image' && steps.some(({ start, end }) => start < at && at < end),
    ).length,
    written: { start: steps[0]?.start ?? 0, end: (steps.at(-1)?.end ?? length) + expected.length - length },
  };
}

function planMarkdown(content: FieldContent, { start, end }: Span, markdown: string): EditPlan {
  const input = richInputOf(markdown);
  const [, before = '', after = ''] = /^(\s*).*?(\s*)$/s.exec(markdown) ?? [];
  const isBlock = !input.inline || before.includes('\n');
  const midLine = start > 0 && content.text[start - 1] !== '\n';
  // Editors drop the spaces at the ends of pasted HTML, so those are typed.
  const [lead, trail] = isBlock ? ['', ''] : [before, after.replaceAll('\n', '')];
  const spaces = lead + trail ? [{ start, end, text: lead + trail }] : [];
  const place = spaces.length > 0 ? { start: start + lead.length, end: start + lead.length } : { start, end };
  const blocks = input.inline ? `<p>${input.html}</p>` : input.html;
  // The first pasted block runs on from the caret's line, so an empty one goes ahead.
  const html = isBlock ? (midLine ? '<p><br></p>' : '') + blocks : input.html;
  const text = isBlock && midLine ? `\n${input.text}` : input.text;
  return {
    ...planOf(content, [{ start, end, text: lead + text + trail }]),
    steps: [...spaces, { ...place, text, html }],
    formatting: input.formatting,
    links: input.links,
  };
}

function isRichEntry({ kind }: FieldContent, { text, format }: Entry): boolean {
  return kind === 'rich' && format === 'markdown' && text.trim() !== '' && richInputOf(text).text !== text.trim();
}

/** Puts the text in place of a span. Markdown is formatted only in rich text: elsewhere it is what the field takes. */
export function planReplacing(content: FieldContent, span: Span, entry: Entry): EditPlan {
  if (isRichEntry(content, entry)) return planMarkdown(content, span, entry.text);
  return planOf(content, [{ start: span.start, end: span.end, text: entry.text }]);
}

/** Turns the one occurrence of `find` into the text, and leaves what they share as it is, formatting included. */
export function planEditing(content: FieldContent, find: string, entry: Entry): Result<EditPlan> {
  const found = onlyPlaceOf(find, content);
  if (!found.ok) return found;
  const { inMarkdown, ...span } = found.value;
  const changes = differences(find, entry.text);
  const toText = (at: number): number =>
    inMarkdown === undefined ? span.start + at : offsetInText(content, inMarkdown + at);
  const steps = changes.map(({ start, end, text }) => ({ start: toText(start), end: toText(end), text }));
  const changesMarks = (): boolean =>
    steps.some(({ start, end }, at) => end - start !== (changes[at]?.end ?? 0) - (changes[at]?.start ?? 0)) ||
    marksIn(entry.text) !== marksIn(find) ||
    changes.some(({ start }) => isInsideMark(content, (inMarkdown ?? 0) + start));
  const rewrite = (): EditPlan => {
    const plan = planReplacing(content, span, { ...entry, format: 'markdown' });
    const had = inMarkdown === undefined ? [] : richInputOf(find).formatting;
    return { ...plan, without: had.filter((kind) => !plan.formatting?.includes(kind)) };
  };
  const inPlace = (): EditPlan => {
    const plan = planOf(content, joined(steps, content));
    return { ...plan, steps: plan.steps.flatMap((step) => withinFormatting(step, content)) };
  };
  const plan = (inMarkdown === undefined ? isRichEntry(content, entry) : changesMarks()) ? rewrite() : inPlace();
  const isImageNamed = inMarkdown !== undefined && !entry.text.includes('![');
  if (plan.imagesReplaced === 0 || isImageNamed) return ok(plan);
  return failure('invalid', 'That would delete an image, so nothing was done; edit the text on each side of it');
}

/** How many characters of some Markdown are marks. */
function marksIn(markdown: string): number {
  const visible = (text: string): number => text.replace(/\s/g, '').length;
  return visible(markdown) - visible(richInputOf(markdown).text);
}

function isInsideMark(content: FieldContent, at: number): boolean {
  const [before, here, after] = [at - 1, at, at + 1].map((offset) => offsetInText(content, offset));
  return before === here && here === after && at < markdownOf(content).length;
}
