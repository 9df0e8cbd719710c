import { type MessageKey, type Notice, notice } from '../notice';
import { fail, ok, type Result } from '../result';
import { Completion } from './completion';
import type { Connection, Fetch } from './connection';
import { isTooLong, limitNamedIn, silentLimit } from './context-limit';
import type { Dialect } from './endpoint';
import { causeOf, explainLoss, explainRefusal } from './explain';
import type { CallContext, JsonSchema, ModelFault, Prompt } from './model';
import { type Change, guessesFor, lessonOf, wayIn } from './negotiate';
import { hasImage, readableText, requestBody } from './request-body';
import { type Patience, Retries } from './retry';
import { send } from './send';
import { estimateTokens } from './tokens';

export interface Answer {
  completion: Completion;
  /** The dialect given, with what the endpoint's refusals taught. */
  dialect: Dialect;
}

const IMAGE_TOKENS = 1000;
const TRANSIENT: MessageKey[] = ['endpoint_rate_limited', 'endpoint_server_error'];
/** No wording or other path changes these. */
const FINAL: MessageKey[] = [
  'endpoint_key_refused',
  'endpoint_no_credit',
  'endpoint_filtered',
  'endpoint_model_unknown',
];

/** Gets one whole reply out of an endpoint, by rewording what it refuses and retrying what fails. */
export class Channel {
  /** What got past a refusal that named no cause. It may have been luck, so it is not stored. */
  guess: Change = {};
  #hasAnswered = false;

  constructor(
    private readonly connection: Connection,
    private readonly fetch: Fetch,
    private readonly patience: Patience,
  ) {}

  async ask(
    given: Dialect,
    prompt: Prompt,
    schema: JsonSchema | undefined,
    context: CallContext,
  ): Promise<Result<Answer, ModelFault>> {
    const { connection, fetch } = this;
    const retries = new Retries(this.patience, context);
    const triedPaths = new Set<string>();
    const triedDialects = new Set<string>();
    let learned = given;
    let guess = this.guess;
    let unexplained: { notice: Notice; guesses: Change[] } | undefined;

    for (;;) {
      const dialect = { ...learned, ...guess };
      triedDialects.add(JSON.stringify(dialect));
      const body = requestBody(connection.endpoint, dialect, prompt, schema);
      const inputTokens = estimateTokens(readableText(body)) + (hasImage(body) ? IMAGE_TOKENS : 0);
      const outcome = await send(
        { connection, dialect, body, inputTokens, silenceMs: retries.silenceMs, fetch },
        context,
      );
      this.#hasAnswered ||= outcome.kind !== 'lost' || outcome.loss !== 'unreachable';

      if (outcome.kind === 'completed') {
        this.guess = guess;
        return checked({ completion: outcome.completion, dialect: learned }, readableText(body), connection);
      }
      if (outcome.kind === 'lost') {
        const reason = explainLoss(connection, outcome.loss);
        if (await retries.wait(reason, { firstContact: !this.#hasAnswered })) continue;
        return fail({ kind: 'endpoint', notice: reason });
      }

      const { refusal } = outcome;
      if (refusal.failedGeneration !== undefined)
        return ok({ completion: written(refusal.failedGeneration), dialect: learned });
      const cause = causeOf(refusal);
      const final = FINAL.includes(cause);
      if (!final && isTooLong(refusal)) return fail({ kind: 'context_length', limit: limitNamedIn(refusal) });

      const request = { connection, dialect, body };
      const change =
        (final ? undefined : lessonOf(refusal, request)) ?? wayIn(refusal, connection, dialect, triedPaths);
      // A change that a guess or the user's own fields undo would repeat the same request for ever.
      if (change && !triedDialects.has(JSON.stringify({ ...learned, ...change, ...guess }))) {
        learned = { ...learned, ...change };
        continue;
      }

      const reason = explainRefusal(connection, refusal);
      if (TRANSIENT.includes(cause) && (await retries.wait(reason, { askedMs: refusal.retryAfterMs }))) continue;
      if (cause !== 'endpoint_rejected') return fail({ kind: 'endpoint', notice: reason });
      unexplained ??= { notice: reason, guesses: guessesFor(request) };
      const next = unexplained.guesses.shift();
      if (!next) return fail({ kind: 'endpoint', notice: unexplained.notice });
      guess = { ...this.guess, ...next };
    }
  }
}

function checked(answer: Answer, sent: string, { url }: Connection): Result<Answer, ModelFault> {
  const { completion } = answer;
  const limit = silentLimit(sent, completion);
  if (limit) return fail({ kind: 'context_length', limit });
  if (!completion.refusal && !/^(content_filter|sensitive|refusal)/.test(completion.finishReason ?? ''))
    return ok(answer);
  const detail = completion.refusal || 'content_filter';
  return fail({ kind: 'endpoint', notice: notice('endpoint_filtered', { host: new URL(url.origin).host, detail }) });
}

function written(generation: string): Completion {
  const completion = new Completion();
  completion.content = generation;
  return completion;
}
