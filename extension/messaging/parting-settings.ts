import { z } from '../../src/zod';

// Chrome often drops a runtime message whose page closes at once. A broadcast arrives, if the worker is awake.
const channel = new BroadcastChannel('parting-settings');

export const settingsChangesSchema = z.record(z.string(), z.unknown());

/** For a change that the user made by closing the panel. Nothing answers it. */
export function sendPartingSettings(changes: object): void {
  channel.postMessage(changes);
}

export function onPartingSettings(listener: (changes: Record<string, unknown>) => void): void {
  channel.addEventListener('message', ({ data }) => listener(settingsChangesSchema.parse(data)));
}
