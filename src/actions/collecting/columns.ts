import type { ColumnExample, Learnt, Unmatched, Values } from '../../page/collecting';
import { failure, ok, type Result } from '../../result';
import { collapseSpaces, quote } from '../../text';
import { z } from '../../zod';
import type { RunFiles } from '../action';

export const URL_COLUMN = 'url';

export const columns = z
  .array(z.object({ name: z.string().trim().min(1), example: z.string() }))
  .min(1)
  .refine((all) => new Set(all.map(({ name }) => name.toLowerCase())).size === all.length, 'two columns have one name');

function unmatched(missing: string[]): Result<never> {
  const names = missing.slice(0, 10).map((name) => quote(name, 40));
  return failure(
    'not_found',
    `Nothing was saved: the page shows no value like the example of ${names.join(', ')}. Copy each example exactly from the page.`,
  );
}

/** With a pattern from an earlier run, this is how a redesign shows. */
export function hasEmptyColumn(rows: string[][]): boolean {
  return rows[0]?.some((_cell, at) => rows.every((cells) => !cells[at])) ?? false;
}

/** A value that was cut out of a secret is left empty. */
export function redacted<Read extends Values>(read: Read, redact: RunFiles['redact']): Read {
  const cells = read.cells.map(redact).map((cell, at) => {
    const whole = read.cutFrom?.[at] ?? '';
    const shown = redact(whole);
    return shown === whole || collapseSpaces(shown).includes(cell) ? cell : '';
  });
  return { ...read, cells, cutFrom: undefined };
}

/** An example from beside a secret counts as not found: else a model could guess the secret piece by piece. */
export function checkLearnt<Pattern>(
  learnt: Result<Learnt<Pattern> | Unmatched>,
  given: ColumnExample[],
  redact: RunFiles['redact'],
): Result<Omit<Learnt<Pattern>, 'texts'>> {
  if (!learnt.ok) return learnt;
  if ('missing' in learnt.value) return unmatched(learnt.value.missing);
  const { texts, ...rest } = learnt.value;
  const secret = given.filter((_column, at) => redact(texts[at] ?? '') !== (texts[at] ?? ''));
  return secret.length > 0 ? unmatched(secret.map(({ name }) => name)) : ok(rest);
}
