import { fromBase64 } from '../../../src/base64';
import { isTableName } from '../../../src/data/run-tables';
import { applyEdits } from '../../../src/routines/edits/edits';
import type { RunSelect } from '../../../src/routines/expression';
import { exampleValues, resolveValues } from '../../../src/routines/inputs';
import { checkNotifyRule } from '../../../src/routines/notify-rule';
import { isActionStep } from '../../../src/routines/procedure';
import { mapSteps, outputNames } from '../../../src/routines/program';
import { newRoutine, type Routine } from '../../../src/routines/routine';
import { routineFromJson, routineToJson } from '../../../src/routines/routine-file';
import { nextTime } from '../../../src/routines/schedule';
import { fill } from '../../../src/routines/template';
import { undo } from '../../../src/routines/versions';
import type { ControlFields, ControlHandlers, ControlValue } from '../../messaging/control';
import type { routineSchemas } from '../../messaging/routine-control';
import { listTables } from '../../storage/routine-tables';
import { deleteRoutine, listRoutines, saveRoutine } from '../../storage/routines';
import { changeRoutine, currentRoutine, orRefuse, withoutSecrets } from './library';
import { routineOfRun } from './save';
import { setAlarm } from './schedules';
import { selectOver } from './select';
import { assertReviewed, runRoutine } from './start';
import { endTableAllowances, getTable, pauseTable, removeTable, resumeTable, retryTable, startTable } from './tables';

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

/** The files are decoded only if an edit has SQL to try. */
function selectFor({ files }: Routine): RunSelect {
  return (sql) => {
    const tables = files.filter(({ name }) => isTableName(name));
    return selectOver(tables.map(({ name, type, base64 }) => new File([fromBase64(base64)], name, { type })))(sql);
  };
}

async function edited(stored: Routine, changes: ControlFields<'routine.update'>): Promise<Routine> {
  const { name = stored.name, mode = stored.mode, reviewed = stored.reviewed, allow, schedule } = changes;
  const { makeInput, setText, task } = changes;
  const edits = { ...changes, ...withoutSecrets({ makeInput, setText, task }) };
  const routine = { ...orRefuse(await applyEdits(stored, edits, selectFor(stored))), name, mode, reviewed };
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

/** With the recorded values, so that renaming an input leaves it the same. */
function taskOf({ current: { procedure } }: Routine): string {
  return `${fill(procedure.goal, exampleValues(procedure))}\n${procedure.startUrl}`;
}

async function update(changes: ControlFields<'routine.update'>): Promise<void> {
  let taskBefore = '';
  const routine = await changeRoutine(changes.routineId, (stored) => {
    taskBefore = taskOf(stored);
    return edited(stored, changes);
  });
  // What a table allows a step ends with the step's id, but a saved task has no steps.
  if (routine.mode === 'task' && taskOf(routine) !== taskBefore) await endTableAllowances(routine.routineId);
  await setAlarm(routine);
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
  'routine.update': update,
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
