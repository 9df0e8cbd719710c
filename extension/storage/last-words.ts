// What a panel must be able to store as it closes. Only `localStorage` is written at once: Chrome may drop the calls
// to its own storage that a closing page makes.
import type { z } from '../../src/zod';

interface LastWords<Value> {
  load(): Value | undefined;
  /** Without a value, removes it. */
  save(value?: Value): void;
}

export function lastWords<Value>(name: string, schema: z.ZodType<Value>): LastWords<Value> {
  const key = `${name}.v1`;
  return {
    load: () => schema.safeParse(JSON.parse(localStorage.getItem(key) ?? 'null')).data,
    save: (value) => (value ? localStorage.setItem(key, JSON.stringify(value)) : localStorage.removeItem(key)),
  };
}
