import { gestureOf } from '../../actions/registry';
import type { PageContent } from '../../page/content';
import type { Snapshot } from '../../page/snapshot';
import { wordsOf } from '../../text/words';
import { pageOf, sectionOf } from '../../url';
import { complaintsIn, remarksOf, showsAnyMarker } from '../evidence';
import type { Step, Values } from '../routine';
import { fill } from '../template';
import type { PendingStep } from './position';

export interface Observation {
  page: Pick<Snapshot, 'current' | 'dialog'>;
  content: PageContent;
  fingerprint: string;
  /** The whole page, where the viewport was not enough. */
  document?: string;
}

/** `pending`: nothing shows it yet. `refused`: the page objects, in these words. */
export type EffectCheck = { verdict: 'confirmed' | 'pending' | 'differs' } | { verdict: 'refused'; complaint: string };

/** Whether a step did what it did in the recorded run. An action that was cut off needs proof that it happened at all. */
export function checkEffect(
  step: Step,
  pending: PendingStep,
  { page, content, fingerprint, document = '' }: Observation,
  values: Values,
): EffectCheck {
  const { expects } = step;
  const { effects, outcome } = pending.result ?? {};
  const { url } = page.current;
  const dialog = page.dialog?.kind === 'alert' ? undefined : page.dialog;
  if (expects.dialog) return { verdict: dialog ? 'confirmed' : 'pending' };
  if (dialog) return { verdict: 'differs' };
  if (expects.keepsText && effects?.value !== undefined && gestureOf(step.action) === 'type') {
    const bare = (text: string): string => wordsOf(text).join('').slice(0, 100);
    // A field may format what it is given, but must not lose any of it.
    if (!bare(effects.value).includes(bare(fill(step.text ?? [], values))) && !effects.value.endsWith('…'))
      return { verdict: 'differs' };
  }

  const lines = [...remarksOf(effects), ...content.texts, ...document.split('\n')];
  const hasMarker = expects.signs ? showsAnyMarker(lines, expects.signs, values) : undefined;
  const { away, section } = expects.navigates ?? {};
  const hasMoved = away
    ? pageOf(url) !== pageOf(pending.url)
    : effects?.navigatedTo !== undefined || url !== pending.url;
  const hasArrived = expects.navigates && hasMoved && (section === undefined || sectionOf(url) === section);
  const isProven = away ? hasArrived && hasMarker !== false : hasMarker && !pending.before.sign;
  if (isProven) return { verdict: 'confirmed' };

  const isUnmet =
    hasMarker === false ||
    hasArrived === false ||
    (expects.opensTab && !effects?.openedTab && url === pending.url) ||
    (expects.downloads && !effects?.download) ||
    (step.commits && expects.changed && !effects?.changed && fingerprint === pending.fingerprint);
  const complaint = complaintsIn(content, effects, values).find((line) => !pending.before.complaints.includes(line));
  // Words on a page that the step has led to as it should may be about anything.
  if (complaint && (isUnmet || step.commits) && !(away && hasMoved)) return { verdict: 'refused', complaint };
  if (hasMarker && !pending.before.sign && !hasMoved) return { verdict: 'confirmed' };
  if (outcome === 'unknown')
    return { verdict: !step.commits && !isUnmet && fingerprint !== pending.fingerprint ? 'confirmed' : 'pending' };
  return { verdict: isUnmet ? 'pending' : 'confirmed' };
}
