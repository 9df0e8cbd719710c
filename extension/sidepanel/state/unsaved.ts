import { signal } from '@preact/signals';
import { createContext } from 'preact';
import { useContext, useLayoutEffect } from 'preact/hooks';
import { z } from '../../../src/zod';
import { lastWords } from '../../storage/last-words';

const typedSchema = z.union([z.string(), z.record(z.string(), z.union([z.string(), z.array(z.string())]))]);
const unsavedSchema = z.object({
  section: z.string(),
  label: z.string(),
  /** A field's text, or the fields of a list's entry. */
  typed: typedSchema,
  /** The title of the list's entry that it changes. */
  replaces: z.string().optional(),
  problem: z.string().optional(),
});
type Unsaved = z.infer<typeof unsavedSchema>;

const stored = lastWords('unsaved', z.array(unsavedSchema));

/** What the user typed in Settings that was refused or is unfinished. It outlasts the view and the panel. */
export const unsaved = signal(stored.load() ?? []);
/** The labels of the fields on screen, which show their own problems. */
export const labelsInView = signal<string[]>([]);
/** The section of Settings that a field stands in. Fields elsewhere keep nothing. */
export const Section = createContext('');

// Another window's panel has changed it.
addEventListener('storage', () => (unsaved.value = stored.load() ?? []));

export function setUnsaved(label: string, entry?: Unsaved): void {
  const others = unsaved.peek().filter((other) => other.label !== label);
  if (!entry && others.length === unsaved.peek().length) return;
  unsaved.value = entry ? [...others, entry] : others;
  stored.save(unsaved.value);
}

type Kept = Omit<Unsaved, 'section' | 'label'>;

/** What a field had left unsaved when it last went off screen, and the way to keep or forget that. */
export function useUnsaved(label: string): [kept: Kept | undefined, keep: (what?: Kept) => void] {
  const section = useContext(Section);
  useLayoutEffect(() => {
    if (!section) return;
    labelsInView.value = [...labelsInView.peek(), label];
    return () => {
      labelsInView.value = labelsInView.peek().filter((other) => other !== label);
    };
  }, [label]);
  if (!section) return [undefined, () => {}];
  const kept = unsaved.peek().find((entry) => entry.label === label);
  return [kept, (what) => setUnsaved(label, what && { ...what, section, label })];
}
