import { computed, signal } from '@preact/signals';
import { mergeSettings, type Settings, settingsSchema } from '../../../src/agent/settings';
import { type Endpoint, endpointSchema } from '../../../src/llm/endpoint';
import { word } from '../../messaging/i18n';
import { sendControl } from '../../messaging/send-control';
import { loadSettings, onSettingsChanged } from '../../storage/settings';

/** Why a change was refused; nothing when it was saved. */
export type Problem = string | undefined;

export const settings = signal<Settings>(settingsSchema.parse({}));
export const endpoint = computed((): Endpoint => endpointSchema.parse(settings.value));
export const hasEndpoint = computed((): boolean => Boolean(settings.value.baseUrl && settings.value.model));

let saving: Promise<unknown> = Promise.resolve();

export async function startSettings(): Promise<void> {
  onSettingsChanged(reload);
  await reload();
}

async function reload(): Promise<void> {
  const awaited = saving;
  await awaited;
  const stored = await loadSettings();
  // A later change is already on screen, and reloads once it is stored.
  if (awaited === saving) settings.value = stored;
}

/** Shows the change at once, so that a button pressed straight after leaving a field sees it. */
export async function updateSettings(changes: Partial<Settings>): Promise<Problem> {
  const merged = mergeSettings(settings.value, changes);
  if (!merged.ok) return word(merged.error);
  settings.value = merged.value;
  const sent = saving.then(() => sendControl('settings.update', { settings: changes }));
  saving = sent;
  const reply = await sent;
  await reload();
  return reply.ok ? undefined : reply.error;
}

export async function settingsSaved(): Promise<void> {
  await saving;
}
