// Which of an action's writes are worth a question under `risky`, where the control itself gave no reason for one.

import {
  ANALYTICS,
  INCIDENTAL,
  MEMBERSHIP,
  PAGING_NAME,
  PREFERENCE_NAME,
  READING_NAME,
  RECORD_NAME,
  SEARCH_NAME,
  WRITING,
} from '../../lexicon/requests';
import { ACCESS_PATH, COMMANDS } from '../../lexicon/risk';
import { destinationOf, isInLogin, isInSearch, kindOf } from '../../page/element-kind';
import { parseKeys } from '../../page/keys';
import type { Operation } from '../../page/operation';
import { foldIdentifier, foldLabel } from '../../text/fold-label';
import { hostOf } from '../../url';
import { siteOf } from '../named-sites';
import { isHarmless, lookUp } from '../risk/labels';
import { submitsForm } from '../risk/structure';
import type { Parameter } from './parameters';
import type { Write } from './write';

/**
 * What the action did, as far as it tells what a write is. A `press` gives a command. A `look` opens, selects or
 * navigates, a `choice` sets a control, and `typing` may be saved as it goes. A `pick` chooses an option that no form
 * will submit later.
 */
export type Trigger = 'press' | 'look' | 'choice' | 'pick' | 'typing';

const SHOWING_ROLES = /^(tab|row|gridcell|treeitem|columnheader)$/;

export function triggerOf(operation: Operation | undefined): Trigger {
  if (!operation || operation.kind === 'navigate') return 'look';
  if (operation.kind === 'dialog') return 'press';
  const { target } = operation;
  if (operation.kind === 'type') return target?.editable ? 'typing' : 'choice';
  // A list of several choices saves them when it is shut.
  const shutsList = target?.role === 'combobox' && !target.editable && target.attributes['aria-expanded'] === 'true';
  const isOption =
    operation.kind === 'select' || (operation.kind === 'click' && (target?.behaviour?.isOption || shutsList));
  if (isOption && !target?.form?.action) return 'pick';
  if (operation.kind !== 'click' && operation.kind !== 'keys') return 'choice';
  if (!target) return 'press';
  if (isInSearch(target) && !target.form?.action) return 'look';
  const kind = kindOf(target);
  // Submitting a POST form has been asked about already, unless its markup shows that it only searches or signs in.
  const posts = target.form?.method === 'post';
  if (posts && submitsForm(target) && kind === 'press') return 'look';
  if (kind === 'text') {
    const strokes = operation.kind === 'keys' ? parseKeys(operation.keys) : undefined;
    const commits = (strokes?.ok ? strokes.value : []).some(({ key, modifiers }) =>
      modifiers.some((modifier) => modifier !== 'Shift')
        ? /^(Enter|s)$/.test(key)
        : key === 'Enter' && target.tag === 'input',
    );
    if (!commits) return 'typing';
    return posts && (isInSearch(target) || isInLogin(target)) ? 'look' : 'press';
  }
  if (kind !== 'press') return 'choice';
  const opens = 'aria-expanded' in target.attributes || 'aria-haspopup' in target.attributes;
  const label = foldLabel(target.name);
  // Outside a dialog, what is closed or cancelled may be an issue or an order.
  const mayEndRecord = /^(close|cancel)$/.test(label) && !target.context.dialog;
  const isRow = target.tag === 'tr' || (target.tag === 'li' && !target.role && target.context.row.length > 1);
  const isPageLink = target.tag === 'a' && /^\d{1,3}$/.test(label);
  const shows = isRow || isPageLink || SHOWING_ROLES.test(target.role) || (isHarmless(label) && !mayEndRecord);
  const leads = ![undefined, target.frameUrl].includes(destinationOf(target));
  return opens || shows || leads ? 'look' : 'press';
}

/** The words at the end of its path, and those of its operations. Earlier parts of a path name the user's records. */
function wordsOf({ request, operations }: Write): { last: string; all: string } {
  const segments = (URL.parse(request.url)?.pathname ?? '').split('/').filter((segment) => /^\D+$/.test(segment));
  const fold = (names: string[]): string => foldIdentifier(names.join(' '));
  return {
    last: fold(operations.length > 0 ? operations : segments.slice(-1)),
    all: fold([...segments.slice(-2), ...operations]),
  };
}

