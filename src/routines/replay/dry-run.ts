// A dry run goes as far as the first write. It enters nothing that this would send, since a field may save by itself.
import { inputText } from '../../actions/input-text';
import { gestureOf } from '../../actions/registry';
import { notice } from '../../notice';
import type { ElementInfo } from '../../page/element-info';
import { describeStep } from '../describe-step';
import { type ActionStep, isActionStep, type Step } from '../procedure';
import { entersValue } from '../record/taken-actions';
import { fill } from '../template';
import { after } from './position';
import { moveTo, type Progress, type Turn } from './turn';

export function isEntry({ action, checks }: ActionStep): boolean {
  return entersValue(action) || checks !== undefined || gestureOf(action) === 'upload';
}

/** Also before a click that asks "Are you sure?", since that question would be left open. */
export function endsDryRun(step: Step, following?: Step): boolean {
  const opensWrite =
    isActionStep(step) && step.expects.dialog !== undefined && isActionStep(following) && following.commits === true;
  return isActionStep(step) && (step.kind === 'ask' || opensWrite || (step.commits === true && !isEntry(step)));
}

/** As opposed to a search, which the dry run needs to get to the record. */
function feedsWrite({ at }: Turn, step: ActionStep, target: ElementInfo | undefined): boolean {
  const later = at.steps
    .slice(at.next + 1)
    .map((placed) => placed.step)
    .filter(isActionStep);
  const press = later.find((other) => !isEntry(other) && !other.optional);
  const isInItsForm = later.find(({ commits }) => commits)?.expects.proof?.fields.includes(target?.name ?? '');
  const isSent = press?.expects.navigates !== undefined || gestureOf(press?.action) === 'keys';
  return (
    step.commits === true ||
    !press ||
    press.commits === true ||
    press.expects.dialog !== undefined ||
    (isInItsForm === true && !isSent)
  );
}

/** Notes what the step would enter, and passes over it. Undefined if the step has to be taken. */
export function preview(turn: Turn, step: ActionStep, target: ElementInfo | undefined): Progress | undefined {
  if (!isEntry(step) || !feedsWrite(turn, step, target)) return undefined;
  const { at, word, session } = turn;
  const ticked = (checked?: boolean): string => word(notice(checked ? 'routine_dry_ticked' : 'routine_dry_unticked'));
  const old = step.checks === undefined ? (target?.value ?? '') : ticked(target?.checked);
  const text =
    step.checks === undefined ? fill(step.text ?? [String(step.params.name)], at.values) : ticked(step.checks);
  const isEdit = gestureOf(step.action) === 'type' && step.action !== inputText.name;
  const find = step.find && fill(step.find, at.values);
  const entered = find ? old.replace(find, () => text) : isEdit ? old + text : text;
  const field = target?.name || describeStep(step, word, at.values);
  session.log.record({ type: 'routine_previewed', field, old, entered });
  return moveTo(turn, after(at, at.next));
}
