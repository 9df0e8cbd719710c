import { leavesTrace } from '../actions/action';
import { validateCall } from '../agent/validate';
import { finishStep } from './execute-step';
import type { Run } from './session';

const MAY_HAVE_HAPPENED =
  'the run was interrupted during this action, so it may have happened. Check the page before you repeat it.';

/**
 * Settles a step that a pause, a stop or the worker's death cut off. Nothing of it runs again by itself: the model
 * reads the page afresh and decides. `sawInputSince` is false only if the page can vouch that no input reached it.
 */
export async function closeCutOffStep(
  run: Pick<Run, 'log' | 'clock'>,
  sawInputSince: (time: number) => Promise<boolean> = async () => true,
): Promise<void> {
  const { open, vision } = run.log.state;
  if (!open) return;
  if (open.inFlight) {
    const { call, target, onto, at } = open.inFlight;
    const valid = validateCall(call, vision);
    const matters = !valid.ok || leavesTrace(valid.value.action);
    const isInput = ['click_element', 'click_at', 'send_keys'].includes(call.name);
    if (matters && (!isInput || (await sawInputSince(at)))) {
      run.log.record({ type: 'action_finished', call, target, onto, outcome: 'unknown', message: MAY_HAVE_HAPPENED });
    }
  }
  finishStep(run, 'the run was interrupted');
}
