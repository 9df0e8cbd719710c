// The few cases in which the structure of a write is no reason to ask. Only the form's fields and the control's own
// label count: no placeholder, heading or footer does.

import { ASSENT, BACK_OUT, COMMANDS, INTENTS, LOOKS, SAVE } from '../../lexicon/risk';
import { isCookieNotice } from '../../page/cookie-notice';
import type { ElementInfo } from '../../page/element-info';
import { isInLogin, namesSearch } from '../../page/element-kind';
import { foldIdentifier } from '../../text/fold-label';
import { pathnameOf } from '../../url';
import { addressRisk } from './address';
import { fieldsOf, holdsText, sensitiveFieldsRisk } from './fields';
import { isHarmless, isWordless, lookUp } from './labels';
import { requestRisk, surroundingsRisk } from './naming';
import { methodOf, submitsForm } from './structure';

/** The only button of a form cancels an order or a booking, not the form. */
function backsOut({ attributes, form, behaviour }: ElementInfo, label: string): boolean {
  const hasOther = (behaviour?.form?.submitButtons ?? 0) > 1;
  const cancelsRecord = addressRisk(attributes.formaction ?? '') || /\/cancel\b/i.test(form?.action ?? '');
  return BACK_OUT.test(label) && hasOther && !cancelsRecord && !behaviour?.method;
}

/** Programs name their buttons and addresses in English, whatever the label's language. */
function isNamedForLooking({ attributes, form }: ElementInfo, label: string): boolean {
  const button = foldIdentifier(attributes.name ?? '');
  const path = pathnameOf(form?.action ?? '');
  const looks =
    /\b(?:search|filter|preview|diff|export)(?: (?:action|button|submit))?$/.test(button) ||
    /\bexport$/.test(foldIdentifier(path.split('/').at(-1) ?? ''));
  return looks && ![label, button].some((words) => SAVE.test(words) || lookUp([...COMMANDS, ...INTENTS], words));
}

function onlyLooks(target: ElementInfo, label: string): boolean {
  const { attributes, behaviour, context, form, role } = target;
  // Scripts post in order to read far more often than forms do.
  if (behaviour?.inHandler && !(form?.action && form.submits) && isHarmless(label)) return true;
  if (namesSearch(label) || LOOKS.test(label)) return true;
  if (isNamedForLooking(target, label)) return true;
  // A "Go", an arrow or a number says nothing, so the markup has to.
  if (!isWordless(label) && !ASSENT.test(label) && !/^(?:previous|submit)$/.test(label)) return false;
  const isPager =
    /^(?:page|offset)$/i.test(attributes.name ?? '') || (role === 'link' && /^(?:next|previous|\d+)$/.test(label));
  return isPager || context.landmark === 'search' || /\/search(?:\.\w+|\/)?(?:\?|$)/i.test(form?.action ?? '');
}

function signsIn(target: ElementInfo): boolean {
  const asksAgain = target.context.dialog !== '' && surroundingsRisk(target) === 'delete';
  return submitsForm(target) && isInLogin(target) && !asksAgain;
}

function choosesCookies(target: ElementInfo, label: string): boolean {
  const saysSo = /cookie/i.test(`${label} ${URL.parse(target.form?.action ?? '')?.pathname}`);
  return saysSo && isCookieNotice(target) && !fieldsOf(target).some(holdsText);
}

export function isExempt(target: ElementInfo, label: string): boolean {
  if (submitsForm(target) && backsOut(target, label)) return true;
  if (requestRisk(target) || /put|patch/.test(methodOf(target) ?? '') || sensitiveFieldsRisk(target)) return false;
  return onlyLooks(target, label) || signsIn(target) || choosesCookies(target, label);
}
