import { type MessageKey, type Notice, notice } from '../notice';
import { fail, ok, type Result } from '../result';
import { displayHost } from '../url';
import { Completion } from './completion';
import type { Connection, Fetch } from './connection';
import { tooLongIn } from './context-limit';
import type { Dialect } from './endpoint';
import { causeOf, explainApiError, explainLoss } from './explain';
import type { CallContext, JsonSchema, ModelFault, Prompt } from './model';
import { type Change, guessesFor, requestChangeFor, routeChangeFor } from './negotiate';
import { outputLimitFor, withOutputLimit } from './output-limit';
import { withLearnedMarker } from './prompt-cache';
import { readableText, requestBody } from './request-body';
import { Retries, type RetryPolicy } from './retry';
import { send } from './send';
import { lengthened, suspectedLimit } from './silent-cut';

export interface Negotiated {
  completion: Completion;
  /** The dialect given, with the changes that the endpoint's errors called for. */
  dialect: Dialect;
}

const TOO_LONG =
  'Your reply went on too long and was cut off, so none of it was done. Think less, and send a short one.';
const TRANSIENT: MessageKey[] = ['endpoint_rate_limited', 'endpoint_server_error'];
/** No change to the request gets past these. */
const FINAL: MessageKey[] = [
  'endpoint_key_refused',
  'endpoint_no_credit',
  'endpoint_not_in_plan',
  'endpoint_daily_quota',
  'endpoint_filtered',
  'endpoint_model_unknown',
];

/** Gets one complete reply from an endpoint. It adapts a request that is rejected, and retries one that fails. */
export class Channel {
  /** Changes made on weak evidence, such as one that got past an error that named no cause. They are not stored. */
  guess: Change = {};
  #hasAnswered = false;
  /** It follows from a balance or a plan, which change, so it is not stored either. */
  #outputLimit?: number;

  constructor(
    private readonly connection: Connection,
    private readonly fetch: Fetch,
    private readonly retryPolicy: RetryPolicy,
  ) {}

  async ask(
    given: Dialect,
    prompt: Prompt,
    schema: JsonSchema | undefined,
    context: CallContext,
  ): Promise<Result<Negotiated, ModelFault>> {
    const { connection, fetch } = this;
    const retries = new Retries(this.retryPolicy, context);
    const triedPaths = new Set<string>();
    const triedDialects = new Set<string>();
    let learned = given;
    let guess = this.guess;
    let unexplained: { notice: Notice; guesses: Change[] } | undefined;

    for (;;) {
      const dialect = { ...learned, ...guess };
      triedDialects.add(JSON.stringify(dialect));
      const body = withOutputLimit(requestBody(connection, dialect, prompt, schema), this.#outputLimit);
      const request = { connection, dialect, body, silenceMs: retries.silenceMs, fetch };
      const result = await send(request, context);
      this.#hasAnswered ||= result.kind !== 'lost' || result.loss !== 'unreachable';

      if (result.kind === 'completed') {
        this.guess = guess;
        const { completion } = result;
        const limit = suspectedLimit(readableText(body), completion);
        if (limit) {
          const longer = withOutputLimit(requestBody(connection, dialect, lengthened(prompt), schema), 1);
          const probe = await send({ ...request, body: longer }, context);
          // A probe that fails proves nothing, and the size would be stored for every later run.
          const wasCut = probe.kind === 'completed' && probe.completion.usage?.input === completion.usage?.input;
          if (wasCut) return fail({ kind: 'context_length', limit });
        }
        return unlessFiltered(
          { completion, dialect: withLearnedMarker(connection, learned, completion.usage) },
          connection,
        );
      }
      if (result.kind === 'overlong') return fail({ kind: 'invalid_reply', problem: TOO_LONG });
      if (result.kind === 'lost') {
        const reason = explainLoss(connection, result.loss);
        if (await retries.wait(reason, { firstContact: !this.#hasAnswered })) continue;
        return fail({ kind: 'endpoint', notice: reason });
      }

      const { error } = result;
      if (error.failedGeneration !== undefined)
        return ok({ completion: completionOf(error.failedGeneration), dialect: learned });
      const outputLimit = outputLimitFor(error, body);
      if (outputLimit) {
        this.#outputLimit = outputLimit;
        continue;
      }
      const cause = causeOf(error);
      const final = FINAL.includes(cause);
      const tooLong = !final && tooLongIn(error);
      if (tooLong) return fail(tooLong);

      const change =
        (final ? undefined : requestChangeFor(error, request)) ??
        routeChangeFor(error, connection, dialect, triedPaths);
      // A change that a guess or the user's own fields undo would repeat the same request for ever.
      if (change && !triedDialects.has(JSON.stringify({ ...learned, ...change, ...guess }))) {
        learned = { ...learned, ...change };
        continue;
      }

      const reason = explainApiError(connection, error);
      if (TRANSIENT.includes(cause) && (await retries.wait(reason, { askedMs: error.retryAfterMs }))) continue;
      if (cause !== 'endpoint_rejected') return fail({ kind: 'endpoint', notice: reason });
      unexplained ??= { notice: reason, guesses: guessesFor(request) };
      const next = unexplained.guesses.shift();
      if (!next) return fail({ kind: 'endpoint', notice: unexplained.notice });
      guess = { ...this.guess, ...next };
    }
  }
}

function unlessFiltered(answer: Negotiated, { url }: Connection): Result<Negotiated, ModelFault> {
  const { completion } = answer;
  if (!completion.refusal && !/^(content_filter|sensitive|refusal)/.test(completion.finishReason ?? ''))
    return ok(answer);
  const detail = completion.refusal || 'content_filter';
  return fail({ kind: 'endpoint', notice: notice('endpoint_filtered', { host: displayHost(url.origin), detail }) });
}

function completionOf(generation: string): Completion {
  const completion = new Completion();
  completion.content = generation;
  return completion;
}
