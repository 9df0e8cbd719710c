import { type Notice, notice } from '../notice';
import { fail, ok, type Result } from '../result';
import type { Usage } from '../usage';
import { Channel, type Negotiated } from './channel';
import { answerOf } from './completion';
import { type Fetch, toConnection } from './connection';
import type { CallMode, Dialect, DialectStore, Endpoint } from './endpoint';
import type { CallContext, JsonSchema, Model, ModelFault, Prompt, RawOutput } from './model';
import { modeAfterProse } from './negotiate';
import { guessesActions, ignoresFormat, readObject, readReply } from './reply';
import { usesTool } from './request-body';
import { RETRY_POLICY, type RetryPolicy } from './retry';
import { estimateTokens } from './tokens';

/** A schema that reaches the model takes at least this share of its estimate, however tersely it is rendered. */
const SHARE_OF_SEEN_SCHEMA = 0.3;

export interface ModelOptions {
  endpoint: Endpoint;
  dialects: DialectStore;
  fetch?: Fetch;
  retryPolicy?: Partial<RetryPolicy>;
}

/** Make one for each run, and a new one when the endpoint's settings change. */
export function createModel(options: ModelOptions): Model {
  return new EndpointModel(options);
}

class EndpointModel implements Model {
  readonly #endpoint: Endpoint;
  readonly #dialects: DialectStore;
  readonly #channel: Result<Channel, Notice>;
  /** The model answered with prose in every call mode, so trying them all again would only cost more. */
  #modesExhausted = false;
  #refusesResponseFormat = false;

  constructor({ endpoint, dialects, fetch = globalThis.fetch, retryPolicy }: ModelOptions) {
    this.#endpoint = endpoint;
    this.#dialects = dialects;
    const connection = toConnection(endpoint);
    if (!connection.ok) this.#channel = connection;
    else if (!endpoint.model.trim()) this.#channel = fail(notice('endpoint_model_missing'));
    else this.#channel = ok(new Channel(connection.value, fetch, { ...RETRY_POLICY, ...retryPolicy }));
  }

  async dialect(): Promise<Dialect> {
    const stored = await this.#dialects.load(this.#endpoint);
    return { ...this.#withOverride(stored), ...(this.#channel.ok && this.#channel.value.guess) };
  }

  async decide(prompt: Prompt, schema: JsonSchema, context: CallContext): Promise<Result<RawOutput, ModelFault>> {
    if (prompt.readReply) return this.#decideInOwnShape(prompt, prompt.readReply, schema, context);
    const stored = await this.#dialects.load(this.#endpoint);
    let dialect = this.#withOverride(stored);
    const ignoredModes: CallMode[] = [];
    for (;;) {
      const answer = await this.#ask(dialect, prompt, schema, context);
      if (!answer.ok) return answer;
      const { completion } = answer.value;
      dialect = answer.value.dialect;

      const output = readReply(completion, schema);
      if (usesTool(dialect.callMode) && guessesActions(output, schema))
        dialect = this.#withActionList(dialect, prompt, schema, completion.usage);
      if (output.ok) {
        this.#modesExhausted = false;
        await this.#remember(stored, settled(dialect, ignoredModes));
        return output;
      }

      if (output.error.kind === 'crowded_item') dialect = { strictTool: true, ...dialect };
      const ignored = ignoresFormat(completion, dialect.callMode);
      const lower = ignored && this.#mayStepDown() ? modeAfterProse(dialect.callMode) : undefined;
      if (!lower) {
        this.#modesExhausted ||= ignored;
        await this.#remember(
          stored,
          ignored ? { ...dialect, callMode: ignoredModes[0] ?? dialect.callMode } : settled(dialect, ignoredModes),
        );
        return fail({ kind: 'invalid_reply', problem: output.error.message });
      }
      ignoredModes.push(dialect.callMode);
      dialect = { ...dialect, callMode: lower };
    }
  }

