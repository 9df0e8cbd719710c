import { actionNamed } from '../../../src/actions/registry';
import { toBase64 } from '../../../src/base64';
import { isTableName } from '../../../src/data/run-tables';
import { notice } from '../../../src/notice';
import { policyOf } from '../../../src/policy/policy';
import { record } from '../../../src/routines/record/record';
import { newRoutine, type Routine } from '../../../src/routines/routine';
import { routineFromJson, routineToJson } from '../../../src/routines/routine-file';
import { nextTime } from '../../../src/routines/schedule';
import { resolveValues } from '../../../src/routines/template';
import { removeStep, renameVariable, undo, withVersion } from '../../../src/routines/versions';
import type { ControlFields, ControlHandlers, ControlValue } from '../../messaging/control';
import type { routineSchemas } from '../../messaging/routine-control';
import { readFile } from '../../storage/files';
import { readReadings } from '../../storage/readings';
import { listTables } from '../../storage/routine-tables';
import { deleteRoutine, listRoutines, saveRoutine } from '../../storage/routines';
import { guardingSettings } from '../current-settings';
import { Refusal } from '../refusal';
import { eventsOf } from '../runs/hosts';
import { changeRoutine, currentRoutine, orRefuse } from './library';
import { setAlarm } from './schedules';
import { assertReviewed, runRoutine } from './start';
import { getTable, pauseTable, removeTable, resumeTable, retryTable, startTable } from './tables';

/** A secret that the user typed out, or added after the run, becomes its placeholder. */
function withoutSecrets<Value>(value: Value): Value {
  return policyOf(guardingSettings()).vault.redactDeep(value);
}

function hidingSecrets(routine: Routine): Routine {
  const { goal, variables, steps } = routine.current.procedure;
  const procedure = {
    ...routine.current.procedure,
    goal: withoutSecrets(goal),
    variables: variables.map((variable) => ({ ...variable, example: withoutSecrets(variable.example) })),
    steps: steps.map((step) => ({ ...step, text: withoutSecrets(step.text) })),
  };
  return { ...routine, current: { ...routine.current, procedure } };
}

async function add(given: Routine): Promise<ControlValue<'routine.save'>> {
  const routine = hidingSecrets(given);
  await saveRoutine(routine);
  return {
    routineId: routine.routineId,
    variables: routine.current.procedure.variables.map(({ name, example }) => ({ name, example })),
  };
}

async function saveRun({ runId, name }: ControlFields<'routine.save'>): Promise<ControlValue<'routine.save'>> {
  const events = await eventsOf(runId);
  const readings = await readReadings(runId);
  const { procedure, permissions } = orRefuse(record(events, readings));
  // Without the pages, what the run copied from them would pass for fixed text.
  if (!readings.length) throw new Refusal(notice('routine_error_pages_gone'));
  const isUsed = (fileName: string): boolean =>
    procedure.steps.some(({ action, params }) => {
      const uses = actionNamed(action)?.step?.usesFiles;
      return uses === 'tables' ? isTableName(fileName) : uses === 'named' && params.name === fileName;
    });
  const attached = events.flatMap((event) =>
    event.type === 'file_added' && event.file.origin === 'attached' && isUsed(event.file.name) ? event.file.name : [],
  );
  const files: Routine['files'] = [];
  for (const file of await Promise.all([...new Set(attached)].map((fileName) => readFile(runId, fileName)))) {
    if (file)
      files.push({ name: file.name, type: file.type, base64: toBase64(new Uint8Array(await file.arrayBuffer())) });
  }
  return add(newRoutine({ name, mode: 'steps', files, permissions }, procedure, 'saved'));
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
  'routine.run': ({ routineId, tabId, variables }) => runRoutine(routineId, { tabId, variables }),
  'routine.update': async (changes) =>
    setAlarm(await changeRoutine(changes.routineId, (routine) => edited(routine, changes))),
  'routine.undo': async ({ routineId }) => void (await changeRoutine(routineId, (routine) => orRefuse(undo(routine)))),
  'routine.delete': async ({ routineId }) => {
    for (const table of await listTables()) if (table.routineId === routineId) await removeTable(table);
    await navigator.locks.request(`routine:${routineId}`, () => deleteRoutine(routineId));
    await setAlarm({ routineId });
  },
  'table.start': (fields) => startTable({ ...fields, rows: withoutSecrets(fields.rows) }),
  'table.get': getTable,
  'table.pause': pauseTable,
  'table.resume': resumeTable,
  'table.retry': retryTable,
  'table.delete': removeTable,
};
