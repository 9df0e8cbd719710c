// Whether a scheduled run that succeeded is worth a notification.
import { type Notice, notice } from '../notice';
import { fail, ok, type Result } from '../result';
import { truncate } from '../text';
import { fold } from '../text/fold';
import { type RunSelect, test } from './expression';
import type { Procedure } from './procedure';
import { allSteps, outputNames, valueForms } from './program';
import type { Routine } from './routine';
import type { Condition, NotifyRule } from './schedule';
import { parseValue } from './typed-values';
import type { Slot, Template, Values, ValueType } from './variable';

/** A saved task has no outputs, since the model does it. */
export function watchableOutputs({ mode, current }: Routine): string[] {
  return mode === 'steps' ? outputNames(current.procedure) : [];
}

/** An output has a type if it is one value and nothing else. */
function declaredType({ variables, steps }: Procedure, name: string): ValueType {
  const [slot, more] =
    allSteps(steps).flatMap((step) => (step.kind === 'output' && step.name === name ? [step.value] : []))[0] ?? [];
  if (typeof slot !== 'object' || more) return 'text';
  return [...variables, ...valueForms(steps)].find((each) => each.name === slot.variable)?.type ?? 'text';
}

/** Text has no useful order, so "less than" takes it for what the condition's value is. */
function comparedAs({ output, comparison, value }: Condition, procedure: Procedure): ValueType {
  if (comparison === 'contains') return 'text';
  const declared = declaredType(procedure, output);
  if (declared !== 'text' || comparison === '=' || comparison === '!=') return declared;
  return parseValue(value, { type: 'date' }) ? 'date' : 'number';
}

function comparable(name: string, text: string, type: ValueType, mark?: '.'): Result<string, Notice> {
  if (type === 'text') return ok(fold(text));
  const value = parseValue(text, { type, mark });
  return value === undefined
    ? fail(notice(`routine_error_not_${type}`, { name, value: truncate(text, 60) }))
    : ok(value);
}

export function checkNotifyRule(rule: NotifyRule, routine: Routine): Result<unknown, Notice> {
  const names = watchableOutputs(routine);
  if (names.length === 0) return fail(notice('routine_error_no_outputs'));
  if (rule.when === 'changed') return ok(undefined);
  if (!names.includes(rule.output))
    return fail(notice('routine_error_unknown_output', { name: rule.output, names: names.join(', ') }));
  return comparable(rule.output, rule.value, comparedAs(rule, routine.current.procedure));
}

/** An output of a loop has a line for each row, and any one of them may meet the condition. */
export async function conditionHolds(
  select: RunSelect,
  condition: Condition,
  procedure: Procedure,
  outputs: Values,
): Promise<Result<boolean, Notice>> {
  const { output, comparison } = condition;
  const type = comparedAs(condition, procedure);
  const wanted = comparable(output, condition.value, type);
  if (!wanted.ok) return wanted;
  const each: Values[] = [];
  for (const line of outputs[output]?.split('\n') ?? []) {
    const found = comparable(output, line, type, declaredType(procedure, output) === 'number' ? '.' : undefined);
    if (!found.ok) return fail(notice('routine_notify_incomparable', { name: output, value: truncate(line, 60) }));
    each.push({ found: found.value, wanted: wanted.value });
  }
  const slot = (variable: string): Slot =>
    type === 'number' ? { variable, number: { mark: '.', decimals: 0, group: '' } } : { variable };
  const sql: Template =
    comparison === 'contains'
      ? ['instr(', slot('found'), ', ', slot('wanted'), ') > 0']
      : [slot('found'), ` ${comparison} `, slot('wanted')];
  const results = await test(select, sql, each);
  return results.ok
    ? ok(results.value.includes(true))
    : fail(notice('routine_notify_unchecked', { detail: truncate(results.error.message, 100) }));
}

/** A line for each output that differs. */
export function changesIn(before: Values, now: Values): string[] {
  const shown = (value: string | undefined): string => truncate(value?.replaceAll('\n', ', ') || '–', 100);
  return Object.keys({ ...before, ...now })
    .filter((name) => before[name] !== now[name])
    .map((name) => `${name}: ${shown(before[name])} → ${shown(now[name])}`);
}
