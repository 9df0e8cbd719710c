import { resolveValues } from '../../../src/routines/inputs';
import { checkNotifyRule } from '../../../src/routines/notify-rule';
import { isActionStep } from '../../../src/routines/procedure';
import { mapSteps, outputNames } from '../../../src/routines/program';
import { newRoutine, type Routine } from '../../../src/routines/routine';
import { routineFromJson, routineToJson } from '../../../src/routines/routine-file';
import { nextTime } from '../../../src/routines/schedule';
import { removeStep, renameVariable, undo, withVersion } from '../../../src/routines/versions';
import type { ControlFields, ControlHandlers, ControlValue } from '../../messaging/control';
import type { routineSchemas } from '../../messaging/routine-control';
import { listTables } from '../../storage/routine-tables';
import { deleteRoutine, listRoutines, saveRoutine } from '../../storage/routines';
import { changeRoutine, currentRoutine, orRefuse, withoutSecrets } from './library';
import { routineOfRun } from './save';
import { setAlarm } from './schedules';
import { assertReviewed, runRoutine } from './start';
import { getTable, pauseTable, removeTable, resumeTable, retryTable, startTable } from './tables';

function hidingSecrets(routine: Routine): Routine {
  const { goal, variables, steps } = routine.current.procedure;
  const procedure = {
    ...routine.current.procedure,
    goal: withoutSecrets(goal),
    variables: variables.map((variable) => ({ ...variable, example: withoutSecrets(variable.example) })),
    steps: mapSteps(steps, (step) => (isActionStep(step) ? { ...step, text: withoutSecrets(step.text) } : step)),
  };
  return { ...routine, current: { ...routine.current, procedure } };
}

async function add(given: Routine): Promise<ControlValue<'routine.save'>> {
  const routine = hidingSecrets(given);
  await saveRoutine(routine);
  return {
    routineId: routine.routineId,
    variables: routine.current.procedure.variables.map(({ name, example }) => ({ name, example })),
    outputs: outputNames(routine.current.procedure),
    written: routine.literal ? 'literal' : 'model',
  };
}

const saving = new Map<string, Promise<ControlValue<'routine.save'>>>();

/** The same request again, while the first is under way, gets the same routine. */
function saveRun({ runId, name }: ControlFields<'routine.save'>): Promise<ControlValue<'routine.save'>> {
  const key = JSON.stringify([runId, name]);
  const saved =
    saving.get(key) ??
    routineOfRun(runId, name)
      .then(add)
      .finally(() => saving.delete(key));
  saving.set(key, saved);
  return saved;
}

function edited(stored: Routine, changes: ControlFields<'routine.update'>): Routine {
  const { name = stored.name, mode = stored.mode, reviewed = stored.reviewed, allow, schedule } = changes;
  let routine: Routine = { ...stored, name, mode, reviewed };
  if (changes.renameVariable) {
    const { from, to } = changes.renameVariable;
    routine = withVersion(routine, orRefuse(renameVariable(routine.current.procedure, from, to)), 'edited');
  }
  if (changes.removeStep)
    routine = withVersion(routine, orRefuse(removeStep(routine.current.procedure, changes.removeStep)), 'edited');
  if (allow)
    routine.permissions = routine.permissions.map((each) =>
      each.key === allow.key ? { ...each, allowed: allow.allowed } : each,
    );
  if (schedule === null) routine.schedule = undefined;
  if (schedule) {
    assertReviewed(routine);
    orRefuse(resolveValues(routine.current.procedure.variables, schedule.variables, new Date()));
    if (schedule.notify) orRefuse(checkNotifyRule(schedule.notify, routine));
    routine.schedule = {
      ...schedule,
      variables: withoutSecrets(schedule.variables),
      nextAt: nextTime(schedule, Date.now()),
    };
  }
  return routine;
}

export const routineHandlers: Pick<ControlHandlers, keyof typeof routineSchemas> = {
  'routine.save': saveRun,
  'routine.saveTask': ({ name, task, startUrl }) =>
    add(
      newRoutine(
        { name, mode: 'task', files: [], permissions: [] },
        { goal: [task], startUrl, variables: [], steps: [] },
        'saved',
      ),
    ),
  'routine.import': async ({ text }) => add(orRefuse(routineFromJson(text))),
  'routine.export': async ({ routineId }) => routineToJson(hidingSecrets(await currentRoutine(routineId))),
  'routine.list': async () => Promise.all((await listRoutines()).map(({ routineId }) => currentRoutine(routineId))),
  'routine.run': ({ routineId, keptInputs, ...occasion }) =>
    runRoutine(routineId, occasion.dry ? { ...occasion, keptInputs } : occasion),
  'routine.update': async (changes) =>
    setAlarm(await changeRoutine(changes.routineId, (routine) => edited(routine, changes))),
  'routine.undo': async ({ routineId }) => void (await changeRoutine(routineId, (routine) => orRefuse(undo(routine)))),
  'routine.delete': async ({ routineId }) => {
    for (const table of await listTables()) if (table.routineId === routineId) await removeTable(table);
    await navigator.locks.request(`routine:${routineId}`, () => deleteRoutine(routineId));
    await setAlarm({ routineId });
  },
  'table.start': (fields) =>
    startTable({ ...fields, rows: withoutSecrets(fields.rows), source: withoutSecrets(fields.source) }),
  'table.get': getTable,
  'table.pause': pauseTable,
  'table.resume': resumeTable,
  'table.retry': retryTable,
  'table.delete': removeTable,
};
