import { actionCallSchema } from '../actions/call';
import { noticeSchema } from '../notice';
import { z } from '../zod';

const approvalSchema = z.object({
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
});
export type Approval = z.infer<typeof approvalSchema>;

export const questionSchema = z.discriminatedUnion('kind', [
  approvalSchema,
  z.object({ kind: z.literal('ask'), text: z.string() }),
  z.object({ kind: z.literal('token_cap'), spent: z.number() }),
]);
export type Question = z.infer<typeof questionSchema>;

export const answerSchema = z.object({
  approved: z.boolean().optional(),
  text: z.string().optional(),
  /** Allow the same control for the rest of the run. */
  always: z.boolean().optional(),
});
export type Answer = z.infer<typeof answerSchema>;
