// What the user has typed for a routine's inputs. It outlasts the page, so that the run after a dry run has the same values.
import { signal } from '@preact/signals';
import { carryValues } from '../../../src/routines/input-ids';
import type { Routine } from '../../../src/routines/routine';
import type { Values, Variable } from '../../../src/routines/variable';

/** By routine, with the inputs as they were named then. */
const typed = signal<Record<string, { values: Values; inputs: Variable[] }>>({});

export function enteredValues({ routineId, current }: Routine): Values {
  const { values = {}, inputs = [] } = typed.value[routineId] ?? {};
  return carryValues(values, inputs, current.procedure.variables).values;
}

export function keepEntered({ routineId, current }: Routine, values: Values): undefined {
  typed.value = { ...typed.value, [routineId]: { values, inputs: current.procedure.variables } };
}
