// The shape of a program. Steps are numbered from 0 as they stand on the page, with those inside a block after its head.
import { pickedBy } from './locator';
import { type ActionStep, isActionStep, type Procedure, type Step } from './procedure';
import { slotsOf } from './template';
import type { Template, ValueForm } from './variable';

export interface PlacedStep {
  step: Step;
  depth: number;
  /** The step that follows once this one, with all inside it, is through. At the end of a loop's block, its head. */
  next: number;
  /** The first number after it and all inside it. */
  end: number;
  /** For an `if`, the first number of its other branch. */
  otherwise: number;
  /** The head of the block that it stands in. */
  parent?: number;
}

const placements = new WeakMap<Step[], PlacedStep[]>();

function blocksOf(step: Step): Step[][] {
  return step.kind === 'if' ? [step.steps, step.otherwise] : step.kind === 'each' ? [step.steps] : [];
}

export function allSteps(steps: Step[]): Step[] {
  return steps.flatMap((step) => [step, ...blocksOf(step).flatMap(allSteps)]);
}

export function actionSteps(steps: Step[]): ActionStep[] {
  return allSteps(steps).filter(isActionStep);
}

export function placeSteps(steps: Step[]): PlacedStep[] {
  const known = placements.get(steps);
  if (known) return known;
  const placed: PlacedStep[] = [];
  const place = (block: Step[], depth: number, after: number, parent?: number): void => {
    for (const step of block) {
      const at = placed.length;
      const end = at + allSteps([step]).length;
      const next = step === block.at(-1) ? after : end;
      placed.push({ step, depth, next, end, parent, otherwise: at + 1 + allSteps(blocksOf(step)[0] ?? []).length });
      for (const inner of blocksOf(step)) place(inner, depth + 1, step.kind === 'each' ? at : next, at);
    }
  };
  place(steps, 0, allSteps(steps).length);
  placements.set(steps, placed);
  return placed;
}

/** Where an `if` goes on. */
export function branchOf({ step, next, end, otherwise }: PlacedStep, at: number, holds: boolean): number {
  if (holds) return step.kind === 'if' && step.steps.length > 0 ? at + 1 : next;
  return otherwise < end ? otherwise : next;
}

/** A copy in which `change` has been applied to every block, innermost first. */
export function mapBlocks(steps: Step[], change: (block: Step[]) => Step[]): Step[] {
  return change(
    steps.map((step) => {
      if (step.kind === 'each') return { ...step, steps: mapBlocks(step.steps, change) };
      if (step.kind !== 'if') return step;
      return { ...step, steps: mapBlocks(step.steps, change), otherwise: mapBlocks(step.otherwise, change) };
    }),
  );
}

/** A copy in which every step has been changed, replaced by several, or left out. */
export function mapSteps(steps: Step[], change: (step: Step) => Step | Step[]): Step[] {
  return mapBlocks(steps, (block) => block.flatMap(change));
}

/** The values that the steps read or work out. */
export function valueForms(steps: Step[]): ValueForm[] {
  return allSteps(steps).flatMap((step): ValueForm[] =>
    step.kind === 'each' ? step.values : step.kind === 'read' || step.kind === 'compute' ? [step] : [],
  );
}

export function outputNames({ steps }: Pick<Procedure, 'steps'>): string[] {
  return [...new Set(allSteps(steps).flatMap((step) => (step.kind === 'output' ? step.name : [])))];
}

/** The values that must be there before the step is taken. A loop's head gives its own. */
export function namesUsedBy(step: Step): string[] {
  const named = (...templates: (Template | undefined)[]): string[] =>
    templates.flatMap(slotsOf).map(({ variable }) => variable);
  if (isActionStep(step)) return step.kind === 'ask' ? [] : [...named(step.text, step.find), ...pickedBy(step.target)];
  if (step.kind === 'if') return 'sql' in step.condition ? named(step.condition.sql) : [];
  if (step.kind === 'each') return named(step.where).filter((name) => !step.values.some((own) => own.name === name));
  if (step.kind === 'read') return step.from.in === 'row' ? named(step.from.key?.text) : [];
  return step.kind === 'seek' ? [] : named(step.kind === 'compute' ? step.sql : step.value);
}
