import { collapseSpaces } from '../text';
import type { Span } from '../text/words';

export type Formatting = 'heading' | 'list' | 'quote' | 'link' | 'bold' | 'italic' | 'strikethrough' | 'code' | 'image';

/** Markdown that stands before the character at `at`. Only the mark that opens a stretch has a `kind`. */
export interface TextMark {
  at: number;
  text: string;
  kind?: Formatting;
}

/** A text with one `\n` between blocks, and its formatting in order. */
export interface MarkedText {
  text: string;
  marks: TextMark[];
}

/** What a focused field holds. It is unmasked, so whoever shows it checks `concealed` and `standIn` first. */
export interface FieldContent extends MarkedText {
  /**
   * `plain` is an input or a textarea, and `rich` a `contenteditable`. `code` keeps its own text and caret, and gives them
   * on request. `opaque` gives only the lines that it draws, if any.
   */
  kind: 'plain' | 'rich' | 'code' | 'opaque';
  selection: Span;
  /** It is a password or the like, or a person could not see it. */
  concealed?: 'sensitive' | 'unseen';
  /** It holds a secret, and this is shown instead of its text. */
  standIn?: string;
  /** The page's other rich text fields before and after it. A block editor has one for each block. */
  neighbours?: [before: string, after: string];
}

export function markdownOf({ text, marks }: MarkedText): string {
  const pieces = marks.map((mark, at) => text.slice(marks[at - 1]?.at ?? 0, mark.at) + mark.text);
  return pieces.join('') + text.slice(marks.at(-1)?.at ?? 0);
}

/** Where an offset of the Markdown lies in the text. One inside a mark goes to where the mark stands. */
export function offsetInText({ marks }: MarkedText, inMarkdown: number): number {
  let skipped = 0;
  for (const { at, text } of marks) {
    if (inMarkdown <= at + skipped) break;
    if (inMarkdown <= at + skipped + text.length) return at;
    skipped += text.length;
  }
  return inMarkdown - skipped;
}

/** Characters that look alike, and that a model copies as the plain one. The length stays the same. */
function plainly(text: string): string {
  return text
    .replace(/[\u00a0\u202f]/g, ' ')
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"');
}

/** Every place where `phrase` stands exactly or, if there is none, but for look-alike characters. Places may overlap. */
function occurrencesOf(phrase: string, text: string): Span[] {
  const search = (needle: string, haystack: string): Span[] => {
    const spans: Span[] = [];
    for (let at = haystack.indexOf(needle); needle && at >= 0; at = haystack.indexOf(needle, at + 1))
      spans.push({ start: at, end: at + needle.length });
    return spans;
  };
  const exact = search(phrase, text);
  return exact.length > 0 ? exact : search(plainly(phrase), plainly(text));
}

/** The places of a phrase that was copied from the text or from its Markdown. `inMarkdown` has their offsets there. */
export function placesOf(phrase: string, content: MarkedText): (Span & { inMarkdown?: number })[] {
  const places = occurrencesOf(phrase, content.text);
  if (places.length > 0 || content.marks.length === 0) return places;
  return occurrencesOf(phrase, markdownOf(content)).map(({ start, end }) => ({
    start: offsetInText(content, start),
    end: offsetInText(content, end),
    inMarkdown: start,
  }));
}

/** The non-blank lines, without what a rich text editor changes by itself: spacing and typography. */
export function linesAsTyped(text: string): string[] {
  return plainly(text)
    .replace(/…/g, '...')
    .replace(/[–—]|--+/g, '-')
    .replace(/\u200b|\ufe0f/g, '')
    .split('\n')
    .map(collapseSpaces)
    .filter(Boolean);
}
