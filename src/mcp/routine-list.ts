import { fail, ok, type Result } from '../result';
import { outputNames } from '../routines/program';
import type { Routine } from '../routines/routine';
import { variablesInUse } from '../routines/versions';
import { quote } from '../text';
import { fold } from '../text/fold';
import { hostOf } from '../url';

/** One routine a line, as JSON. */
export function describeRoutines(routines: Routine[]): string {
  if (!routines.length)
    return 'The user has no routines. They can save one from a finished job in the Tabhand side panel.';
  return routines.map((routine) => JSON.stringify(describe(routine))).join('\n');
}

function describe(routine: Routine): object {
  const { procedure } = routine.current;
  const inputs = variablesInUse(routine).map(({ name, type = 'text', example, sensitive, relative }) => ({
    name,
    type,
    example: sensitive ? undefined : example,
    default: relative,
  }));
  return { name: routine.name, site: hostOf(procedure.startUrl) || undefined, inputs, outputs: outputNames(procedure) };
}

export function routineNamed(routines: Routine[], name: string): Result<Routine, string> {
  const exact = routines.filter((routine) => routine.name === name);
  const [only, another] = exact.length ? exact : routines.filter((routine) => fold(routine.name) === fold(name));
  if (another) return fail(`Several routines are called ${quote(name, 200)}. Ask the user to rename one.`);
  return only ? ok(only) : fail(`There is no routine ${quote(name, 200)}. list_routines gives their names.`);
}

/** A person sees the recorded values in the form before a run. A client that left one out would send it unseen. */
export function missingInputs(routine: Routine, given: Record<string, string>): string[] {
  return variablesInUse(routine).flatMap(({ name, relative }) => (relative || Object.hasOwn(given, name) ? [] : name));
}
