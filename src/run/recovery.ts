import { leavesTrace } from '../actions/action';
import { actionNamed } from '../actions/registry';
import { CUT_OFF } from './composite';
import { failedAction } from './events';
import { finishStep } from './loop';
import type { Run } from './run';

const MAY_HAVE_HAPPENED =
  'the run was interrupted during this action, so it may have happened. Check the page before you repeat it.';
const NEVER_SENT =
  'its request was held for the user, and never sent. The page may show the change all the same; reload to check.';

/**
 * Finishes a step that a pause, a stop or the worker's death cut off. Nothing of it runs again by itself: the driver
 * reads the page afresh and decides. `sawInputSince` is false only if the page can vouch that no input reached it.
 * Only a composite action stays open, if the run `goesOn`, since its journal says where it was.
 */
export async function recoverStep(
  run: Pick<Run, 'log' | 'clock'>,
  sawInputSince: (time: number) => Promise<boolean> = async () => true,
  goesOn = false,
): Promise<void> {
  const { open } = run.log.state;
  if (!open) return;
  if (open.ongoing) {
    const cutOff = open.inFlight ?? open.stopped;
    if (cutOff) run.log.record(failedAction(cutOff, { code: 'unconfirmed', message: MAY_HAVE_HAPPENED }, 'subaction'));
    if (goesOn) return;
    run.log.record(failedAction(open.ongoing.started, CUT_OFF));
    return finishStep(run, 'interrupted', 'the run was interrupted');
  }
  if (open.inFlight) {
    const action = actionNamed(open.inFlight.call.name);
    const matters = !action || leavesTrace(action);
    const isPress = (action?.gesture === 'click' || action?.gesture === 'keys') && !open.inFlight.approvedRequest;
    if (matters && (!isPress || (await sawInputSince(open.inFlight.at)))) {
      run.log.record(failedAction(open.inFlight, { code: 'unconfirmed', message: MAY_HAVE_HAPPENED }));
    }
  }
  if (open.stopped) run.log.record(failedAction(open.stopped, { code: 'interrupted', message: NEVER_SENT }));
  finishStep(run, 'interrupted', 'the run was interrupted');
}
