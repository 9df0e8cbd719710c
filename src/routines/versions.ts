import { type Notice, notice } from '../notice';
import { fail, ok, type Result } from '../result';
import { truncate } from '../text';
import { fold } from '../text/fold';
import { carryValues } from './input-ids';
import { inputNamed } from './inputs';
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
      variables: carryValues(routine.schedule.variables, current.procedure.variables, procedure.variables).values,
    },
  };
}

export function undo(routine: Routine): Result<Routine, Notice> {
  const current = routine.earlier.at(-1);
  if (!current) return fail(notice('routine_error_nothing_to_undo'));
  const { schedule } = withVersion(routine, current.procedure, current.cause);
  const earlier = routine.earlier.slice(0, -1);
  return keepingSchedule(routine, { ...routine, current, earlier, revision: routine.revision + 1, schedule });
}

/** Refuses to take away an input for which the schedule has a value of its own: it would run with another, unwatched. */
export function keepingSchedule({ schedule, current }: Routine, changed: Routine): Result<Routine, Notice> {
  const [given, { variables }] = [schedule?.variables ?? {}, current.procedure];
  const { lost } = carryValues(given, variables, changed.current.procedure.variables);
  const needed = variables.find(({ name, example }) => lost.includes(name) && given[name] !== example);
  return needed
    ? fail(notice('routine_error_scheduled_value', { name: needed.name, example: truncate(needed.example, 60) }))
    : ok(changed);
}

/** A copy of a procedure in which `change` has been applied to every slot. */
export function mapSlots(procedure: Procedure, change: (slot: Slot) => Slot): Procedure {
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
  const input = inputNamed(procedure.variables, from);
  if (!input.ok) return input;
  const taken = [...procedure.variables, ...valueForms(procedure.steps)].map(({ name }) => name);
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
