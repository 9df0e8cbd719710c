import type { ActionView, StepView } from '../../src/run/view';
import { truncate } from '../../src/text';
import { logLine } from '../setup/terminal';

const LINE_LIMIT = 600;

/** The lines of a step so far. As the step goes on, lines are only ever added at the end. */
export function stepLines(step: StepView): string[] {
  const decisions = [
    `Step ${step.number} on ${step.page.url}`,
    step.evaluation && `Evaluation: ${step.evaluation}`,
    step.memory && `Memory: ${step.memory}`,
    step.nextGoal && `Next goal: ${step.nextGoal}`,
    ...step.actions.map(
      ({ name, params }, at) => `Action ${at + 1}/${step.actions.length}: ${name} ${JSON.stringify(params)}`,
    ),
  ];
  const results = [step.problem && `The reply could not be used: ${step.problem}`, ...step.actions.map(resultOf)];
  const lines = (source: 'agent' | 'controller', texts: (string | undefined)[]): string[] =>
    texts.flatMap((text) => (text ? logLine(source, truncate(text, LINE_LIMIT)) : []));
  return [...lines('agent', decisions), ...lines('controller', results)];
}

function resultOf({ name, outcome, message }: ActionView, at: number, all: ActionView[]): string | undefined {
  // One message names all that were dropped.
  if (outcome === 'dropped') return all[at - 1]?.outcome === 'dropped' ? undefined : message;
  if (outcome === 'planned' || outcome === 'running') return undefined;
  return `${name}${outcome === 'ok' ? '' : ` (${outcome})`}${message ? `: ${message}` : ''}`;
}
