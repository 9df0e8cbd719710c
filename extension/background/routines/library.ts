import { type Notice, notice } from '../../../src/notice';
import { policyOf } from '../../../src/policy/policy';
import type { Result } from '../../../src/result';
import { approvedIn } from '../../../src/routines/approvals';
import { repairedBy } from '../../../src/routines/repair';
import { positionOf } from '../../../src/routines/replay/position';
import type { Routine } from '../../../src/routines/routine';
import { withPermissions, withVersion } from '../../../src/routines/versions';
import { isLive } from '../../../src/run/events';
import { stateOf } from '../../../src/run/state';
import { readReadings } from '../../storage/readings';
import { readRoutine, saveRoutine } from '../../storage/routines';
import { guardingSettings } from '../current-settings';
import { Refusal } from '../refusal';
import { eventsOf } from '../runs/hosts';

/** A secret that the user typed out, or added after the run, becomes its placeholder. */
export function withoutSecrets<Value>(value: Value): Value {
  return policyOf(guardingSettings()).vault.redactDeep(value);
}

export function orRefuse<Value>(result: Result<Value, Notice>): Value {
  if (!result.ok) throw new Refusal(result.error);
  return result.value;
}

/** Reads, changes and stores a routine while nothing else does. */
export function changeRoutine(
  routineId: string,
  change: (routine: Routine) => Routine | Promise<Routine>,
): Promise<Routine> {
  return navigator.locks.request(`routine:${routineId}`, async () => {
    const stored = await readRoutine(routineId);
    if (!stored) throw new Refusal(notice('routine_error_no_such_routine'));
    // Its last run may have ended a moment ago, or just before the worker died.
    const settled = stored.lastRun && !stored.lastRun.settled ? await learnFrom(stored, stored.lastRun.runId) : stored;
    const changed = await change(settled);
    if (changed !== stored) await saveRoutine(changed);
    return changed;
  });
}

export function currentRoutine(routineId: string): Promise<Routine> {
  return changeRoutine(routineId, (routine) => routine);
}

/** The routine with an ended run's repair and approvals taken over. Doing it twice changes nothing more. */
export async function learnFrom(routine: Routine, runId: string): Promise<Routine> {
  const events = await eventsOf(runId).catch(() => []);
  const { status, result } = stateOf(runId, events).summary;
  if (events.length && isLive(status)) return routine;
  const approved = approvedIn(events).map(({ always: _always, ...permission }) => permission);
  let learned = approved.length ? withPermissions(routine, approved) : routine;
  if (routine.lastRun?.runId === runId && !routine.lastRun.settled)
    learned = { ...learned, lastRun: { ...routine.lastRun, settled: true } };
  const { repair, plan } = positionOf(events) ?? {};
  if (!repair || !result?.success || plan?.revision !== routine.revision) return learned;
  // The run left out steps that other rows need.
  if (plan.keptInputs?.length) return learned;
  const repaired = repairedBy(events, await readReadings(runId));
  return repaired
    ? withPermissions(withVersion(learned, repaired.procedure, 'repaired'), repaired.permissions)
    : learned;
}
