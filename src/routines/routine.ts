import { noticeSchema } from '../notice';
import { z } from '../zod';
import { type Procedure, procedureSchema } from './procedure';
import { scheduleSchema } from './schedule';

/** The version of a routine as it is stored, exported and copied into a run. */
export const ROUTINE_FORMAT = 2;

/** The steps of format 1 are migrated as they are parsed. */
export const formatSchema = z.literal([1, ROUTINE_FORMAT]).transform((): typeof ROUTINE_FORMAT => ROUTINE_FORMAT);

/** A risky step that the user may allow beforehand. `key` is a step's id or, for a saved task, an allowance. */
const permissionSchema = z.object({
  key: z.string(),
  reason: noticeSchema,
  control: z.string(),
  site: z.string(),
  allowed: z.boolean(),
});
export type Permission = z.infer<typeof permissionSchema>;

const versionSchema = z.object({
  number: z.number().int(),
  at: z.number(),
  cause: z.enum(['saved', 'imported', 'edited', 'repaired']),
  procedure: procedureSchema,
});
export type Version = z.infer<typeof versionSchema>;

/** `steps` replays them; `task` gives the goal to the model each time. */
export const modeSchema = z.enum(['steps', 'task']);

export const attachedFileSchema = z.object({ name: z.string().min(1), type: z.string(), base64: z.base64() });

export const routineSchema = z.object({
  format: formatSchema,
  routineId: z.string(),
  name: z.string(),
  mode: modeSchema,
  current: versionSchema,
  /** Oldest first. */
  earlier: z.array(versionSchema),
  /** Rises with every change of `current`, an undo too. A repair is saved only onto the revision that it ran. */
  revision: z.number().int(),
  /** The attached files that its steps upload, read or query. */
  files: z.array(attachedFileSchema),
  permissions: z.array(permissionSchema),
  /** Why its steps only repeat the recorded run, if the model did not write them. */
  literal: noticeSchema.optional(),
  /** False for an imported routine until the user has seen its sites and steps. */
  reviewed: z.boolean(),
  schedule: scheduleSchema.optional(),
  /** `settled`: its repair and its approvals have been taken over. */
  lastRun: z.object({ runId: z.string(), at: z.number(), settled: z.boolean() }).optional(),
});
export type Routine = z.infer<typeof routineSchema>;

export function newRoutine(
  fields: Pick<Routine, 'name' | 'mode' | 'files' | 'permissions' | 'literal'>,
  procedure: Procedure,
  cause: 'saved' | 'imported',
): Routine {
  return {
    format: ROUTINE_FORMAT,
    routineId: crypto.randomUUID(),
    ...fields,
    current: { number: 1, at: Date.now(), cause, procedure },
    earlier: [],
    revision: 1,
    reviewed: cause === 'saved',
  };
}
