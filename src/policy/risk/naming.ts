// Which kind of write it is. A wrong reason misleads more than a neutral one, so only plain evidence names a kind.
import { ACCESS_PATH, ASSENT, COMMANDS, INTENTS, SEARCH } from '../../lexicon/risk';
import type { ElementInfo } from '../../page/element-info';
import { foldIdentifier, foldLabel } from '../../text/fold-label';
import { pathnameOf, withoutQuery } from '../../url';
import { addressRisk, commandRisk, openingRisk } from './address';
import { choosesAccess, fieldsOf, sensitiveFieldsRisk } from './fields';
import type { RiskKind } from './kinds';
import { commandOn, isHarmless, isShort, isWordless, kindStatedIn, lookUp } from './labels';
import { methodOf, submitsForm } from './structure';

const SHORT_FORM = 4;

/** What the request itself says: its method, its address, and hidden fields such as `action`. */
export function requestRisk(target: ElementInfo): RiskKind | undefined {
  const { attributes, behaviour, form, frameUrl } = target;
  const method = methodOf(target);
  if (method === 'delete') return 'delete';
  const own = [attributes.href, behaviour?.url].filter((url) => url && url !== frameUrl && !url.endsWith('#'));
  const named = own.map((url = '') => (method ? addressRisk(url) : openingRisk(url))).find(Boolean);
  if (named || !submitsForm(target)) return named;
  const byAction = method ? addressRisk(form?.action ?? '') : openingRisk(withoutQuery(form?.action ?? ''));
  return byAction ?? behaviour?.form?.commands.map(commandRisk).find(Boolean);
}

/** For a control with no words in its label, the command in its markup: an icon's class, an id, a handler's name. */
function markupRisk({ attributes }: ElementInfo): RiskKind | undefined {
  const hints = [attributes.title, attributes.id, attributes.name, attributes.class, attributes.onclick];
  const folded = hints.map((hint) => foldIdentifier(hint ?? '').replace(/\bdel\b/, 'delete'));
  return folded.map((hint) => (SEARCH.test(hint) ? undefined : lookUp(COMMANDS, hint))).find(Boolean);
}

export function labelRisk(target: ElementInfo, label: string): RiskKind | undefined {
  if (isHarmless(label)) return undefined;
  return commandOn(label) ?? (isWordless(label) ? markupRisk(target) : undefined);
}

/** What an "OK" here would agree to, from the dialog or else the heading. */
export function surroundingsRisk({ context: { dialog, heading } }: ElementInfo): RiskKind | undefined {
  return kindStatedIn(foldLabel(dialog || heading));
}

function accessRisk(target: ElementInfo): RiskKind | undefined {
  const path = foldIdentifier(pathnameOf(target.form?.action ?? ''));
  // In a long form, a role is one field of many and probably not the one that changed.
  const isAboutAccess = ACCESS_PATH.test(path) || (fieldsOf(target).length <= SHORT_FORM && choosesAccess(target));
  return isAboutAccess ? 'permissions' : undefined;
}

/** The kind of a write that the control is known or suspected to make. */
export function kindOfWrite(target: ElementInfo, label: string): RiskKind {
  const sendsFields = target.form?.submits || target.behaviour?.submits;
  // Signing out is often a DELETE.
  const request = /^(?:sign|log) ?out$/.test(label) ? undefined : requestRisk(target);
  const labelled = isShort(label) || target.role === 'button' ? labelRisk(target, label) : undefined;
  const evidence = [
    labelled,
    sendsFields ? sensitiveFieldsRisk(target) : undefined,
    request,
    lookUp(INTENTS, label),
    !labelled && ASSENT.test(label) && target.context.dialog ? surroundingsRisk(target) : undefined,
    sendsFields && !labelled ? accessRisk(target) : undefined,
  ];
  return evidence.find((kind) => kind && kind !== 'write') ?? 'write';
}
