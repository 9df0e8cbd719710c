// What changing a field would do, where no button stands between the change and its effect.
import { ACCESS_FIELD, ASSENT, COMMANDS, CREDENTIAL_FIELD, SAVE, SEARCH } from '../../lexicon/risk';
import type { ElementInfo } from '../../page/element-info';
import { foldIdentifier, foldLabel } from '../../text/fold-label';
import { sensitiveFieldsRisk } from './fields';
import type { RiskKind } from './kinds';
import { commandIn, isHarmless, isShort, lookUp } from './labels';
import { kindOfWrite, requestRisk } from './naming';
import { submissionRisk } from './press';
import { structureOf } from './structure';

/** A list is its own button, so its label counts. A text box's label may be a placeholder, so it does not. */
function onlyFilters({ editable, name, attributes, context, behaviour, form }: ElementInfo): boolean {
  if (context.landmark === 'search' || /\/search\b/i.test(behaviour?.url ?? form?.action ?? '')) return true;
  if (editable) return false;
  return [name, attributes.name ?? ''].some((label) => label.length < 30 && SEARCH.test(foldIdentifier(label)));
}

/** The write that a field's markup declares for any change of it. */
export function changeRisk(field: ElementInfo): RiskKind | undefined {
  const { method, submits } = field.behaviour ?? {};
  if (!method && !submits) return undefined;
  const named = requestRisk(field) ?? (submits ? sensitiveFieldsRisk(field) : undefined);
  if (!named && onlyFilters(field)) return undefined;
  if (structureOf(field) !== 'writes') return submissionRisk(field);
  const isAboutAccess = !field.editable && ACCESS_FIELD.test(foldLabel(field.name));
  return named ?? (isAboutAccess ? 'permissions' : kindOfWrite(field, foldLabel(field.form?.submitName ?? '')));
}

/** A request for each change of a text is a search or an autosave. Submitting the whole form is more. */
export function typingRisk(field: ElementInfo): RiskKind | undefined {
  return field.behaviour?.submits ? changeRisk(field) : undefined;
}

/** Whether a choice takes effect only when a button is pressed. Without a `<form>`, the button's label must say so. */
function waitsForButton({ form, behaviour }: ElementInfo): boolean {
  const label = foldLabel(form?.submitName ?? '');
  if (label === '' || behaviour?.submits) return false;
  return form?.action !== '' || [SAVE, ASSENT, SEARCH].some((words) => words.test(label));
}

export function toggleRisk(target: ElementInfo): RiskKind | undefined {
  const declared = changeRisk(target);
  const label = foldLabel(target.name);
  if (declared || isHarmless(label) || !isShort(label)) return declared;
  if (target.role !== 'switch' && waitsForButton(target)) return undefined;
  if (CREDENTIAL_FIELD.test(label)) return 'credentials';
  const letsIn = target.role === 'switch' && commandIn(label) === 'permissions';
  return letsIn || ACCESS_FIELD.test(label) ? 'permissions' : undefined;
}

export function selectionRisk(target: ElementInfo, option: string): RiskKind | undefined {
  const declared = changeRisk(target);
  if (onlyFilters(target)) return declared;
  // The text may name several options, or one with its group, and a harmless first one says nothing of the rest.
  const parts = option.split(/[,;\n，>›:/(]| - /).map(foldLabel);
  const chosen = parts.filter((part) => !isHarmless(part));
  // A form's own button asks when it is pressed. Without a `<form>`, a script may well act on the choice at once.
  if (!declared && target.form?.action && waitsForButton(target)) return undefined;
  if (chosen.some((part) => lookUp(COMMANDS, part) === 'delete')) return 'delete';
  if (!declared && waitsForButton(target)) return undefined;
  const labels = [foldIdentifier(`${target.name} ${target.attributes.name ?? ''}`), ...chosen];
  const access = labels.some((label) => ACCESS_FIELD.test(label)) ? 'permissions' : undefined;
  return chosen.map(commandIn).find(Boolean) ?? access ?? declared;
}
