import { _iterSSEMessages as serverSentEvents } from 'openai/core/streaming';
import type { ChatCompletionCreateParams } from 'openai/resources/chat/completions';
import { messageOf } from '../result';
import type { Usage } from '../usage';
import { Completion, previewOf } from './completion';
import { type Connection, type Fetch, openSdk } from './connection';
import type { Dialect } from './endpoint';
import { isObject, parseJson } from './json';
import type { CallContext } from './model';
import { Tape } from './recording-fetch';
import { errorIn, type Refusal, toRefusal } from './refusal';
import { estimateTokens } from './tokens';

export type Loss = 'unreachable' | 'dropped' | 'stalled';

export type Outcome =
  { kind: 'completed'; completion: Completion } | { kind: 'refused'; refusal: Refusal } | { kind: 'lost'; loss: Loss };

export interface Attempt {
  connection: Connection;
  dialect: Dialect;
  body: ChatCompletionCreateParams;
  /** Ours, for an endpoint that reports none. */
  inputTokens: number;
  /** How long the endpoint may be silent before the model's first token, and after it. */
  silenceMs: { before: number; after: number };
  fetch: Fetch;
}

/** Makes one HTTP request, and reports it as an exchange however it ends. */
export async function send(attempt: Attempt, context: CallContext): Promise<Outcome> {
  context.signal.throwIfAborted();
  const { connection, dialect, body, silenceMs } = attempt;
  const completion = new Completion();
  const stall = new AbortController();
  let timer = setTimeout(() => stall.abort(), silenceMs.before);
  const heard = (): void => {
    // Keep-alive comments before the first token do not count, or a stuck gateway could hold the run for ever.
    if (!completion.generated) return;
    clearTimeout(timer);
    timer = setTimeout(() => stall.abort(), silenceMs.after);
  };
  const tape = new Tape(attempt.fetch, heard);
  const showProgress = progressReporter(context);

  let outcome: Outcome;
  let failure: string | undefined;
  try {
    const signal = AbortSignal.any([context.signal, stall.signal]);
    const response = await openSdk(connection, dialect, tape.fetch)
      .chat.completions.create(body, { signal })
      .asResponse();
    outcome = await readAnswer(response, tape, completion, () => {
      heard();
      showProgress(completion);
    });
    if (outcome.kind === 'lost') failure = 'The reply ended before it was whole';
  } catch (error) {
    // A reply that has said it is finished is whole, whatever then happens to the connection.
    outcome = completion.finishReason ? finished(completion) : afterError(tape, stall.signal.aborted);
    if (context.signal.aborted) failure = 'Cancelled';
    else if (stall.signal.aborted) failure = 'The endpoint went silent';
    else if (outcome.kind === 'lost') failure = messageOf((error instanceof Error && error.cause) || error);
  } finally {
    clearTimeout(timer);
  }

  const exchange = tape.toExchange();
  const billed = outcome.kind === 'completed' || completion.generated || context.signal.aborted || stall.signal.aborted;
  const usage = completion.usage ?? (billed ? estimateUsage(attempt, completion) : undefined);
  if (exchange) context.onExchange?.(connection.redactor.exchange({ ...exchange, failure, ...(usage && { usage }) }));
  context.signal.throwIfAborted();
  return outcome;
}

/** Content types mislead, so the body is read as events, and as plain JSON if it held none. */
async function readAnswer(
  response: Response,
  tape: Tape,
  completion: Completion,
  onChunk: () => void,
): Promise<Outcome> {
  const answer = tape.response ?? { status: response.status, headers: {}, body: '' };
  let streamed = false;
  for await (const event of response.body ? serverSentEvents(response, new AbortController()) : []) {
    streamed = true;
    if (event.data.startsWith('[DONE]')) return finished(completion);
    const chunk = parseJson(event.data);
    if (errorIn(chunk)) return { kind: 'refused', refusal: toRefusal(answer, chunk) };
    // A chunk that cannot be read may have held the middle of a text to type.
    if (chunk === undefined && event.data.startsWith('{')) return { kind: 'lost', loss: 'dropped' };
    completion.add(chunk);
    onChunk();
  }
  if (streamed && completion.finishReason) return finished(completion);

  const whole = parseJson(answer.body);
  const cutShort = whole === undefined && /^\s*(\{|:|data:|$)/.test(answer.body);
  if (streamed || cutShort) return { kind: 'lost', loss: 'dropped' };
  if (errorIn(whole) || !isObject(whole) || !('choices' in whole))
    return { kind: 'refused', refusal: toRefusal(answer) };
  completion.add(whole);
  onChunk();
  return finished(completion);
}

const SERVER_GAVE_UP = /^(error|network_error|abort|insufficient_system_resource)$/;

function finished(completion: Completion): Outcome {
  return SERVER_GAVE_UP.test(completion.finishReason ?? '')
    ? { kind: 'lost', loss: 'dropped' }
    : { kind: 'completed', completion };
}

function afterError({ response }: Tape, stalled: boolean): Outcome {
  if (response && response.status >= 300) return { kind: 'refused', refusal: toRefusal(response) };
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

function estimateUsage({ inputTokens }: Attempt, completion: Completion): Usage {
  return { input: inputTokens, cached: 0, output: estimateTokens(completion.generated), estimated: true };
}
