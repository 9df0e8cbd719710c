import { notice } from '../../../src/notice';
import { resolveValues } from '../../../src/routines/inputs';
import type { Plan } from '../../../src/routines/replay/position';
import { ROUTINE_FORMAT, type Routine } from '../../../src/routines/routine';
import { checkKept } from '../../../src/routines/table-inputs';
import { fill } from '../../../src/routines/template';
import type { Values } from '../../../src/routines/variable';
import type { EventBody, RoutineMark } from '../../../src/run/events';
import { hostOf } from '../../../src/url';
import { Refusal } from '../refusal';
import { type StartOptions, startRun } from '../runs/manager';
import { changeRoutine, orRefuse } from './library';

interface Occasion extends Omit<RoutineMark, 'routineId'>, Partial<Pick<Plan, 'allowed' | 'row' | 'keptInputs'>> {
  tabId: number;
  variables: Values;
  runId?: string;
  client?: StartOptions['client'];
}

export function assertReviewed({ reviewed, name }: Routine): void {
  if (!reviewed) throw new Refusal(notice('routine_error_not_reviewed', { name }));
}

export async function startRoutine(routine: Routine, occasion: Occasion): Promise<{ runId: string }> {
  const { routineId, name, mode, revision, files, permissions } = routine;
  const { procedure } = routine.current;
  const { tabId, variables, runId, scheduled, dry, table, row, keptInputs, client } = occasion;
  assertReviewed(routine);
  if (dry && mode === 'task') throw new Refusal(notice('routine_error_dry_task'));
  orRefuse(checkKept(routine, keptInputs ?? []));
  const values = orRefuse(resolveValues(procedure.variables, variables, new Date(), keptInputs));
  const allowed = [
    ...permissions.filter((permission) => permission.allowed).map(({ key, reason }) => ({ key, code: reason.code })),
    ...(occasion.allowed ?? []),
  ];
  const isTask = mode === 'task';
  const plan: Plan = { format: ROUTINE_FORMAT, name, revision, procedure, values, allowed, row, keptInputs };
  const events: EventBody[] = [
    { type: 'routine_started', routine: { routineId, scheduled, dry, table }, plan: isTask ? undefined : plan },
  ];
  const goal = fill(procedure.goal, values).trim() || name;
  // In the task, the address counts as a site that the user named.
  const task = isTask && procedure.startUrl ? `${goal}\n\n${procedure.startUrl}` : goal;
  if (isTask && procedure.startUrl)
    events.push({ type: 'model_told', text: 'The address under the task is where it starts.' });
  // A replay opens its start page by itself.
  const startHost = hostOf(procedure.startUrl);
  if (startHost) events.push({ type: 'sites_chosen', hosts: [startHost] });
  // In a replay, what was allowed for a step must not extend to whatever the model does during a repair.
  const allowances = isTask ? allowed.map(({ key }) => key) : undefined;
  return startRun({ task, tabId, otherTabIds: [], files }, { runId, allowances, events, client });
}

/** Starts a run that is not a row of a table, and notes it as the routine's latest. */
export async function runRoutine(routineId: string, occasion: Omit<Occasion, 'runId'>): Promise<{ runId: string }> {
  const runId = crypto.randomUUID();
  await changeRoutine(routineId, async (routine) => {
    await startRoutine(routine, { ...occasion, runId });
    return { ...routine, lastRun: { runId, at: Date.now(), settled: false } };
  });
  return { runId };
}
