// A button with an unusual verb often comes after a sentence that says what it will do.

import { BILL, CARRIES_OUT, PRICE, WARNINGS } from '../../lexicon/risk';
import type { ElementInfo } from '../../page/element-info';
import { foldLabel } from '../../text/fold-label';
import type { RiskKind } from './kinds';
import { lookUp } from './labels';

const BARE_PRICE = /^\p{Sc} ?[\d ]+$/u;

/** What the words before a button say that it will do. */
export function announcedRisk(
  { role, context: { lead = '' }, form }: ElementInfo,
  label: string,
): RiskKind | undefined {
  if (role !== 'button') return undefined;
  // Beside a field for an amount, a price only fills that in.
  if (BARE_PRICE.test(label))
    return form?.fields.some(({ type }) => type === 'text' || type === 'number') ? undefined : 'pay';
  if (!CARRIES_OUT.test(label)) return undefined;
  if (PRICE.test(label)) return 'pay';
  const said = foldLabel(lead);
  return lookUp(WARNINGS, said) ?? (PRICE.test(said) && BILL.test(said) ? 'pay' : undefined);
}
