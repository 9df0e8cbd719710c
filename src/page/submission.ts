// What an action on a control would send or affect. It is for the user's approval, and no model is shown it.
import { z } from '../zod';

const formValueSchema = z.object({
  /** Tells it from the form's other values, also after the page has drawn the form anew. */
  id: z.string(),
  label: z.string(),
  /** Masked if it is sensitive or a hidden token. */
  value: z.string(),
  /** Changes when the value does, its masked and cut parts included. Good within one document. */
  version: z.number(),
  /** The length of the whole value, if `value` is only its start. */
  length: z.number().optional(),
  /** An editor that has drawn only this part of its text. */
  partial: z.boolean().optional(),
  /** A checkbox or a switch, which is listed only while it is on. */
  toggle: z.boolean().optional(),
  /** No person sees it on the page. */
  hidden: z.boolean().optional(),
  /** A long run of letters and digits that means nothing to a person. */
  opaque: z.boolean().optional(),
  /** It has been seen to keep changing by itself. */
  restless: z.boolean().optional(),
});
export type FormValue = z.infer<typeof formValueSchema>;

/** A value beside the one that it has replaced. Of a long text, both hold only the parts that differ. */
export const valueChangeSchema = z.object({
  label: z.string(),
  was: z.string(),
  now: z.string(),
  toggle: z.boolean().optional(),
});
export type ValueChange = z.infer<typeof valueChangeSchema>;

export const submissionSchema = z.object({
  /** Those that are not empty. */
  values: z.array(formValueSchema),
  /** How many more there are, and a version that stands for them all. */
  unlisted: z.object({ shown: z.number(), hidden: z.number(), version: z.number() }),
  /** The fields that held something else before the run acted. */
  edits: z.array(valueChangeSchema),
});
export type Submission = z.infer<typeof submissionSchema>;

export const selectionSchema = z.object({
  count: z.number(),
  /** The text of the first of them. */
  items: z.array(z.string()),
  /** Changes when other rows are selected, but not as the numbers and times in `items` do. Good within one document. */
  seal: z.string(),
});
export type Selection = z.infer<typeof selectionSchema>;
