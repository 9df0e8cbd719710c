import { BEYOND_COOKIES, CONSENT_TOPIC, COOKIE_NOTICE, DISMISSAL } from '../lexicon/page';
import type { ElementInfo } from './element-info';

/** How far into a notice its subject must come up. A title and one sentence about privacy may come first. */
const OPENING = 160;

/** Whether the control's dialog is about cookies and nothing else. Any dialog may mention them in its footer. */
export function isCookieNotice({ name, context: { dialog } }: ElementInfo): boolean {
  const mentioned = dialog.search(/cookie/i);
  const button = dialog.lastIndexOf(name);
  const isInFooter = mentioned > OPENING || (button >= 0 && button + name.length <= mentioned);
  return COOKIE_NOTICE.test(dialog) && !isInFooter && !BEYOND_COOKIES.test(dialog);
}

/**
 * Whether the control may only close a notice, also one that is no dialog.
 * A loose guess: enough to make a recorded click optional, never to click or to skip an approval.
 */
export function mayDismissNotice({ name, context: { dialog, heading, row } }: ElementInfo): boolean {
  return CONSENT_TOPIC.test([dialog, heading, ...row].join(' ')) || (DISMISSAL.test(name) && row.length === 0);
}
