import { createParser } from 'eventsource-parser';
import type { ChatCompletionCreateParams } from 'openai/resources/chat/completions';
import { messageOf } from '../result';
import type { Usage } from '../usage';
import { type ApiError, errorIn, toApiError } from './api-error';
import { Completion, previewOf } from './completion';
import { type Connection, type Fetch, openSdk } from './connection';
import type { Dialect } from './endpoint';
import { isObject, parseJson } from './json';
import type { CallContext } from './model';
import { RecordingFetch } from './recording-fetch';
import { estimateTokens } from './tokens';

/** Why no whole response arrived. */
export type ConnectionLoss = 'unreachable' | 'dropped' | 'stalled';

type SendResult =
  | { kind: 'completed'; completion: Completion }
  | { kind: 'error'; error: ApiError }
  | { kind: 'lost'; loss: ConnectionLoss };

interface ChatRequest {
  connection: Connection;
  dialect: Dialect;
  body: ChatCompletionCreateParams;
  /** An estimate, used if the endpoint reports no usage. */
  inputTokens: number;
  /** How long the endpoint may be silent before the model's first token, and after it. */
  silenceMs: { before: number; after: number };
  fetch: Fetch;
}

/** Makes one HTTP request, and reports it as an exchange however it ends. */
export async function send(request: ChatRequest, context: CallContext): Promise<SendResult> {
  context.signal.throwIfAborted();
  const { connection, dialect, body, silenceMs } = request;
  const completion = new Completion();
  const stall = new AbortController();
  let timer = setTimeout(() => stall.abort(), silenceMs.before);
  const resetStallTimer = (): void => {
    // Keep-alive comments before the first token do not count, or a stuck gateway could hold the run for ever.
    if (!completion.generated) return;
    clearTimeout(timer);
    timer = setTimeout(() => stall.abort(), silenceMs.after);
  };
  const recording = new RecordingFetch(request.fetch, resetStallTimer);
  const showProgress = progressReporter(context);

  let result: SendResult;
  let failure: string | undefined;
  try {
    const signal = AbortSignal.any([context.signal, stall.signal]);
    const response = await openSdk(connection, dialect, recording.fetch)
      .chat.completions.create(body, { signal })
      .asResponse();
    result = await readResponse(response, recording, completion, () => {
      resetStallTimer();
      showProgress(completion);
    });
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

  const exchange = recording.toExchange();
  const billed = result.kind === 'completed' || completion.generated || context.signal.aborted || stall.signal.aborted;
  const usage = completion.usage ?? (billed ? estimateUsage(request, completion) : undefined);
  if (exchange) context.onExchange?.(connection.redactor.exchange({ ...exchange, failure, ...(usage && { usage }) }));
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
  onChunk: () => void,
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
    completion.add(chunk);
    onChunk();
  }
  if (streamed && completion.finishReason) return finished(completion);

  const whole = parseJson(recorded.body);
  const cutShort = whole === undefined && /^\s*(\{|:|data:|$)/.test(recorded.body);
  if (streamed || cutShort) return { kind: 'lost', loss: 'dropped' };
  if (errorIn(whole) || !isObject(whole) || !('choices' in whole))
    return { kind: 'error', error: toApiError(recorded) };
  completion.add(whole);
  onChunk();
  return finished(completion);
}

const SERVER_GAVE_UP = /^(error|network_error|abort|insufficient_system_resource)$/;

function finished(completion: Completion): SendResult {
  return SERVER_GAVE_UP.test(completion.finishReason ?? '')
    ? { kind: 'lost', loss: 'dropped' }
    : { kind: 'completed', completion };
}

function afterError({ response }: RecordingFetch, stalled: boolean): SendResult {
  if (response && response.status >= 300) return { kind: 'error', error: toApiError(response) };
  if (stalled) return { kind: 'lost', loss: 'stalled' };
  return { kind: 'lost', loss: response ? 'dropped' : 'unreachable' };
}

function progressReporter({ onProgress }: CallContext): (completion: Completion) => void {
  let shown = { thinking: '', nextGoal: '' };
  return (completion) => {
    const preview = previewOf(completion);
    if (preview.thinking === shown.thinking && preview.nextGoal === shown.nextGoal) return;
    shown = preview;
    onProgress?.({ type: 'streaming', ...preview });
  };
}

function estimateUsage({ inputTokens }: ChatRequest, completion: Completion): Usage {
  return { input: inputTokens, cached: 0, output: estimateTokens(completion.generated), estimated: true };
}
