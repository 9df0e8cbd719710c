import { isCredentialName } from '../../lexicon/credentials';
import { SENSITIVE_FIELD } from '../../lexicon/dom';
import type { AlteredSecret } from '../../page/typed-secret';
import { hashText, truncate } from '../../text';
import { foldIdentifier } from '../../text/fold-label';
import { displayUrl, hostOf, withoutQuery } from '../../url';
import { z } from '../../zod';
import { isShapeAmong } from '../altered-secrets';
import type { Write } from './write';

const MOST_VALUES = 20;
const VALUE_LENGTH = 300;

/** A kind of request to one host. */
export const requestKindSchema = z.object({ site: z.string(), request: z.string() });
export type RequestKind = z.infer<typeof requestKindSchema>;

/** A request as a question shows it. */
export const stoppedRequestSchema = requestKindSchema.extend({
  method: z.string(),
  /** Without its query, which stands among the values. */
  address: z.string(),
  /** Masked where their names say that they are sensitive. Undefined if Chrome does not give the body. */
  values: z.array(z.object({ label: z.string(), value: z.string() })).optional(),
  moreValues: z.number().optional(),
  /** Its loose signature: what an approval lets through. */
  key: z.string(),
});
export type StoppedRequest = z.infer<typeof stoppedRequestSchema>;

export function kindOfRequest({ request, kind }: Write): RequestKind {
  return { site: hostOf(request.url), request: kind };
}

/** What "allow for the rest of the run" stores for these kinds. Saved tasks store it too. */
export function allowanceFor(kinds: RequestKind[]): string {
  return [...new Set(kinds.map(({ site, request }) => hashText(`${site} ${request}`)))].join(' ');
}

/** Secrets are redacted before a value is cut, since a part of one would not be found. */
export function describeWrite(
  write: Write,
  redact: (text: string) => string,
  altered: readonly AlteredSecret[] = [],
): StoppedRequest {
  const { request, method, parameters, looseSignature } = write;
  const filled = parameters.filter(([, value]) => value !== '');
  const sent = filled.map(([, value]) => value);
  const values = filled.slice(0, MOST_VALUES).map(([name, value]) => ({
    label: truncate(name, 80),
    value:
      isCredentialName(name) || SENSITIVE_FIELD.test(foldIdentifier(name)) || isShapeAmong([name, value], sent, altered)
        ? '••••'
        : truncate(redact(value), VALUE_LENGTH),
  }));
  return {
    ...kindOfRequest(write),
    method,
    address: truncate(redact(displayUrl(withoutQuery(request.url))), VALUE_LENGTH),
    values: request.body && values,
    moreValues: filled.length - values.length || undefined,
    key: looseSignature,
  };
}
