// What a person does in a page while a recording is on, as the recorder in a frame reports it.
import { z } from '../zod';
import { elementInfoSchema } from './element-info';
import type { FrameSnapshot } from './snapshot';

/** `markdown` is there if the text has formatting. */
const fieldTextSchema = z.object({ text: z.string(), markdown: z.string().optional() });
export type FieldText = z.infer<typeof fieldTextSchema>;

export const gestureSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('click'),
    button: z.enum(['left', 'right', 'middle']),
    /** Its place in a row of quick clicks. */
    count: z.number(),
    modifiers: z.array(z.enum(['Control', 'Shift', 'Alt', 'Meta'])),
  }),
  /** A press on something that is no control, with the words that stand there. */
  z.object({ kind: z.literal('stray'), text: z.string() }),
  z.object({ kind: z.literal('drag'), dx: z.number(), dy: z.number(), onto: elementInfoSchema.optional() }),
  z.object({ kind: z.literal('hover') }),
  /** One screen down. */
  z.object({ kind: z.literal('scroll') }),
  z.object({ kind: z.literal('keys'), keys: z.string() }),
  z.object({
    kind: z.literal('type'),
    before: fieldTextSchema,
    after: fieldTextSchema,
    /** All that the field held was selected or erased first. */
    replaced: z.boolean(),
    multiline: z.boolean(),
    /** A password or a card number, which comes unmasked. */
    secret: z.boolean(),
  }),
  z.object({ kind: z.literal('highlight'), text: z.string() }),
  /** All the options that are chosen now. `keeps`: none that was chosen before is gone. */
  z.object({ kind: z.literal('select'), options: z.array(z.string()), multiple: z.boolean(), keeps: z.boolean() }),
  z.object({
    kind: z.literal('upload'),
    files: z.array(z.object({ name: z.string(), type: z.string(), base64: z.string() })),
    /** The input is not on show, so the click before it is what asked for the file. */
    hidden: z.boolean(),
  }),
  z.object({ kind: z.literal('unrecordable'), what: z.enum(['canvas', 'code', 'editor', 'file', 'paste']) }),
]);
export type Gesture = z.infer<typeof gestureSchema>;
export type GestureOf<Kind extends Gesture['kind']> = Extract<Gesture, { kind: Kind }>;

const leadSchema = z.object({ gesture: gestureSchema, target: elementInfoSchema.optional() });
/** What turns out to have prepared a gesture, such as the hovering that opened its menu. */
export type Lead = z.infer<typeof leadSchema>;

const id = z.number();

/** The recorder to the worker. An element's `index` is good within its document only. */
export const recorderReportSchema = z.discriminatedUnion('type', [
  /** `firstInputAt`: when input first reached the document, if that was before any recorder did, and else 0. */
  z.object({ type: z.literal('listening'), url: z.string(), firstInputAt: z.number() }),
  /** Sent before the page is read, so that it arrives ahead of the gesture's requests. `idle`: it seems to hit nothing. */
  z.object({ type: z.literal('began'), id, idle: z.boolean() }),
  /** How things stood before the page reacted. */
  z.object({
    type: z.literal('seen'),
    id,
    page: z.custom<FrameSnapshot>(
      (page) => z.object({ url: z.string(), lines: z.array(z.object({})) }).safeParse(page).success,
    ),
    target: elementInfoSchema.optional(),
    title: z.string(),
    leads: z.array(leadSchema),
  }),
  /** A later one with the same id replaces it. */
  z.object({ type: z.literal('gesture'), id, gesture: gestureSchema }),
  /** The input is over, and the page's response can be waited for. */
  z.object({ type: z.literal('released'), id }),
  /** What is known at once, in case the next gesture leaves no time to ask for more. */
  z.object({ type: z.literal('ended'), id, changed: z.boolean(), value: z.string().optional() }),
  /** Another part of the page, or a new frame, has come into view. */
  z.object({ type: z.literal('moved'), scrolled: z.boolean() }),
  z.object({ type: z.literal('flushed') }),
]);
export type RecorderReport = z.infer<typeof recorderReportSchema>;

/** The worker to the recorder. `watch`: a gesture has begun in a frame inside this one. */
export type RecorderOrder = { type: 'settled'; id: number } | { type: 'watch' } | { type: 'flush' };
