import type { ActionView } from '../../src/run/view';
import { z } from '../../src/zod';
import { type RoutineValues, routineSchemas } from './routine-control';

/** The control messages of teaching by showing. */
export const teachSchemas = {
  'teach.start': z.object({ tabId: z.number().int() }),
  'teach.stop': z.object({}),
  'teach.save': z.object({
    task: z.string().trim().min(1),
    name: routineSchemas['routine.save'].shape.name.optional(),
  }),
  'teach.discard': z.object({}),
  'teach.get': z.object({}),
};

export interface TeachingState {
  /** `stopped`: the recording waits to be saved or discarded. */
  status: 'idle' | 'recording' | 'stopped';
  steps: ActionView[];
  /** What was done and is no step, each with the number of steps before it. */
  gaps: { after: number; text: string }[];
  /** What saving will add to the settings. */
  secrets: { name: string; site: string }[];
  /** Why it stopped, if the user did not stop it. */
  reason?: string;
}

export const NOT_TEACHING: TeachingState = { status: 'idle', steps: [], gaps: [], secrets: [] };

export interface TeachValues {
  'teach.start': TeachingState;
  'teach.stop': TeachingState;
  'teach.save': RoutineValues['routine.save'] & { runId: string };
  'teach.get': TeachingState;
}
