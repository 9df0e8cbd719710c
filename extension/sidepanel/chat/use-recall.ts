import type { TargetedKeyboardEvent } from 'preact';
import { useRef } from 'preact/hooks';
import { listRuns } from '../../storage/runs';
import { draft, setDraft } from '../state/draft';

/** Up and Down walk through earlier tasks, from an empty box and for as long as the recalled text is unedited. */
export function useRecall(): (event: TargetedKeyboardEvent<HTMLTextAreaElement>) => void {
  const entries = useRef<string[]>(['']);
  const walking = useRef(Promise.resolve());

  const walk = async (by: number): Promise<void> => {
    if (!draft.value) entries.current = ['', ...new Set((await listRuns()).map(({ task }) => task))];
    const at = entries.current.indexOf(draft.value);
    const next = at < 0 ? undefined : entries.current[at + by];
    if (next !== undefined) setDraft(next);
  };

  return (event) => {
    const { value, selectionStart } = event.currentTarget;
    const up = event.key === 'ArrowUp' && !value.slice(0, selectionStart).includes('\n');
    const down = event.key === 'ArrowDown' && !value.slice(selectionStart).includes('\n');
    if (!(up || down) || !entries.current.includes(value)) return;
    event.preventDefault();
    walking.current = walking.current.then(() => walk(up ? 1 : -1));
  };
}
