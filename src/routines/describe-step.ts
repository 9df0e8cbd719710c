import { actionNamed } from '../actions/registry';
import { type MessageKey, type Notice, notice } from '../notice';
import { truncate } from '../text';
import type { Locator, Step, Template, Values } from './routine';
import { fill, outline } from './template';

export type Wording = (notice: Notice) => string;

function labelOf(step: Step): MessageKey {
  if (step.checks !== undefined && !step.judged) return step.checks ? 'routine_step_check' : 'routine_step_uncheck';
  const label = actionNamed(step.action)?.step?.label ?? 'routine_step_click';
  return typeof label === 'string' ? label : label(step);
}

/** A step in plain words. Without `values`, variables stand by their names. */
export function describeStep(step: Step, word: Wording, values?: Values): string {
  const show = (template: Template = []): string => truncate(values ? fill(template, values) : outline(template), 200);
  const control = (locator: Locator | undefined): string => {
    if (!locator) return word(notice('routine_control_unnamed'));
    const label = show(locator.name);
    const name = label ? word(notice('routine_control', { name: label })) : word(notice('routine_control_unnamed'));
    const lead = locator.hadTwins && !step.judged ? locator.row.find((cell) => cell !== label) : undefined;
    const row = locator.keys.map(({ slot }) => show([slot])).join(', ') || lead;
    return row ? word(notice('routine_control_in_row', { control: name, row: truncate(row, 60) })) : name;
  };
  const text = step.text ? show(step.text) : String(step.params.keys ?? '');
  const params = {
    text,
    control: control(step.target),
    onto: control(step.onto),
    find: truncate(String(step.params.find ?? ''), 200),
    file: String(step.params.name ?? ''),
  };
  const manner = actionNamed(step.action)?.manner?.(step.params) ?? [];
  return manner.reduce(
    (action, how) => word(notice(how.code, { ...how.params, action })),
    word(notice(labelOf(step), params)),
  );
}
