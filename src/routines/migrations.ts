// Format 1 had one kind of step, in one list. It is migrated when it is read, from storage, a file or a run's plan.
import { actionNamed, gestureOf } from '../actions/registry';
import { z } from '../zod';

const format1Schema = z.array(
  z.looseObject({
    kind: z.undefined().optional(),
    action: z.string(),
    judged: z.boolean().optional(),
    optional: z.boolean().optional(),
    expects: z.looseObject({ dialog: z.array(z.unknown()).optional(), keepsText: z.boolean().optional() }).default({}),
  }),
);

/** Anything else is left as it is, for the schema of format 2 to judge. */
export function migrateSteps(stored: unknown): unknown {
  const steps = format1Schema.safeParse(stored).data;
  const last = steps?.findLast(({ action }) => gestureOf(action) !== 'scroll');
  return (
    steps?.map((old, at) => {
      const { judged, ...step } = old;
      // Only the question whether to leave a page has no message, and a replay now answers that by itself.
      const isLeaving = ({ expects } = old): boolean => expects.dialog?.length === 0;
      const answersLeaving = at > 0 && isLeaving(steps[at - 1]);
      return {
        ...step,
        kind: judged ? 'ask' : actionNamed(step.action)?.composite ? 'collect' : 'act',
        // Format 1 kept only the part of an option's label that the task gave.
        loose: gestureOf(step.action) === 'select' && !step.expects.keepsText ? 'words' : undefined,
        // A run does not end on closing a notice, so this click was taken for one by mistake.
        optional: answersLeaving || (old === last && !judged ? undefined : step.optional),
        expects: isLeaving() ? {} : step.expects,
      };
    }) ?? stored
  );
}
