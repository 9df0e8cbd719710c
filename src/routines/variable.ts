// The values of a routine: its inputs, and the texts that have places for them.
import { z } from '../zod';
import { DATE_FORMATS } from './dates';

export const dateFormatSchema = z.enum(DATE_FORMATS);
export const decimalMarkSchema = z.enum(['.', ',']);
export const valueTypeSchema = z.enum(['text', 'number', 'date']);
export type ValueType = z.infer<typeof valueTypeSchema>;

/** `decimals` is the least that are written. Nothing is rounded. */
const numberFormatSchema = z.object({
  mark: decimalMarkSchema.default('.'),
  decimals: z.number().int().min(0).max(12).default(0),
  group: z.string().max(1).default(''),
});
export type NumberFormat = z.infer<typeof numberFormatSchema>;

export const slotSchema = z.object({
  variable: z.string(),
  /** How an address spells the value. */
  as: z.enum(['url', 'slug', 'underscored', 'path']).optional(),
  date: dateFormatSchema.optional(),
  number: numberFormatSchema.optional(),
});
export type Slot = z.infer<typeof slotSchema>;

/** Text with slots. A list and not a marked-up string, so that no text needs escaping. */
export const templateSchema = z.array(z.union([z.string(), slotSchema]));
export type Template = z.infer<typeof templateSchema>;

export const variableNameSchema = z
  .string()
  .trim()
  .min(1)
  .max(60)
  .refine((name) => name !== '__proto__');

/** An input. */
export const variableSchema = z.object({
  /** Tells it from the others from one version to the next. See `input-ids.ts`. */
  id: z.string().optional(),
  name: variableNameSchema,
  /** Its value in the recorded run. */
  example: z.string(),
  /** A value that does not parse as this is refused. */
  type: valueTypeSchema.optional(),
  /** Makes it a date, spelled like the example. */
  date: dateFormatSchema.optional(),
  /** The example as an ISO date, where `date` does not read it. */
  iso: z.string().optional(),
  /** The example is a date with either the day or the month first, and the user has yet to say which. */
  dateChoices: z.array(dateFormatSchema).optional(),
  /** Decides a number such as 1.200. */
  mark: decimalMarkSchema.optional(),
  /** The words, such as "yesterday", that stand in when no value is given. */
  relative: z.string().optional(),
  /** Typed into a password or card field, and so left out of exports. */
  sensitive: z.boolean().optional(),
});
export type Variable = z.infer<typeof variableSchema>;

/** A value that a step gives. `example` is what it was in the recorded run. */
export const valueSchema = z.object({
  name: variableNameSchema,
  type: valueTypeSchema,
  example: z.string().default(''),
  mark: decimalMarkSchema.optional(),
  order: z.enum(['DMY', 'MDY']).optional(),
});
export type ValueForm = z.infer<typeof valueSchema>;

/** A number is kept as plain digits with a point, and a date as an ISO date. Each slot spells it in its own way. */
export const valuesSchema = z.record(z.string(), z.string());
export type Values = z.infer<typeof valuesSchema>;

/** The day on which the run began. Every routine has it, unless it names another value so. */
export const TODAY = 'today';
