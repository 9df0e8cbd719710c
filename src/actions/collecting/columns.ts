import { failure, type Result } from '../../result';
import { quote } from '../../text';
import { z } from '../../zod';

export const URL_COLUMN = 'url';

export const columns = z
  .array(z.object({ name: z.string().trim().min(1), example: z.string() }))
  .min(1)
  .refine((all) => new Set(all.map(({ name }) => name.toLowerCase())).size === all.length, 'two columns have one name');

export function unmatched(missing: string[], where: string): Result<never> {
  const names = missing.slice(0, 10).map((name) => quote(name, 40));
  return failure(
    'not_found',
    `Nothing was saved: ${where} shows no value like the example of ${names.join(', ')}. Copy each example exactly from the page.`,
  );
}

/** With a pattern from an earlier run, this is how a redesign shows. */
export function hasEmptyColumn(rows: string[][]): boolean {
  return rows[0]?.some((_cell, at) => rows.every((cells) => !cells[at])) ?? false;
}
