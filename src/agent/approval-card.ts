import type { Action, Targets } from '../actions/action';
import type { ActionCall } from '../actions/call';
import type { Notice } from '../notice';
import type { Attempt } from '../page/attempt';
import { hostOf } from '../safety/sites';
import { hashText, truncate } from '../text';
import { actionFingerprint } from './fingerprint';
import type { Approval } from './question';

/** An action that has passed the fixed rules. */
export interface Intent extends Targets {
  action: Action;
  call: ActionCall;
  attempt: Attempt | undefined;
}

function controlOf({ attempt, target }: Intent): string {
  if (attempt?.kind === 'navigate') return attempt.url;
  return attempt?.kind === 'dialog' ? attempt.dialog.message : (target?.name ?? '');
}

function contextOf({ target, onto }: Intent): string {
  if (onto) return `→ ${onto.name}`;
  return target ? target.context.dialog || target.context.row.join(' · ') || target.context.heading : '';
}

function valuesOf({ attempt, target }: Intent): Approval['values'] {
  const label = target?.name ?? '';
  if (attempt?.kind === 'type') return [{ label, value: attempt.target.sensitive ? '••••' : attempt.text }];
  if (attempt?.kind === 'upload') return [{ label, value: attempt.fileName }];
  if (attempt?.kind === 'dialog') return attempt.text ? [{ label, value: attempt.text }] : [];
  const chosen = attempt?.kind === 'select' ? [{ label, value: attempt.option }] : [];
  const fields = target?.form?.fields ?? (target?.value ? [{ label, value: target.value }] : []);
  const others = fields.filter((field) => field.value && !(chosen.length && field.label === label));
  return [...chosen, ...others.map(({ label, value }) => ({ label, value }))];
}

/** What "allow for the rest of the run" covers: this control on this site for this reason, whatever the values. */
function allowanceOf(intent: Intent, site: string, reason: Notice): string {
  const { call, attempt, onto } = intent;
  const control = attempt?.kind === 'navigate' ? attempt.url.replace(/[?#].*/, '') : controlOf(intent);
  const keys = attempt?.kind === 'keys' ? attempt.keys : undefined;
  return hashText(JSON.stringify([site, call.name, reason.code, reason.params?.from, control, keys, onto?.name]));
}

export function approvalCard(intent: Intent, reason: Notice, pageUrl: string): Approval {
  const { call, attempt, target } = intent;
  const site = hostOf(attempt?.kind === 'navigate' ? attempt.url : (target?.frameUrl ?? pageUrl));
  const control = controlOf(intent);
  return {
    kind: 'approval',
    reason,
    call,
    site,
    control,
    context: truncate(contextOf(intent), 300),
    values: valuesOf(intent),
    key: hashText(JSON.stringify([site, control, target?.index, target?.form?.seal, actionFingerprint(intent)])),
    allowance: allowanceOf(intent, site, reason),
  };
}
