import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { mapValues } from '../../src/llm/json';
import { z } from '../../src/zod';

export const flag = z.boolean().default(false);
export const folder = z
  .string()
  .min(1)
  .transform((path) => resolve(process.env.INIT_CWD ?? '', path))
  .optional();

/** A command's options, one for each field of the schema, and its other words. */
export function parseArguments<Schema extends z.ZodObject>(
  schema: Schema,
  args: string[],
): { data: z.infer<Schema>; positionals: string[] } {
  const options = mapValues(schema.shape, (field) => ({ type: field === flag ? 'boolean' : 'string' }) as const);
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const { data, error } = schema.safeParse(values);
  if (error) throw new Error(error.issues.map(({ path, message }) => `--${path.join()}: ${message}`).join('\n'));
  return { data, positionals };
}
