import browser from 'webextension-polyfill';
import { type Settings, settingsSchema } from '../../src/agent/settings';
import { z } from '../../src/zod';

const KEY = 'settings';
const FORMAT_VERSION = 1;

const storedSchema = z.object({ version: z.literal(FORMAT_VERSION), values: settingsSchema.strip() }).optional();

export async function loadSettings(): Promise<Settings> {
  const stored = await browser.storage.local.get(KEY);
  return storedSchema.parse(stored[KEY])?.values ?? settingsSchema.parse({});
}

export async function saveSettings(values: Settings): Promise<void> {
  await browser.storage.local.set({ [KEY]: { version: FORMAT_VERSION, values } });
}

export function onSettingsChanged(listener: () => void): void {
  browser.storage.local.onChanged.addListener((changes) => KEY in changes && listener());
}
