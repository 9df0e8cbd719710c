import type { JsonObject } from '../../../src/llm/json';
import { z } from '../../../src/zod';

const withToolSchema = z.looseObject({
  tools: z.tuple([z.object({ function: z.looseObject({ name: z.string(), parameters: z.unknown() }) })]),
  messages: z.tuple([z.object({ role: z.string(), content: z.string() })], z.unknown()),
});

/**
 * Does what an endpoint with tool calls would: shows the model the tool, whole, and holds it to the schema. Without
 * this, page-agent cannot work at all with such a model, and Tabhand would fall back to a cheaper request than usual.
 */
export function withoutTool(request: JsonObject): JsonObject {
  const parsed = withToolSchema.safeParse(request);
  if (!parsed.success) return request;
  const { tools, messages, tool_choice: _choice, parallel_tool_calls: _parallel, ...rest } = parsed.data;
  const [system, ...others] = messages;
  const tool = tools[0].function;
  const content = `${system.content}\n\nThe tool:\n${JSON.stringify(tool)}\nAnswer with its arguments, as JSON on one line.`;
  return {
    ...rest,
    response_format: { type: 'json_schema', json_schema: { name: tool.name, schema: tool.parameters } },
    messages: [{ ...system, content }, ...others],
  };
}
