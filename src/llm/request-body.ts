import type {
  ChatCompletionContentPart,
  ChatCompletionCreateParams,
  ChatCompletionMessageParam,
} from 'openai/resources/chat/completions';
import type { Connection } from './connection';
import type { CallMode, Dialect, Endpoint } from './endpoint';
import type { JsonObject } from './json';
import type { JsonSchema, Prompt } from './model';
import { type CacheMarker, cacheFields, cacheMarkerFor, markedParts } from './prompt-cache';
import { describeSchema, toStrictSchema } from './schema-forms';

export const TOOL_NAME = 'AgentOutput';

export type RequestBody = ChatCompletionCreateParams & JsonObject;

export function usesTool(mode: CallMode): boolean {
  return mode !== 'json_schema' && mode !== 'prompt';
}

/** Without a schema, it asks for plain text. The messages come last, so successive requests share a long prefix. */
export function requestBody(
  connection: Connection,
  dialect: Dialect,
  prompt: Prompt,
  schema?: JsonSchema,
): RequestBody {
  const { endpoint } = connection;
  const marker = cacheMarkerFor(connection, dialect);
  const listsActions = !prompt.readReply && (dialect.listsActions || !usesTool(dialect.callMode));
  const system =
    schema && listsActions
      ? `${prompt.system}\n\n${describeSchema(schema, usesTool(dialect.callMode))}`
      : prompt.system;
  return {
    model: endpoint.model.trim(),
    ...(schema && outputFields(dialect, prompt, schema)),
    ...cacheFields(marker),
    ...optionalFields(endpoint, dialect),
    messages: messagesOf({ ...prompt, system, image: dialect.acceptsImages ? prompt.image : undefined }, marker),
  };
}

function outputFields(dialect: Dialect, prompt: Prompt, schema: JsonSchema): JsonObject {
  const { callMode: mode, strictTool, omittedFields } = dialect;
  if (mode === 'prompt') return {};
  if (mode === 'json_schema') {
    const enforced = prompt.readReply ? schema : toStrictSchema(schema);
    return { response_format: { type: 'json_schema', json_schema: { name: TOOL_NAME, schema: enforced } } };
  }
  const tool = {
    name: TOOL_NAME,
    // The templates of gpt-oss refuse a tool without one.
    description: 'Your next step.',
    // Behind a gateway, the Responses API takes a tool as strict unless told, and the model must then write every action.
    ...(!omittedFields?.includes('strict') && { strict: false }),
    parameters: strictTool ? toStrictSchema(schema) : schema,
  };
  return {
    tools: [{ type: 'function', function: tool }],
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

function messagesOf({ system, user, image, stableUpTo }: Prompt, marker: CacheMarker): ChatCompletionMessageParam[] {
  const ends = marker === 'none' ? undefined : stableUpTo;
  const parts: ChatCompletionContentPart[] = markedParts(user, ends ?? [], marker);
  if (image) parts.push({ type: 'image_url', image_url: { url: image } });
  return [
    { role: 'system', content: ends ? markedParts(system, [system.length], marker) : system },
    { role: 'user', content: ends?.length || image ? parts : user },
  ];
}

export function hasImage({ messages }: RequestBody): boolean {
  return messages.some(({ content }) => Array.isArray(content) && content.some(({ type }) => type === 'image_url'));
}

export function hasCacheMarks(body: RequestBody): boolean {
  return Boolean(body.prompt_cache_options) || Array.isArray(body.messages[0]?.content);
}

/** The text of a request that a model is given to read. */
export function readableText({ tools, messages }: RequestBody): string {
  const texts = messages.flatMap(({ content }) =>
    Array.isArray(content) ? content.map((part) => (part.type === 'text' ? part.text : '')) : (content ?? ''),
  );
  return (tools ? JSON.stringify(tools) : '') + texts.join('');
}
