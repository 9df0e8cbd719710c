// Which of an action's writes are worth a question under `risky`, where the control itself gave no reason for one.

import { ANALYTICS, INCIDENTAL, MEMBERSHIP, WRITING } from '../../lexicon/requests';
import { ACCESS_PATH, COMMANDS } from '../../lexicon/risk';
import { destinationOf, isInSearch, kindOf } from '../../page/element-kind';
import { parseKeys } from '../../page/keys';
import type { Operation } from '../../page/operation';
import { foldIdentifier, foldLabel } from '../../text/fold-label';
import { hostOf } from '../../url';
import { siteOf } from '../named-sites';
import { isHarmless, lookUp } from '../risk/labels';
import type { Write } from './write';

/**
 * What the action did, as far as it tells what a write is. A `press` gives a command. A `look` opens, selects or
 * navigates, a `choice` sets a control, and `typing` may be saved as it goes.
 */
export type Trigger = 'press' | 'look' | 'choice' | 'typing';

const SHOWING_ROLES = /^(tab|row|gridcell|treeitem|columnheader)$/;

export function triggerOf(operation: Operation | undefined): Trigger {
  if (!operation || operation.kind === 'navigate') return 'look';
  if (operation.kind === 'dialog') return 'press';
  const { target } = operation;
  if (operation.kind === 'type') return target?.editable ? 'typing' : 'choice';
  if (operation.kind !== 'click' && operation.kind !== 'keys') return 'choice';
  if (!target) return 'press';
  if (isInSearch(target) && !target.form?.action) return 'look';
  const kind = kindOf(target);
  if (kind === 'text') {
    const strokes = operation.kind === 'keys' ? parseKeys(operation.keys) : undefined;
    const commits = (strokes?.ok ? strokes.value : []).some(({ key, modifiers }) =>
      modifiers.some((modifier) => modifier !== 'Shift')
        ? /^(Enter|s)$/.test(key)
        : key === 'Enter' && target.tag === 'input',
    );
    return commits ? 'press' : 'typing';
  }
  if (kind !== 'press') return 'choice';
  const opens = 'aria-expanded' in target.attributes || 'aria-haspopup' in target.attributes;
  const shows = target.tag === 'tr' || SHOWING_ROLES.test(target.role) || isHarmless(foldLabel(target.name));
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

/** Whether a control that gives a command has sent what its site or protocol marks as a write. */
export function isMarkedWrite(write: Write, trigger: Trigger): boolean {
  const { request, method, isMutation, hasCsrfToken, operations } = write;
  if (request.afterLoad || isAnalytics(write) || INCIDENTAL.test(wordsOf(write).last)) return false;
  if (request.type === 'form') return trigger === 'press' || trigger === 'choice';
  const says = method !== 'POST' || isMutation || WRITING.test(foldIdentifier(operations.join(' ')));
  return trigger === 'press' && (says || hasCsrfToken);
}
