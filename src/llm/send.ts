import { createParser } from 'eventsource-parser';
import { messageOf } from '../result';
import { truncate } from '../text';
import { type ApiError, errorIn, toApiError } from './api-error';
import { Completion, previewOf } from './completion';
import { type Connection, type Fetch, openSdk } from './connection';
import type { Dialect } from './endpoint';
import { isObject, parseJson } from './json';
import type { CallContext } from './model';
import { RecordingFetch } from './recording-fetch';
import { hasImage, type RequestBody, readableText } from './request-body';
import { estimateTokens } from './tokens';

/** Why no whole response arrived. */
export type ConnectionLoss = 'unreachable' | 'dropped' | 'stalled';

type SendResult =
  | { kind: 'completed'; completion: Completion }
  | { kind: 'overlong' }
  | { kind: 'error'; error: ApiError }
  | { kind: 'lost'; loss: ConnectionLoss };

interface ChatRequest {
  connection: Connection;
  dialect: Dialect;
  body: RequestBody;
  /** How long to wait for the model's first token, and for each one after it. */
  silenceMs: { before: number; after: number };
  fetch: Fetch;
}

const IMAGE_TOKENS = 1000;
const MOST_REPLY_TOKENS = 64_000;
/** A reply may always be this long, so that the step that reaches the token cap is not paid for and then thrown away. */
const LEAST_REPLY_TOKENS = 1000;
/** Enough to see in the inspector what an overlong response was. */
const KEPT_OF_OVERLONG = 200_000;
/** A preview reads the whole reply, so it is renewed only after growth by this factor, which keeps the work linear. */
const PREVIEW_GROWTH = 1.01;

/** Makes one HTTP request, and reports it as an exchange however it ends. */
export async function send(request: ChatRequest, context: CallContext): Promise<SendResult> {
  context.signal.throwIfAborted();
  const { connection, dialect, body, silenceMs } = request;
  const inputTokens = estimateTokens(readableText(body)) + (hasImage(body) ? IMAGE_TOKENS : 0);
  const left = (context.tokensLeft?.() ?? Number.POSITIVE_INFINITY) - inputTokens;
  const mostTokens = Math.min(MOST_REPLY_TOKENS, Math.max(LEAST_REPLY_TOKENS, left));
  const completion = new Completion();
  const recording = new RecordingFetch(request.fetch);
  const showProgress = progressReporter(context);
  const stall = new AbortController();
  let timer = setTimeout(() => stall.abort(), silenceMs.before);
  // Keep-alive comments and empty chunks do not count, or a stuck gateway could hold the run for ever.
  const onTokens = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => stall.abort(), silenceMs.after);
    showProgress(completion);
  };

  let result: SendResult;
  let failure: string | undefined;
  try {
    const signal = AbortSignal.any([context.signal, stall.signal]);
    const response = await openSdk(connection, dialect, recording.fetch)
      .chat.completions.create(body, { signal })
      .asResponse();
    result = await readResponse(response, recording, completion, { mostTokens, onTokens });
    if (result.kind === 'lost') failure = 'The reply ended before it was whole';
  } catch (error) {
    // A reply with a finish reason is complete, even if the connection then breaks.
    result = completion.finishReason ? finished(completion) : afterError(recording, stall.signal.aborted);
    if (context.signal.aborted) failure = 'Cancelled';
    else if (stall.signal.aborted) failure = 'The endpoint went silent';
    else if (result.kind === 'lost') failure = messageOf((error instanceof Error && error.cause) || error);
  } finally {
    clearTimeout(timer);
  }

  const isOverlong = result.kind === 'overlong';
  if (isOverlong) failure = 'The reply was too long';
  const billed =
    result.kind === 'completed' ||
    isOverlong ||
    completion.tokens > 0 ||
    context.signal.aborted ||
    stall.signal.aborted;
  const estimate = { input: inputTokens, cached: 0, output: Math.ceil(completion.tokens), estimated: true };
  const usage = completion.usage ?? (billed ? estimate : undefined);
  const recorded = recording.toExchange();
  if (recorded) {
    const exchange = connection.redactor.exchange({ ...recorded, failure, usage, charge: completion.charge });
    if (exchange.response && (isOverlong || recording.overflowed))
      exchange.response.body = truncate(exchange.response.body, KEPT_OF_OVERLONG);
    context.onExchange?.(exchange);
  }
  context.signal.throwIfAborted();
  return result;
}

