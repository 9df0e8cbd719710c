import { type Dialect, dialectSchema } from '../../src/llm/endpoint';
import { z } from '../../src/zod';

export const DIALECT_VERSION = 2;

const storedSchema = z.discriminatedUnion('version', [
  z.object({ version: z.literal(DIALECT_VERSION), dialect: dialectSchema }),
  // Its context size may be a rate limit or an honest token count. A true one is learned again from one request.
  z.object({ version: z.literal(1), dialect: dialectSchema.omit({ contextTokens: true }) }),
]);

/** The default dialect, if nothing readable is stored. */
export function parseStoredDialect(stored: unknown): Dialect {
  return storedSchema.safeParse(stored).data?.dialect ?? dialectSchema.parse({});
}
