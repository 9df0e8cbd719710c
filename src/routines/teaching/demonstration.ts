import { actionCallSchema } from '../../actions/action';
import { noticeSchema } from '../../notice';
import type { PageContent } from '../../page/content';
import { effectsSchema } from '../../page/effects';
import { elementInfoSchema } from '../../page/element-info';
import { gestureSchema } from '../../page/gesture';
import { z } from '../../zod';

const seenPageSchema = z.object({
  id: z.number(),
  url: z.string(),
  title: z.string(),
  content: z.custom<PageContent>(),
  /** The person scrolled on from this view. */
  scrolledPast: z.boolean().optional(),
});
export type SeenPage = z.infer<typeof seenPageSchema>;

const moveSchema = z.object({
  /** Absent until the page has said what it was. */
  what: z
    .union([
      gestureSchema,
      /** Done in the browser, outside the page. */
      z.object({ kind: z.literal('call'), call: actionCallSchema }),
      /** The person turned to this tab. */
      z.object({ kind: z.literal('visit'), url: z.string() }),
      z.object({ kind: z.literal('gap'), notice: noticeSchema }),
    ])
    .optional(),
  tabId: z.number(),
  target: elementInfoSchema.optional(),
  /** What was read since the move before. The last is the page that this one was made on. */
  pages: z.array(seenPageSchema),
  effects: effectsSchema,
  /** The document or the target's value changed, as opposed to the scroll position or the focus. */
  mutated: z.boolean().optional(),
  askedForFile: z.boolean().optional(),
});
/** One thing that a person did, before it is put in terms of actions. */
export type Move = z.infer<typeof moveSchema>;

/** It holds passwords as they were typed, so it never goes to disk. */
export const demonstrationSchema = z.object({
  /** The tab that it began in. */
  tabId: z.number(),
  moves: z.array(moveSchema),
  /** What was read since the last move. */
  pages: z.array(seenPageSchema),
});
export type Demonstration = z.infer<typeof demonstrationSchema>;
