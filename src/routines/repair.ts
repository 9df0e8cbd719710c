// A repair adds the model's way beside the old one. The page decides between them, so what worked still does.
import { done } from '../actions/done';
import type { RunEvent } from '../run/events';
import type { RunReading } from '../run/run';
import { pickedBy } from './locator';
import { type ActionStep, isActionStep, newStepId, type Step } from './procedure';
import { actionSteps, mapBlocks, valueForms } from './program';
import { expectationOf } from './record/expectation';
import type { Recording } from './record/generalize';
import { literalSteps } from './record/literal';
import { isTurnLike, pagerOf } from './record/pager';
import { permissionsOf, type Written } from './record/record';
import type { RecordedStep } from './record/steps';
import { takenActions } from './record/taken-actions';
import { isEntry } from './replay/dry-run';
import { type Position, positionOf } from './replay/position';
import { fill, outline, slotsOf, spellingsOf } from './template';

function isSameControl(a: ActionStep, b: ActionStep): boolean {
  const identity = ({ action, target, params }: ActionStep): string =>
    JSON.stringify([
      action,
      target?.site,
      target?.role,
      outline(target?.name ?? []),
      params.keys,
      params.modifiers,
      params.hold,
    ]);
  return identity(a) === identity(b) && pickedBy(a.target).every((name) => pickedBy(b.target).includes(name));
}

function enteredBy({ text, find }: ActionStep): string[] {
  return [...slotsOf(text), ...slotsOf(find)].map(({ variable }) => variable);
}

function fork(shows: ActionStep['target'], steps: Step[], otherwise: Step[]): Step[] | undefined {
  return shows && [{ id: newStepId(), kind: 'if', condition: { shows }, steps, otherwise }];
}

/** The model turned pages of the same list until the record was there. */
function asSeek(added: RecordedStep[]): Step[] | undefined {
  const [first, ...others] = added.filter(({ step }) => !step.optional).map(({ action }) => action);
  const next = first && others.every((action) => isTurnLike(first, action)) && pagerOf(first);
  const [before = [], after = []] = [first?.pageBefore.rows, first?.pageAfter?.rows];
  const hasOtherRows = after.some(
    (row) =>
      before.some(({ list }) => list === row.list) && !before.some(({ cells }) => cells.join() === row.cells.join()),
  );
  return next && hasOtherRows ? [{ id: newStepId(), kind: 'seek', next }] : undefined;
}

/** The steps for a stretch in which the model did `added` in place of `old`. Undefined if that holds only for this run. */
function bothWays(old: Step[], added: RecordedStep[], blocked: ActionStep | undefined): Step[] | undefined {
  const steps = added.map(({ step }) => step);
  const needed = old.filter((step) => !isActionStep(step) || !step.optional);
  const actions = needed.filter(isActionStep);
  const [first] = actions;
  if (!first) {
    if (!steps.some(({ optional }) => !optional)) return old;
    const detour =
      blocked?.target && ((pickedBy(blocked.target).length > 0 && asSeek(added)) || fork(blocked.target, [], steps));
    const extra =
      detour ??
      fork(steps.find(({ optional }) => !optional)?.target, steps, []) ??
      steps.map((step) => ({ ...step, optional: true }));
    return [...old, ...extra];
  }
  const uses = (list: ActionStep[]): string[] => list.flatMap((step) => [...pickedBy(step.target), ...enteredBy(step)]);
  const keepsValues = uses(actions).every((name) => uses(steps.filter(({ kind }) => kind !== 'ask')).includes(name));
  const keepsWrites = !actions.some(({ commits }) => commits) || steps.some(({ commits }) => commits);
  // The model leaves a field alone that happens to be right for this record.
  const entries = (list: ActionStep[]): number => list.filter(isEntry).length;
  return needed.length === actions.length && entries(steps) >= entries(actions) && keepsValues && keepsWrites
    ? fork(first.target, old, steps)
    : undefined;
}

function acts(step: Step): boolean {
  return actionSteps([step]).some(({ action }) => action !== done.name);
}

