import { z } from '../zod';
import { slotsOf } from './template';
import { slotSchema, templateSchema } from './variable';

/** How a control is found again. Classes and positions are left out, since they change. */
export const locatorSchema = z.object({
  kind: z.enum(['text', 'choice', 'toggle', 'press']),
  role: z.string(),
  name: templateSchema,
  /** The name came from an id or a class. */
  unlabelled: z.boolean().default(false),
  site: z.string(),
  frames: z.array(z.string()).default([]),
  row: z.array(z.string()).default([]),
  /** The variables that pick the row. `whole`: the value filled a cell. */
  keys: z.array(z.object({ slot: slotSchema, whole: z.boolean() })).default([]),
  heading: templateSchema.default([]),
  landmark: z.string().default(''),
  inDialog: z.boolean().default(false),
  /** In a form with a password field. */
  inLogin: z.boolean().default(false),
  /** The page had other controls of this name, so the name alone is not enough. */
  hadTwins: z.boolean().default(false),
  /** Kept only for one of several duplicates, as the last thing that may tell it from them. */
  id: z.string().optional(),
  /** What a dropdown with no name showed, such as "Labels". It tells the dropdown from others with none. */
  face: z.string().optional(),
  /** A field's `name` attribute or a link's path. It only tells equals apart. */
  hint: z.string().default(''),
});
export type Locator = z.infer<typeof locatorSchema>;

/** The names of the values that pick the control. */
export function pickedBy(locator: Locator | undefined): string[] {
  const slots = [...slotsOf(locator?.name), ...(locator?.keys.map(({ slot }) => slot) ?? [])];
  return slots.map(({ variable }) => variable);
}
