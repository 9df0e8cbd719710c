import type { Completion } from '../../../src/llm/completion';
import { isObject, parseJson } from '../../../src/llm/json';
import { z } from '../../../src/zod';

const schema = z.record(z.string(), z.unknown());
const requestSchema = z.object({
  tools: z.array(z.object({ function: z.object({ parameters: schema }) })).optional(),
  response_format: z.object({ json_schema: z.object({ schema }) }).optional(),
});

/**
 * Judges a reply as the model wrote it, before either agent's repairs: it must be whole, be JSON, fit the schema that
 * its request carried, and name an action.
 */
export function isValidReply(request: unknown, { toolCalls, content, finishReason }: Completion): boolean {
  const { tools, response_format } = requestSchema.parse(request);
  const asked = tools?.[0]?.function.parameters ?? response_format?.json_schema.schema;
  if (finishReason === 'length') return false;
  if (!asked) return content.trim() !== '';
  const output = parseJson(toolCalls[0]?.arguments ?? content);
  if (!isObject(output) || !z.fromJSONSchema(asked).safeParse(output).success) return false;
  const actions = [output.action].flat();
  return actions.length > 0 && actions.every((action) => isObject(action) && Object.keys(action).length === 1);
}
