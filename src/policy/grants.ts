import { type Notice, notice } from '../notice';
import type { Approval } from './approval-card';
import { riskKindSchema } from './risk/kinds';

/** Something that the user has allowed already, so that the gate does not ask. */
export type Grant =
  /** The card that was just approved, for as long as its target and values stay the same. */
  | { scope: 'once'; key: string }
  /** One reason to ask, waived for the step that a routine is taking: in the routine itself, or for a table's rows. */
  | { scope: 'step'; reason: string }
  /** One control on one site: allowed for the rest of the run, or beforehand in a saved task. */
  | { scope: 'run'; allowance: string };

export function covers(grant: Grant, { key, allowance, reason }: Approval): boolean {
  if (grant.scope === 'once') return grant.key === key;
  if (!canBeWaived(reason)) return false;
  return grant.scope === 'step' ? grant.reason === reason.code : grant.allowance === allowance;
}

/** The reasons whose waiver covers this one. The user allowed a step or a control, whichever kind of risk the rules call it. */
export function equivalentReasons(reason: Notice): Notice[] {
  const risks = riskKindSchema.options.map((kind) => notice(`risk_${kind}`));
  return risks.some(({ code }) => code === reason.code) ? [reason, ...risks] : [reason];
}

/** Repeating an action that may have happened is the user's to decide each time. */
export function canBeWaived(reason: Approval['reason']): boolean {
  return reason.code !== 'approval_repeat';
}

export function withoutScope(grants: Grant[], ...scopes: Grant['scope'][]): Grant[] {
  return grants.filter(({ scope }) => !scopes.includes(scope));
}
