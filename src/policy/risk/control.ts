import {
  ACCESS_FIELD,
  ASSENT,
  BACK_OUT,
  BARE_COMMANDS,
  BUYS_AT_A_PRICE,
  COMMANDS,
  INTENTS,
  PREFERENCE,
  PRICE,
  SAVE,
  SEARCH,
  SECOND_FACTOR,
  SUBMIT,
  TOPICS,
} from '../../lexicon/risk';
import { asksAboutCookies } from '../../page/cookie-notice';
import type { ElementInfo } from '../../page/element-info';
import { foldIdentifier, foldLabel } from '../../text/fold-label';
import { hostOf, isWebUrl } from '../../url';
import { addressRisk, isArticle } from './address';
import { announcedRisk } from './announced';
import {
  contentRisk,
  fieldsOf,
  formAddressRisk,
  hasSaveButton,
  holdsText,
  isPaymentForm,
  isSearchForm,
  isSignInForm,
  sensitiveFieldsRisk,
} from './form';
import type { RiskKind } from './kinds';
import { commandIn, isHarmless, lookUp } from './labels';

const CHOICE_ROLES = ['checkbox', 'radio', 'switch', 'menuitemcheckbox', 'menuitemradio'];
const PASSIVE_ROLES = ['tab', 'combobox', 'listbox', 'slider', 'treeitem', 'columnheader', 'searchbox', 'textbox'];

function isShort(label: string): boolean {
  return label.split(' ').length <= 6 && (label.match(/\p{sc=Han}/gu)?.length ?? 0) <= 12;
}

function isWordless(label: string): boolean {
  return !/\p{L}{2}|\p{sc=Han}/u.test(label);
}

/** The address that a link leads to, unless a script does its work. */
function linkedUrlOf({ attributes, frameUrl }: ElementInfo): URL | undefined {
  const { href = '', onclick } = attributes;
  if (onclick || !isWebUrl(href) || href.endsWith('#') || href === frameUrl) return undefined;
  return URL.parse(href) ?? undefined;
}

/** For a control with no words in its label, the risk that its markup names: an icon's class, an id, a handler's name. */
function markupRisk({ attributes }: ElementInfo): RiskKind | undefined {
  const hints = [attributes.title, attributes.id, attributes.name, attributes.class, attributes.onclick];
  const folded = hints.map((hint) => foldIdentifier(hint ?? '').replace(/\bdel\b/, 'delete'));
  return folded.map((hint) => (SEARCH.test(hint) ? undefined : lookUp(COMMANDS, hint))).find(Boolean);
}

function declaredRisk({ attributes }: ElementInfo, label: string): RiskKind | undefined {
  if (attributes['data-method']?.toLowerCase() === 'delete' && !isHarmless(label)) return 'delete';
  const question = attributes['data-confirm'];
  return question ? (lookUp(TOPICS, foldLabel(question)) ?? 'confirm') : undefined;
}

function linkRisk(target: ElementInfo, label: string, url: URL): RiskKind | undefined {
  // If its URL names no record, a link to the bin or to another site only shows a page.
  const namesRecord = url.search !== '' || /\d/.test(url.pathname);
  const isElsewhere = hostOf(url.href) !== hostOf(target.frameUrl);
  if (!namesRecord && (label === 'trash' || (isElsewhere && lookUp(COMMANDS, label) === 'pay'))) return undefined;
  const byAddress = addressRisk(url.href);
  if (byAddress || /^trash \d+$/.test(label)) return byAddress;
  if (isArticle(url) || isHarmless(label) || !isShort(label)) return undefined;
  if (isWordless(label)) return lookUp(COMMANDS, label) ?? markupRisk(target);
  if (ASSENT.test(label)) return lookUp(COMMANDS, label) ?? lookUp(TOPICS, foldLabel(target.context.dialog));
  return target.context.landmark === 'navigation' && !namesRecord ? undefined : commandIn(label);
}

/** The risk of an "OK" here, from the dialog or heading around it. */
export function surroundingsRisk(target: ElementInfo): RiskKind | undefined {
  const { dialog, heading } = target.context;
  return lookUp(TOPICS, foldLabel(dialog)) ?? (dialog ? undefined : lookUp(TOPICS, foldLabel(heading)));
}

function choiceRisk(target: ElementInfo, label: string): RiskKind | undefined {
  const waitsForButton = target.role !== 'switch' && hasSaveButton(target) && !submitsOnChange(target);
  if (waitsForButton || isHarmless(label) || !isShort(label)) return undefined;
  if (SECOND_FACTOR.test(label)) return 'credentials';
  if (ACCESS_FIELD.test(label)) return 'permissions';
  const labelled = lookUp(COMMANDS, label);
  const letsIn = target.role === 'switch' && labelled === 'permissions' && !PREFERENCE.test(label);
  return letsIn || submitsOnChange(target) ? labelled : undefined;
}

