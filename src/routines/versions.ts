import { type Notice, notice } from '../notice';
import { fail, ok, type Result } from '../result';
import { fold } from '../text/fold';
import type { Procedure } from './procedure';
import { allSteps, mapSteps, valueForms } from './program';
import type { Permission, Routine, Version } from './routine';
import { type Slot, TODAY, type Variable } from './variable';

const VERSIONS_KEPT = 20;

export function withVersion(routine: Routine, procedure: Procedure, cause: Version['cause']): Routine {
  const { current, earlier, revision } = routine;
  return {
    ...routine,
    current: { number: current.number + 1, at: Date.now(), cause, procedure },
    earlier: [...earlier, current].slice(-VERSIONS_KEPT),
    revision: revision + 1,
    schedule: routine.schedule && {
      ...routine.schedule,
      variables: renamedValues(routine.schedule.variables, current.procedure, procedure),
    },
  };
}

export function undo(routine: Routine): Result<Routine, Notice> {
  const current = routine.earlier.at(-1);
  if (!current) return fail(notice('routine_error_nothing_to_undo'));
  const { schedule } = withVersion(routine, current.procedure, current.cause);
  return ok({ ...routine, current, earlier: routine.earlier.slice(0, -1), revision: routine.revision + 1, schedule });
}

/** Versions of a routine have the same variables in the same order, though their names may differ. */
function renamedValues(values: Record<string, string>, from: Procedure, to: Procedure): Record<string, string> {
  const renamed = (name: string): string =>
    to.variables[from.variables.findIndex((each) => each.name === name)]?.name ?? name;
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [renamed(name), value]));
}

/** A copy of a procedure in which `change` has been applied to every slot. */
function mapSlots(procedure: Procedure, change: (slot: Slot) => Slot): Procedure {
  const isSlot = (value: unknown): value is Slot => typeof value === 'object' && value !== null && 'variable' in value;
  return JSON.parse(JSON.stringify(procedure), (key, value: unknown) =>
    key !== 'params' && isSlot(value) ? change(value) : value,
  );
}

function slotNames(procedure: Procedure): string[] {
  const names: string[] = [];
  mapSlots(procedure, (slot) => {
    names.push(slot.variable);
    return slot;
  });
  return names;
}

/** A value that a step uses, and that neither an input nor a step gives. */
export function unknownValueIn(procedure: Procedure): string | undefined {
  const names = [TODAY, ...[...procedure.variables, ...valueForms(procedure.steps)].map(({ name }) => name)];
  return slotNames(procedure).find((name) => !names.includes(name));
}

/** Without those whose steps the user has removed. The model, where it has a part, reads them all in the task. */
export function variablesInUse({ mode, current: { procedure } }: Routine): Variable[] {
  const readsTask = mode === 'task' || allSteps(procedure.steps).some(({ kind }) => kind === 'ask');
  const used = slotNames({ ...procedure, goal: [] });
  return procedure.variables.filter(({ name }) => readsTask || used.includes(name));
}

export function renameVariable(procedure: Procedure, from: string, to: string): Result<Procedure, Notice> {
  const names = procedure.variables.map(({ name }) => name);
  if (!names.includes(from))
    return fail(notice('routine_error_unknown_variable', { name: from, names: names.join(', ') || '–' }));
  const taken = [...names, ...valueForms(procedure.steps).map(({ name }) => name)];
  if (taken.some((name) => name !== from && fold(name) === fold(to)))
    return fail(notice('routine_error_name_taken', { name: to }));
  const renamed = mapSlots(procedure, (slot) => (slot.variable === from ? { ...slot, variable: to } : slot));
  return ok({
    ...renamed,
    variables: renamed.variables.map((each) => (each.name === from ? { ...each, name: to } : each)),
  });
}

export function removeStep(procedure: Procedure, stepId: string): Result<Procedure, Notice> {
  if (!allSteps(procedure.steps).some(({ id }) => id === stepId)) return fail(notice('routine_error_no_such_step'));
  const changed = { ...procedure, steps: mapSteps(procedure.steps, (step) => (step.id === stepId ? [] : step)) };
  const name = unknownValueIn(changed);
  return name === undefined ? ok(changed) : fail(notice('routine_error_value_needed', { name }));
}

function isSamePermission(a: Permission, b: Pick<Permission, 'key' | 'reason'>): boolean {
  return a.key === b.key && a.reason.code === b.reason.code;
}

/** Adds those that are new. What the user has decided for the others stands. */
export function withPermissions(routine: Routine, offered: Permission[]): Routine {
  const all = [...routine.permissions, ...offered];
  return {
    ...routine,
    permissions: all.filter((each, at) => all.findIndex((other) => isSamePermission(each, other)) === at),
  };
}

/** Those that apply to the routine as it is now. Earlier versions keep theirs, for an undo. */
export function currentPermissions({ permissions, mode, current, earlier }: Routine): Permission[] {
  const isStepOf = ({ procedure }: Version, key: string): boolean =>
    allSteps(procedure.steps).some(({ id }) => id === key);
  return permissions.filter(({ key }) =>
    mode === 'steps' ? isStepOf(current, key) : ![current, ...earlier].some((version) => isStepOf(version, key)),
  );
}
