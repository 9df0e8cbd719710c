import { mergeSettings, type Settings } from '../agent/settings';
import { decodeText } from '../decode-text';
import type { Endpoint } from '../llm/endpoint';
import { type Notice, notice } from '../notice';
import { fail, messageOf, ok, type Result } from '../result';
import { z } from '../zod';

const FORMAT = 'tabhand-settings';
const VERSION = 1;
const CREDENTIAL_NAME = /key$|secret|password|authorization|token$|^sig/i;

const fileSchema = z.object({
  format: z.literal(FORMAT),
  version: z.number().int().min(1),
  settings: z.record(z.string(), z.unknown()),
});

export function exportSettings(settings: Settings, { withSecrets }: { withSecrets: boolean }): string {
  const shareable = {
    ...withoutCredentials(settings),
    savedEndpoints: settings.savedEndpoints.map(withoutCredentials),
    secrets: undefined,
  };
  return JSON.stringify({ format: FORMAT, version: VERSION, settings: withSecrets ? settings : shareable }, null, 2);
}

function withoutCredentials(endpoint: Endpoint): object {
  return {
    ...endpoint,
    baseUrl: endpoint.baseUrl
      .replace(/^(\s*\w+:\/\/)?[^/?]*@/, '$1')
      .replace(/(?<=[?&])([^=&]+)=[^&]*&?/g, (pair, name: string) => (CREDENTIAL_NAME.test(name) ? '' : pair))
      .replace(/[?&]$/, ''),
    apiKey: undefined,
    extraHeaders: undefined,
    extraBody: JSON.parse(JSON.stringify(endpoint.extraBody), (name, value) =>
      CREDENTIAL_NAME.test(name) ? undefined : value,
    ),
  };
}

/** The settings as they would be after the import. What the file leaves out stays as it is. */
export function importSettings(bytes: Uint8Array, current: Settings): Result<Settings, Notice> {
  const file = parseFile(bytes);
  if (!file.ok) return file;
  const merged = mergeSettings(current, { apiKey: '', extraHeaders: {}, ...file.value });
  if (!merged.ok) return merged;
  // A key that the file lacks is kept only for the address it was entered for, never handed to a new one.
  const known = [current, ...current.savedEndpoints];
  const withCredentials = <Kind extends Endpoint>(endpoint: Kind): Kind => {
    const sameAddress = known.filter(({ baseUrl }) => baseUrl === endpoint.baseUrl);
    const source = sameAddress.find(({ model }) => model === endpoint.model) ?? sameAddress[0];
    const extraHeaders = { ...source?.extraHeaders, ...endpoint.extraHeaders };
    return { ...endpoint, apiKey: endpoint.apiKey || (source?.apiKey ?? ''), extraHeaders };
  };
  return ok({ ...withCredentials(merged.value), savedEndpoints: merged.value.savedEndpoints.map(withCredentials) });
}

function parseFile(bytes: Uint8Array): Result<Record<string, unknown>, Notice> {
  let json: unknown;
  try {
    json = JSON.parse(decodeText(bytes).trim());
  } catch (error) {
    return fail(notice('settings_import_not_json', { detail: messageOf(error) }));
  }
  const version = fileSchema.pick({ format: true, version: true }).safeParse(json).data?.version ?? VERSION;
  if (version > VERSION) return fail(notice('settings_import_newer', { version }));
  const { data } = fileSchema.safeParse(json);
  return data ? ok(data.settings) : fail(notice('settings_import_foreign'));
}
