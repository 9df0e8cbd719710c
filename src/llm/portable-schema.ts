import { z } from '../zod';
import { isObject, type JsonObject, mapValues } from './json';
import type { JsonSchema } from './model';

/** Stands in an object that has no fields, because some endpoints refuse empty objects. */
export const IGNORED_FIELD = '_';

/**
 * The JSON schema of what a zod schema accepts, in the subset that every endpoint takes. Bounds, formats and defaults
 * are left out: zod checks them on the reply, and a description can name those that matter.
 */
export function toPortableSchema(schema: z.ZodType): JsonSchema {
  return portable(z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' }));
}

/** The whole JSON schema, bounds included, for a server that turns it into a grammar. */
export function toEnforcedSchema(schema: z.ZodType): JsonSchema {
  const { $schema: _dialect, ...enforced } = z.toJSONSchema(schema, { io: 'input' });
  return enforced as JsonSchema;
}

function portable(node: unknown): JsonSchema {
  if (!isObject(node)) return { type: 'string' };
  const description = typeof node.description === 'string' ? { description: node.description } : {};
  const choices = choicesOf(node);
  if (!choices) return { ...typed(node), ...description };
  const kept = choices.filter((choice) => choice.type !== 'null').map(portable);
  return { ...(kept.length === 1 ? kept[0] : { anyOf: kept }), ...description };
}

function choicesOf(node: JsonObject): JsonObject[] | undefined {
  if (Array.isArray(node.type)) return node.type.map((type) => ({ ...node, type, description: undefined }));
  const choices = node.anyOf ?? node.oneOf;
  return Array.isArray(choices) ? choices.filter(isObject) : undefined;
}

function typed(node: JsonObject): JsonSchema {
  if (node.type === 'object') return objectSchema(node);
  if (node.type === 'array') return { type: 'array', items: portable(node.items) };
  const type = typeof node.type === 'string' ? node.type : 'string';
  const values = 'const' in node ? [node.const] : node.enum;
  // Gemini takes enums of strings only.
  return type === 'string' && Array.isArray(values) ? { type, enum: values.map(String) } : { type };
}

function objectSchema(node: JsonObject): JsonSchema {
  if (!isObject(node.properties) || Object.keys(node.properties).length === 0) {
    return { type: 'object', properties: { [IGNORED_FIELD]: { type: 'string' } } };
  }
  const required = Array.isArray(node.required) && node.required.length > 0 ? { required: node.required } : {};
  return { type: 'object', properties: mapValues(node.properties, portable), ...required };
}
