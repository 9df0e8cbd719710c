// A routine keeps a collector's pattern, since the row that was its example may be gone by the next run.
import { type FieldPattern, type PagePattern, type RowPattern, type Shape, VALUE_SOURCES } from '../../page/collecting';
import { z } from '../../zod';

const strings = z.array(z.string());
const flag = z.boolean().optional();

const shapeSchema: z.ZodType<Shape> = z.object({ tag: z.string(), marks: strings, text: z.string(), inner: strings });

const fieldSchema: z.ZodType<FieldPattern> = z.object({
  path: z.array(
    z.object({
      siblings: z.array(shapeSchema),
      at: z.number(),
      rivals: strings,
      varies: flag,
      caption: z.object({ text: z.string(), inside: z.boolean() }).optional(),
      column: z.object({ at: z.number(), name: z.string() }).optional(),
      all: flag,
      fillsParent: flag,
    }),
  ),
  source: z.enum(VALUE_SOURCES),
  without: strings.optional(),
  part: z.object({ patterns: strings, labelled: z.boolean() }).optional(),
});

export const pagePatternSchema: z.ZodType<PagePattern> = z.object({ fields: z.array(fieldSchema), place: z.string() });

export const rowPatternSchema: z.ZodType<RowPattern> = z.object({
  containers: z.array(shapeSchema),
  grouping: z.union([z.enum(['single', 'run']), z.number().int().min(1)]),
  members: z.array(strings),
  tag: z.string(),
  signature: z.string(),
  fields: z.array(fieldSchema),
  link: fieldSchema.optional(),
  headings: strings,
  header: z.string().optional(),
  nested: flag,
  place: z.string(),
});

/** Routines are shared, so the text around the values is reduced to its kind. */
export function patternToKeep(pattern: RowPattern | PagePattern): string {
  return JSON.stringify(pattern, function (this: object, key, value: unknown) {
    return key === 'text' && 'tag' in this
      ? String(value)
          .replace(/\p{L}+/gu, 'a')
          .replace(/\d+/g, '9')
      : value;
  });
}

/** Undefined unless it is a pattern for this many columns. */
export function keptPattern<Pattern extends PagePattern>(
  schema: z.ZodType<Pattern>,
  json: string | undefined,
  columns: number,
): Pattern | undefined {
  try {
    const pattern = schema.parse(JSON.parse(json ?? ''));
    return pattern.fields.length === columns ? pattern : undefined;
  } catch {
    return undefined;
  }
}
