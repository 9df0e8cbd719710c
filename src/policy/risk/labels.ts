// What a label says by itself. Every text here has been through `foldLabel`.
import { BACK_OUT, BROWSING, COMMANDS, PRICE, SAVE, WARNINGS } from '../../lexicon/risk';
import type { RiskKind } from './kinds';

type Lists = readonly (readonly [RiskKind, RegExp])[];

/** The kind of the first list that matches. */
export function lookUp(lists: Lists, label: string): RiskKind | undefined {
  return lists.find(([, pattern]) => pattern.test(label))?.[0];
}

/** The risk of a label that starts with a command: "Delete draft" does, "Best Buy" and "Ways to pay" do not. */
export function commandIn(label: string): RiskKind | undefined {
  const command = label.replace(/^(?:[^\p{L}]+|yes |please |permanently |confirm (?:and )?)+/u, '');
  // Outside English, the verb need not come first.
  const verbs = COMMANDS.filter(
    ([, pattern]) => /^[^a-z]/.test(command) || [label, command].some((text) => text.search(pattern) === 0),
  );
  return lookUp(verbs, label) ?? lookUp(verbs, command);
}

function clausesOf(label: string): string[] {
  return label.split(/ (?:and|then) |并|並/);
}

/** The command anywhere in a button's label. After a verb of saving it may be a noun: "Save purchase order". */
export function commandOn(label: string): RiskKind | undefined {
  const named = [label, ...clausesOf(label)].map(commandIn).find(Boolean);
  const mentioned = lookUp(COMMANDS, label);
  return named ?? (mentioned && label.search(SAVE) === 0 ? 'write' : mentioned);
}

/** The risk that a question or a warning states. A word that it only mentions, or several kinds, give the neutral one. */
export function kindStatedIn(text: string): RiskKind | undefined {
  const found = [...COMMANDS, ...WARNINGS].filter(([, pattern]) => pattern.test(text));
  const [kind, ...others] = new Set(found.map(([kind]) => kind).filter((kind) => kind !== 'write'));
  const stated = ['delete', lookUp(WARNINGS, text), commandIn(text.replace(/^.*(?:want|like) to /, ''))];
  if (kind && others.length === 0 && stated.includes(kind)) return kind;
  return found.length > 0 ? 'write' : undefined;
}

/** Whether a label only looks, navigates or backs out. "Export and delete" and "Download for $5" do more. */
export function isHarmless(label: string): boolean {
  const [first = '', ...further] = clausesOf(label);
  if (further.some((clause) => lookUp(COMMANDS, clause))) return false;
  return BACK_OUT.test(first) || (BROWSING.test(first) && !(PRICE.test(first) && / for /.test(first)));
}

export function isShort(label: string): boolean {
  return label.split(' ').length <= 6 && (label.match(/\p{sc=Han}/gu)?.length ?? 0) <= 12;
}

export function isWordless(label: string): boolean {
  return !/\p{L}{2}|\p{sc=Han}/u.test(label);
}
