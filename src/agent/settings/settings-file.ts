import { isCredentialName } from '../../lexicon/credentials';
import { withoutCredentials } from '../../llm/credentials';
import type { Endpoint } from '../../llm/endpoint';
import { isObject } from '../../llm/json';
import { type Notice, notice } from '../../notice';
import { fail, messageOf, ok, type Result } from '../../result';
import { z } from '../../zod';
import { mergeSettings, type Settings } from '.';
import { endpointOrigin } from './key-address';
import { isSameEndpoint, withEndpointSaved } from './saved-endpoints';

const FORMAT = 'tabhand-settings';
const VERSION = 1;

const fileSchema = z.object({
  format: z.literal(FORMAT),
  version: z.coerce.number().int().min(1),
  settings: z.record(z.string(), z.unknown()),
});

export function exportSettings(settings: Settings, { withSecrets }: { withSecrets: boolean }): string {
  const shareable = {
    ...shareableEndpoint(settings),
    savedEndpoints: settings.savedEndpoints.map(shareableEndpoint),
    secrets: undefined,
    mcp: undefined,
  };
  return JSON.stringify({ format: FORMAT, version: VERSION, settings: withSecrets ? settings : shareable }, null, 2);
}

function shareableEndpoint({ baseUrl, extraBody, ...rest }: Endpoint): object {
  const shareable = { baseUrl: shareableUrl(baseUrl), extraBody: withoutCredentials(extraBody) };
  return { ...shareable, ...rest, apiKey: undefined, extraHeaders: undefined };
}

function shareableUrl(baseUrl: string): string {
  return baseUrl
    .replace(/^(\s*\w+:\/\/)?[^/?]*@/, '$1')
    .replace(/(?<=[?&])([^=&]+)=[^&]*&?/g, (pair, name: string) => (isCredentialName(name) ? '' : pair))
    .replace(/[?&]$/, '');
}

/** The settings as they would be after the import. What the file leaves out stays, and so does every known endpoint. */
export function importSettings(text: string, current: Settings): Result<Settings, Notice> {
  const file = parseFile(text);
  if (!file.ok) return file;
  const merged = mergeSettings(current, {
    apiKey: '',
    extraHeaders: {},
    ...file.value,
    mcp: mcpOf(file.value, current),
  });
  if (!merged.ok) return merged;
  const known = withEndpointSaved(current);
  const next = withKnownCredentials(merged.value, [current, ...known]);
  const saved = next.savedEndpoints.map((endpoint) => withKnownCredentials(endpoint, known));
  const left = known.filter((mine) => ![next, ...saved].some((imported) => isSameEndpoint(mine, imported)));
  return ok({ ...next, savedEndpoints: [...saved, ...left] });
}

/** A file may bring its token, but only the user lets a client in with it. */
function mcpOf({ mcp }: Record<string, unknown>, current: Settings): unknown {
  if (!isObject(mcp) || !mcp.token) return current.mcp;
  return { ...mcp, enabled: current.mcp.enabled && mcp.token === current.mcp.token };
}

/** Credentials that the file lacks are kept only for the address they were entered for, never handed to a new one. */
function withKnownCredentials<Kind extends Endpoint>(imported: Kind, known: Endpoint[]): Kind {
  const sameAddress = known.filter(({ baseUrl }) => [baseUrl, shareableUrl(baseUrl)].includes(imported.baseUrl));
  const origin = endpointOrigin(imported);
  const mine =
    sameAddress.find(({ model }) => model === imported.model) ??
    sameAddress[0] ??
    known.find((endpoint) => origin && endpointOrigin(endpoint) === origin);
  if (!mine) return imported;
  return {
    ...imported,
    baseUrl: sameAddress.length > 0 ? mine.baseUrl : imported.baseUrl,
    apiKey: imported.apiKey || mine.apiKey,
    extraHeaders: { ...mine.extraHeaders, ...imported.extraHeaders },
    extraBody:
      JSON.stringify(withoutCredentials(mine.extraBody)) === JSON.stringify(imported.extraBody)
        ? mine.extraBody
        : imported.extraBody,
  };
}

function parseFile(text: string): Result<Record<string, unknown>, Notice> {
  let json: unknown;
  try {
    json = JSON.parse(text.trim());
  } catch (error) {
    return fail(notice('settings_import_not_json', { detail: messageOf(error) }));
  }
  const version = fileSchema.pick({ format: true, version: true }).safeParse(json).data?.version ?? VERSION;
  if (version > VERSION) return fail(notice('settings_import_newer', { version }));
  const { data } = fileSchema.safeParse(json);
  return data ? ok(data.settings) : fail(notice('settings_import_foreign'));
}
