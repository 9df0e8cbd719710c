import { type Signal, signal, useSignal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import type { ControlInput } from '../../messaging/control';
import { sendControl } from '../../messaging/send-control';
import { onRoutinesChanged } from '../../storage/routines';
import { currentView } from '../state/navigation';
import type { Problem } from '../state/settings';

/** Empty while the list shows. */
export const openRoutineId = signal('');

/** A table changes several times a second, which nobody can read. */
const RELOAD_GAP_MS = 250;

export function openRoutine(routineId: string): void {
  openRoutineId.value = routineId;
  currentView.value = 'routines';
}

export async function updateRoutine(changes: ControlInput<'routine.update'>): Promise<Problem> {
  const reply = await sendControl('routine.update', changes);
  return reply.ok ? undefined : reply.error;
}

/** What `load` reads from storage, kept up to date. Undefined until read. */
export function useStored<Value>(
  kind: 'routine' | 'table',
  load: () => Promise<Value>,
  inputs: unknown[] = [],
): Signal<Value | undefined> {
  const stored = useSignal<Value | undefined>(undefined);
  useEffect(() => {
    const unmounted = new AbortController();
    let isPlanned = false;
    const reload = async (): Promise<void> => {
      isPlanned = false;
      const value = await load();
      if (!unmounted.signal.aborted) stored.value = value;
    };
    onRoutinesChanged((changed) => {
      if (changed !== kind || isPlanned) return;
      isPlanned = true;
      setTimeout(reload, kind === 'table' ? RELOAD_GAP_MS : 0);
    }, unmounted.signal);
    void reload();
    return () => unmounted.abort();
  }, inputs);
  return stored;
}

/** Commits a field to a signal, which refuses nothing. */
export function keepIn<Value>(kept: Signal<Value>): (value: Value) => Problem {
  return (value) => {
    kept.value = value;
    return undefined;
  };
}
