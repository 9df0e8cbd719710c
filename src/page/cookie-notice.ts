import { CONSENT_TOPIC, COOKIE_CHOICE, COOKIE_NOTICE, DISMISSAL } from '../lexicon/page';
import type { ElementInfo } from './element-info';

/** Whether the control is in a dialog that says that the site uses cookies. */
export function isCookieNotice({ context }: ElementInfo): boolean {
  return COOKIE_NOTICE.test(context.dialog);
}

/** Whether its dialog asks about cookies themselves. Any dialog may link to a "cookie policy". */
export function asksAboutCookies(control: ElementInfo): boolean {
  const { dialog } = control.context;
  return COOKIE_CHOICE.test(dialog) || (isCookieNotice(control) && /cookies/i.test(dialog));
}

/**
 * Whether the control may only close a notice, also one that is no dialog.
 * A loose guess: enough to make a recorded click optional, never to click or to skip an approval.
 */
export function mayDismissNotice({ name, context: { dialog, heading, row } }: ElementInfo): boolean {
  return CONSENT_TOPIC.test([dialog, heading, ...row].join(' ')) || (DISMISSAL.test(name) && row.length === 0);
}
