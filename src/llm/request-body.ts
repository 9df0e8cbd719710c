import type { ChatCompletionCreateParams, ChatCompletionMessageParam } from 'openai/resources/chat/completions';
import type { CallMode, Dialect, Endpoint } from './endpoint';
import type { JsonObject } from './json';
import type { JsonSchema, Prompt } from './model';
import { describeSchema, toStrictSchema } from './schema-forms';

export const TOOL_NAME = 'AgentOutput';

export type RequestBody = ChatCompletionCreateParams & JsonObject;

export function usesTool(mode: CallMode): boolean {
  return mode !== 'json_schema' && mode !== 'prompt';
}

/** Without a schema, it asks for plain text. The messages come last, so successive requests share a long prefix. */
export function requestBody(endpoint: Endpoint, dialect: Dialect, prompt: Prompt, schema?: JsonSchema): RequestBody {
  const system =
    schema && !prompt.readReply && !usesTool(dialect.callMode)
      ? `${prompt.system}\n\n${describeSchema(schema)}`
      : prompt.system;
  return {
    model: endpoint.model.trim(),
    ...(schema && outputFields(dialect, prompt, schema)),
    ...optionalFields(endpoint, dialect),
    messages: [{ role: 'system', content: system }, userMessage(prompt, dialect)],
  };
}

function outputFields({ callMode: mode, strictTool }: Dialect, prompt: Prompt, schema: JsonSchema): JsonObject {
  if (mode === 'prompt') return {};
  if (mode === 'json_schema') {
    const enforced = prompt.readReply ? schema : toStrictSchema(schema);
    return { response_format: { type: 'json_schema', json_schema: { name: TOOL_NAME, schema: enforced } } };
  }
  return {
    tools: [
      { type: 'function', function: { name: TOOL_NAME, parameters: strictTool ? toStrictSchema(schema) : schema } },
    ],
    tool_choice: mode === 'named' ? { type: 'function', function: { name: TOOL_NAME } } : mode,
  };
}

function optionalFields({ extraBody }: Endpoint, { addedFields, omittedFields = [] }: Dialect): JsonObject {
  const fields: JsonObject = { stream: true, stream_options: { include_usage: true }, ...extraBody, ...addedFields };
  // An endpoint that refuses `max_tokens` wants the same limit under its newer name.
  if (omittedFields.includes('max_tokens') && fields.max_tokens) fields.max_completion_tokens ??= fields.max_tokens;
  for (const name of [...omittedFields, 'messages']) delete fields[name];
  if (!fields.stream) delete fields.stream_options;
  return fields;
}

function userMessage({ user, image }: Prompt, { acceptsImages }: Dialect): ChatCompletionMessageParam {
  if (!image || !acceptsImages) return { role: 'user', content: user };
  return {
    role: 'user',
    content: [
      { type: 'text', text: user },
      { type: 'image_url', image_url: { url: image } },
    ],
  };
}

export function hasImage(body: RequestBody): boolean {
  return body.messages.some((message) => Array.isArray(message.content));
}

/** The text of a request that a model is given to read. */
export function readableText({ tools, messages }: RequestBody): string {
  const texts = messages.flatMap(({ content }) =>
    Array.isArray(content) ? content.map((part) => (part.type === 'text' ? part.text : '')) : (content ?? ''),
  );
  return (tools ? JSON.stringify(tools) : '') + texts.join('');
}