/** Usage data: a beacon to another site, or a POST to an address that says so. */
export function isAnalytics(write: Write): boolean {
  const { url, pageUrl, type } = write.request;
  if (write.method !== 'POST' || type === 'form' || write.isMutation) return false;
  if (siteOf(url) === siteOf(pageUrl)) return ANALYTICS.test(wordsOf(write).last);
  return type === 'beacon' || ANALYTICS.test(foldIdentifier(`${hostOf(url)} ${wordsOf(write).all}`));
}

/** Whether the request itself shows that it deletes, pays, sends or the like. Then even a delayed one is stopped. */
export function isCommand(write: Write, trigger: Trigger): boolean {
  const { last, all } = wordsOf(write);
  // An editor clears its draft or its lock as one types or leaves.
  if (write.method === 'DELETE') return trigger === 'press' || !INCIDENTAL.test(all);
  if (trigger === 'typing' || write.request.afterLoad || isAnalytics(write)) return false;
  const command = lookUp(COMMANDS, last);
  // `removeFromList` is no listing.
  if (command === 'delete') return trigger === 'press' || !INCIDENTAL.test(last);
  const changesAccess = trigger !== 'look' && (ACCESS_PATH.test(all) || MEMBERSHIP.test(all));
  return !INCIDENTAL.test(last) && (command !== undefined || changesAccess);
}

/** A parameter's name, whole and by its last part: `paging.limit` is a limit too. */
function namesOf([name]: Parameter): string[] {
  return [name, name.slice(name.lastIndexOf('.') + 1)].map(foldIdentifier);
}

/** Whether it sends nothing but search words or a range of a list. A lone `page` may only say where to return to. */
function isListing({ parameters }: Write): boolean {
  const searches = parameters.filter((one) => namesOf(one).some((name) => SEARCH_NAME.test(name)));
  const pages = parameters.filter((one) => namesOf(one).some((name) => PAGING_NAME.test(name)));
  return (searches.length > 0 || pages.length > 1) && new Set([...searches, ...pages]).size === parameters.length;
}

function keepsPreferences({ parameters }: Write): boolean {
  // A name with an underscore in front is the framework's own.
  const names = parameters.map(([name]) => name).filter((name) => !name.startsWith('_'));
  return names.length > 0 && names.every((name) => PREFERENCE_NAME.test(foldIdentifier(name)));
}

/** Whether it goes to the page's own site about a numbered record, with nothing of a listing in it. */
function namesRecord({ request: { url, pageUrl, type }, parameters }: Write): boolean {
  // Usage data names records too, but comes as a beacon or in a batch of events.
  if (type === 'beacon' || parameters.some(([name]) => /\.\d+\.event$/.test(`.${name}`))) return false;
  const named = parameters.map(([name, value]) => ({ name: foldIdentifier(name), value }));
  if (siteOf(url) !== siteOf(pageUrl) || named.some(({ name }) => READING_NAME.test(name))) return false;
  const isInPath = /\/\d+(\/|$)/.test(URL.parse(url)?.pathname ?? '');
  return isInPath || named.some(({ name, value }) => RECORD_NAME.test(name) && /^\d[\d,]*$/.test(value));
}

/** Whether a control that gives a command has sent what its site or protocol marks as a write, or what names a record. */
export function isMarkedWrite(write: Write, trigger: Trigger): boolean {
  const { request, method, isMutation, hasCsrfToken, operations } = write;
  if (request.afterLoad || isAnalytics(write) || INCIDENTAL.test(wordsOf(write).last)) return false;
  if (request.type === 'form') return trigger !== 'look' && trigger !== 'typing';
  const says = method !== 'POST' || isMutation || WRITING.test(foldIdentifier(operations.join(' ')));
  if ((!says && isListing(write)) || keepsPreferences(write)) return false;
  if (trigger === 'pick') return namesRecord(write);
  return trigger === 'press' && (says || hasCsrfToken || namesRecord(write));
}
