import { mergeSettings, type Settings, settingsSchema } from '../../src/agent/settings';
import type { AlteredSecret } from '../../src/page/typed-secret';
import { alteredSecretsSchema, loadAlteredSecrets, saveAlteredSecrets } from '../storage/altered-secrets';
import { loadSettings, saveSettings } from '../storage/settings';
import { Refusal } from './refusal';

/** Each costs time in every redaction. */
const MOST_ALTERED = 30;

const listeners: (() => Promise<void>)[] = [];
let current = settingsSchema.parse({});
let guarding = { ...current, alteredSecrets: [] as AlteredSecret[] };

/** Valid once the worker has started. The worker is the only writer, so this copy is never stale. */
export function currentSettings(): Settings {
  return current;
}

export async function restoreSettings(): Promise<void> {
  const [settings, alteredSecrets] = await Promise.all([loadSettings(), loadAlteredSecrets()]);
  current = settings;
  guarding = { ...current, alteredSecrets };
}

/** The settings with what pages have made of the secrets, for all that redacts. Never store or export these. */
export function guardingSettings(): Settings & { alteredSecrets: AlteredSecret[] } {
  return guarding;
}

function setAltered(alteredSecrets: AlteredSecret[]): void {
  guarding = { ...current, alteredSecrets };
  void saveAlteredSecrets(alteredSecrets);
}

/** Takes a frame's report, which holds from the next redaction on. */
export function noteAlteredSecrets(report: unknown): void {
  const known = guarding.alteredSecrets;
  const seen = new Set(known.map((one) => JSON.stringify(one)));
  const news = (alteredSecretsSchema.safeParse(report).data ?? []).filter(
    (one) => !seen.has(JSON.stringify(one)) && current.secrets.some(({ name }) => name === one.name),
  );
  if (news.length === 0) return;
  setAltered([...known.filter(({ id }) => news.every((one) => one.id !== id)), ...news].slice(-MOST_ALTERED));
}

/** A change is confirmed once its listeners have finished. */
export function onSettingsUpdated(listener: () => Promise<void>): void {
  listeners.push(listener);
}

export async function updateSettings(changes: Record<string, unknown>): Promise<void> {
  await navigator.locks.request('settings', async () => {
    const merged = mergeSettings(current, changes);
    if (!merged.ok) throw new Refusal(merged.error);
    await saveSettings(merged.value);
    const kept = current.secrets.filter(({ name, value }) =>
      merged.value.secrets.some((secret) => secret.name === name && secret.value === value),
    );
    current = merged.value;
    setAltered(guarding.alteredSecrets.filter((one) => kept.some(({ name }) => name === one.name)));
  });
  await Promise.all(listeners.map((listener) => listener()));
}
