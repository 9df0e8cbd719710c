import { mergeSettings, type Settings, settingsSchema } from '../../src/agent/settings';
import { loadSettings, saveSettings } from '../storage/settings';
import { Refusal } from './refusal';

let current = settingsSchema.parse({});

/** Valid once the worker has started. The worker is the only writer, so this copy is never stale. */
export function currentSettings(): Settings {
  return current;
}

export async function restoreSettings(): Promise<void> {
  current = await loadSettings();
}

export function updateSettings(changes: Record<string, unknown>): Promise<void> {
  return navigator.locks.request('settings', async () => {
    const merged = mergeSettings(current, changes);
    if (!merged.ok) throw new Refusal(merged.error);
    await saveSettings(merged.value);
    current = merged.value;
  });
}
