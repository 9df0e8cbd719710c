// A key, the extra headers and the credentials in the extra body belong to the origin that they were entered for.
import { parseBaseUrl } from '../../llm/base-url';
import { credentialsIn, hasCredentials, withoutCredentials } from '../../llm/credentials';
import type { Endpoint } from '../../llm/endpoint';
import { withEndpointSaved } from './saved-endpoints';
import type { Settings } from './schema';

/** Undefined while the base URL is empty or unusable. */
export function endpointOrigin({ baseUrl }: Pick<Endpoint, 'baseUrl'>): string | undefined {
  const url = parseBaseUrl(baseUrl);
  return url.ok ? url.value.origin : undefined;
}

/**
 * When the address changes, credentials that were not `given` with it stay behind in a saved endpoint, and those saved
 * for the new address come back. So correcting a slip restores the key. One that had no address yet takes the first.
 */
export function withOwnCredentials(before: Settings, after: Settings, given: Record<string, unknown>): Settings {
  const [from, to] = [endpointOrigin(before), endpointOrigin(after)];
  if (from === to || (!from && hasCredentials(before))) return after;
  const known = after.savedEndpoints.filter((saved) => to && endpointOrigin(saved) === to && hasCredentials(saved));
  const own =
    known.find(({ baseUrl, model }) => baseUrl === after.baseUrl && model === after.model) ??
    known.findLast(({ baseUrl }) => baseUrl === after.baseUrl) ??
    known.at(-1);
  const ownBody = Object.entries(own?.extraBody ?? {}).filter(
    ([name, value]) => credentialsIn({ [name]: value }).length,
  );
  const left = {
    ...before,
    apiKey: 'apiKey' in given ? '' : before.apiKey,
    extraHeaders: 'extraHeaders' in given ? {} : before.extraHeaders,
    extraBody: 'extraBody' in given ? {} : before.extraBody,
  };
  return {
    ...after,
    ...(!('apiKey' in given) && { apiKey: own?.apiKey ?? '' }),
    ...(!('extraHeaders' in given) && { extraHeaders: own?.extraHeaders ?? {} }),
    ...(!('extraBody' in given) && {
      extraBody: { ...withoutCredentials(after.extraBody), ...Object.fromEntries(ownBody) },
    }),
    savedEndpoints: hasCredentials(left)
      ? withEndpointSaved({ ...before, savedEndpoints: after.savedEndpoints })
      : after.savedEndpoints,
  };
}

/** The saved endpoint whose key the user may be missing: the one in use has none, and differs only in its address. */
export function keyLeftBehind(settings: Settings): Endpoint | undefined {
  if (settings.apiKey) return undefined;
  return settings.savedEndpoints.findLast(
    (saved) => saved.apiKey && saved.model === settings.model && endpointOrigin(saved) !== endpointOrigin(settings),
  );
}
