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

/** A stretch of the text as Markdown, with a little around it. */
function excerptOf({ text, marks }: MarkedText, span: Span): string {
  const isShort = text.length <= QUOTED / 2;
  const [start, end] = isShort ? [0, text.length] : [Math.max(0, span.start - CONTEXT), span.end + CONTEXT];
  const inside = marks.filter(({ at }) => at >= start && at <= end).map((mark) => ({ ...mark, at: mark.at - start }));
  const shown = markdownOf({ text: text.slice(start, end).toWellFormed(), marks: inside });
  return `${start > 0 ? '…' : ''}${shown}${end < text.length ? '…' : ''}`;
}

function shown(field: FieldContent, span: Span): string | undefined {
  if (field.concealed) return field.concealed === 'sensitive' ? field.text && MASK : undefined;
  return excerptOf(field, span);
}

function readsAs(actual: string, expected: string, { formatting }: EditPlan): boolean {
  const [is, should] = [actual, expected].map((text) => linesAsTyped(text).join('\n'));
  return formatting ? is?.replace(/\s/g, '') === should?.replace(/\s/g, '') : is === should;
}

function withFormatting(plan: EditPlan, { marks }: MarkedText, outcome: EditOutcome): Result<EditOutcome> {
  const lost = plan.formatting?.filter((wanted) => !marks.some(({ kind }) => kind === wanted)) ?? [];
  if (lost.length === 0) return ok(outcome);
  return failure(
    'not_applied',
    `The words arrived, but the editor dropped this formatting: ${lost.join(', ')}. Do not enter them again; use select_text and its toolbar`,
  );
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
  if (field && (before.kind === 'rich' ? readsAs(field.text, expected, plan) : field.text === expected)) {
    const value = shown(field, written);
    const isPart = written.end - written.start < expected.length && value?.includes('…');
    const remark = value === undefined ? 'the text arrived' : isPart ? 'the rest is unchanged' : undefined;
    // A block that was turned into a heading or an item says so only among the others.
    return withFormatting(plan, allBlocks ?? field, { value, remark });
  }
  const [above = '', below = ''] = before.neighbours ?? [];
  if (allBlocks && readsAs(allBlocks.text, `${above}\n${expected}\n${below}`, plan)) {
    const value = excerptOf(allBlocks, { start: above.length + written.start, end: above.length + written.end });
    return withFormatting(plan, allBlocks, { value, remark: 'the editor put it in blocks of its own' });
  }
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
