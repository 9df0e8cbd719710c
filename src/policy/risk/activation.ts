import type { ElementInfo } from '../../page/element-info';
import { changeRisk, toggleRisk } from './change';
import type { RiskKind } from './kinds';
import { pressRisk } from './press';

const TOGGLE_ROLES = ['checkbox', 'radio', 'switch', 'menuitemcheckbox', 'menuitemradio'];

/** What a click on the control, or Enter or Space on it, would do. */
export function activationRisk(target: ElementInfo): RiskKind | undefined {
  if (target.editable || target.tag === 'select' || target.attributes.type === 'file') return undefined;
  if (target.role === 'slider') return changeRisk(target);
  return TOGGLE_ROLES.includes(target.role) ? toggleRisk(target) : pressRisk(target);
}
