import { z } from '../zod';

/** One action as the model or a routine asked for it. Its parameters are checked at the gate. */
export const actionCallSchema = z.object({ name: z.string(), params: z.record(z.string(), z.unknown()) });
export type ActionCall = z.infer<typeof actionCallSchema>;
