import { z } from './zod';

/** The tokens of one model call, or of several. */
export const usageSchema = z.object({
  /** Includes those read from the cache and those written to it. */
  input: z.number(),
  cached: z.number(),
  cacheWrite: z.number().optional(),
  output: z.number(),
  /** The endpoint reported no counts, so these are ours. */
  estimated: z.boolean(),
});
export type Usage = z.infer<typeof usageSchema>;

export const NO_USAGE: Usage = { input: 0, cached: 0, output: 0, estimated: false };

export function addUsage(a: Usage, b: Usage): Usage {
  const cacheWrite = (a.cacheWrite ?? 0) + (b.cacheWrite ?? 0);
  return {
    input: a.input + b.input,
    cached: a.cached + b.cached,
    ...(cacheWrite > 0 && { cacheWrite }),
    output: a.output + b.output,
    estimated: a.estimated || b.estimated,
  };
}
