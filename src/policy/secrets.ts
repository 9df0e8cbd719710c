import { type AlteredSecret, PLACEHOLDER } from '../page/typed-secret';
import { blocked, failure, ok, type Result } from '../result';
import type { Span } from '../text/words';
import { hostOf } from '../url';
import { z } from '../zod';
import { alteredName, alteredPatterns } from './altered-secrets';
import { redactionPatterns } from './redaction-patterns';
import { matchSites } from './sites';

export const secretSchema = z.object({
  name: z
    .string()
    .trim()
    .regex(/^[^<>\n]+$/, 'A secret needs a name, without < or >'),
  value: z.string().min(1),
  /** Where it may be typed. With no site, it is hidden from the model and typed nowhere. */
  sites: z.array(z.string()),
});
export type Secret = z.infer<typeof secretSchema>;

export interface Vault {
  /** Replaces each secret with its placeholder, however it is encoded. */
  redact(text: string): string;
  /** `redact` on every string in arrays and plain objects. */
  redactDeep<Value>(value: Value): Value;
  /** Puts the values in for the placeholders, if each may be typed in this frame. `used` holds their names. */
  fill(text: string, frameUrl: string): Result<{ text: string; used: string[] }>;
  /** Whether the text holds a placeholder, of a known secret or not. */
  mentionsSecret(text: string): boolean;
}

interface SecretSpan extends Span {
  name: string;
}

/** Replacing a chance match would corrupt a screenshot, and nobody reads its bytes as text. */
const SCREENSHOT = /^data:image\/jpeg;base64,\/9j\/[\w+/=]{500,}$/;

export function placeholderOf(name: string): string {
  return `<secret>${name}</secret>`;
}

/** Hiding the index of `[1234]<button>` would break the page map, and give a PIN away by its neighbours. */
function isElementIndex(text: string, { start, end }: SecretSpan): boolean {
  return (
    /^\d+$/.test(text.slice(start, end)) &&
    /\n[ \t]*\*?\[\d*$/.test(text.slice(Math.max(0, start - 40), start)) &&
    /^\d*\]<[a-z]/.test(text.slice(end, end + 10))
  );
}

function replaceSpans(text: string, spans: SecretSpan[]): string {
  let result = '';
  let done = 0;
  for (const { start, end, name } of spans.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    if (start >= done) result += text.slice(done, start) + placeholderOf(name);
    done = Math.max(done, end);
  }
  return result + text.slice(done);
}

function mapStrings(value: unknown, change: (text: string) => string): unknown {
  if (typeof value === 'string') return change(value);
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change));
  if (typeof value !== 'object' || value === null || Object.getPrototypeOf(value) !== Object.prototype) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapStrings(item, change)]));
}

export function createVault(secrets: readonly Secret[], altered: readonly AlteredSecret[] = []): Vault {
  const names = new Set(secrets.map(({ name }) => name));
  const alteredNames = new Set([...names].map(alteredName));
  const patterns = [
    ...secrets.flatMap(({ name, value }) => redactionPatterns(value).map((pattern) => ({ name, pattern }))),
    ...altered.flatMap((one) => alteredPatterns(one).map((pattern) => ({ name: alteredName(one.name), pattern }))),
  ];

  function redactPart(text: string): string {
    const spans: SecretSpan[] = [];
    for (const { name, pattern } of patterns) {
      for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
        const span = { start: match.index, end: pattern.lastIndex, name };
        if (!isElementIndex(text, span)) spans.push(span);
      }
    }
    // A replacement can leave a short secret standing as a whole word.
    return spans.length > 0 ? redact(replaceSpans(text, spans)) : text;
  }

  function redact(text: string): string {
    if (patterns.length === 0 || SCREENSHOT.test(text)) return text;
    let result = '';
    let done = 0;
    for (const match of text.matchAll(PLACEHOLDER)) {
      if (!names.has(match[1] ?? '') && !alteredNames.has(match[1] ?? '')) continue;
      result += redactPart(text.slice(done, match.index)) + match[0];
      done = match.index + match[0].length;
    }
    return result + redactPart(text.slice(done));
  }

  function findValue(name: string, host: string): Result<string> {
    if (alteredNames.has(name))
      return blocked(
        'secret',
        'That text is what a page made of a secret, so it cannot be typed. Ask the user to type it.',
      );
    const named = secrets.filter((secret) => secret.name === name);
    if (named.length === 0) {
      const known = names.size > 0 ? `Use one of: ${[...names].join(', ')}.` : 'Ask the user to type the value.';
      return failure('not_found', `There is no secret named "${name}". ${known}`);
    }
    const secret = named.find(({ sites }) => matchSites(sites)(host));
    if (secret) return ok(secret.value);
    const sites = named.flatMap((other) => other.sites).join(', ') || 'no site';
    return blocked(
      'secret',
      `The secret "${name}" is for ${sites}, and this field is on ${host || 'no site'}. Nothing was typed.`,
    );
  }

  return {
    redact,
    redactDeep: <Value>(value: Value): Value => (patterns.length > 0 ? (mapStrings(value, redact) as Value) : value),
    mentionsSecret: (text: string): boolean => text.search(PLACEHOLDER) >= 0,

    fill(text: string, frameUrl: string): Result<{ text: string; used: string[] }> {
      const values = new Map<string, string>();
      for (const [, written = ''] of text.matchAll(PLACEHOLDER)) {
        const value = findValue(written.trim(), hostOf(frameUrl));
        if (!value.ok) return value;
        values.set(written.trim(), value.value);
      }
      const filled = text.replace(PLACEHOLDER, (_, name: string) => values.get(name.trim()) ?? '');
      return ok({ text: filled, used: [...values.keys()] });
    },
  };
}
