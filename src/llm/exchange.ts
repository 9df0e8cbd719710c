import { usageSchema } from '../usage';
import { z } from '../zod';

const headersSchema = z.record(z.string(), z.string());

/** One HTTP request to the endpoint and its answer, byte for byte, except for keys. */
export const exchangeSchema = z.object({
  startedAt: z.number(),
  firstByteMs: z.number(),
  totalMs: z.number(),
  request: z.object({ method: z.string(), url: z.string(), headers: headersSchema, body: z.string() }),
  /** Absent when the server never answered. */
  response: z.object({ status: z.number(), headers: headersSchema, body: z.string() }).optional(),
  /** Why the connection failed or was cut. */
  failure: z.string().optional(),
  /** Absent when the endpoint refused the request, which costs nothing. */
  usage: usageSchema.optional(),
  /** What the endpoint says that it charged, as OpenRouter does. */
  charge: z.number().optional(),
});
export type Exchange = z.infer<typeof exchangeSchema>;
