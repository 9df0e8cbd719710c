import type { Usage } from '../usage';
import { z } from '../zod';
import { fractionalTokens } from './tokens';

/** A field that is missing, null or of another type counts as absent: servers disagree on all three. */
function lenient<Schema extends z.ZodType>(schema: Schema): z.ZodCatch<z.ZodOptional<Schema>> {
  return schema.optional().catch(undefined);
}

const text = lenient(z.string());
const count = lenient(z.number().min(0));

const countsSchema = lenient(
  z.object({
    prompt_tokens: count,
    completion_tokens: count,
    total_tokens: count,
    prompt_tokens_details: lenient(z.object({ cached_tokens: count, cache_write_tokens: count })),
    prompt_cache_hit_tokens: count,
    cached_tokens: count,
    cache_creation_input_tokens: count,
    cost: count,
    is_byok: lenient(z.boolean()),
  }),
);

const functionSchema = lenient(z.object({ name: text, arguments: z.unknown().optional() }));

const messageSchema = lenient(
  z.object({
    content: lenient(z.union([z.string(), z.array(z.object({ text }))])),
    reasoning_content: text,
    reasoning: text,
    refusal: text,
    tool_calls: lenient(z.array(z.object({ index: count, id: text, function: functionSchema }))),
    function_call: functionSchema,
  }),
);

const chunkSchema = z.object({
  choices: lenient(
    z.array(z.object({ delta: messageSchema, message: messageSchema, finish_reason: text, usage: countsSchema })),
  ),
  usage: countsSchema,
  x_groq: lenient(z.object({ usage: countsSchema })),
  system_fingerprint: text,
});

export interface ToolCall {
  name: string;
  arguments: string;
}

/** A reply, whole or so far. A plain JSON answer is a stream of one chunk. */
export class Completion {
  content = '';
  reasoning = '';
  refusal = '';
  readonly toolCalls: (ToolCall & { id?: string })[] = [];
  finishReason?: string;
  usage?: Usage;
  charge?: number;
  fingerprint?: string;
  /** An estimate of all that the model has written, thinking included. */
  tokens = 0;
  readonly #latestCalls = new Map<number | undefined, Completion['toolCalls'][number]>();

  add(data: unknown): void {
    const chunk = chunkSchema.safeParse(data).data;
    const choice = chunk?.choices?.[0];
    this.finishReason = choice?.finish_reason || this.finishReason;
    this.fingerprint ??= chunk?.system_fingerprint;
    this.usage = toUsage(chunk?.usage ?? choice?.usage ?? chunk?.x_groq?.usage) ?? this.usage;
    // With the user's own provider key, OpenRouter names only its fee.
    if (!chunk?.usage?.is_byok) this.charge = chunk?.usage?.cost ?? this.charge;

    // Some streams repeat the whole message at their end.
    const message = this.tokens > 0 ? choice?.delta : (choice?.message ?? choice?.delta);
    if (!message) return;
    const { content = '' } = message;
    this.content += this.#counted(
      typeof content === 'string' ? content : content.map((part) => part.text ?? '').join(''),
    );
    this.reasoning += this.#counted(message.reasoning_content || message.reasoning || '');
    this.refusal += this.#counted(message.refusal ?? '');
    for (const call of message.tool_calls ?? []) this.#addCall(call.function, call.index, call.id);
    if (!message.tool_calls?.length) this.#addCall(message.function_call);
  }

  #counted(piece: string): string {
    this.tokens += fractionalTokens(piece);
    return piece;
  }

  #addCall(part: z.infer<typeof functionSchema>, index?: number, id?: string): void {
    if (!part) return;
    let call = this.#latestCalls.get(index);
    // Gemini and Ollama give every call the same index, or none: there a name after whole arguments starts the next.
    const startsAnother = part.name && call?.arguments && (id ? id !== call.id : index === undefined);
    if (!call || startsAnother) {
      call = { name: '', arguments: '', id };
      this.toolCalls.push(call);
      this.#latestCalls.set(index, call);
    }
    call.name ||= this.#counted(part.name ?? '');
    const written = part.arguments ?? '';
    call.arguments += this.#counted(typeof written === 'string' ? written : JSON.stringify(written));
  }
}

function toUsage(counts: z.infer<typeof countsSchema>): Usage | undefined {
  if (!counts?.prompt_tokens) return undefined;
  const input = counts.prompt_tokens;
  const details = counts.prompt_tokens_details;
  const cached = Math.min(input, details?.cached_tokens ?? counts.prompt_cache_hit_tokens ?? counts.cached_tokens ?? 0);
  const cacheWrite = Math.min(input - cached, details?.cache_write_tokens ?? counts.cache_creation_input_tokens ?? 0);
  // Gemini bills thinking as output, but counts it only in the total.
  const output = Math.max(counts.completion_tokens ?? 0, (counts.total_tokens ?? 0) - input);
  return { input, cached, ...(cacheWrite > 0 && { cacheWrite }), output, estimated: false };
}

const LEADING_THOUGHT = /^\s*<think>([\s\S]*?)(?:<\/think>|$)/;

/** What there is to show of an unfinished reply. */
export function previewOf(completion: Completion): { thinking: string; nextGoal: string } {
  const thought = LEADING_THOUGHT.exec(completion.content);
  const output = completion.toolCalls[0]?.arguments ?? completion.content.slice(thought?.[0].length);
  const goal = /"next_goal"\s*:\s*"((?:[^"\\\p{Cc}]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*)/u.exec(output)?.[1] ?? '';
  return { thinking: completion.reasoning || (thought?.[1] ?? ''), nextGoal: JSON.parse(`"${goal}"`) };
}

/** The answer of a plain-text reply, without the thinking before it, whose opening tag may be in the template. */
export function answerOf({ content }: Completion): string {
  if (LEADING_THOUGHT.test(content)) return content.replace(LEADING_THOUGHT, '').trim();
  const end = content.includes('<think>') ? null : /^<\/think>/m.exec(content);
  return content.slice(end ? end.index + end[0].length : 0).trim();
}
