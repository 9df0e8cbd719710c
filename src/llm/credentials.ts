// An endpoint's credentials. Those in its extra body fields are known by their names, at any depth.
import { isCredentialName } from '../lexicon/credentials';
import type { Endpoint } from './endpoint';

type Body = Endpoint['extraBody'];

/** A switch holds no credential, whatever its name. */
function isCredential(name: string, value: unknown): boolean {
  return typeof value !== 'boolean' && value !== null && isCredentialName(name);
}

/** With `replacement` for each credential, or without them. */
export function withoutCredentials(body: Body, replacement?: string): Body {
  return JSON.parse(JSON.stringify(body, (name, value) => (isCredential(name, value) ? replacement : value)));
}

export function credentialsIn(value: unknown, isInside = false): string[] {
  if (typeof value !== 'object' || value === null) return isInside ? [String(value)] : [];
  return Object.entries(value).flatMap(([name, inner]) => credentialsIn(inner, isInside || isCredential(name, inner)));
}

/** Any extra header may be one, since gateways name theirs freely. */
export function hasCredentials({ apiKey, extraHeaders, extraBody }: Endpoint): boolean {
  return Boolean(apiKey) || Object.keys(extraHeaders).length > 0 || credentialsIn(extraBody).length > 0;
}
