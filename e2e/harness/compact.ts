import type { Script } from './model';
import type { ModelRequest } from './request';

/** A request of the compact profile, as the model gets it. */
export interface CompactRequest {
  text: string;
  /** What the schema allows in each part of the reply, by its key. Of two for one key, the later. */
  forms: Record<string, { enum?: string[]; properties?: object; required?: string[] }>;
}

export function compactOf({ text, body }: ModelRequest): CompactRequest {
  const { schema } = body.response_format.json_schema;
  return { text, forms: Object.assign({}, ...(schema.anyOf ?? [schema]).map(({ properties }) => properties)) };
}

/** A reply that takes a step. */
export const move = (fields: object) => JSON.stringify({ page: 'A page', found: 'nothing yet', ...fields });

/** A reply that answers. */
export const answer = (found: string, text = found) => JSON.stringify({ page: 'A page', found, answer: text });

/** Replies by the first rule whose pattern the request's text has. */
export function byRules(...rules: [RegExp, string | ((match: string) => string)][]): Script {
  return ({ text }) => {
    for (const [pattern, reply] of rules) {
      const [match] = pattern.exec(text) ?? [];
      if (match !== undefined) return typeof reply === 'string' ? reply : reply(match);
    }
    throw new Error(`No rule fits:\n${text}`);
  };
}
