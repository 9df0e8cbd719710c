import { z } from '../zod';

export const nativeDialogSchema = z.object({
  kind: z.enum(['alert', 'confirm', 'prompt', 'beforeunload']),
  message: z.string(),
  defaultText: z.string().optional(),
  /** It opened as soon as the one before was answered. */
  again: z.boolean().optional(),
});
export type NativeDialog = z.infer<typeof nativeDialogSchema>;

const requestSchema = z.object({
  method: z.string(),
  /** Without its query, and with its host if that is not the page's. */
  path: z.string(),
  /** Absent if the request failed or is still unanswered. */
  status: z.number().optional(),
  /** The browser's error. */
  error: z.string().optional(),
  /** How many alike there were, if more than one. */
  count: z.number().optional(),
});
export type PageRequest = z.infer<typeof requestSchema>;

const tabSchema = z.object({ id: z.number(), url: z.string() });

/** What the page did after an action. */
export const effectsSchema = z.object({
  /** Anything visible changed. */
  changed: z.boolean(),
  /** Controls appeared or the content was replaced, so actions planned on the earlier view need a check. */
  restructured: z.boolean().optional(),
  /** A new document or a client-side route. */
  navigatedTo: z.string().optional(),
  openedTab: tabSchema.optional(),
  /** The current tab closed itself, and the run is back in this one. */
  returnedToTab: tabSchema.optional(),
  /** The run went on in another of its tabs. */
  switchedToTab: tabSchema.optional(),
  /** The HTTP status of the page that the action led to, if it is an error. */
  pageStatus: z.number().optional(),
  /** The writes that the action caused, and the requests that failed. */
  requests: z.array(requestSchema).optional(),
  /** The name of a downloaded file: the first, if there were more. */
  download: z.string().optional(),
  /** An `alert` is already dismissed unless it loops; the other kinds are still open. */
  dialog: nativeDialogSchema.optional(),
  /** Alerts, status messages and text that came and went. */
  toasts: z.array(z.string()).optional(),
  /** The field's value or state, read back. */
  value: z.string().optional(),
  /** That is not all that was entered, though the action did not fail. */
  mismatch: z.boolean().optional(),
  /** The first few other fields whose values changed, masked if sensitive, and how many more did. */
  fields: z.array(z.object({ name: z.string(), value: z.string() })).optional(),
  moreFields: z.number().optional(),
  /** Content that left the page. `others`: it lay outside the field that was acted on. `added`: what came instead. */
  removed: z
    .object({
      count: z.number(),
      unit: z.enum(['row', 'block']),
      others: z.boolean().optional(),
      hidden: z.boolean().optional(),
      added: z.number().optional(),
    })
    .optional(),
  /** What the action put on the clipboard. */
  copied: z.string().optional(),
  /** Validation errors that appeared, with the field's name if they are tied to one. */
  errors: z.array(z.object({ field: z.string().optional(), message: z.string().optional() })).optional(),
  /** What came up and waits for an answer: a dialog in the page, a menu or suggestions, or more fields to fill in. */
  opened: z.enum(['dialog', 'list', 'fields']).optional(),
  /** The focus stayed in its text field, moved to one, or moved to a button that Enter would press. */
  focus: z.enum(['same_field', 'field', 'button']).optional(),
  /** What can be said when nothing `changed`. What a canvas draws cannot be read. */
  slight: z.enum(['focus', 'selection', 'style', 'canvas']).optional(),
  /** The browser's error, if the page that the action led to did not load. */
  loadError: z.string().optional(),
  /** A load or request that the action caused has outlasted the wait for it. */
  stillLoading: z.boolean().optional(),
  /** The connection was lost during the action, so it may or may not have happened. */
  unconfirmed: z.boolean().optional(),
  /** A stopped request was sent in the page's stead, so what the page shows says nothing of how it went. */
  resent: z.boolean().optional(),
  /** A further fact for the model: "already at the bottom", "still loading". */
  remark: z.string().optional(),
});
export type Effects = z.infer<typeof effectsSchema>;

export function isWrite({ method }: Pick<PageRequest, 'method'>): boolean {
  return !/^(GET|HEAD|OPTIONS|QUERY|PROPFIND|REPORT|SEARCH)$/.test(method);
}

export function isFailure({ status = 0, error }: Pick<PageRequest, 'status' | 'error'>): boolean {
  return status >= 400 || error !== undefined;
}

/** The address that the run is at after the action, if that led to another page or tab. */
export function urlAfter(effects: Effects | undefined): string | undefined {
  return effects?.navigatedTo ?? (effects?.openedTab ?? effects?.returnedToTab ?? effects?.switchedToTab)?.url;
}
