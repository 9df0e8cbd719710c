// A cookie or newsletter notice that the recorded run never met is no change of the page, and needs no model.

import { clickElement } from '../../actions/click-element';
import { ADJUSTS, AGREES, DISMISSAL, REFUSES } from '../../lexicon/page';
import { COMPLAINT } from '../../lexicon/routines';
import { isCookieNotice } from '../../page/cookie-notice';
import type { ElementInfo } from '../../page/element-info';
import { kindOf } from '../../page/element-kind';
import { riskOf } from '../controls';

function dismisses(control: ElementInfo): boolean {
  const { name, context } = control;
  if (!context.dialog || kindOf(control) !== 'press' || ADJUSTS.test(name)) return false;
  if (riskOf({ call: clickElement.call({ index: control.index }), target: control })) return false;
  if (AGREES.test(name) || REFUSES.test(name)) return isCookieNotice(control);
  return DISMISSAL.test(name) && !/cookie/i.test(name) && !COMPLAINT.test(context.dialog);
}

/** Of the buttons that get a notice out of the way, the one that agrees to least. */
export function closerAmong(controls: ElementInfo[]): ElementInfo | undefined {
  const rank = ({ name }: ElementInfo): number => (REFUSES.test(name) ? 0 : AGREES.test(name) ? 2 : 1);
  return controls.filter(dismisses).toSorted((a, b) => rank(a) - rank(b))[0];
}
