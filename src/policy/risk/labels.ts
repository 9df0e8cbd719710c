// What a label says by itself. Every text here has been through `foldLabel`.
import { BACK_OUT, BROWSING, BUYS_AT_A_PRICE, COMMANDS, PRICE } from '../../lexicon/risk';
import type { RiskKind } from './kinds';

/** The kind of the first list that matches. */
export function lookUp(lists: readonly (readonly [RiskKind, RegExp])[], label: string): RiskKind | undefined {
  return lists.find(([, pattern]) => pattern.test(label))?.[0];
}

/** The risk of a label that starts with a command: "Delete draft" does, "Best Buy" and "Ways to pay" do not. */
export function commandIn(label: string): RiskKind | undefined {
  const command = label.replace(/^(?:[^\p{L}]+|yes |please |permanently |confirm (?:and )?)+/u, '');
  // Outside English, the verb need not come first.
  const verbs = COMMANDS.filter(
    ([, pattern]) => /^[^a-z]/.test(command) || [label, command].some((text) => text.search(pattern) === 0),
  );
  return lookUp(verbs, label);
}

/** Whether a label only looks, navigates or backs out. "Export and delete" and "Download for $5" do more. */
export function isHarmless(label: string): boolean {
  const [first = '', ...further] = label.split(/ (?:and|then) |并|並/);
  if (further.some((clause) => lookUp(COMMANDS, clause))) return false;
  return BACK_OUT.test(first) || (BROWSING.test(first) && !(PRICE.test(first) && BUYS_AT_A_PRICE.test(first)));
}
