import { actionCallSchema, type ResolvedAction } from '../actions/action';
import { actionFingerprint } from '../actions/fingerprint';
import { type Notice, noticeSchema } from '../notice';
import { hashText, truncate } from '../text';
import { hostOf, withoutQuery } from '../url';
import { z } from '../zod';
import { stoppedRequestSchema } from './requests/stopped-request';

export const approvalSchema = z.object({
  kind: z.literal('approval'),
  reason: noticeSchema,
  call: actionCallSchema,
  site: z.string(),
  /** The control's name, the address or the dialog's message. */
  control: z.string(),
  /** The row or dialog that the control stands in. */
  context: z.string(),
  /** What is about to be sent, with sensitive fields masked. */
  values: z.array(z.object({ label: z.string(), value: z.string() })),
  /** Stands for this target with these values: an approval holds only while it is unchanged. */
  key: z.string(),
  /** Stands for this control on this site, whatever the values: what "allow for the rest of the run" allows. */
  allowance: z.string(),
  /** The page's requests that were stopped, if the question is about those. */
  requests: z.array(stoppedRequestSchema).optional(),
  /** How they get sent: by repeating the action if its control is unchanged, or as they are. `late` ones follow no action. */
  next: z.enum(['repeat', 'send', 'late']).optional(),
});
export type Approval = z.infer<typeof approvalSchema>;

function controlOf({ operation, target }: ResolvedAction): string {
  if (operation?.kind === 'navigate') return operation.url;
  return operation?.kind === 'dialog' ? operation.dialog.message : (target?.name ?? '');
}

function contextOf({ target, onto }: ResolvedAction): string {
  if (onto) return `→ ${onto.name}`;
  return target ? target.context.dialog || target.context.row.join(' · ') || target.context.heading : '';
}

function valuesOf({ operation, target }: ResolvedAction): Approval['values'] {
  const label = target?.name ?? '';
  if (operation?.kind === 'type') return [{ label, value: operation.target.sensitive ? '••••' : operation.text }];
  if (operation?.kind === 'upload') return [{ label, value: operation.fileName }];
  if (operation?.kind === 'dialog') return operation.text ? [{ label, value: operation.text }] : [];
  const chosen = operation?.kind === 'select' ? [{ label, value: operation.option }] : [];
  const fields = target?.form?.fields ?? (target?.value ? [{ label, value: target.value }] : []);
  const others = fields.filter((field) => field.value && !(chosen.length && field.label === label));
  return [...chosen, ...others.map(({ label, value }) => ({ label, value }))];
}

/** What "allow for the rest of the run" covers: this control on this site for this reason, whatever the values. Saved tasks store it. */
function allowanceOf(resolved: ResolvedAction, site: string, reason: Notice): string {
  const { call, operation, onto } = resolved;
  const control = operation?.kind === 'navigate' ? withoutQuery(operation.url) : controlOf(resolved);
  const keys = operation?.kind === 'keys' ? operation.keys : call.params.modifiers;
  return hashText(JSON.stringify([site, call.name, reason.code, reason.params?.from, control, keys, onto?.name]));
}

export function approvalCard(resolved: ResolvedAction, reason: Notice, pageUrl: string): Approval {
  const { call, operation, target } = resolved;
  const site = hostOf(operation?.kind === 'navigate' ? operation.url : (target?.frameUrl ?? pageUrl));
  const control = controlOf(resolved);
  return {
    kind: 'approval',
    reason,
    call,
    site,
    control,
    context: truncate(contextOf(resolved), 300),
    values: valuesOf(resolved),
    key: hashText(JSON.stringify([site, control, target?.index, target?.form?.seal, actionFingerprint(resolved)])),
    allowance: allowanceOf(resolved, site, reason),
  };
}
