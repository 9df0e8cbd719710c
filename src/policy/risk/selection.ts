import { ACCESS_FIELD, COMMANDS, SEARCH } from '../../lexicon/risk';
import type { ElementInfo } from '../../page/element-info';
import { foldIdentifier, foldLabel } from '../../text/fold-label';
import { submissionRisk, submitsOnChange } from './control';
import { hasSaveButton } from './form';
import type { RiskKind } from './kinds';
import { isHarmless, lookUp } from './labels';

/** What choosing an option would do, where no button stands between the choice and its effect. */
export function selectionRisk(target: ElementInfo, option: string): RiskKind | undefined {
  const label = foldIdentifier(`${target.name} ${target.attributes.name ?? ''}`);
  if (SEARCH.test(label)) return undefined;
  const submits = submitsOnChange(target);
  const chosen = foldLabel(option);
  // A script may act on the choice at once, so a destructive option needs approval even if there is a button.
  // The text may name several options, or one with its group, and a harmless first one says nothing of the rest.
  const isAllHarmless = option.split(/[,;\n，>›:/(]| - /).every((part) => isHarmless(foldLabel(part)));
  const labelled = isAllHarmless ? undefined : lookUp(COMMANDS, chosen);
  if (labelled === 'delete') return labelled;
  if (!submits && hasSaveButton(target)) return undefined;
  if (labelled) return labelled;
  if (ACCESS_FIELD.test(label) || ACCESS_FIELD.test(chosen)) return 'permissions';
  return submits ? submissionRisk(target) : undefined;
}
