import type { Surroundings, TargetedCall } from '../actions/action';
import { actionNamed, gestureOf } from '../actions/registry';
import type { ElementInfo } from '../page/element-info';
import { destinationOf, isInLogin } from '../page/element-kind';
import { assessRisk, type RiskKind } from '../policy/risk';

/** A control with no words of its own is named after its id or classes, which a redesign changes. */
export function isNamedByMarkup({ name, attributes: { id = '', class: classes = '' } }: ElementInfo): boolean {
  const marks = `${id} ${classes}`;
  return name
    .replace(/…$/, '')
    .split(' ')
    .every((word) => marks.includes(word));
}

export function hintOf(control: ElementInfo): string {
  const address = URL.parse(destinationOf(control) ?? '');
  return address ? address.pathname + address.search + address.hash : (control.attributes.name ?? '');
}

/** The risk of the same operation that the gate judges. */
export function riskOf(taken: TargetedCall & Surroundings): RiskKind | undefined {
  const operation = actionNamed(taken.call.name)?.operation?.(taken.call.params, taken);
  return operation && assessRisk(operation);
}

export function isRepeatable(taken: TargetedCall): boolean {
  const repeatable = actionNamed(taken.call.name)?.repeatable ?? true;
  if (riskOf(taken)) return false;
  return typeof repeatable === 'boolean' ? repeatable : taken.target !== undefined && repeatable(taken.target);
}

/** Whether the control itself shows that the action hands something to the site. */
export function plainlyCommits(taken: TargetedCall): boolean {
  const { call, target } = taken;
  const gesture = gestureOf(call.name);
  if (gesture === 'dialog') return call.params.accept === true;
  if (riskOf(taken)) return true;
  if (!target || isRepeatable(taken) || isInLogin(target)) return false;
  return gesture === 'keys' ? /enter/i.test(String(call.params.keys)) : target.form?.submits === true;
}