/** Goes through the old steps and the model's side by side. `blocked`: the first of them, if its control was missing. */
function merge(tail: Step[], added: RecordedStep[], blocked: ActionStep | undefined): Step[] | undefined {
  const placeOf = ({ step }: RecordedStep): number =>
    tail.findIndex((old) => actionSteps([old]).some((inner) => !inner.optional && isSameControl(inner, step)));
  const joined = added.find((each) => placeOf(each) >= 0);
  const at = joined ? placeOf(joined) : tail.length;
  const own = joined ? added.slice(0, added.indexOf(joined)) : added;
  const end = tail.slice(0, at).findLastIndex(acts) + 1;
  // What the model did in place of a condition or a loop holds only for this run's records.
  if (tail.slice(0, end).some((step) => acts(step) && !isActionStep(step))) return undefined;
  // After the last step, the model's further looks at the result are no steps.
  const isLook = !joined && end === 0 && !own.some(({ step }) => step.commits);
  const ways = bothWays(tail.slice(0, end), isLook ? [] : own, blocked);
  // Within a block the old steps decide, whatever the model did there.
  const rest = isActionStep(tail[at])
    ? merge(tail.slice(at + 1), added.slice(own.length + 1), undefined)
    : tail.slice(at + 1);
  return ways && rest && [...ways, ...tail.slice(end, at + 1), ...rest];
}

function recordingOf({ plan: { procedure }, values }: Position): Recording {
  const known = valueForms(procedure.steps).filter(({ name }) => name in values);
  return {
    task: [fill(procedure.goal, values), ...Object.values(values)].join('\n'),
    spellings: spellingsOf([...procedure.variables, ...known.map(({ name }) => ({ name }))], values),
    entered: new Map(),
  };
}

/** The procedure that a successful repair amounts to, if it shows a way that holds for other runs too. */
export function repairedBy(events: RunEvent[], readings: RunReading[]): Written | undefined {
  const at = positionOf(events);
  const placed = at?.steps[at.next];
  // In a loop the model goes on to other rows, and which action belongs to which is not known.
  if (!at?.repair || at.disturbed || !isActionStep(placed?.step) || Object.keys(at.loops).length > 0) return undefined;
  const { repair, plan, steps } = at;
  const broken = placed.step;
  const recording = recordingOf(at);
  const actions = takenActions(events, readings);
  const from = actions.findIndex(({ seq }) => seq > repair.seq);
  const all = literalSteps(actions, recording, from).filter(({ step }) => step.action !== done.name);

  // After a refusal the model may have filled in the form again. With other values, it has mended only this run.
  const earlier = steps.slice(0, at.next).flatMap(({ step }) => (isActionStep(step) && step.text ? step : []));
  const redone = (step: ActionStep): ActionStep | undefined => earlier.find((old) => isSameControl(old, step));
  const changesValue = ({ step }: RecordedStep): boolean =>
    outline((redone(step) ?? step).text ?? []) !== outline(step.text ?? []);
  if (all.some(changesValue)) return undefined;
  const recorded = all.filter(({ step }) => !redone(step));

  const ran = actions[from - 1];
  const hasRun =
    ran !== undefined && repair.kept > at.next && !recorded.some(({ step }) => isSameControl(broken, step));
  const alsoExpects = hasRun ? [...(broken.alsoExpects ?? []), expectationOf(ran, broken, recording)] : undefined;
  const wasTried = events.findLast((event) => event.type === 'decided' && event.seq < repair.seq);
  const isMissing = wasTried?.type !== 'decided' || wasTried.replayed?.step !== at.next;
  let isMended = false;
  const mended = mapBlocks(plan.procedure.steps, (block) => {
    const place = block.findIndex(({ id }) => id === broken.id);
    if (place < 0) return block;
    const outside = actionSteps(steps.slice(steps[placed.parent ?? -1]?.end ?? steps.length).map(({ step }) => step));
    const leaves = recorded.findIndex(({ step }) => outside.some((old) => isSameControl(old, step)));
    const head = [...block.slice(0, place), ...(hasRun ? [{ ...broken, id: newStepId(), alsoExpects }] : [])];
    const tail = merge(
      block.slice(head.length),
      recorded.slice(0, leaves < 0 ? undefined : leaves),
      isMissing ? broken : undefined,
    );
    isMended = tail !== undefined && JSON.stringify([...head, ...tail]) !== JSON.stringify(block);
    return [...head, ...(tail ?? [])];
  });
  const ids = actionSteps(mended).map(({ id }) => id);
  const permissions = permissionsOf(recorded.filter(({ step }) => ids.includes(step.id)));
  return isMended ? { procedure: { ...plan.procedure, steps: mended }, permissions } : undefined;
}
