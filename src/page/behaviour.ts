import { z } from '../zod';

const requestSchema = z.object({
  /** The write that a script sends for it: `post`, `put`, `patch` or `delete`. */
  method: z.string().optional(),
  /** The method was read in the code of a handler. */
  inHandler: z.boolean().optional(),
  /** The address that it gives a script. */
  url: z.string().optional(),
});
export type DeclaredRequest = z.infer<typeof requestSchema>;

/** What a control's markup declares that it does, beyond its tag, its role and its form's method. */
export const behaviourSchema = requestSchema.extend({
  /** A handler submits its form when it is pressed or, for a field, changed. */
  submits: z.boolean().optional(),
  /** It is a tab, or opens a menu, a panel or a dialog. */
  reveals: z.boolean().optional(),
  /** It stands in a row of nothing but buttons, as unmarked tabs do. */
  inStrip: z.boolean().optional(),
  inToolbar: z.boolean().optional(),
  /** It is an option of a list or a menu, even if it is written as a link. */
  isOption: z.boolean().optional(),
  /** What its `<form>` holds besides the fields in view. Absent in lists of controls. */
  form: z
    .object({
      /** The write that a script or a `_method` field makes of its submission. */
      method: z.string().optional(),
      hasToken: z.boolean(),
      /** The values of hidden fields such as `action`. */
      commands: z.array(z.string()),
      /** Its fields' `autocomplete` hints. */
      hints: z.array(z.string()),
      submitButtons: z.number(),
      /** What the default button, which Enter presses, declares for itself. */
      button: requestSchema.optional(),
    })
    .optional(),
});
export type Behaviour = z.infer<typeof behaviourSchema>;
