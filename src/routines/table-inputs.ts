// From a table's cells to the inputs of each row's run.
import { gestureOf } from '../actions/registry';
import { type Notice, notice } from '../notice';
import { fail, ok, type Result } from '../result';
import { z } from '../zod';
import { resolveValues } from './inputs';
import { type ActionStep, isActionStep, type Procedure } from './procedure';
import { mapSteps } from './program';
import type { Routine } from './routine';
import { habitsOf, parseValue } from './typed-values';
import { decimalMarkSchema, type Values, type ValueType, type Variable } from './variable';
import { variablesInUse } from './versions';

/** For an empty cell: leave out the row, leave the site's field as it is, enter nothing, or use the recorded value. */
const emptyRuleSchema = z.enum(['skip', 'keep', 'clear', 'example']);
export type EmptyRule = z.infer<typeof emptyRuleSchema>;

const columnRuleSchema = z.object({
  empty: emptyRuleSchema.optional(),
  order: z.enum(['DMY', 'MDY']).optional(),
  mark: decimalMarkSchema.optional(),
});
export type ColumnRule = z.infer<typeof columnRuleSchema>;

/** How each input's column is read, by the input's name. */
export const columnRulesSchema = z.record(z.string(), columnRuleSchema);
export type ColumnRules = z.infer<typeof columnRulesSchema>;

export interface RowInputs {
  variables: Values;
  /** The inputs whose fields stay as the site has them. */
  kept: string[];
}

export function typeOf({ type, date }: Variable): ValueType {
  return date ? 'date' : (type ?? 'text');
}

/** The input that a step only puts into a field, so that the routine can go on without the step. */
export function inputEnteredBy({ action, text = [], find, commits, expects }: ActionStep): string | undefined {
  const [slot, more] = text;
  const fillsField = gestureOf(action) === 'type' || gestureOf(action) === 'select';
  const isAll = fillsField && !more && !find && !commits && !expects.navigates;
  return isAll && typeof slot === 'object' ? slot.variable : undefined;
}

/** The rules that make sense for an input. A field can be left alone only if nothing else depends on its value. */
export function emptyRulesFor(routine: Routine, variable: Variable): EmptyRule[] {
  const { procedure } = routine.current;
  const others: Procedure['steps'] = mapSteps(procedure.steps, (step) => {
    if (!isActionStep(step)) return step;
    return inputEnteredBy(step) === variable.name ? [] : { ...step, expects: {}, alsoExpects: undefined };
  });
  const needed = variablesInUse({
    ...routine,
    current: { ...routine.current, procedure: { ...procedure, steps: others } },
  });
  const applies: Record<EmptyRule, boolean> = {
    skip: true,
    keep: !needed.some(({ name }) => name === variable.name),
    clear: (variable.type ?? 'text') === 'text',
    example: true,
  };
  return emptyRuleSchema.options.filter((rule) => applies[rule]);
}

/** A kept input has no value, so a step that an edit has given it since would enter an empty text. */
export function checkKept(routine: Routine, kept: string[]): Result<undefined, Notice> {
  const needed = routine.current.procedure.variables.find(
    (variable) => kept.includes(variable.name) && !emptyRulesFor(routine, variable).includes('keep'),
  );
  return needed ? fail(notice('routine_error_kept_needed', { name: needed.name })) : ok(undefined);
}

function distinctCells(rows: Values[], name: string): string[] {
  return [...new Set(rows.map((values) => values[name] ?? ''))];
}

/** `given`, completed with what each column shows: one 3/24/2027 puts the month first in all of it. */
export function completeRules(variables: Variable[], rows: Values[], given: ColumnRules): ColumnRules {
  const complete = (variable: Variable): ColumnRule => {
    const rule = given[variable.name] ?? {};
    if (typeOf(variable) === 'text') return rule;
    const habit = typeOf(variable) === 'date' ? 'order' : 'mark';
    const [shown, another] = new Set(distinctCells(rows, variable.name).flatMap((cell) => habitsOf(cell)[habit] ?? []));
    return { ...rule, [habit]: rule[habit] ?? (another ? undefined : shown) };
  };
  return Object.fromEntries(variables.map((variable) => [variable.name, complete(variable)]));
}

/** A cell such as 3/4/2027 or 1.200, which only a rule can settle. */
export function ambiguousCell(variable: Variable, rows: Values[]): string | undefined {
  const type = typeOf(variable);
  return distinctCells(rows, variable.name).find(
    (cell) => parseValue(cell, { type }) === undefined && parseValue(cell, { type, order: 'DMY', mark: '.' }),
  );
}

/** Fails with what is wrong with the row. With no rule, a cell means what it would for a single run. */
export function rowInputs(variables: Variable[], rules: ColumnRules, cells: Values): Result<RowInputs, Notice> {
  const given = { ...cells };
  const kept: string[] = [];
  for (const variable of variables) {
    const { name } = variable;
    const cell = Object.hasOwn(cells, name) ? cells[name] : undefined;
    if (cell === undefined) continue;
    const { empty = 'clear', order, mark } = rules[name] ?? {};
    if (cell.trim()) {
      if (order || mark) given[name] = byColumn(variable, cell, { order, mark });
    } else if (empty === 'skip') return fail(notice('routine_row_empty', { name }));
    else if (empty !== 'clear') {
      delete given[name];
      if (empty === 'keep') kept.push(name);
    }
  }
  const checked = resolveValues(variables, given, new Date(), kept);
  return checked.ok ? ok({ variables: given, kept }) : checked;
}

/** The cell, respelt so that the input reads it as its column does. */
function byColumn(variable: Variable, cell: string, rule: ColumnRule): string {
  const type = typeOf(variable);
  const value = parseValue(cell, { type, ...rule });
  // A fourth decimal keeps 1.234 from being read in two ways again.
  return (type === 'number' ? value?.replace(/\.\d{3}$/, '$&0') : value) ?? cell;
}
