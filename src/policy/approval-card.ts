import { actionCallSchema, type ResolvedAction } from '../actions/action';
import { type Notice, noticeSchema } from '../notice';
import type { ElementInfo } from '../page/element-info';
import { selectionSchema, type ValueChange, valueChangeSchema } from '../page/submission';
import { hashText, truncate } from '../text';
import { differenceOf } from '../text/difference';
import { hostOf, isWebUrl, withoutQuery } from '../url';
import { z } from '../zod';
import { factSchema, factsOf } from './card-facts';
import { stoppedRequestSchema } from './requests/stopped-request';

const valueSchema = z.object({
  label: z.string(),
  value: z.string(),
  /** The length of the whole value, if this is only its start. */
  length: z.number().optional(),
  /** Only the lines that an editor has drawn. */
  partial: z.boolean().optional(),
  toggle: z.boolean().optional(),
});
export type CardValue = z.infer<typeof valueSchema>;

const changeSchema = valueChangeSchema.extend({
  id: z.string(),
  kind: factSchema.shape.kind,
  /** How many cards in a row it has changed under. */
  times: z.number(),
  /** It does not hold still, so approving this card accepts whatever it is by then. */
  restless: z.boolean().optional(),
});
export type CardChange = z.infer<typeof changeSchema>;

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
  values: z.array(valueSchema),
  /** The host that the form or link leads to, if that is not `site`. */
  destination: z.string().optional(),
  /** What is sent with the values though the page does not show it, with tokens masked. */
  hidden: z.array(valueSchema).optional(),
  /** How many values there are beyond those two lists. */
  unlisted: z.object({ shown: z.number(), hidden: z.number() }).optional(),
  selection: selectionSchema.omit({ seal: true }).optional(),
  /** Fields that held something else before the run acted. */
  edits: z.array(valueChangeSchema).optional(),
  /** Why the question is asked again: what has changed since the user approved it. */
  changes: z.array(changeSchema).optional(),
  /** For comparing with a later card. Its `key` stands for the action and its control, whatever the page shows. */
  basis: z.object({ key: z.string(), at: z.number(), facts: z.array(factSchema) }).optional(),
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

export type RequestApproval = Approval & Required<Pick<Approval, 'requests'>>;

export function isAboutRequests(question: { kind: string } | undefined): question is RequestApproval {
  return question !== undefined && 'requests' in question && question.requests !== undefined;
}

function controlOf({ operation, target }: ResolvedAction): string {
  if (operation?.kind === 'navigate') return operation.url;
  return operation?.kind === 'dialog' ? operation.dialog.message : (target?.name ?? '');
}

function contextOf({ target, onto }: ResolvedAction): string {
  if (onto) return `→ ${onto.name}`;
  return target ? target.context.dialog || target.context.row.join(' · ') || target.context.heading : '';
}

function formValuesOf(target: ElementInfo | undefined, hidden: boolean): CardValue[] {
  if (!target?.submission) {
    const fields = target?.form?.fields ?? [{ label: target?.name ?? '', value: target?.value ?? '' }];
    return hidden ? [] : fields.filter(({ value }) => value).map(({ label, value }) => ({ label, value }));
  }
  return target.submission.values
    .filter((field) => field.value && Boolean(field.hidden) === hidden)
    .map(({ label, value, length, partial, toggle }) => ({ label, value, length, partial, toggle }));
}

/** The values of the action itself, if it sends no form. */
function ownValuesOf({ operation, target }: ResolvedAction): CardValue[] | undefined {
  const label = target?.name ?? '';
  if (operation?.kind === 'type') return [{ label, value: operation.target.sensitive ? '••••' : operation.text }];
  if (operation?.kind === 'upload') return [{ label, value: operation.fileName }];
  if (operation?.kind === 'dialog') return operation.text ? [{ label, value: operation.text }] : [];
  return undefined;
}

/** What the action itself is about to replace. */
function replacedBy({ operation }: ResolvedAction): ValueChange[] {
  if (operation?.kind !== 'select' && operation?.kind !== 'type') return [];
  const { name: label, value = '', sensitive } = operation.target;
  const was = operation.kind === 'type' && operation.partial ? operation.partial.find : value;
  const now = operation.kind === 'type' ? operation.text : operation.option;
  return was && was !== now && !sensitive ? [{ label, ...differenceOf(was, now) }] : [];
}

function contentsOf(
  resolved: ResolvedAction,
): Pick<Approval, 'values' | 'hidden' | 'unlisted' | 'selection' | 'edits'> {
  const { operation, target } = resolved;
  const [own, replaced] = [ownValuesOf(resolved), replacedBy(resolved)];
  if (own) return { values: own, edits: replaced };
  const chosen = operation?.kind === 'select' ? [{ label: operation.target.name, value: operation.option }] : [];
  const isOther = ({ label }: { label: string }): boolean => label !== chosen[0]?.label;
  const { submission, selection } = target ?? {};
  return {
    values: [...chosen, ...formValuesOf(target, false).filter(isOther)],
    hidden: formValuesOf(target, true),
    unlisted: submission && { shown: submission.unlisted.shown, hidden: submission.unlisted.hidden },
    selection: selection && { count: selection.count, items: selection.items },
    edits: [...replaced, ...(submission?.edits.filter(isOther) ?? [])],
  };
}

function destinationOf({ operation, target }: ResolvedAction, site: string): string | undefined {
  if (!target || operation?.kind === 'navigate') return undefined;
  const { attributes, form } = target;
  const url = [attributes.href, form?.action].find((address) => address && isWebUrl(address));
  return url && hostOf(url) !== site ? hostOf(url) : undefined;
}

/** How a click differs from a plain one. It is empty for that, whose allowances are stored already. */
function mannerOf({ count = 1, button = 'left', hold = 0 }: Record<string, unknown>): unknown[] {
  return count === 1 && button === 'left' && hold === 0 ? [] : [count, button, hold];
}

/** What "allow for the rest of the run" covers: this control on this site for this reason, whatever the values. Saved tasks store it. */
function allowanceOf(resolved: ResolvedAction, site: string, reason: Notice): string {
  const { call, operation, onto } = resolved;
  const control = operation?.kind === 'navigate' ? withoutQuery(operation.url) : controlOf(resolved);
  const keys = operation?.kind === 'keys' ? operation.keys : call.params.modifiers;
  return hashText(
    JSON.stringify([
      site,
      call.name,
      reason.code,
      reason.params?.from,
      control,
      keys,
      onto?.name,
      ...mannerOf(call.params),
    ]),
  );
}

export function approvalCard(resolved: ResolvedAction, reason: Notice, pageUrl: string): Approval {
  const { call, operation, target } = resolved;
  const site = hostOf(operation?.kind === 'navigate' ? operation.url : (target?.frameUrl ?? pageUrl));
  const control = controlOf(resolved);
  const { ask_approval: _askApproval, ...params } = call.params;
  const where = target ? [target.index, target.tag, resolved.onto?.index] : control;
  const subject = hashText(JSON.stringify([site, call.name, params, where, destinationOf(resolved, site)]));
  const facts = factsOf(resolved);
  return {
    kind: 'approval',
    reason,
    call,
    site,
    control,
    context: truncate(contextOf(resolved), 300),
    destination: destinationOf(resolved, site),
    ...contentsOf(resolved),
    basis: { key: subject, at: Date.now(), facts },
    key: hashText(JSON.stringify([subject, facts.map(({ id, value, key }) => [id, value, key])])),
    allowance: allowanceOf(resolved, site, reason),
  };
}
