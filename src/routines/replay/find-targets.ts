import { gestureOf, goesToFocus } from '../../actions/registry';
import { isCookieNotice } from '../../page/cookie-notice';
import type { ElementInfo } from '../../page/element-info';
import { isBesidePassword, kindOf } from '../../page/element-kind';
import type { Snapshot } from '../../page/snapshot';
import { type Blocker, blockerOn } from '../evidence';
import { type Locator, pickedBy } from '../locator';
import { type ActionStep, isActionStep } from '../procedure';
import type { PlacedStep } from '../program';
import { findControl, type Match } from './match';
import { closerAmong } from './notices';
import type { PageWatcher } from './page-watcher';
import { actionStepAt } from './position';
import { expectsLogin, type Turn } from './turn';

export type Finding =
  | { kind: 'found'; target?: ElementInfo; onto?: ElementInfo }
  /** An optional step that is not needed this time. */
  | { kind: 'needless' }
  /** The tab is at the start page's address, but shows something else, such as the last run's receipt. */
  | { kind: 'stale_start' }
  /** A notice that the recorded run did not meet is in the way. */
  | { kind: 'notice'; closer: ElementInfo }
  | { kind: 'blocker'; blocker: Blocker }
  | { kind: 'mismatch'; problem: 'missing' | 'ambiguous' };

function hasModal({ map }: Snapshot): boolean {
  return map?.lines.some((line) => line.kind === 'note' && line.behindModal) ?? false;
}

function keysOf({ keys }: Locator): string {
  return keys.map(({ slot }) => slot.variable).join();
}

export function locate({ at }: Turn, watcher: PageWatcher, locator: Locator, controls: ElementInfo[]): Match {
  // A login page has an "Email" field too.
  const isAtLogin = watcher.page.map?.blocker === 'login' && !locator.inLogin;
  const candidates = isAtLogin ? controls.filter((control) => !isBesidePassword(control)) : controls;
  return findControl(locator, candidates, { values: at.values, examples: at.examples, content: watcher.content });
}

/** Waits until the page offers what the next step works on, or until it is clear that it will not. */
export function findTargets(turn: Turn, watcher: PageWatcher, step: ActionStep): Promise<Finding> {
  const { at } = turn;
  const { procedure } = at.plan;
  const match = (locator: Locator, controls: ElementInfo[]): Match => locate(turn, watcher, locator, controls);
  const isOptional = ({ step: other }: PlacedStep): boolean => isActionStep(other) && other.optional === true;
  const following = at.steps.slice(at.next + 1).find((placed) => !isOptional(placed))?.step;
  const previous = actionStepAt(at, at.next - 1);
  const typedInto = gestureOf(previous?.action) === 'type' ? previous?.target : undefined;
  // Filling in one field of a form does not replace the next, so a near fit need not be waited out again.
  const followsTyping = typedInto !== undefined && step.target?.kind !== 'press';
  const typedIntoSameRow =
    typedInto !== undefined &&
    step.target?.hadTwins === false &&
    keysOf(step.target) !== '' &&
    keysOf(typedInto) === keysOf(step.target);
  const gesture = gestureOf(step.action);
  const isFirst = at.steps.slice(0, at.next).every(isOptional);

  return watcher.waitFor<Finding>(step.waited ?? 0, async ({ settled, over }) => {
    if (gesture === 'dialog' && !watcher.page.dialog)
      return step.optional ? { kind: 'needless' } : settled ? { kind: 'mismatch', problem: 'missing' } : undefined;
    if (gesture === 'dialog') return { kind: 'found' };
    if (goesToFocus(step.action)) {
      const { target } = step;
      // Where the focus is matters in a field, in a row that a value picks, and for a key that writes.
      const matters =
        target && (target.kind === 'text' || pickedBy(target).length > 0 || (step.commits && target.name.length > 0));
      // The row that was just typed into may no longer say what it was picked by.
      const fits = (control: ElementInfo): boolean =>
        target !== undefined &&
        kindOf(control) === target.kind &&
        ((typedInto !== undefined && target.keys.length > 0) ||
          match(target.keys.length ? target : { ...target, row: [], hadTwins: false }, [control]).found !== undefined);
      const isElsewhere = matters && !(await watcher.focused()).some(fits);
      return !isElsewhere ? { kind: 'found' } : settled ? { kind: 'mismatch', problem: 'missing' } : undefined;
    }
    if (!step.target && !step.optional) return { kind: 'found' };

    const controls = await watcher.controls();
    const canGoOn = (): boolean =>
      !following ||
      (following.kind === 'act' &&
        following.target !== undefined &&
        match(following.target, controls).found !== undefined);
    if (step.optional && gesture !== 'click' && canGoOn()) return { kind: 'needless' };
    if (!step.target) return { kind: 'found' };
    let target = match(step.target, controls);
    // The row that was just typed into may no longer say what it was picked by.
    if (settled && !target.found && typedIntoSameRow) {
      const [field] = await watcher.focused();
      const beside = controls.filter(
        ({ context: { row } }) => row.length > 0 && row.join() === field?.context.row.join(),
      );
      target = match({ ...step.target, row: [], keys: [] }, beside);
    }
    const isHindered = (!target.found && hasModal(watcher.page)) || (at.failures[at.next] ?? 0) > 0;
    // A step that was recorded in a dialog may be waiting for this very one.
    const mayClose = isHindered && !step.optional && !step.target.inDialog && !watcher.page.map?.blocker;
    const closer = mayClose && at.noticesLeft > 0 ? closerAmong(controls) : undefined;
    if (closer && (settled || isCookieNotice(closer))) return { kind: 'notice', closer };
    const onto = step.onto && match(step.onto, controls);
    if (target.found && (!onto || onto.found)) {
      // The button just pressed, under the heading that it had then, belongs to a page that has not moved on yet.
      const isLeftOver = !target.exact && target.found.index === at.pressed;
      if (target.exact || ((settled || followsTyping) && !isLeftOver))
        return { kind: 'found', target: target.found, onto: onto?.found };
    } else if (step.optional && (settled || canGoOn())) return { kind: 'needless' };
    if (!settled) return undefined;

    const blocker = blockerOn(watcher.page, expectsLogin(turn));
    const problem = target.found ? (onto && !onto.found ? onto.problem : 'missing') : target.problem;
    if (isFirst && !at.loadedStart && procedure.startUrl && problem === 'missing') return { kind: 'stale_start' };
    if (blocker) return { kind: 'blocker', blocker };
    return over || problem === 'ambiguous' ? { kind: 'mismatch', problem } : undefined;
  });
}
