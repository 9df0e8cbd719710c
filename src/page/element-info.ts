import { z } from '../zod';
import { behaviourSchema } from './behaviour';
import { selectionSchema, submissionSchema } from './submission';

const formFieldSchema = z.object({
  label: z.string(),
  /** The input's type, or `select`, `textarea`, `contenteditable`. */
  type: z.string(),
  /** Masked when `sensitive`. */
  value: z.string(),
  /** A password, card or one-time-code field. */
  sensitive: z.boolean(),
});

/** What the page says of one control. Approvals judge from it, and routines find the control again by it. */
export const elementInfoSchema = z.object({
  index: z.number(),
  tag: z.string(),
  /** The explicit or implicit ARIA role; empty for a plain clickable. */
  role: z.string(),
  /** The accessible name, or the best stand-in: nearby label, title, icon name. */
  name: z.string(),
  /** The name without the words in it that a person cannot see, if there are any. A model gets only this one. */
  shownName: z.string().optional(),
  /** Those present of: type, id, name, class, title, placeholder, autocomplete, href (absolute), download, formaction, data-confirm, aria-expanded, onclick. */
  attributes: z.record(z.string(), z.string()),
  /** Takes typed text. */
  editable: z.boolean(),
  /** A password, card or one-time-code field. */
  sensitive: z.boolean(),
  /** The current value or chosen option, masked when `sensitive`. */
  value: z.string().optional(),
  checked: z.boolean().optional(),
  /** The URL of the element's own document; for `srcdoc` and `about:blank` frames, of the one it inherits its origin from. */
  frameUrl: z.string(),
  /** The title or name of each enclosing frame, outermost first; empty in the top document. */
  framePath: z.array(z.string()),
  behaviour: behaviourSchema.optional(),
  context: z.object({
    /** The text of the enclosing row, list item or card, one entry a cell or text block. */
    row: z.array(z.string()),
    /** The nearest legend or heading before it. */
    heading: z.string(),
    /** The text between that heading and a button, or the end of it. Absent in lists of controls. */
    lead: z.string().optional(),
    /** The title and text of the enclosing dialog. */
    dialog: z.string(),
    /** The role of the nearest landmark: `search`, `navigation`, … */
    landmark: z.string(),
  }),
  /** The enclosing form or, without one, the smallest box that holds the control with fields and a button. */
  form: z
    .object({
      /** Absolute; empty when there is no `<form>`. */
      action: z.string(),
      /** `get`, `post`, `dialog`; empty when not declared. */
      method: z.string(),
      /** The name of the button that Enter in a field would press. */
      submitName: z.string(),
      /** Whether activating this control submits the form. */
      submits: z.boolean(),
      fields: z.array(formFieldSchema),
      /** Changes when any value that the form would send does, hidden and masked ones too. Good within one document. */
      seal: z.string().optional(),
    })
    .optional(),
  /** The selected rows or options that it may act on. Absent in lists of controls. */
  selection: selectionSchema.optional(),
  /** All that its form holds. Absent in lists of controls and in stored actions. */
  submission: submissionSchema.optional(),
});
export type ElementInfo = z.infer<typeof elementInfoSchema>;
