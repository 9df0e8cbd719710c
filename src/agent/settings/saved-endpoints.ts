import { hasCredentials } from '../../llm/credentials';
import { type Endpoint, endpointSchema } from '../../llm/endpoint';
import type { Settings } from './schema';

export function isSameEndpoint(a: Endpoint, b: Endpoint): boolean {
  return a.baseUrl === b.baseUrl && a.model === b.model;
}

/** The saved endpoints, with the one in use added or brought up to date, unless it holds nothing worth keeping. */
export function withEndpointSaved(settings: Settings): Settings['savedEndpoints'] {
  const saved = settings.savedEndpoints;
  const inUse = endpointSchema.parse(settings);
  if (!inUse.baseUrl || !(inUse.model || hasCredentials(inUse))) return saved;
  const at = saved.findIndex((entry) => isSameEndpoint(entry, inUse));
  const entry = { ...inUse, name: saved[at]?.name ?? (inUse.model || '—') };
  return at < 0 ? [...saved, entry] : saved.with(at, entry);
}
