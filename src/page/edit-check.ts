// Whether a field holds what an edit should have left in it.
import { failure, ok, type Result } from '../result';
import { quote } from '../text';
import type { Span } from '../text/words';
import type { EditPlan } from './edit-plan';
import { type FieldContent, type Formatting, linesAsTyped, type MarkedText, markdownOf } from './field-content';
import { MASK } from './snapshot';
import { holdsTyped } from './typed-check';

/** A field after an edit. `allBlocks` is the text of all rich text fields of its page, since an edit may split a block. */
export interface ReadBack {
  field?: FieldContent;
  allBlocks?: MarkedText;
  /** The field has turned the text into chips beside it. */
  becameTags?: boolean;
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
  return field.standIn ?? excerptOf(field, span);
}

const imagesIn = ({ marks }: MarkedText): number => marks.filter(({ kind }) => kind === 'image').length;

function readsAs(actual: MarkedText, expected: string): boolean {
  // Some editors draw emoji as images.
  const emoji = imagesIn(actual) > 0 ? /\p{Extended_Pictographic}|\p{Emoji_Modifier}|\u200d/gu : /^$/g;
  const [is, should] = [actual.text, expected].map((text) => linesAsTyped(text.replace(emoji, '')).join('\n'));
  return is === should;
}

/** `before` is what stands before the field's own text in `read`. */
function withFormatting(plan: EditPlan, read: MarkedText, before: string, outcome: EditOutcome): Result<EditOutcome> {
  // Editors add and drop blank lines, so places are compared by the characters that show.
  const rank = (text: string, at: number): number => linesAsTyped(text.slice(0, at)).join('').replace(/ /g, '').length;
  const [from = 0, to = 0] = [plan.written.start, plan.written.end].map((at) =>
    rank(before + plan.expected, before.length + at),
  );
  const isWritten = (at: number): boolean => rank(read.text, at) >= from && rank(read.text, at) < to;
  const has = (wanted: Formatting): boolean => read.marks.some(({ kind, at }) => kind === wanted && isWritten(at));
  // An editor may complete an address, or make it relative.
  const addresses = read.marks
    .filter(({ text }) => text.startsWith(']('))
    .map(({ text }) => text.slice(2, -1).replace(/[/…]$/, ''));
  const isLinked = (href: string): boolean =>
    [href, encodeURI(href)].some((wanted) =>
      addresses.some(
        (address) =>
          address.includes(wanted.replace(/\/$/, '').slice(0, 250)) || (address !== '' && wanted.endsWith(address)),
      ),
    );
  const lost = plan.formatting?.filter((kind) => !has(kind) || (kind === 'link' && !plan.links?.every(isLinked))) ?? [];
  const kept = plan.without?.filter(has) ?? [];
  if (lost.length + kept.length === 0) return ok(outcome);
  const fault =
    lost.length > 0 ? `dropped this formatting: ${lost.join(', ')}` : `kept this formatting: ${kept.join(', ')}`;
  return failure(
    'not_applied',
    `The words are there, but the editor ${fault}. Do not enter them again; use select_text and its toolbar`,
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

/** The field itself holds the text. */
function checkInField(
  before: FieldContent,
  plan: EditPlan,
  { field, allBlocks }: ReadBack,
): Result<EditOutcome> | undefined {
  const { expected, written } = plan;
  if (!field || !(before.kind === 'rich' ? readsAs(field, expected) : field.text === expected)) return undefined;
  const isPart = written.end - written.start < expected.length;
  if (isPart && imagesIn(field) < imagesIn(before) - plan.imagesReplaced)
    return failure('not_applied', 'The text arrived, but an image beside it is gone; undo with Control+z');
  const value = shown(field, written);
  const remark =
    value === undefined ? 'the text arrived' : isPart && value.includes('…') ? 'the rest is unchanged' : undefined;
  // A block that was turned into a heading or an item says so only among the others.
  return withFormatting(plan, allBlocks ?? field, (allBlocks && before.neighbours?.[0]) ?? '', { value, remark });
}

/** A block editor has spread the text over new blocks, and left the others alone. */
function checkInBlocks(before: FieldContent, plan: EditPlan, { allBlocks }: ReadBack): Result<EditOutcome> | undefined {
  const [above = '', below = ''] = before.neighbours ?? [];
  const isAsBefore = allBlocks?.text === [above, before.text, below].filter(Boolean).join('\n');
  if (!allBlocks || isAsBefore || !readsAs(allBlocks, `${above}\n${plan.expected}\n${below}`)) return undefined;
  const [start, end] = [above ? above.length + 1 : 0, allBlocks.text.length - (below ? below.length + 1 : 0)];
  const value = excerptOf(sliceOf(allBlocks, start, end), plan.written);
  return withFormatting(plan, allBlocks, above, { value, remark: 'the editor put it in blocks of its own' });
}

/** The field has the text in a form of its own: through a mask, or with its Markdown made into formatting. */
function checkReformatted(
  before: FieldContent,
  plan: EditPlan,
  field: FieldContent,
  isOneLine: boolean,
): Result<EditOutcome> | undefined {
  const value = shown(field, plan.written);
  if (isOneLine) return holdsTyped(plan.expected, field.text, before.text) ? ok({ value }) : undefined;
  const isFormatted =
    field.kind === 'rich' &&
    !plan.formatting &&
    readsAs({ ...field, text: markdownOf(field) }, markdownAfter(before, plan));
  return isFormatted ? ok({ value, remark: 'the editor turned its Markdown into formatting' }) : undefined;
}

function explain({ expected }: EditPlan, field: FieldContent | undefined, isUnchanged: boolean): string {
  if (!field) return 'The field went away, and the text is not on the page; look at it';
  if (isUnchanged) return 'The field did not take the text, and is unchanged';
  if (field.standIn !== undefined) return 'The field changed, but not as asked, and still holds a secret; empty it';
  let at = 0;
  while (at < expected.length && field.text[at] === expected[at]) at++;
  const holds = quote(shown(field, { start: at, end: at + QUOTED / 2 }) ?? '', QUOTED);
  return `The field changed, but not as asked: it has ${field.text.length} characters, not ${expected.length}, and reads ${holds}. Correct it, or undo with Control+z`;
}

export const SECRET_NOT_WHOLE = failure(
  'not_applied',
  'The field did not take the secret whole: it cut, filtered or dropped it. Do not submit it; use another field, or tell the user',
);

/** Says only whether all of it is there. Markdown that an editor has made into formatting is lost to a secret. */
function checkSecret(before: FieldContent, plan: EditPlan, readBack: ReadBack): Result<EditOutcome> {
  const { field } = readBack;
  if (before.kind === 'opaque' && field?.standIn === MASK)
    return ok({ remark: 'the secret was sent, but the editor does not show whether all of it arrived' });
  if (field?.standIn && field.standIn !== MASK) return ok({ value: shown(field, plan.written) });
  const arrived = checkInField(before, plan, readBack) ?? checkInBlocks(before, plan, readBack);
  return arrived?.ok ? ok({ remark: 'the editor took the secret whole' }) : SECRET_NOT_WHOLE;
}

export function checkEdit(
  before: FieldContent,
  plan: EditPlan,
  readBack: ReadBack,
  isOneLine = false,
): Result<EditOutcome> {
  const { field, becameTags } = readBack;
  if (plan.hasSecret) return checkSecret(before, plan, readBack);
  if (before.kind === 'opaque') return checkOpaque(before, plan, field);
  if (field && becameTags)
    return ok({ value: shown(field, plan.written), remark: 'the page shows the text beside the field' });
  // The comparisons are lenient, so a small change that the editor ignored could pass them.
  const isIgnored = field?.text === before.text && before.text.trim() !== plan.expected.trim();
  const arrived = isIgnored
    ? checkInBlocks(before, plan, readBack)
    : (checkInField(before, plan, readBack) ??
      checkInBlocks(before, plan, readBack) ??
      (field && checkReformatted(before, plan, field, isOneLine)));
  if (arrived) return arrived;
  // A canvas empties its unseen field as it takes the text.
  if (before.concealed === 'unseen' && field?.concealed) return checkOpaque(before, plan, undefined);
  return failure('not_applied', explain(plan, field, field?.text === before.text));
}
