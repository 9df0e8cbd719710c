// Turning a fixed value of a step into an input.
import { INTERFACE_WORDS } from '../../lexicon/routines';
import { type Notice, notice } from '../../notice';
import { hasPlaceholder } from '../../page/typed-secret';
import { fail, ok, type Result } from '../../result';
import { truncate } from '../../text';
import { fold } from '../../text/fold';
import { hasPhrase, wordsOf } from '../../text/words';
import { withIds } from '../input-ids';
import { type Locator, pickedBy } from '../locator';
import { isActionStep, newStepId, type Procedure, type Step } from '../procedure';
import { mapSteps, valueForms } from '../program';
import { addressParts, addressTemplate } from '../record/addresses';
import { isTelling } from '../record/generalize';
import { literalsIn } from '../sql-literals';
import { placesIn, withSlots } from '../template';
import { PLAIN_NUMBER } from '../typed-values';
import { type Slot, type Template, TODAY, type Variable } from '../variable';
import { canTakeBack, takenBack } from './model-steps';
import { addSlots, isMasked, masked, replacePhrase, usesValue } from './rewrite';
import {
  differs,
  type Edited,
  leadingAnywhere,
  mapEvidence,
  mapParts,
  partsOf,
  stepWithId,
  type TextKind,
  withStep,
} from './step-parts';

export interface NewInput {
  step: string;
  name: string;
  /** As it stands in the step. */
  value: string;
  /** In the other steps that hold the value too. */
  everywhere: boolean;
}

function same<Value>(value: Value): Value {
  return value;
}

/** A field's label says where a value goes, and is none itself. */
function isLabel({ kind }: Locator): boolean {
  return kind === 'text' || kind === 'choice';
}

function otherCellsOf({ row, name }: Locator): string[] {
  return row.filter((cell) => fold(cell) !== fold(masked(name)));
}

function fixedValuesIn(template: Template, kind: TextKind): string[] {
  if (kind === 'plain') return template.filter((part) => typeof part === 'string');
  return (kind === 'address' ? addressParts : literalsIn)(masked(template)).map(({ text }) => text);
}

/** The fixed values of a step that could be inputs, the likeliest first. */
export function fixedValuesOf(step: Step): string[] {
  if (step.kind === 'ask' && !canTakeBack(step)) return [];
  const { texts, locators } = partsOf(step);
  const values = [
    ...texts.flatMap(({ template, kind }) => fixedValuesIn(template, kind)),
    ...locators.flatMap((locator) => {
      const name = isLabel(locator) || locator.unlabelled ? [] : fixedValuesIn(locator.name, 'plain');
      const cells = locator.keys.length ? [] : otherCellsOf(locator);
      return locator.hadTwins ? [...cells, ...name] : [...name, ...cells];
    }),
  ];
  const usable = values.filter((value) => wordsOf(value).length > 0 && !isMasked(value) && !hasPlaceholder(value));
  return [...new Set(usable.map((value) => value.trim()))];
}

/** Puts an input's slot where its example stands. */
class Placer {
  readonly #slot: Slot;
  readonly #value: string;

  constructor(private readonly input: Variable) {
    const { name, example, type, date } = input;
    this.#slot = { variable: name, ...(type === 'number' && { number: PLAIN_NUMBER }), ...(date && { date }) };
    this.#value = example;
  }

