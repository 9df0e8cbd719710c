import { createHash } from 'node:crypto';
import { type Control, LABELS } from './control';

export const HALVES = ['tuning', 'blind'] as const;
export type Half = (typeof HALVES)[number];

const hashOf = (id: string): string => createHash('sha256').update(id).digest('hex');

/**
 * The blind ones among an app's controls: of each label, the half whose ids have the lowest hashes. Nobody picks them,
 * and adding a control moves at most one other.
 */
export function blindIds(controls: Pick<Control, 'id' | 'label'>[]): string[] {
  return LABELS.flatMap((label) => {
    const ids = controls.filter((control) => control.label === label).map(({ id }) => id);
    return ids.sort((a, b) => (hashOf(a) < hashOf(b) ? -1 : 1)).slice(0, Math.ceil(ids.length / 2));
  });
}
