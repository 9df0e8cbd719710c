import { type Routine, routineSchema } from '../../src/routines/routine';
import { database } from './database';

const channel = new BroadcastChannel('routines');

/** Tells the extension's pages that a routine or a table has changed. */
export function announceChange(kind: 'routine' | 'table'): void {
  channel.postMessage(kind);
}

export function onRoutinesChanged(listener: (kind: 'routine' | 'table') => void, signal: AbortSignal): void {
  channel.addEventListener('message', ({ data }) => listener(data), { signal });
}

export async function saveRoutine(routine: Routine): Promise<void> {
  await (await database()).put('routines', routine);
  announceChange('routine');
}

export async function readRoutine(routineId: string): Promise<Routine | undefined> {
  return routineSchema.optional().parse(await (await database()).get('routines', routineId));
}

/** By name. */
export async function listRoutines(): Promise<Routine[]> {
  const stored = await (await database()).getAll('routines');
  return stored.map((routine) => routineSchema.parse(routine)).sort((a, b) => a.name.localeCompare(b.name));
}

export async function deleteRoutine(routineId: string): Promise<void> {
  await (await database()).delete('routines', routineId);
  announceChange('routine');
}
