import type { Approval } from '../policy/approval-card';
import { canBeWaived } from '../policy/grants';
import type { RunEvent } from '../run/events';
import { positionOf } from './replay/position';
import type { Permission } from './routine';

/** What the user approved in a routine's run, as things to allow. `always`: they asked not to be asked again. */
export function approvedIn(events: RunEvent[]): (Permission & { always: boolean })[] {
  const steps = positionOf(events)?.steps;
  const approved: (Permission & { always: boolean })[] = [];
  let step: number | undefined;
  let asked: Approval | undefined;
  for (const event of events) {
    if (event.type === 'decided') step = event.replayed?.step;
    if (event.type === 'asked') asked = event.question.kind === 'approval' ? event.question : undefined;
    if (event.type !== 'answered' || !event.answer.approved || !asked || !canBeWaived(asked.reason)) continue;
    const { reason, control, site, allowance } = asked;
    const key = steps ? steps[step ?? -1]?.step.id : allowance;
    if (key) approved.push({ key, reason, control, site, allowed: false, always: event.answer.always === true });
  }
  return approved;
}
