// Whether a field holds what an edit should have left in it.
import { failure, ok, type Result } from '../result';
import { quote } from '../text';
import type { EditPlan } from './edit-plan';
import { type FieldContent, linesAsTyped, type MarkedText, markdownOf, type Span } from './field-content';
import { MASK } from './snapshot';

/** A field after an edit. `allBlocks` is the text of all rich text fields of its page, since an edit may split a block. */
export interface ReadBack {
  field?: FieldContent;
  allBlocks?: MarkedText;
}

/** `value` is the new text in its context, as the model may see it. */
export interface EditOutcome {
  value?: string;
  remark?: string;
}

const CONTEXT = 60;
const QUOTED = 300;

function sliceOf({ text, marks }: MarkedText, start: number, end: number): MarkedText {
  const inside = marks.filter(({ at }) => at >= start && at <= end).map((mark) => ({ ...mark, at: mark.at - start }));
  return { text: text.slice(start, end).toWellFormed(), marks: inside };
}

/** A stretch of the text as Markdown, with a little around it. */
function excerptOf(whole: MarkedText, span: Span): string {
  const { length } = whole.text;
  const [start, end] = length <= QUOTED / 2 ? [0, length] : [Math.max(0, span.start - CONTEXT), span.end + CONTEXT];
  return `${start > 0 ? '…' : ''}${markdownOf(sliceOf(whole, start, end))}${end < length ? '…' : ''}`;
}

function shown(field: FieldContent, span: Span): string | undefined {
  if (field.concealed) return field.concealed === 'sensitive' ? field.text && MASK : undefined;
  return excerptOf(field, span);
}

function readsAs(actual: string, expected: string): boolean {
  return linesAsTyped(actual).join('\n') === linesAsTyped(expected).join('\n');
}

/** `before` is what stands before the field's own text in `read`. */
function withFormatting(plan: EditPlan, read: MarkedText, before: string, outcome: EditOutcome): Result<EditOutcome> {
  // Editors add and drop blank lines, so places are compared by the characters that show.
  const rank = (text: string, at: number): number => linesAsTyped(text.slice(0, at)).join('').replace(/ /g, '').length;
  const [from = 0, to = 0] = [plan.written.start, plan.written.end].map((at) =>
    rank(before + plan.expected, before.length + at),
  );
  const isWritten = (at: number): boolean => rank(read.text, at) >= from && rank(read.text, at) < to;
  const lost =
    plan.formatting?.filter((wanted) => !read.marks.some(({ kind, at }) => kind === wanted && isWritten(at))) ?? [];
  if (lost.length === 0) return ok(outcome);
  return failure(
    'not_applied',
    `The words arrived, but the editor dropped this formatting: ${lost.join(', ')}. Do not enter them again; use select_text and its toolbar`,
  );
}

/** The Markdown that the field would have if only the plan's text were put in, with its own marks kept around it. */
function markdownAfter({ text, marks }: MarkedText, { expected, written }: EditPlan): string {
  const growth = expected.length - text.length;
  const kept = marks.flatMap((mark) => {
    if (mark.at <= written.start) return written.start > 0 ? [mark] : [];
    return mark.at >= written.end - growth && written.end < expected.length ? [{ ...mark, at: mark.at + growth }] : [];
  });
  return markdownOf({ text: expected, marks: kept });
}

/** An editor that gives no account of its text is judged by the lines that it draws. */
function checkOpaque(before: FieldContent, plan: EditPlan, field: FieldContent | undefined): Result<EditOutcome> {
  const typed = linesAsTyped(plan.steps.at(-1)?.text ?? '').at(-1) ?? '';
  const count = (text = ''): number => linesAsTyped(text).join('').split(typed).length;
  if (field && typed && count(field.text) > 1 && field.text !== before.text)
    return ok({ value: shown(field, { start: 0, end: QUOTED }), remark: 'that is what the editor draws' });
  if (before.text && field?.text === before.text && !before.concealed && (!typed || count(field.text) === 1))
    return failure('not_applied', 'The editor shows no change, so the text did not arrive');
  return ok({ remark: 'the text was sent, but nothing on the page shows whether it arrived' });
}

export function checkEdit(before: FieldContent, plan: EditPlan, { field, allBlocks }: ReadBack): Result<EditOutcome> {
  const { expected, written } = plan;
  if (before.kind === 'opaque') return checkOpaque(before, plan, field);
  const [above = '', below = ''] = before.neighbours ?? [];
  if (field && (before.kind === 'rich' ? readsAs(field.text, expected) : field.text === expected)) {
    const value = shown(field, written);
    const isPart = written.end - written.start < expected.length && value?.includes('…');
    const remark = value === undefined ? 'the text arrived' : isPart ? 'the rest is unchanged' : undefined;
    // A block that was turned into a heading or an item says so only among the others.
    return withFormatting(plan, allBlocks ?? field, allBlocks ? above : '', { value, remark });
  }
  if (allBlocks && readsAs(allBlocks.text, `${above}\n${expected}\n${below}`)) {
    const [start, end] = [above ? above.length + 1 : 0, allBlocks.text.length - (below ? below.length + 1 : 0)];
    const value = excerptOf(sliceOf(allBlocks, start, end), written);
    return withFormatting(plan, allBlocks, above, { value, remark: 'the editor put it in blocks of its own' });
  }
  if (field?.kind === 'rich' && !plan.formatting && readsAs(markdownOf(field), markdownAfter(before, plan)))
    return ok({ value: shown(field, written), remark: 'the editor turned its Markdown into formatting' });
  // A canvas empties its unseen field as it takes the text.
  if (before.concealed === 'unseen' && field?.concealed !== undefined) return checkOpaque(before, plan, undefined);
  if (!field) return failure('not_applied', 'The field went away, and the text is not on the page; look at it');
  if (field.text === before.text) return failure('not_applied', 'The field did not take the text, and is unchanged');
  let at = 0;
  while (at < expected.length && field.text[at] === expected[at]) at++;
  const holds = quote(shown(field, { start: at, end: at + QUOTED / 2 }) ?? '', QUOTED);
  return failure(
    'not_applied',
    `The field changed, but not as asked: it has ${field.text.length} characters, not ${expected.length}, and reads ${holds}. Correct it, or undo with Control+z`,
  );
}
