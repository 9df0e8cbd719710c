import { clickElement } from '../actions/click-element';
import { done } from '../actions/done';
import type { RunEvent } from '../run/events';
import type { RunReading } from '../run/run';
import { isRepeatable, riskOf } from './controls';
import { expectationOf } from './record/expectation';
import type { Recording } from './record/generalize';
import { permissionsOf } from './record/record';
import { type RecordedStep, stepsOf } from './record/steps';
import { takenActions } from './record/taken-actions';
import { positionOf } from './replay/position';
import { newStepId, type Permission, type Procedure, type Step } from './routine';
import { fill, outline, slotsOf, spellingsOf } from './template';

function pickedBy(steps: Step[]): string[] {
  const locators = steps.flatMap(({ target, onto }) => [target, onto].filter((locator) => locator !== undefined));
  return locators
    .flatMap(({ name, keys }) => [...slotsOf(name), ...keys.map(({ slot }) => slot)])
    .map(({ variable }) => variable);
}

function enteredBy(steps: Step[]): string[] {
  return steps.flatMap(({ text }) => slotsOf(text)).map(({ variable }) => variable);
}

function isSameStep(a: Step, b: Step): boolean {
  const identity = ({ action, target, text, params }: Step): string =>
    JSON.stringify([
      action,
      target?.site,
      target?.role,
      outline(target?.name ?? []),
      target?.keys,
      outline(text ?? []),
      params.keys,
      params.modifiers,
      params.hold,
    ]);
  return identity(a) === identity(b);
}

/** A repair that only suits this run's values, or that leaves the job undone, would spoil every later run. */
function holdsInGeneral(old: Step[], kept: Step[], added: Step[], emptyValues: string[]): boolean {
  const steps = [...kept, ...added];
  const used = [...pickedBy(steps), ...enteredBy(steps)];
  const mustStay = [...pickedBy(old), ...enteredBy(old).filter((name) => emptyValues.includes(name))];
  const fieldOf = ({ target }: Step): string => outline(target?.name ?? []);
  const variableFields = old.filter(({ text, target }) => target && slotsOf(text).length).map(fieldOf);
  const fixesAValue = added.some(
    (step) => step.text && !slotsOf(step.text).length && step.target && variableFields.includes(fieldOf(step)),
  );
  const commits = (list: Step[]): boolean => list.some((step) => step.commits);
  return (
    mustStay.every((name) => used.includes(name)) &&
    !fixesAValue &&
    (commits(steps) || !commits(old) || added.some(({ action }) => action !== done.name))
  );
}

/** The procedure that a successful repair amounts to: the steps that still fitted, then what the model did. */
export function repairedBy(
  events: RunEvent[],
  readings: RunReading[],
): { procedure: Procedure; permissions: Permission[] } | undefined {
  const { plan, repair, disturbed } = positionOf(events) ?? {};
  if (!plan || !repair || disturbed) return undefined;
  const { procedure, values } = plan;
  const recording: Recording = {
    task: [fill(procedure.goal, values), ...Object.values(values)].join('\n'),
    spellings: spellingsOf(procedure.variables, values),
    entered: new Map(),
  };
  const actions = takenActions(events, readings);
  const from = actions.findIndex(({ seq }) => seq > repair.seq);
  const hadAnswer = procedure.steps.filter(({ action }) => action === done.name);
  const recorded = stepsOf(actions, recording, from).filter(({ step }) => step.action !== done.name);
  const brokenAt = events.filter((event) => event.type === 'routine_moved').at(-1)?.step ?? 0;
  const broken = procedure.steps[brokenAt];

  const kept = procedure.steps.slice(0, repair.kept);
  const ran = actions[from - 1];
  if (broken && ran && repair.kept > brokenAt)
    kept[brokenAt] = { ...broken, id: newStepId(), expects: expectationOf(ran, broken, recording) };
  if (broken && repair.kept === brokenAt) markDetour(recorded, broken);
  const added = recorded.map(({ step }) => step);
  // The model had to do it again, so the first time did not count.
  if (broken?.commits && added.some((step) => isSameStep(step, broken))) kept.splice(brokenAt);
  const emptyValues = Object.keys(values).filter((name) => !values[name]?.trim());
  if (!holdsInGeneral(procedure.steps, kept, added, emptyValues)) return undefined;

  // A later step that came out the same is no changed step, and what the user allowed for it still holds.
  const later = procedure.steps.slice(brokenAt + 1);
  for (const step of added) {
    const same = later.findIndex((old) => isSameStep(old, step));
    if (same >= 0) step.id = later.splice(same, 1)[0]?.id ?? step.id;
  }
  return {
    procedure: { ...procedure, steps: [...kept, ...added, ...hadAnswer] },
    permissions: permissionsOf(recorded),
  };
}

/** Clicks in a dialog that stood between the routine and its own step may not be needed next time. */
function markDetour(recorded: RecordedStep[], broken: Step): void {
  const rejoined = recorded.findIndex(({ step }) => isSameStep(step, broken));
  for (const { step, action } of recorded.slice(0, Math.max(0, rejoined))) {
    const isClosing =
      step.action === clickElement.name && step.target?.inDialog && !isRepeatable(action) && !riskOf(action);
    if (isClosing) Object.assign(step, { optional: true, commits: undefined, expects: {} });
  }
}
