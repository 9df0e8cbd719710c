// A cookie or newsletter notice that the recorded run never met is no change of the page, and needs no model.

import { DISMISSAL } from '../../lexicon/page';
import { COMPLAINT } from '../../lexicon/routines';
import type { ElementInfo } from '../../page/element-info';
import { kindOf, riskOf } from '../controls';

const COOKIE_NOTICE =
  /\bus(e|es|ing)\b.{0,30}\bcookies\b|cookie (settings|policy|preferences|consent|notice)|使用.{0,10}cookie/i;
const REFUSES = /^(reject|decline|refuse)|\b(necessary|essential)\b|拒绝|必要/i;
const AGREES = /^(i )?(accept|allow|agree)|^ok(ay)?$|接受|同意/i;
const ADJUSTS = /settings|preferences|manage|customi[sz]e|policy|more|设置|政策/i;

export function isCookieNotice({ context }: ElementInfo): boolean {
  return COOKIE_NOTICE.test(context.dialog);
}

function dismisses(control: ElementInfo): boolean {
  const { name, context } = control;
  if (!context.dialog || kindOf(control) !== 'press' || ADJUSTS.test(name)) return false;
  if (riskOf({ call: { name: 'click_element', params: {} }, target: control })) return false;
  if (AGREES.test(name) || REFUSES.test(name)) return isCookieNotice(control);
  return DISMISSAL.test(name) && !/cookie/i.test(name) && !COMPLAINT.test(context.dialog);
}

/** Of the buttons that get a notice out of the way, the one that agrees to least. */
export function closerAmong(controls: ElementInfo[]): ElementInfo | undefined {
  const rank = ({ name }: ElementInfo): number => (REFUSES.test(name) ? 0 : AGREES.test(name) ? 2 : 1);
  return controls.filter(dismisses).toSorted((a, b) => rank(a) - rank(b))[0];
}
