import { type ActionCall, isCallOf } from '../../actions/action';
import { clickElement } from '../../actions/click-element';
import { inputText } from '../../actions/input-text';
import { selectDropdownOption } from '../../actions/select-dropdown-option';
import { sendKeys } from '../../actions/send-keys';
import { failure, ok } from '../../result';
import { z } from '../../zod';
import { clickOn, form, labelsOf, needsValue, type ReplyForm, type Situation, text, usable } from './form';
import { isFromUser } from './grounding';
import { actionsIn, pressedOn, refusalBefore } from './history';
import { type Control, NO_BUTTON } from './page';

const MOST_DEMANDED_FIELDS = 8;
const FILLED_BEFORE = 'That is filled in already. Do something else.';
const NOT_GIVEN = 'The task gives nothing to type there. Do something else.';

/** An unfilled form that the run meets for the first time. A site may show one again beside its thanks for the last. */
export function showsNewForm(situation: Situation): boolean {
  const { turn, fingerprint } = situation;
  const names = usable(situation, 'field').flatMap((field) => (needsValue(field) ? field.line.text : []));
  return (
    names.length > 1 &&
    !turn.earlier &&
    !turn.entries.some(({ page }) => page === fingerprint) &&
    !actionsIn(turn).some(({ call, target }) => isCallOf(inputText, call) && names.includes(target?.name ?? ''))
  );
}

/** Enters values that the user gave, and then presses a button. The same values are never entered twice. */
export function fillForm(situation: Situation): ReplyForm | false {
  const { turn, fingerprint, standing } = situation;
  const fields = usable(situation, 'field', 'dropdown', 'checkbox').filter(({ line }) => !line.states.readonly);
  if (fields.length === 0 || refusalBefore(turn)?.code === 'unfounded_input') return false;
  const buttons = usable(situation, 'button');
  const given = [turn.task, turn.earlier?.task, turn.earlier?.answer, standing].join('\n');
  // In a field of several lines, Enter only starts another.
  const takesEnter = buttons.length === 0 || !fields.some(({ line }) => line.tag === 'textarea');
  const shape = {
    // Not used. Asked whether to fill or to click, a small model fills in any search box; asked for a name, it does so less.
    next: z.enum(labelsOf([...fields, ...buttons])),
    fill: valuesFor(fields),
    submit: z.enum([...labelsOf(buttons), ...(takesEnter ? [NO_BUTTON.enter] : []), NO_BUTTON.none]),
  };
  return form(shape, ({ fill, submit }) => {
    const entries = fields.flatMap((field) => {
      const entry = callToEnter(field, fill[field.label]);
      return entry ? { ...entry, control: field.line.text } : [];
    });
    if (entries.some((entry) => isCallOf(inputText, entry) && !isFromUser(entry.params.text, given))) {
      return failure('unfounded_input', NOT_GIVEN);
    }
    const entered = actionsIn(turn).filter(({ outcome }) => outcome !== 'failed');
    const isRepeat =
      entries.length > 0
        ? entries.every(({ control, params }) =>
            entered.some(({ call, target }) => target?.name === control && call.params.text === params.text),
          )
        : submit === NO_BUTTON.none || pressedOn(turn, fingerprint).length > 0;
    if (isRepeat) return failure('unfounded_input', FILLED_BEFORE);
    const press = submit === NO_BUTTON.enter ? sendKeys.call({ keys: 'Enter' }) : clickOn(buttons, submit);
    return ok(submit === NO_BUTTON.none ? entries : [...entries, press]);
  });
}

/** A small model skips what it may skip, so the fields of a short, unfilled form are demanded. */
function valuesFor(fields: Control[]): z.ZodType<Record<string, unknown>> {
  const span = fields.slice(Math.max(0, fields.findIndex(needsValue)), fields.findLastIndex(needsValue) + 1);
  const demanded = span.length > 1 && span.length <= MOST_DEMANDED_FIELDS ? span : [];
  const valueFor = (field: Control): z.ZodType => {
    if (field.kind === 'checkbox') return z.boolean().optional();
    if (!demanded.includes(field)) return text.optional();
    return needsValue(field) ? text.min(1) : text;
  };
  return z.strictObject(Object.fromEntries(fields.map((field) => [field.label, valueFor(field)])));
}

/** Nothing for an empty text, which a small model writes for a field that it means to leave alone. */
function callToEnter({ kind, line: { index, states } }: Control, value: unknown): ActionCall | undefined {
  if (typeof value === 'boolean') return value === (states.checked === true) ? undefined : clickElement.call({ index });
  if (typeof value !== 'string' || value === '' || value === states.value) return undefined;
  return (kind === 'dropdown' ? selectDropdownOption : inputText).call({ index, text: value });
}
