// What the user allowed was the routine as it stood, so an edit ends that for every write that it can reach.
import { isActionStep, newStepId, type Procedure } from '../procedure';
import { mapSteps, placeSteps } from '../program';
import type { Routine } from '../routine';
import { currentPermissions, withPermissions, withVersion } from '../versions';
import { differs, headDiffers } from './step-parts';

/** The first step that may do something else now. In a loop, the next row brings the earlier steps round again. */
function firstAffected(old: Procedure, edited: Procedure): number {
  if (old.startUrl !== edited.startUrl) return 0;
  const [before, placed] = [placeSteps(old.steps), placeSteps(edited.steps)];
  const first = placed.findIndex(({ step }, at) => step.kind !== 'output' && headDiffers(step, before[at]?.step));
  if (first < 0) return placed.length;
  const loop = placed.findIndex(({ step, end }, at) => step.kind === 'each' && at < first && first < end);
  return loop < 0 ? first : loop;
}

/** The edit as a new version. The steps that it reaches get new ids, and are offered again under those. */
export function withEdit(routine: Routine, edited: Procedure): Routine {
  const old = routine.current.procedure;
  if (!differs(old, edited)) return routine;
  const reached = placeSteps(edited.steps)
    .slice(firstAffected(old, edited))
    .filter(
      ({ step }) => isActionStep(step) && (step.commits || routine.permissions.some(({ key }) => key === step.id)),
    );
  const ids = new Map(reached.map(({ step }) => [step.id, newStepId()]));
  const steps = mapSteps(edited.steps, (step) => ({ ...step, id: ids.get(step.id) ?? step.id }));
  const offered = routine.permissions.flatMap((permission) => {
    const key = ids.get(permission.key);
    return key ? { ...permission, key, allowed: false } : [];
  });
  // What a saved task may do has no step to go with it.
  const isOtherTask = differs([old.goal, old.startUrl], [edited.goal, edited.startUrl]);
  const ended = isOtherTask ? currentPermissions({ ...routine, mode: 'task' }) : [];
  const permissions = routine.permissions.map((each) => (ended.includes(each) ? { ...each, allowed: false } : each));
  return withPermissions(withVersion({ ...routine, permissions }, { ...edited, steps }, 'edited'), offered);
}
