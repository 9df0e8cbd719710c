// Where the markup says nothing, as on most scripted buttons, words may give a reason to ask.
import { ASSENT, BARE_COMMAND, CARRIES_OUT, INTENTS, MESSAGE_BOX, PRICE, SAVE, WARNINGS } from '../../lexicon/risk';
import { isCookieNotice } from '../../page/cookie-notice';
import type { ElementInfo } from '../../page/element-info';
import { isInLogin, isInSearch } from '../../page/element-kind';
import { foldLabel } from '../../text/fold-label';
import { choosesAccess, fieldsOf, holdsText, isLabelled, sensitiveFieldsRisk } from './fields';
import type { RiskKind } from './kinds';
import { commandIn, isHarmless, isShort, isWordless, kindStatedIn, lookUp } from './labels';
import { kindOfWrite, labelRisk, requestRisk, surroundingsRisk } from './naming';
import { submitsForm } from './structure';

const FILE_NAME = /^\S+\.[a-z]\w{0,4}\b/;

/** The text of a clickable row or card is content, not a command. */
function isCommand(target: ElementInfo, label: string): boolean {
  const { role, tag, behaviour, form } = target;
  const isButton = role === 'button' || role === 'menuitem';
  if (isButton && BARE_COMMAND.test(label) && !behaviour?.inStrip && !form?.action) return true;
  if (!isButton && (tag === 'tr' || role === 'row' || !isShort(label) || FILE_NAME.test(target.name))) return false;
  return (isButton || label.split(' ').length <= 3 ? labelRisk(target, label) : commandIn(label)) !== undefined;
}

/** Whether a vague label stands for handing in what the fields beside it hold. */
function handsIn(target: ElementInfo, label: string): boolean {
  const { form, behaviour } = target;
  const intends = isShort(label) && lookUp(INTENTS, label) !== undefined;
  const isFamiliar = intends || ASSENT.test(label) || SAVE.test(label);
  // A toolbar in a form works on the text, and the form's own button hands it in.
  if (!form?.submits && (!isFamiliar || (behaviour?.inToolbar && form?.action))) return false;
  if (sensitiveFieldsRisk(target)) return true;
  // Without a `<form>`, an unrelated label such as "Emoji" outweighs the guess that it submits.
  if (!(isFamiliar || submitsForm(target) || isWordless(label)) || isInSearch(target) || isInLogin(target))
    return false;
  const written = fieldsOf(target).filter(holdsText);
  const isTabLike = behaviour?.inStrip && !form?.submits;
  if (written.some((field) => isLabelled(field, MESSAGE_BOX))) return true;
  return !isTabLike && ((intends && written.length > 0) || choosesAccess(target));
}

/** What the dialog, the heading or the words just before a button say that it will do. */
function announcedRisk(target: ElementInfo, label: string): RiskKind | undefined {
  const { role, context } = target;
  if (isInSearch(target) || isInLogin(target)) return undefined;
  const agrees = ASSENT.test(label) || (isShort(label) && lookUp(INTENTS, label) !== undefined);
  if (role === 'button' && PRICE.test(label) && !isWordless(label))
    return agrees || / for /.test(label) ? 'pay' : 'write';
  const around = agrees || submitsForm(target) ? surroundingsRisk(target) : undefined;
  // A heading says what a page is about, which need not be what this button does.
  if (around) return context.dialog ? around : 'write';
  if (!agrees && !CARRIES_OUT.test(label)) return undefined;
  const lead = foldLabel(context.lead ?? '');
  return ASSENT.test(label) || lookUp(WARNINGS, lead) ? kindStatedIn(lead) : undefined;
}

export function suspectedRisk(target: ElementInfo, label: string): RiskKind | undefined {
  if (isHarmless(label)) {
    // A page can put any label on a button, so one that submits is also judged by what it submits.
    const isDisguised = submitsForm(target) && (requestRisk(target) || sensitiveFieldsRisk(target) === 'pay');
    return isDisguised ? kindOfWrite(target, label) : undefined;
  }
  if (isCookieNotice(target) && (labelRisk(target, label) ?? 'permissions') === 'permissions') return undefined;
  if (isCommand(target, label) || requestRisk(target) || handsIn(target, label)) return kindOfWrite(target, label);
  return announcedRisk(target, label);
}
