import type { ElementInfo } from '../../page/element-info';
import { isInLogin, kindOf } from '../controls';
import type { Locator, Step } from '../routine';
import { exampleValues } from '../template';
import { expectsLogin, type Turn } from './hand-over';
import type { Lookout } from './lookout';
import { findControl, type Match } from './match';
import { closerAmong, isCookieNotice } from './notices';
import { type Obstacle, obstacleOn } from './page-signs';

export type Finding =
  | { kind: 'found'; target?: ElementInfo; onto?: ElementInfo }
  /** An optional step that is not needed this time. */
  | { kind: 'needless' }
  /** The tab is at the start page's address, but shows something else, such as the last run's receipt. */
  | { kind: 'stale_start' }
  /** A notice that the recorded run did not meet is in the way. */
  | { kind: 'notice'; closer: ElementInfo }
  | { kind: 'obstacle'; obstacle: Obstacle }
  | { kind: 'misfit'; problem: 'missing' | 'ambiguous' };

const BEHIND_MODAL = /^~ Left out: \d+ controls? behind /m;

function keysOf({ keys }: Locator): string {
  return keys.map(({ slot }) => slot.variable).join();
}

/** Waits until the page offers what the next step works on, or until it is clear that it will not. */
export function findTargets(turn: Turn, lookout: Lookout, step: Step): Promise<Finding> {
  const { at } = turn;
  const { procedure, values } = at.plan;
  const examples = exampleValues(procedure.variables);
  const match = (locator: Locator, controls: ElementInfo[]): Match => {
    // A login page has an "Email" field too.
    const isWalled = lookout.page.wall === 'login' && !locator.inLogin;
    const candidates = isWalled ? controls.filter((control) => !isInLogin(control)) : controls;
    return findControl(locator, candidates, { values, examples, pageText: lookout.page.text });
  };
  const following = procedure.steps.slice(at.next + 1).find(({ optional }) => !optional);
  const previous = procedure.steps[at.next - 1];
  const typedInto = previous?.action === 'input_text' ? previous.target : undefined;
  // Filling in one field of a form does not replace the next, so a near fit need not be waited out again.
  const followsTyping = typedInto !== undefined && step.target?.kind !== 'press';
  const typedIntoSameRow =
    typedInto !== undefined &&
    step.target?.hadTwins === false &&
    keysOf(step.target) !== '' &&
    keysOf(typedInto) === keysOf(step.target);
  const isFirst = procedure.steps.slice(0, at.next).every(({ optional }) => optional);

  return lookout.until<Finding>(step.waited ?? 0, async ({ settled, over }) => {
    if (step.action === 'handle_dialog' && !lookout.page.dialog)
      return settled ? { kind: 'misfit', problem: 'missing' } : undefined;
    if (step.action === 'send_keys') {
      // Keys go to whatever has the focus. That matters if it was a field.
      const isElsewhere =
        step.target?.kind === 'text' &&
        !(await lookout.focused()).some(
          (control) =>
            kindOf(control) === 'text' &&
            (!step.target ||
              match({ ...step.target, row: [], keys: [], hadTwins: false }, [control]).found ||
              step.target.keys.length),
        );
      return !isElsewhere ? { kind: 'found' } : settled ? { kind: 'misfit', problem: 'missing' } : undefined;
    }
    if (!step.target && !step.optional) return { kind: 'found' };

    const controls = await lookout.controls();
    const canGoOn = (): boolean =>
      !following ||
      (following.target !== undefined && !following.judged && match(following.target, controls).found !== undefined);
    if (step.optional && step.action !== 'click_element' && canGoOn()) return { kind: 'needless' };
    if (!step.target) return { kind: 'found' };
    let target = match(step.target, controls);
    // The row that was just typed into may no longer say what it was picked by.
    if (settled && !target.found && typedIntoSameRow) {
      const [field] = await lookout.focused();
      const beside = controls.filter(
        ({ context: { row } }) => row.length > 0 && row.join() === field?.context.row.join(),
      );
      target = match({ ...step.target, row: [], keys: [] }, beside);
    }
    const isHindered = (!target.found && BEHIND_MODAL.test(lookout.page.text)) || (at.failures[at.next] ?? 0) > 0;
    // A step that was recorded in a dialog may be waiting for this very one.
    const mayClose = isHindered && !step.optional && !step.target.inDialog && !lookout.page.wall;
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

    const obstacle = obstacleOn(lookout.page, expectsLogin(turn));
    const problem = target.found ? (onto && !onto.found ? onto.problem : 'missing') : target.problem;
    if (isFirst && !at.loadedStart && procedure.startUrl && problem === 'missing') return { kind: 'stale_start' };
    if (obstacle) return { kind: 'obstacle', obstacle };
    return over || problem === 'ambiguous' ? { kind: 'misfit', problem } : undefined;
  });
}
