// Making an input a constant, and saying how its dates are written.
import { notice } from '../../notice';
import { fail, ok } from '../../result';
import type { DateFormat } from '../dates';
import { withIds } from '../input-ids';
import { exampleValues, inputNamed } from '../inputs';
import { type Locator, pickedBy } from '../locator';
import type { Procedure } from '../procedure';
import { mapSteps } from '../program';
import { fillSql } from '../sql-literals';
import { spell } from '../template';
import type { Template, Values } from '../variable';
import { mapSlots } from '../versions';
import { masked, replaceSlots } from './rewrite';
import { type Edited, mapEvidence, mapParts, type TextKind } from './step-parts';

/** The SQL that the slot at `at` gives, with a number as a person would write it. It stays a REAL, so that 5 / 2 is 2.5. */
function sqlAt(sql: Template, at: number, values: Values, typed: boolean): string {
  const before = masked(sql.slice(0, at));
  const literal = fillSql([before, ...sql.slice(at, at + 1)], values, { typed }).slice(before.length);
  const [, sign, whole, fraction = '.0'] = /^CAST\((-?)(\d+)(\.\d+)? AS REAL\)$/.exec(literal) ?? [];
  return !whole ? literal : sign ? `(-${whole}${fraction})` : whole + fraction;
}

/** Its example takes its place, in the task and in every step. */
export function makeConstant(procedure: Procedure, name: string): Edited {
  const input = inputNamed(procedure.variables, name);
  if (!input.ok) return input;
  if (input.value.sensitive) return fail(notice('routine_error_password_constant'));
  const values = exampleValues(procedure);
  const text = (template: Template, kind: TextKind = 'plain'): Template =>
    replaceSlots(template, name, (slot, at) => [
      kind === 'sql' || kind === 'query' ? sqlAt(template, at, values, kind === 'sql') : spell(slot, values),
    ]);
  let sharesRow = false;
  const locator = (old: Locator): Locator => {
    const keys = old.keys.filter(({ slot }) => slot.variable !== name);
    const changed = { ...old, name: text(old.name), heading: text(old.heading), keys };
    if (keys.length === old.keys.length) return changed;
    // A row is picked by values or by its recorded cells. The values that are left could pick another.
    sharesRow ||= pickedBy(changed).length > 0;
    return { ...changed, hadTwins: true };
  };
  const steps = mapSteps(procedure.steps, (step) =>
    mapEvidence(mapParts(step, { text, locator }), (template) => text(template)),
  );
  if (sharesRow) return fail(notice('routine_error_shared_row', { name }));
  const variables = withIds(procedure.variables).filter((each) => each.name !== name);
  return ok({ ...procedure, goal: text(procedure.goal), variables, steps });
}

export function setDateFormat(procedure: Procedure, name: string, date: DateFormat): Edited {
  const input = inputNamed(procedure.variables, name);
  if (!input.ok) return input;
  if (!input.value.dateChoices?.includes(date))
    return fail(notice('routine_error_date_choice', { name, format: date }));
  return ok({
    ...mapSlots(procedure, (slot) => (slot.variable === name ? { ...slot, date } : slot)),
    // In the task it stands as an ISO date, which a model cannot misread.
    goal: procedure.goal,
    variables: procedure.variables.map((each) =>
      each === input.value ? { ...each, type: 'date', date, dateChoices: undefined } : each,
    ),
  });
}
