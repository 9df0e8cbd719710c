import type { Notice } from '../notice';
import type { FailureCode, Result } from '../result';
import type { Dialect } from './endpoint';
import type { Exchange } from './exchange';
import type { JsonObject } from './json';

/** The part of JSON Schema that every endpoint accepts. */
export type JsonSchema = {
  type?: string;
  description?: string;
  properties?: Record<string, JsonSchema>;
  required?: string[];
  items?: JsonSchema;
  enum?: string[];
  anyOf?: JsonSchema[];
  [keyword: string]: unknown;
};

/** One system message and one user message, which every chat template accepts. */
export interface Prompt {
  system: string;
  user: string;
  /**
   * Given if later requests will repeat the system message: the offsets in `user`, ascending, up to which they will
   * repeat that too. An offset stays in the list for as long as the text before it stays the same.
   */
  stableUpTo?: number[];
  /** A data URL. It is left out, and the dialect says so afterwards, if the model takes no images. */
  image?: string;
  /**
   * Given if the prompt itself explains a reply of another shape than `AgentOutput`, and turns that into one. The schema
   * is then sent as it is, as the response format, for the server to enforce.
   */
  readReply?(reply: JsonObject): Result<RawOutput>;
}

/** A reply in the shape of `AgentOutput`, repaired where its meaning was certain. The agent validates each action. */
export interface RawOutput {
  current_state: { evaluation_previous_goal: string; memory: string; next_goal: string };
  /** At least one, each with exactly one key, the name of an action in the schema. */
  action: Record<string, unknown>[];
}

export type ModelFault =
  /** The model is told `problem` and asked again. */
  | { kind: 'invalid_reply'; problem: string; code?: FailureCode }
  /** The request must shrink. `limit` is the context size, or a rate limit that one request may not pass, if known. */
  | { kind: 'context_length'; limit?: number; isRateLimit?: true }
  /** Retries are spent or pointless; the user has to act. */
  | { kind: 'endpoint'; notice: Notice };

export type ModelProgress =
  /** Everything received so far of each. */
  | { type: 'streaming'; thinking: string; nextGoal: string }
  | { type: 'retrying'; at: number; attempt: number; reason: Notice };

export interface CallContext {
  /** Aborting rejects the call with the signal's reason. */
  signal: AbortSignal;
  /** What the caller may still spend. A reply that goes past it is cut off, and is an invalid one. */
  tokensLeft?(): number;
  onProgress?(progress: ModelProgress): void;
  /** Called for every HTTP request, before the call settles: retries, negotiation and aborted ones too. */
  onExchange?(exchange: Exchange): void;
}

export interface Model {
  /** Asks for one `AgentOutput`. `schema` is its portable JSON schema; `action.items` lists one property an action. */
  decide(prompt: Prompt, schema: JsonSchema, context: CallContext): Promise<Result<RawOutput, ModelFault>>;
  /** Asks for plain text. */
  complete(prompt: Prompt, context: CallContext): Promise<Result<string, ModelFault>>;
  dialect(): Promise<Dialect>;
}
