import type { Action, Targets } from '../actions/action';
import type { ActionCall } from '../actions/call';
import type { Notice } from '../notice';
import type { Operation } from '../page/operation';
import { actionFingerprint } from '../run/fingerprint';
import type { Approval } from '../run/question';
import { hashText, truncate } from '../text';
import { hostOf } from '../url';

/** An action that has passed the fixed rules. */
export interface Intent extends Targets {
  action: Action;
  call: ActionCall;
  operation: Operation | undefined;
}

function controlOf({ operation, target }: Intent): string {
  if (operation?.kind === 'navigate') return operation.url;
  return operation?.kind === 'dialog' ? operation.dialog.message : (target?.name ?? '');
}

function contextOf({ target, onto }: Intent): string {
  if (onto) return `→ ${onto.name}`;
  return target ? target.context.dialog || target.context.row.join(' · ') || target.context.heading : '';
}

function valuesOf({ operation, target }: Intent): Approval['values'] {
  const label = target?.name ?? '';
  if (operation?.kind === 'type') return [{ label, value: operation.target.sensitive ? '••••' : operation.text }];
  if (operation?.kind === 'upload') return [{ label, value: operation.fileName }];
  if (operation?.kind === 'dialog') return operation.text ? [{ label, value: operation.text }] : [];
  const chosen = operation?.kind === 'select' ? [{ label, value: operation.option }] : [];
  const fields = target?.form?.fields ?? (target?.value ? [{ label, value: target.value }] : []);
  const others = fields.filter((field) => field.value && !(chosen.length && field.label === label));
  return [...chosen, ...others.map(({ label, value }) => ({ label, value }))];
}

/** What "allow for the rest of the run" covers: this control on this site for this reason, whatever the values. */
function allowanceOf(intent: Intent, site: string, reason: Notice): string {
  const { call, operation, onto } = intent;
  const control = operation?.kind === 'navigate' ? operation.url.replace(/[?#].*/, '') : controlOf(intent);
  const keys = operation?.kind === 'keys' ? operation.keys : undefined;
  return hashText(JSON.stringify([site, call.name, reason.code, reason.params?.from, control, keys, onto?.name]));
}

export function approvalCard(intent: Intent, reason: Notice, pageUrl: string): Approval {
  const { call, operation, target } = intent;
  const site = hostOf(operation?.kind === 'navigate' ? operation.url : (target?.frameUrl ?? pageUrl));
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