  /** For a prompt with its own reply format. It uses no tool, so the learned call mode stays as it is. */
  async #decideInOwnShape(
    prompt: Prompt,
    read: NonNullable<Prompt['readReply']>,
    schema: JsonSchema,
    context: CallContext,
  ): Promise<Result<RawOutput, ModelFault>> {
    const stored = await this.#dialects.load(this.#endpoint);
    const isUnenforced = this.#refusesResponseFormat || this.#endpoint.callMode === 'prompt';
    const answer = await this.#ask(
      { ...stored, callMode: isUnenforced ? 'prompt' : 'json_schema' },
      prompt,
      schema,
      context,
    );
    if (!answer.ok) return answer;
    const { completion, dialect } = answer.value;
    this.#refusesResponseFormat = dialect.callMode === 'prompt';
    await this.#remember(stored, { ...dialect, callMode: stored.callMode });
    const object = readObject(completion);
    if (!object.ok) return fail({ kind: 'invalid_reply', problem: object.error.message });
    const output = read(object.value);
    return output.ok ? output : fail({ kind: 'invalid_reply', problem: output.error.message, code: output.error.code });
  }

  async complete(prompt: Prompt, context: CallContext): Promise<Result<string, ModelFault>> {
    const stored = await this.#dialects.load(this.#endpoint);
    const answer = await this.#ask(stored, prompt, undefined, context);
    if (!answer.ok) return answer;
    await this.#remember(stored, answer.value.dialect);
    const { completion } = answer.value;
    const text = answerOf(completion);
    if (!text) return fail({ kind: 'invalid_reply', problem: 'The reply was empty.' });
    return ok(
      completion.finishReason === 'length' ? `${text}\n[The answer was cut off here by the output limit.]` : text,
    );
  }

  async #ask(
    dialect: Dialect,
    prompt: Prompt,
    schema: JsonSchema | undefined,
    context: CallContext,
  ): Promise<Result<Negotiated, ModelFault>> {
    if (!this.#channel.ok) return fail({ kind: 'endpoint', notice: this.#channel.error });
    const answer = await this.#channel.value.ask(dialect, prompt, schema, context);
    if (answer.ok || answer.error.kind !== 'context_length' || answer.error.isRateLimit) return answer;
    // A size that the fixed prompt does not fit in is no use, and if it is wrong it would starve every later run.
    const { limit = 0 } = answer.error;
    if (limit > estimateTokens(prompt.system + JSON.stringify(schema ?? ''))) {
      const stored = await this.#dialects.load(this.#endpoint);
      await this.#remember(stored, { ...stored, contextTokens: limit });
    }
    return answer;
  }

  /** A model that guesses at actions may only have slipped, so the list is stored only if the token count agrees. */
  #withActionList(dialect: Dialect, prompt: Prompt, schema: JsonSchema, usage: Usage | undefined): Dialect {
    if (!usage && this.#channel.ok) this.#channel.value.guess.listsActions = true;
    const unseenBelow =
      estimateTokens(prompt.system + prompt.user) + estimateTokens(JSON.stringify(schema)) * SHARE_OF_SEEN_SCHEMA;
    return usage && usage.input < unseenBelow ? { ...dialect, listsActions: true } : dialect;
  }

  #withOverride(dialect: Dialect): Dialect {
    return { ...dialect, callMode: this.#endpoint.callMode ?? dialect.callMode };
  }

  #mayStepDown(): boolean {
    const guessed = this.#channel.ok && this.#channel.value.guess.callMode;
    return !this.#endpoint.callMode && !guessed && !this.#modesExhausted;
  }

  async #remember(stored: Dialect, learned: Dialect): Promise<void> {
    const dialect = this.#endpoint.callMode ? { ...learned, callMode: stored.callMode } : learned;
    if (JSON.stringify(dialect) !== JSON.stringify(stored)) await this.#dialects.save(this.#endpoint, dialect);
  }
}

/** The dialect to keep after a mode worked. It replaces a stricter one only on the second prose reply in a row. */
function settled({ slipped, ...dialect }: Dialect, ignoredModes: CallMode[]): Dialect {
  const [only, second] = ignoredModes;
  return only && !second && !slipped ? { ...dialect, callMode: only, slipped: true } : dialect;
}
