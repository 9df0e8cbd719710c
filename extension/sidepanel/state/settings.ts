import { computed, signal } from '@preact/signals';
import { mergeSettings, type Settings, settingsSchema } from '../../../src/agent/settings';
import { type Endpoint, endpointSchema } from '../../../src/llm/endpoint';
import { hashText } from '../../../src/text';
import { z } from '../../../src/zod';
import { word } from '../../messaging/i18n';
import { sendPartingSettings, settingsChangesSchema } from '../../messaging/parting-settings';
import { sendControl } from '../../messaging/send-control';
import { lastWords } from '../../storage/last-words';
import { loadSettings, onSettingsChanged } from '../../storage/settings';

/** Why a change was refused; nothing when it was saved. */
export type Problem = string | undefined;

export const settings = signal<Settings>(settingsSchema.parse({}));
export const endpoint = computed((): Endpoint => endpointSchema.parse(settings.value));
export const hasEndpoint = computed((): boolean => Boolean(settings.value.baseUrl && settings.value.model));

/** A change that the worker has not confirmed, and the hash of the settings that it is for. */
const unconfirmed = lastWords('unconfirmed', z.object({ changes: settingsChangesSchema, before: z.string() }));
/** Chrome stops a worker that has been idle for 30 s. */
const WAKE_MS = 20_000;

let storedHash = '';
let saving: Promise<unknown> = Promise.resolve();

export async function startSettings(): Promise<void> {
  onSettingsChanged(reload);
  await reload();
  const { changes, before } = unconfirmed.load() ?? {};
  unconfirmed.save();
  // The last panel closed before its change arrived, and nothing has changed since.
  if (changes && before === storedHash) void updateSettings(changes);
}

/** So that a change which is sent as the panel closes still arrives. Returns the function that ends it. */
export function keepWorkerAwake(): () => void {
  const wake = (): void => void sendControl('settings.get', {});
  const timer = setInterval(wake, WAKE_MS);
  wake();
  return () => clearInterval(timer);
}

async function reload(): Promise<void> {
  const awaited = saving;
  await awaited;
  const stored = await loadSettings();
  storedHash = hashText(JSON.stringify(stored));
  // A later change is already on screen, and reloads once it is stored.
  if (awaited === saving) settings.value = stored;
}

/** Shows the change at once, so that a button pressed straight after leaving a field sees it. */
export async function updateSettings(changes: Partial<Settings>): Promise<Problem> {
  const merged = mergeSettings(settings.value, changes);
  if (!merged.ok) return word(merged.error);
  unconfirmed.save({ changes, before: storedHash });
  if (document.hidden) sendPartingSettings(changes);
  settings.value = merged.value;
  const sent = saving.then(() => sendControl('settings.update', { settings: changes }));
  saving = sent;
  const reply = await sent;
  if (saving === sent) unconfirmed.save();
  await reload();
  return reply.ok ? undefined : reply.error;
}

export async function settingsSaved(): Promise<void> {
  await saving;
}
