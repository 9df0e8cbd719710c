import type { ApiError } from './api-error';
import { apiPathOf, type Connection } from './connection';
import { type CallMode, callModeSchema, type Dialect } from './endpoint';
import { causeOf } from './explain';
import { hasCacheMarks, hasImage, type RequestBody } from './request-body';

// Finds the request that an endpoint accepts, from the errors that it gives.

export type Change = Partial<Dialect>;

interface Rejected {
  connection: Connection;
  dialect: Dialect;
  body: RequestBody;
  text: string;
}

/** Fields that only tune a reply. Others, such as a gateway's privacy options, are dropped only if the endpoint does not know them. */
const DISPENSABLE = [
  'stream_options',
  'max_tokens',
  'temperature',
  'top_p',
  'top_k',
  'frequency_penalty',
  'presence_penalty',
  'seed',
  'reasoning_effort',
  'parallel_tool_calls',
];
const UNKNOWN_FIELD =
  /(?:unknown (?:name|field|parameter)|unrecognized request argument supplied):? ['"`]?(\w+)\b(?!['"`]? at)/i;
const WANTS_STRING = /content.{0,30}(must be|expected|valid) (a )?string/i;
const NOT_OPTIONAL = ['model', 'messages', 'tools', 'tool_choice', 'response_format'];

function omit({ dialect }: Rejected, field: string): Change {
  return { omittedFields: [...(dialect.omittedFields ?? []), field] };
}

function add({ dialect }: Rejected, fields: Dialect['addedFields']): Change {
  return { addedFields: { ...dialect.addedFields, ...fields } };
}

/** Older models refuse the marks by name, and some servers any content that is not a string. */
function cacheMarks({ body, text }: Rejected): Change | undefined {
  const refused =
    /prompt_cache|cache_control|prompt caching/i.test(text) || (WANTS_STRING.test(text) && !hasImage(body));
  return refused && hasCacheMarks(body) ? { cacheMarker: 'none' } : undefined;
}

function strictField(rejected: Rejected): Change | undefined {
  const sent = rejected.body.tools && !rejected.dialect.omittedFields?.includes('strict');
  return sent && /\bstrict\b/i.test(rejected.text) ? omit(rejected, 'strict') : undefined;
}

function image({ body, text }: Rejected): Change | undefined {
  const aboutImages = /image|vision|multi-?modal/i.test(text) || WANTS_STRING.test(text);
  const aboutThisImage = /too (large|big|small)|exceeds|dimensions/i.test(text);
  return hasImage(body) && aboutImages && !aboutThisImage ? { acceptsImages: false } : undefined;
}

/** Some of OpenAI's reasoning models take tools only with reasoning off, and others not at all. */
function reasoningWithTools(rejected: Rejected): Change | undefined {
  const { body, text, dialect } = rejected;
  if (!body.tools || !/reasoning.effort/i.test(text)) return undefined;
  const { reasoning_effort: ours, ...addedFields } = dialect.addedFields ?? {};
  if (!ours && !/tools/i.test(text)) return undefined;
  return body.reasoning_effort ? { callMode: 'json_schema', addedFields } : add(rejected, { reasoning_effort: 'none' });
}

function thinkingWithoutStream(rejected: Rejected): Change | undefined {
  const wanted = /enable_thinking must be set to false/i.test(rejected.text) && rejected.body.enable_thinking !== false;
  return wanted ? add(rejected, { enable_thinking: false }) : undefined;
}

function rejectedField(rejected: Rejected): Change | undefined {
  const { body, text } = rejected;
  const unknown = UNKNOWN_FIELD.exec(text)?.[1];
  const named =
    unknown && !NOT_OPTIONAL.includes(unknown) ? [unknown] : DISPENSABLE.filter((name) => text.includes(name));
  const field = named.find((name) => Object.hasOwn(body, name));
  return field ? omit(rejected, field) : undefined;
}

function streaming(rejected: Rejected): Change | undefined {
  return rejected.body.stream && /\bstream(ing)?\b(?! error)/i.test(rejected.text)
    ? omit(rejected, 'stream')
    : undefined;
}

function strictTool({ dialect, text }: Rejected): Change | undefined {
  return dialect.strictTool && /any_?of|(min|max)_?items/i.test(text) ? { strictTool: false } : undefined;
}

const TOOL_CHOICE = /tool[ _]?choice|forced tool|required or object|incompatible with thinking/i;
const TOOLS = /\btools?\b|function[ _-]?(call|declaration)/i;
const RESPONSE_FORMAT = /response[ _]?format|schema|structured output|grammar|unknown name/i;

function callMode({ body, dialect, text }: Rejected): Change | undefined {
  if (body.response_format) return RESPONSE_FORMAT.test(text) ? { callMode: 'prompt' } : undefined;
  if (!body.tools) return undefined;
  if (TOOL_CHOICE.test(text)) return { callMode: modeBelow(dialect.callMode) };
  if (TOOLS.test(text) || /unknown name/i.test(text)) return { callMode: 'json_schema' };
  return /thinking/i.test(text) ? { callMode: modeBelow(dialect.callMode) } : undefined;
}

function modeBelow(mode: CallMode): CallMode {
  return callModeSchema.options[callModeSchema.options.indexOf(mode) + 1] ?? mode;
}

const RULES = [
  cacheMarks,
  strictField,
  image,
  reasoningWithTools,
  thinkingWithoutStream,
  rejectedField,
  streaming,
  strictTool,
  callMode,
];
/** llama.cpp and Ollama refuse with 500, and OpenRouter with 404; any other 500 is a fault to retry. */
const UNSUPPORTED = /support|requires|missing data required|invalid_request/i;

/** The change to the request that an error calls for, if it names one. */
export function requestChangeFor(error: ApiError, request: Omit<Rejected, 'text'>): Change | undefined {
  const { status, text } = error;
  const negotiable = status === 400 || status === 422 || ([404, 500, 501].includes(status) && UNSUPPORTED.test(text));
  if (!negotiable) return undefined;
  const pinned = request.connection.endpoint.callMode;
  return RULES.map((rule) => rule({ ...request, text })).find((change) => change && !(pinned && change.callMode));
}

/** The change that may get a request of any kind to the API: another path, or Anthropic's header. */
export function routeChangeFor(
  error: ApiError,
  connection: Connection,
  dialect: Dialect,
  tried: Set<string>,
): Change | undefined {
  if (/CORS requests must set/i.test(error.text) && !dialect.declaresBrowser) return { declaresBrowser: true };
  if (!['endpoint_not_found', 'endpoint_redirected'].includes(causeOf(error))) return undefined;
  tried.add(apiPathOf(connection, dialect));
  const path = connection.url.paths.find((candidate) => !tried.has(candidate));
  return path === undefined ? undefined : { path };
}

/** Plainer requests to try, one at a time, when a gateway refuses without saying why. */
export function guessesFor({ connection, dialect, body }: Omit<Rejected, 'text'>): Change[] {
  const mayStepDown = !connection.endpoint.callMode && Boolean(body.tools || body.response_format);
  const noImage = hasImage(body) && { acceptsImages: false };
  const noFormat = mayStepDown && { callMode: 'prompt' as const };
  const omittedFields = [...(dialect.omittedFields ?? []), 'strict'];
  const noStream = body.stream && { omittedFields: [...omittedFields, 'stream'] };
  const noMarks = hasCacheMarks(body) && { cacheMarker: 'none' as const };
  const unforced = mayStepDown && body.tools && { callMode: 'auto' as const, omittedFields };
  const plainest = noStream && { ...noImage, ...noMarks, ...noFormat, ...noStream };
  return [noImage, noMarks, unforced, noFormat, plainest].filter((guess) => !!guess);
}

/** The call mode to try after a prose reply. An endpoint that ignores a forced tool choice ignores `auto` too. */
export function modeAfterProse(mode: CallMode): CallMode | undefined {
  if (mode === 'prompt') return undefined;
  return mode === 'required' ? 'json_schema' : modeBelow(mode);
}
