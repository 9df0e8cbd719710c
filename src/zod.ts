import { z } from 'zod';

// zod compiles parsers with `new Function`, which the extension's CSP forbids. Every schema imports `z` from here.
z.config({ jitless: true });

export { z };

/** What a parse found wrong, on one line. */
export function describeIssues(error: z.ZodError): string {
  return error.issues.map(({ path, message }) => (path.length ? `${path.join('.')}: ${message}` : message)).join('; ');
}
