import browser from 'webextension-polyfill';
import type { AlteredSecret } from '../../src/page/typed-secret';
import { z } from '../../src/zod';

// Session storage is held in memory: it outlives the worker, and is in no run, export or backup.
const KEY = 'altered-secrets';

export const alteredSecretsSchema = z.array(
  z.object({
    id: z.string(),
    name: z.string(),
    shapes: z.array(z.object({ value: z.string(), field: z.string().optional() })),
  }),
);

export async function loadAlteredSecrets(): Promise<AlteredSecret[]> {
  return alteredSecretsSchema.safeParse((await browser.storage.session.get(KEY))[KEY]).data ?? [];
}

export function saveAlteredSecrets(altered: AlteredSecret[]): Promise<void> {
  return browser.storage.session.set({ [KEY]: altered });
}
