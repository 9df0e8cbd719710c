import { z } from './zod';

/** The tokens of one model call, or of several. */
export const usageSchema = z.object({
  /** Includes the cached ones. */
  input: z.number(),
  cached: z.number(),
  output: z.number(),
  /** The endpoint reported no counts, so these are ours. */
  estimated: z.boolean(),
});
export type Usage = z.infer<typeof usageSchema>;

export const NO_USAGE: Usage = { input: 0, cached: 0, output: 0, estimated: false };

export function addUsage(a: Usage, b: Usage): Usage {
  return {
    input: a.input + b.input,
    cached: a.cached + b.cached,
    output: a.output + b.output,
    estimated: a.estimated || b.estimated,
  };
}
