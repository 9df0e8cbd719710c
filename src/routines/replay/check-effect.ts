import type { Snapshot } from '../../page/browser';
import { shownLines, wordsOf } from '../../text/words';
import type { Step, Values } from '../routine';
import { fill } from '../template';
import { complaintsIn, pathOf, remarksOf, sectionOf, showsAnySign } from './page-signs';
import type { Attempt } from './position';

export interface Sight {
  page: Snapshot;
  fingerprint: string;
  /** The whole page, where the viewport was not enough. */
  document?: string;
}

/** `pending`: nothing shows it yet. `refused`: the page objects, in these words. */
export type EffectCheck = { verdict: 'confirmed' | 'pending' | 'differs' } | { verdict: 'refused'; complaint: string };

/** Whether a step did what it did in the recorded run. An action that was cut off needs proof that it happened at all. */
export function checkEffect(
  step: Step,
  attempt: Attempt,
  { page, fingerprint, document = '' }: Sight,
  values: Values,
): EffectCheck {
  const { expects } = step;
  const { effects, outcome } = attempt.result ?? {};
  const { url } = page.current;
  const dialog = page.dialog?.kind === 'alert' ? undefined : page.dialog;
  if (expects.dialog) return { verdict: dialog ? 'confirmed' : 'pending' };
  if (dialog) return { verdict: 'differs' };
  if (expects.keepsText && effects?.value !== undefined && step.action === 'input_text') {
    const bare = (text: string): string => wordsOf(text).join('').slice(0, 100);
    // A field may format what it is given, but must not lose any of it.
    if (!bare(effects.value).includes(bare(fill(step.text ?? [], values))) && !effects.value.endsWith('…'))
      return { verdict: 'differs' };
  }

  const lines = [...remarksOf(effects), ...shownLines(page.text), ...document.split('\n')];
  const hasSign = expects.signs ? showsAnySign(lines, expects.signs, values) : undefined;
  const { away, section } = expects.navigates ?? {};
  const hasMoved = away
    ? pathOf(url) !== pathOf(attempt.url)
    : effects?.navigatedTo !== undefined || url !== attempt.url;
  const hasArrived = expects.navigates && hasMoved && (section === undefined || sectionOf(url) === section);
  const isProven = away ? hasArrived && hasSign !== false : hasSign && !attempt.before.sign;
  if (isProven) return { verdict: 'confirmed' };

  const isUnmet =
    hasSign === false ||
    hasArrived === false ||
    (expects.opensTab && !effects?.openedTab && url === attempt.url) ||
    (expects.downloads && !effects?.download) ||
    (step.commits && expects.changed && !effects?.changed && fingerprint === attempt.fingerprint);
  const complaint = complaintsIn(page.text, effects, values).find((line) => !attempt.before.complaints.includes(line));
  // Words on a page that the step has led to as it should may be about anything.
  if (complaint && (isUnmet || step.commits) && !(away && hasMoved)) return { verdict: 'refused', complaint };
  if (hasSign && !attempt.before.sign && !hasMoved) return { verdict: 'confirmed' };
  if (outcome === 'unknown')
    return { verdict: !step.commits && !isUnmet && fingerprint !== attempt.fingerprint ? 'confirmed' : 'pending' };
  return { verdict: isUnmet ? 'pending' : 'confirmed' };
}
