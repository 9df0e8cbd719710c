import { z } from '../zod';

export const nativeDialogSchema = z.object({
  kind: z.enum(['alert', 'confirm', 'prompt', 'beforeunload']),
  message: z.string(),
  defaultText: z.string().optional(),
});
export type NativeDialog = z.infer<typeof nativeDialogSchema>;

/** What the page did after an action. */
export const effectsSchema = z.object({
  /** Anything visible changed. */
  changed: z.boolean(),
  /** Controls appeared or the content was replaced, so actions planned on the earlier view should not run. */
  restructured: z.boolean().optional(),
  /** A new document or a client-side route. */
  navigatedTo: z.string().optional(),
  openedTab: z.object({ id: z.number(), url: z.string() }).optional(),
  /** The current tab closed itself, and the run is back in this one. */
  returnedToTab: z.object({ id: z.number(), url: z.string() }).optional(),
  /** The name of a downloaded file. */
  download: z.string().optional(),
  /** An `alert` is already dismissed; the other kinds are still open. */
  dialog: nativeDialogSchema.optional(),
  /** Alerts, status messages and text that came and went. */
  toasts: z.array(z.string()).optional(),
  /** The field's value or state, read back. */
  value: z.string().optional(),
  /** The browser's error, if the page that the action led to did not load. */
  loadError: z.string().optional(),
  /** The connection was lost during the action, so it may or may not have happened. */
  unconfirmed: z.boolean().optional(),
  /** A further fact for the model: "already at the bottom", "still loading". */
  remark: z.string().optional(),
});
export type Effects = z.infer<typeof effectsSchema>;
