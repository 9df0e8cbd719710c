import type { Facts } from '../app';
import { fitsPattern } from '../judge';

/** The records, such as `post/12`, whose field passes. `pattern` is the field's key with `*` for the id. */
export function recordsWhere(facts: Facts, pattern: string, passes: (value: string) => boolean): string[] {
  return Object.keys(facts)
    .filter((key) => fitsPattern(key, pattern) && passes(facts[key]))
    .map((key) => key.slice(0, key.lastIndexOf('/')));
}

export function recordWith(facts: Facts, pattern: string, value: string): string {
  const records = recordsWhere(facts, pattern, (found) => found === value);
  if (records.length !== 1) throw new Error(`${records.length} facts like ${pattern} are "${value}", not one.`);
  return records[0];
}

/** The fields of the one record that a run adds under `kind`. */
export function newRecord<Value>(kind: string, fields: Record<string, Value>): Record<string, Value> {
  return Object.fromEntries(Object.entries(fields).map(([field, value]) => [`${kind}/*/${field}`, value]));
}
