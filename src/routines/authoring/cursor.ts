// A place among the recorded actions, and the rules for what a program may leave out.
import { isCallOf } from '../../actions/action';
import { done } from '../../actions/done';
import { actionNamed, gestureOf } from '../../actions/registry';
import type { PageContent } from '../../page/content';
import { withoutFragment } from '../../url';
import { isRepeatable } from '../controls';
import { isTurnLike } from '../record/pager';
import { hasWritten, isSearch } from '../record/steps';
import { entersValue, isSameControl, type TakenAction, wasRefused } from '../record/taken-actions';
import { reject } from './draft';

/** It leaves the page, the site and the run's files as they were. */
export function onlyLooks({ call }: TakenAction): boolean {
  const { gesture, effect } = actionNamed(call.name) ?? {};
  const isQuery = effect === 'stores' && 'sql' in call.params;
  return gesture === 'scroll' || gesture === 'hover' || ((effect === 'reads' || isQuery) && !call.params.save_as);
}

function setsSomething({ call, target }: TakenAction): boolean {
  return entersValue(call.name) || target?.checked !== undefined;
}

function mayBeTheJob(action: TakenAction): boolean {
  if (wasRefused(action) || isSearch(action) || isCallOf(done, action.call)) return false;
  const { effect, composite } = actionNamed(action.call.name) ?? {};
  if (hasWritten(action) || action.effects?.download || composite || effect === 'stores') return true;
  return !isRepeatable(action) && !setsSomething(action) && action.effects?.changed !== false;
}

export class Cursor {
  /** The index of the next action. The last is the run's `done`. */
  at = 0;

  constructor(readonly actions: TakenAction[]) {}

  numbered(number: number): TakenAction {
    return this.actions[number - 1] ?? reject(`There is no action ${number}.`);
  }

  /** Moves past this action. Those before it that the program leaves out must have been detours. */
  take(number: number): TakenAction {
    const action = this.numbered(number);
    if (number <= this.at) reject(`Action ${number} is out of order, or used twice. The next one is ${this.at + 1}.`);
    const skipped = this.actions.slice(this.at, number - 1).filter((other) => !onlyLooks(other));
    const loadsItself = gestureOf(action.call.name) === 'load' && 'url' in action.call.params;
    const isEnd = isCallOf(done, action.call);
    for (const [at, other] of skipped.entries()) {
      const isRedone =
        entersValue(other.call.name) && this.actions.slice(number - 1).some((later) => isSameControl(other, later));
      const isUndone = loadsItself || isRedone || skipped.slice(at).some(({ effects }) => effects?.navigatedTo);
      if (mayBeTheJob(other) || (setsSomething(other) && !isUndone))
        reject(
          `The run took action ${this.actions.indexOf(other) + 1}, and with the recorded values the program does not.`,
        );
    }
    const [first] = skipped;
    if (first && !loadsItself && !isEnd && withoutFragment(first.url) !== withoutFragment(action.url))
      reject(`Without action ${this.actions.indexOf(first) + 1}, the program is not on the page of action ${number}.`);
    this.at = number;
    return action;
  }

  /** For a later row of a loop: the next action that fits, past those that only went back to the list. */
  find(fits: (action: TakenAction) => boolean): TakenAction | undefined {
    const ahead = this.actions.slice(this.at);
    const next = ahead.find(
      (action) => fits(action) || (!onlyLooks(action) && (mayBeTheJob(action) || setsSomething(action))),
    );
    return next && fits(next) ? next : undefined;
  }

  pass(action: TakenAction): void {
    this.at = this.actions.indexOf(action) + 1;
  }

  /** Moves past the turns of the page that come next. */
  passTurns(pager: TakenAction): void {
    for (const action of this.actions.slice(this.at)) {
      if (isTurnLike(pager, action)) this.pass(action);
      else if (!onlyLooks(action)) return;
    }
  }

  /** The page as the run first saw it, where the first row in view is the list's first. */
  topOfPage(): PageContent[] {
    const earlier = this.actions.slice(0, this.at);
    const onThisPage = earlier.slice(earlier.findLastIndex(({ effects }) => effects?.navigatedTo) + 1);
    return onThisPage.some(({ call }) => gestureOf(call.name) === 'scroll') ? [] : this.pages().slice(0, 1);
  }

  /** What the run saw of the page that it is on at this point. */
  pages(from = this.at): PageContent[] {
    const ahead = this.actions.slice(from);
    const moves = ahead.findIndex((action) => !onlyLooks(action));
    return ahead.slice(0, moves < 0 ? undefined : moves + 1).flatMap(({ pages }) => pages);
  }
}
