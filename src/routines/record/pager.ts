// The click that turns a list's page.
import { isCallOf } from '../../actions/action';
import { clickElement } from '../../actions/click-element';
import { riskOf } from '../controls';
import type { Pager } from '../procedure';
import { locatorOf } from './generalize';
import type { TakenAction } from './taken-actions';

function isNumbered({ target }: TakenAction): boolean {
  return /^\d+$/.test(target?.name ?? '');
}

export function isTurnLike(pager: TakenAction, action: TakenAction): boolean {
  if (!isCallOf(clickElement, action.call) || !action.target || riskOf(action)) return false;
  return isNumbered(pager) ? isNumbered(action) : action.target.name === pager.target?.name;
}

/** Without what stands around it, which changes from page to page. */
export function pagerOf(action: TakenAction): Pager | undefined {
  if (!action.target || !isTurnLike(action, action)) return undefined;
  const locator = locatorOf(action.target, action, { task: '', spellings: [], entered: new Map() });
  const target = { ...locator, row: [], heading: [], hadTwins: false, unlabelled: false, id: undefined };
  return { target, numbered: isNumbered(action) || undefined };
}
