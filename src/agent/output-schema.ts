import { actionsFor } from '../actions/registry';
import type { JsonSchema } from '../llm/model';
import { toPortableSchema } from '../llm/portable-schema';
import { z } from '../zod';

const schemas = new Map<boolean, JsonSchema>();

/** The parameters of `AgentOutput`, generated from the actions' own definitions. */
export function outputSchema(vision: boolean): JsonSchema {
  const schema = schemas.get(vision) ?? generate(vision);
  schemas.set(vision, schema);
  return schema;
}

function generate(vision: boolean): JsonSchema {
  const choices = actionsFor(vision).map(({ name, description, params }) => [
    name,
    (description ? params.describe(description) : params).optional(),
  ]);
  return toPortableSchema(
    z.object({
      current_state: z.object({ evaluation_previous_goal: z.string(), memory: z.string(), next_goal: z.string() }),
      action: z.array(z.object(Object.fromEntries(choices))).describe('Each item has exactly one key.'),
    }),
  );
}