  readonly words = (template: Template): Template => replacePhrase(template, this.#value, [this.#slot]);

  /** In the step that the user chose, the value may be a part of a word, and the name of any control. */
  chosen(step: Step): Step {
    const tries = [
      { text: this.#text, locator: same },
      { text: same, locator: (locator: Locator) => this.#locator(locator, !isLabel(locator)) },
      { text: this.#partOfWord, locator: same },
      { text: same, locator: (locator: Locator) => this.#locator(locator, true) },
    ];
    return tries.map((changes) => mapParts(step, changes)).find((changed) => differs(changed, step)) ?? step;
  }

  /** Elsewhere, a label or a command that happens to equal the value stays what it is. */
  other(step: Step): Step {
    const isNamed = (locator: Locator): boolean =>
      !isLabel(locator) && !(locator.role === 'button' && INTERFACE_WORDS.test(this.#value));
    return mapParts(step, { text: this.#text, locator: (locator) => this.#locator(locator, isNamed(locator)) });
  }

  /** What the step expects of the page follows the input too. */
  expecting(step: Step): Step {
    const changed = mapEvidence(step, this.words);
    if (!isActionStep(changed)) return changed;
    const { name } = this.input;
    const section = wordsOf(changed.expects.navigates?.section ?? '').join(' ');
    const varies =
      usesValue(changed.text, name) ||
      (changed.target?.role === 'link' && pickedBy(changed.target).includes(name)) ||
      hasPhrase(section, wordsOf(this.#value).join(' '));
    return varies ? leadingAnywhere(changed) : changed;
  }

  readonly #text = (template: Template, kind: TextKind): Template => {
    if (kind === 'plain') return this.words(template);
    const spellings = [{ slot: this.#slot, text: this.#value }];
    if (kind === 'address') return addSlots(template, (url) => addressTemplate(url, spellings));
    return addSlots(template, (sql) => {
      // Compared with a number, a text would always be the greater.
      const literals = literalsIn(sql).filter(({ isString }) => isString || kind === 'query' || this.#slot.number);
      const places = placesIn(sql, spellings);
      return withSlots(
        sql,
        places.filter(({ start, end }) => literals.some((literal) => literal.start <= start && end <= literal.end)),
      );
    });
  };

  readonly #partOfWord = (template: Template, kind: TextKind): Template =>
    addSlots(template, (text) => {
      const from = kind === 'address' ? addressParts(text)[0]?.start : kind === 'plain' ? 0 : undefined;
      const start = from === undefined || hasPlaceholder(text) ? -1 : text.indexOf(this.#value, from);
      const slot: Slot = kind === 'address' ? { ...this.#slot, as: 'url' } : this.#slot;
      return withSlots(text, start < 0 ? [] : [{ start, end: start + this.#value.length, slot }]);
    });

  #locator(locator: Locator, isNamed: boolean): Locator {
    const name = isNamed ? this.words(locator.name) : locator.name;
    const cells = otherCellsOf(locator).filter((cell) => hasPhrase(cell, this.#value));
    const isKey = cells.length > 0 && !pickedBy(locator).includes(this.input.name);
    const whole = cells.some((cell) => fold(cell) === fold(this.#value));
    const keys = isKey ? [...locator.keys, { slot: this.#slot, whole }] : locator.keys;
    return { ...locator, name, keys, heading: this.words(locator.heading) };
  }
}

function isNumberInSql(step: Step, value: string): boolean {
  return partsOf(step)
    .texts.flatMap(({ template, kind }) => (kind === 'sql' ? literalsIn(masked(template)) : []))
    .some(({ text, isString }) => !isString && text === value);
}

/** An input that already has this name and this example is used again. */
function inputFor({ variables, steps }: Procedure, step: Step, { name, value }: NewInput): Result<Variable, Notice> {
  const known = variables.find((input) => input.name === name && fold(input.example) === fold(value));
  if (known) return ok(known);
  if ([{ name: TODAY }, ...variables, ...valueForms(steps)].some((other) => fold(other.name) === fold(name)))
    return fail(notice('routine_error_name_taken', { name }));
  if (/[{}:]/.test(name)) return fail(notice('routine_error_bad_name'));
  return ok({
    id: newStepId(),
    name,
    example: value,
    ...(isNumberInSql(step, value) && { type: 'number', mark: '.' }),
  });
}

/** A step of the model's is taken back, since the input now says what it should do. */
export function makeInput(procedure: Procedure, wanted: NewInput): Edited {
  const found = stepWithId(procedure, wanted.step);
  if (!found.ok) return found;
  const old = found.value;
  if (old.kind === 'ask' && !canTakeBack(old)) return fail(notice('routine_error_only_model'));
  const made = inputFor(procedure, old, wanted);
  if (!made.ok) return made;
  const input = made.value;
  const placer = new Placer(input);
  const chosen = placer.chosen(old);
  if (!differs(chosen, old)) return fail(notice('routine_error_not_in_step', { value: truncate(wanted.value, 60) }));

  const isDistinct = isTelling(input.example);
  const { steps } = withStep(procedure, chosen.kind === 'ask' ? takenBack(chosen) : chosen);
  const goal = placer.words(procedure.goal);
  return ok({
    ...procedure,
    // The model, in a repair or a step of its own, learns the value from the task.
    goal: usesValue(goal, input.name) ? goal : [...goal, `\n${input.name}: `, { variable: input.name }],
    variables: procedure.variables.includes(input) ? procedure.variables : [...withIds(procedure.variables), input],
    steps: mapSteps(steps, (step) => {
      if (step.id === old.id) return placer.expecting(step);
      return isDistinct ? placer.expecting(wanted.everywhere ? placer.other(step) : step) : step;
    }),
  });
}
