// From what a user gives to the values that a run starts with.
import { type Notice, notice } from '../notice';
import { fail, ok, type Result } from '../result';
import { truncate } from '../text';
import { formatDate, ISO, parseDate, resolveRelative } from './dates';
import type { Procedure } from './procedure';
import { valueForms } from './program';
import { parseValue } from './typed-values';
import type { Values, Variable } from './variable';

function dayOf({ date, example, iso }: Variable, value: string, now: Date): string | undefined {
  const day = resolveRelative(value, now) ?? (date && parseDate(value, date));
  if (day) return formatDate(day, ISO);
  if (iso && value === example) return iso;
  const order = /^M+\//.test(date ?? '') ? 'MDY' : /^D+\W[^ ]/.test(date ?? '') ? 'DMY' : undefined;
  return parseValue(value, { type: 'date', order });
}

/** Undefined if the value is not of the input's type. */
function normalize(variable: Variable, value: string, now: Date): string | undefined {
  const { type, date, mark } = variable;
  if (type === 'number') return parseValue(value, { type, mark });
  if (type !== 'date' && !date) return value;
  return dayOf(variable, value, now) ?? (type === 'date' ? undefined : value);
}

/** All values as they were in the recorded run. */
export function exampleValues({ variables, steps }: Pick<Procedure, 'variables' | 'steps'>): Values {
  return Object.fromEntries([
    ...valueForms(steps).map(({ name, example }) => [name, example]),
    ...variables.map((each) => [each.name, normalize(each, each.example, new Date()) ?? each.example]),
  ]);
}

export function inputNamed(variables: Variable[], name: string): Result<Variable, Notice> {
  const input = variables.find((each) => each.name === name);
  const names = (): string => variables.map((each) => each.name).join(', ') || '–';
  return input ? ok(input) : fail(notice('routine_error_unknown_variable', { name, names: names() }));
}

/** The values of one run. A variable that is not given has its relative date, or else its example. One that is `kept` has no value. */
export function resolveValues(
  variables: Variable[],
  given: Values,
  now: Date,
  kept: string[] = [],
): Result<Values, Notice> {
  const unknown = Object.keys(given)
    .map((name) => inputNamed(variables, name))
    .find((input) => !input.ok);
  if (unknown) return unknown;
  const values: Values = Object.fromEntries(kept.map((name) => [name, '']));
  for (const variable of variables.filter(({ name }) => !kept.includes(name))) {
    const { name, type, sensitive, example, relative, dateChoices } = variable;
    const own = Object.hasOwn(given, name) ? given[name] : undefined;
    if (own === undefined && sensitive && !example) return fail(notice('routine_error_missing_value', { name }));
    const text = own ?? relative ?? example;
    // A date that is written like the example is typed as it stands, so the order does not matter.
    if (dateChoices && !dateChoices.some((format) => parseDate(text, format)))
      return fail(notice('routine_error_date_order', { name, example }));
    const value = normalize(variable, text, now);
    if (value === undefined)
      return fail(
        notice(`routine_error_not_${type === 'number' ? type : 'date'}`, { name, value: truncate(text, 60) }),
      );
    values[name] = value;
  }
  return ok(values);
}
