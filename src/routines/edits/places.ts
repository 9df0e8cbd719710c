// From a text that the user wrote with {name} places to a template.
import { type Notice, notice } from '../../notice';
import { fail, ok, type Result } from '../../result';
import { Rejection } from '../authoring/draft';
import { placesWritten, Scope } from '../authoring/scope';
import { DATE_FORMATS } from '../dates';
import type { Procedure, Step } from '../procedure';
import { placeSteps, valueForms } from '../program';
import { slotsOf } from '../template';
import { dateFormatSchema, type Slot, type Template, TODAY, type ValueForm, type Variable } from '../variable';
import { masked } from './rewrite';
import type { TextKind } from './step-parts';

type KnownValue = Pick<Variable, 'name' | 'type' | 'date' | 'mark'>;

/** Those that it gives whichever way the run goes. A loop may have no rows. */
function surelyGivenBy(step: Step): ValueForm[] {
  if (step.kind === 'read' || step.kind === 'compute') return [step];
  if (step.kind !== 'if') return [];
  const otherwise = step.otherwise.flatMap(surelyGivenBy);
  return step.steps.flatMap(surelyGivenBy).filter(({ name }) => otherwise.some((other) => other.name === name));
}

function givenBefore(steps: Step[], at: number): ValueForm[] {
  const placed = placeSteps(steps);
  const { step, parent = -1 } = placed[at] ?? {};
  const head = placed[parent]?.step;
  const blocks = head?.kind === 'if' ? [head.steps, head.otherwise] : [head?.kind === 'each' ? head.steps : steps];
  const block = blocks.find((each) => step && each.includes(step)) ?? [];
  return [
    ...(head ? givenBefore(steps, parent) : []),
    ...(head?.kind === 'each' ? head.values : []),
    ...block.slice(0, step && block.indexOf(step)).flatMap(surelyGivenBy),
  ];
}

/** The values that a text of this step may name: those that are sure to be there by then, and those that it names now. */
export function valuesFor(
  { variables, steps }: Procedure,
  step: Step,
  { field, template: old }: { field: string; template: Template },
): KnownValue[] {
  const at = placeSteps(steps).findIndex((placed) => placed.step === step);
  const named = valueForms(steps).filter(({ name }) => slotsOf(old).some(({ variable }) => variable === name));
  const ofRow = field === 'where' && step.kind === 'each' ? step.values : [];
  const all: KnownValue[] = [
    ...variables,
    ...givenBefore(steps, at),
    ...ofRow,
    ...named,
    { name: TODAY, type: 'date' },
  ];
  return all.filter(({ name }, index) => all.findIndex((other) => other.name === name) === index);
}

/** A place that the old text had is spelled as it was there. A new one is spelled like its example. */
function spelled(slot: Slot, was: Slot | undefined, value: KnownValue | undefined, kind: TextKind): Slot {
  if (was) return { ...was, ...(slot.date && { date: slot.date }) };
  if (kind === 'sql' || kind === 'query') return slot;
  return {
    ...(value?.date && { date: value.date }),
    ...slot,
    ...(slot.number && value?.mark && { number: { ...slot.number, mark: value.mark } }),
    ...(kind === 'address' && { as: 'url' }),
  };
}

export function listOf(values: KnownValue[]): string {
  return values.map(({ name }) => `{${name}}`).join(', ');
}

function isDateFormat(format: string): boolean {
  return dateFormatSchema.safeParse(format).success;
}

/** Undefined if a place has a format that is none. */
function templateIn(scope: Scope, text: string): Template | undefined {
  try {
    return scope.template(text);
  } catch (error) {
    if (error instanceof Rejection) return undefined;
    throw error;
  }
}

/** A name that is not known is refused, since it would be entered with its braces. Braces that the old text had stay text. */
export function parsePlaces(
  text: string,
  old: Template,
  kind: TextKind,
  known: KnownValue[],
): Result<Template, Notice> {
  const scope = new Scope('');
  for (const { name, type, date } of known) scope.declare(name, type ?? (date ? 'date' : 'text'));
  // With anything but a date format after a colon, it is more likely code.
  const unknown = placesWritten(text).find(
    ({ place, name, format }) =>
      !scope.types.has(name) && (!format || isDateFormat(format)) && !masked(old).includes(place),
  );
  if (unknown) return fail(notice('routine_error_unknown_place', { place: unknown.place, names: listOf(known) }));
  const parts = templateIn(scope, text);
  if (!parts) return fail(notice('routine_error_place_format', { formats: DATE_FORMATS.join(' · ') }));
  const counts = new Map<string, number>();
  return ok(
    parts.map((part) => {
      if (typeof part === 'string') return part;
      const olds = slotsOf(old).filter(({ variable }) => variable === part.variable);
      const nth = counts.get(part.variable) ?? 0;
      counts.set(part.variable, nth + 1);
      const value = known.find(({ name }) => name === part.variable);
      return spelled(part, olds[nth] ?? olds.at(-1), value, kind);
    }),
  );
}
