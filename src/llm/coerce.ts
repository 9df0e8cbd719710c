import { isObject, parseJson } from './json';
import type { JsonSchema } from './model';
import { IGNORED_FIELD } from './portable-schema';

/** Converts a value to the schema's type where only its spelling differs, as in "3" for 3. Validation reports the rest. */
export function coerce(value: unknown, schema: JsonSchema): unknown {
  switch (schema.type) {
    case 'integer':
    case 'number':
      return toNumber(value);
    case 'boolean':
      return typeof value === 'string' && /^(true|false)$/i.test(value) ? value.toLowerCase() === 'true' : value;
    case 'string':
      // 19.90 and very long numbers have lost digits by now, and must not be typed without them.
      return Number.isSafeInteger(value) ? String(value) : value;
    case 'array':
      return Array.isArray(value) ? value.map((item) => coerce(item, schema.items ?? {})) : value;
    case 'object':
      return toObject(value, schema);
    default:
      return value;
  }
}

/** An index may come as the page shows it: `[12]`. */
function toNumber(value: unknown): unknown {
  const digits = typeof value === 'string' ? /^\s*\[?(-?\d+(?:\.\d+)?)\]?\s*$/.exec(value)?.[1] : undefined;
  return digits ? Number(digits) : value;
}

function toObject(value: unknown, schema: JsonSchema): unknown {
  const decoded = typeof value === 'string' ? parseJson(value) : value;
  if (!isObject(decoded)) return fromBareValue(value, schema);
  const fields = Object.entries(decoded).filter(([name, field]) => field !== null && name !== IGNORED_FIELD);
  return Object.fromEntries(fields.map(([name, field]) => [name, coerce(field, schema.properties?.[name] ?? {})]));
}

/** A bare value can only mean the one parameter that is required, or the only one there is. */
function fromBareValue(value: unknown, { properties = {}, required }: JsonSchema): unknown {
  const [name, another] = required ?? Object.keys(properties);
  if (!name || another) return value;
  if (name === IGNORED_FIELD) return value === true || value === '' ? {} : value;
  const field = properties[name] ?? {};
  const coerced = coerce(value, field);
  return typeof coerced === (field.type === 'integer' ? 'number' : field.type) ? { [name]: coerced } : value;
}