/** The data of each server-sent event. A piped stream would drop the events that it has queued when the connection breaks. */
async function* eventData({ body }: Response): AsyncGenerator<string> {
  const pending: string[] = [];
  const parser = createParser({ onEvent: ({ data }) => pending.push(data) });
  const decoder = new TextDecoder();
  for await (const bytes of body ?? []) {
    parser.feed(decoder.decode(bytes, { stream: true }));
    yield* pending.splice(0);
  }
}

/** Servers send wrong content types, so the body is read as events first, and as plain JSON if it held none. */
async function readResponse(
  response: Response,
  recording: RecordingFetch,
  completion: Completion,
  { mostTokens, onTokens }: { mostTokens: number; onTokens(): void },
): Promise<SendResult> {
  const recorded = recording.response ?? { status: response.status, headers: {}, body: '' };
  let streamed = false;
  for await (const data of eventData(response)) {
    streamed = true;
    if (data.startsWith('[DONE]')) return finished(completion);
    const chunk = parseJson(data);
    if (errorIn(chunk)) return { kind: 'error', error: toApiError(recorded, chunk) };
    // Skipping a broken chunk could drop the middle of a text to type.
    if (chunk === undefined && data.startsWith('{')) return { kind: 'lost', loss: 'dropped' };
    const before = completion.tokens;
    completion.add(chunk);
    if (completion.tokens > mostTokens) return { kind: 'overlong' };
    if (completion.tokens > before) onTokens();
  }
  if (streamed && completion.finishReason) return finished(completion);

  const whole = parseJson(recorded.body);
  const cutShort = whole === undefined && /^\s*(\{|:|data:|$)/.test(recorded.body);
  if (streamed || cutShort) return { kind: 'lost', loss: 'dropped' };
  if (errorIn(whole) || !isObject(whole) || !('choices' in whole))
    return { kind: 'error', error: toApiError(recorded) };
  completion.add(whole);
  // It is paid for already, so the token cap is no reason to drop it.
  if (completion.tokens > MOST_REPLY_TOKENS) return { kind: 'overlong' };
  onTokens();
  return finished(completion);
}

const SERVER_GAVE_UP = /^(error|network_error|abort|insufficient_system_resource)$/;

function finished(completion: Completion): SendResult {
  return SERVER_GAVE_UP.test(completion.finishReason ?? '')
    ? { kind: 'lost', loss: 'dropped' }
    : { kind: 'completed', completion };
}

function afterError({ response, overflowed }: RecordingFetch, stalled: boolean): SendResult {
  if (response && response.status >= 300) return { kind: 'error', error: toApiError(response) };
  if (overflowed) return { kind: 'overlong' };
  if (stalled) return { kind: 'lost', loss: 'stalled' };
  return { kind: 'lost', loss: response ? 'dropped' : 'unreachable' };
}

function progressReporter({ onProgress }: CallContext): (completion: Completion) => void {
  let shown = { thinking: '', nextGoal: '' };
  let dueAt = 0;
  return (completion) => {
    if (completion.tokens < dueAt) return;
    dueAt = completion.tokens * PREVIEW_GROWTH;
    const preview = previewOf(completion);
    if (preview.thinking === shown.thinking && preview.nextGoal === shown.nextGoal) return;
    shown = preview;
    onProgress?.({ type: 'streaming', ...preview });
  };
}