export function submitsOnChange({ attributes }: ElementInfo): boolean {
  return /submit|fetch|post|location/i.test(attributes.onchange ?? '');
}

function disguisedRisk(target: ElementInfo): RiskKind | undefined {
  return isPaymentForm(target) ? 'pay' : formAddressRisk(target);
}

/** The risk that the label names. The text of a clickable row or card is content, not a command. */
function labelRisk({ role, tag }: ElementInfo, label: string): RiskKind | undefined {
  if (role === 'button' || role === 'menuitem') return lookUp(COMMANDS, label) ?? lookUp(BARE_COMMANDS, label);
  if (tag === 'tr' || role === 'row' || !isShort(label)) return undefined;
  return label.split(' ').length <= 3 ? lookUp(COMMANDS, label) : commandIn(label);
}

/** For a label that names no risky action, the form and the surroundings decide. */
function vagueButtonRisk(target: ElementInfo, label: string): RiskKind | undefined {
  const { submits = false, action, method } = target.form ?? {};
  const intent = isShort(label) ? lookUp(INTENTS, label) : undefined;
  if (PRICE.test(label) && (intent || BUYS_AT_A_PRICE.test(label))) return 'pay';
  const agrees = ASSENT.test(label);
  const isFamiliar = intent !== undefined || agrees || SAVE.test(label);
  // A "Submit" on a review page has no fields to judge by.
  if (!target.form && SUBMIT.test(label)) return 'send';
  if (!submits && !isFamiliar) return undefined;

  const sensitive = sensitiveFieldsRisk(target);
  if (sensitive) return sensitive;
  // Without a `<form>`, `submits` is only a guess from the layout, and an unrelated label such as "Emoji" outweighs it.
  if (!(action || isFamiliar || isWordless(label)) || isSearchForm(target)) return undefined;
  const surrounding =
    agrees || intent || (submits && (action || label.split(' ').length < 3)) ? surroundingsRisk(target) : undefined;
  if (surrounding) return surrounding;
  if (isSignInForm(target)) return intent === 'credentials' ? intent : undefined;
  const posts = submits && method === 'post';
  const byIntent = posts || fieldsOf(target).some(holdsText) ? intent : undefined;
  // No word list is complete, so a button with an unknown label that posts a form needs approval.
  return byIntent ?? contentRisk(target) ?? (posts && !isFamiliar ? 'send' : undefined);
}

/** Whether the control declares that it opens a menu or a dialog, and submits no form. */
function opensSomething({ name, attributes, form }: ElementInfo, label: string): boolean {
  if ([ASSENT, SAVE, PRICE].some((words) => words.test(label))) return false;
  const popup = attributes['aria-haspopup'] ?? attributes['aria-expanded'];
  const says = attributes['aria-haspopup'] !== 'false' && (popup !== undefined || /(…|\.{3})$/.test(name));
  return says && !(form?.submits && form.action);
}

function buttonRisk(target: ElementInfo, label: string): RiskKind | undefined {
  const submits = target.form?.submits ?? false;
  // A page can put any label on a button, so one that submits is also judged by what it submits.
  if (isHarmless(label)) return submits && !BACK_OUT.test(label) ? disguisedRisk(target) : undefined;
  const labelled = labelRisk(target, label) ?? (isWordless(label) ? markupRisk(target) : undefined);
  if (asksAboutCookies(target) && (labelled === 'permissions' || (!labelled && !submits))) return undefined;
  return (
    labelled ??
    (opensSomething(target, label) ? undefined : (vagueButtonRisk(target, label) ?? announcedRisk(target, label)))
  );
}

/** What a click on the control, or Enter or Space on it, would do. */
export function activationRisk(target: ElementInfo): RiskKind | undefined {
  if (target.editable || target.tag === 'select' || target.attributes.type === 'file') return undefined;
  const label = foldLabel(target.name);
  const declared = declaredRisk(target, label);
  if (declared) return declared;
  if (CHOICE_ROLES.includes(target.role)) return choiceRisk(target, label);
  if (PASSIVE_ROLES.includes(target.role)) return undefined;
  const destination = target.attributes['data-method'] ? undefined : linkedUrlOf(target);
  return destination ? linkRisk(target, label, destination) : buttonRisk(target, label);
}

/** What submitting the form from one of its fields would do. */
export function submissionRisk(field: ElementInfo): RiskKind | undefined {
  if (!field.form) return undefined;
  const { submitName } = field.form;
  const button = { ...field, name: submitName, role: 'button', attributes: {}, form: { ...field.form, submits: true } };
  const risk = buttonRisk(button, foldLabel(submitName));
  // Without a `<form>`, the last button under a list is not what Enter in the box above it presses.
  const isList = !field.form.action && !field.context.dialog && fieldsOf(field).length > 1;
  return risk === 'delete' && isList ? undefined : risk;
}
