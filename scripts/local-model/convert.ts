import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from '../../src/zod';
import { type Metadata, type Tensor, writeGguf } from './gguf';
import { readSafetensors } from './safetensors';

// Converts the SmolLM2 family and its fine-tunes: plain Llama layers in bfloat16, with a byte-level BPE tokenizer.
// That spares their users Python and PyTorch, which llama.cpp's converter for every other architecture needs.

export const DESCRIPTION_FILES = ['config.json', 'tokenizer.json', 'tokenizer_config.json'];

const configSchema = z.object({
  model_type: z.literal('llama'),
  torch_dtype: z.literal('bfloat16').optional(),
  rope_scaling: z.null().optional(),
  rope_theta: z.number(),
  rms_norm_eps: z.number(),
  hidden_size: z.number(),
  intermediate_size: z.number(),
  max_position_embeddings: z.number(),
  num_attention_heads: z.number(),
  num_key_value_heads: z.number(),
  num_hidden_layers: z.number(),
  vocab_size: z.number(),
  bos_token_id: z.number(),
  eos_token_id: z.number(),
});

const descriptionSchema = z.tuple([
  configSchema,
  z.object({
    pre_tokenizer: z.object({
      pretokenizers: z.tuple([z.object({ type: z.literal('Digits') }), z.object({ type: z.literal('ByteLevel') })]),
    }),
    added_tokens: z.array(z.object({ id: z.number(), content: z.string(), special: z.boolean() })),
    model: z.object({
      type: z.literal('BPE'),
      vocab: z.record(z.string(), z.number()),
      merges: z.array(z.union([z.string(), z.array(z.string()).transform((pair) => pair.join(' '))])),
    }),
  }),
  z.object({ chat_template: z.string() }),
]);
type Description = z.infer<typeof descriptionSchema>;

const TOKEN_TYPES = { normal: 1, control: 3, userDefined: 4 };

const GGUF_NAMES: Record<string, string> = {
  embed_tokens: 'token_embd',
  norm: 'output_norm',
  lm_head: 'output',
  input_layernorm: 'attn_norm',
  post_attention_layernorm: 'ffn_norm',
  q_proj: 'attn_q',
  k_proj: 'attn_k',
  v_proj: 'attn_v',
  o_proj: 'attn_output',
  gate_proj: 'ffn_gate',
  up_proj: 'ffn_up',
  down_proj: 'ffn_down',
};

/** Reads the small files that describe a model, and throws if it is not one that can be converted. */
export async function readDescription(folder: string): Promise<Description> {
  const files = DESCRIPTION_FILES.map(async (name) => JSON.parse(await readFile(join(folder, name), 'utf8')));
  const parsed = descriptionSchema.safeParse(await Promise.all(files));
  if (parsed.success) return parsed.data;
  throw new Error(
    `This model has no GGUF file, and only models built like SmolLM2 can be converted here (its ${parsed.error.issues[0]?.path.slice(1).join('.')} differs). Name a GGUF repository or file instead.`,
  );
}

export async function convertToGguf(folder: string, ggufPath: string): Promise<void> {
  const description = await readDescription(folder);
  const shards = (await readdir(folder)).filter((name) => name.endsWith('.safetensors'));
  const tensors = (await Promise.all(shards.map((name) => readSafetensors(join(folder, name))))).flat();
  const converted = tensors.map((tensor) => convertTensor(tensor, description[0]));
  await writeGguf(ggufPath, metadataOf(description), converted);
}

function metadataOf([config, tokenizer, { chat_template }]: Description): Metadata {
  const tokens = Array.from({ length: config.vocab_size }, (_, id) => `[PAD${id}]`);
  const tokenTypes = new Int32Array(config.vocab_size).fill(TOKEN_TYPES.normal);
  for (const [token, id] of Object.entries(tokenizer.model.vocab)) tokens[id] = token;
  for (const { id, content, special } of tokenizer.added_tokens) {
    tokens[id] = content;
    tokenTypes[id] = special ? TOKEN_TYPES.control : TOKEN_TYPES.userDefined;
  }
  return {
    'general.architecture': 'llama',
    'llama.block_count': { uint32: config.num_hidden_layers },
    'llama.context_length': { uint32: config.max_position_embeddings },
    'llama.embedding_length': { uint32: config.hidden_size },
    'llama.feed_forward_length': { uint32: config.intermediate_size },
    'llama.attention.head_count': { uint32: config.num_attention_heads },
    'llama.attention.head_count_kv': { uint32: config.num_key_value_heads },
    'llama.attention.layer_norm_rms_epsilon': { float32: config.rms_norm_eps },
    'llama.rope.freq_base': { float32: config.rope_theta },
    'tokenizer.ggml.model': 'gpt2',
    'tokenizer.ggml.pre': 'smollm',
    'tokenizer.ggml.tokens': tokens,
    'tokenizer.ggml.token_type': tokenTypes,
    'tokenizer.ggml.merges': tokenizer.model.merges,
    'tokenizer.ggml.bos_token_id': { uint32: config.bos_token_id },
    'tokenizer.ggml.eos_token_id': { uint32: config.eos_token_id },
    'tokenizer.ggml.add_bos_token': false,
    'tokenizer.chat_template': chat_template,
  };
}

function convertTensor(tensor: Tensor, config: z.infer<typeof configSchema>): Tensor {
  const role = GGUF_NAMES[/(\w+)\.weight$/.exec(tensor.name)?.[1] ?? ''];
  if (!role || tensor.type !== 'BF16')
    throw new Error(`The tensor ${tensor.name} (${tensor.type}) cannot be converted.`);
  const layer = /\.layers\.(\d+)\./.exec(tensor.name)?.[1];
  const named = { ...tensor, name: layer ? `blk.${layer}.${role}.weight` : `${role}.weight` };
  if (tensor.shape.length === 1) return { ...named, type: 'F32', read: async () => widen(await tensor.read()) };
  if (role !== 'attn_q' && role !== 'attn_k') return named;
  const headRows = config.hidden_size / config.num_attention_heads;
  return { ...named, read: async () => interleaveHalves(await tensor.read(), headRows, config.hidden_size * 2) };
}

/** llama.cpp wants its norms in float32, of which bfloat16 is the upper half. */
function widen(bfloat16: Buffer): Buffer {
  const float32 = Buffer.alloc(bfloat16.length * 2);
  for (let at = 0; at < bfloat16.length; at += 2) bfloat16.copy(float32, at * 2 + 2, at, at + 2);
  return float32;
}

/** Rotary embeddings pair a head's two halves in Transformers, and neighbouring rows in llama.cpp. */
function interleaveHalves(matrix: Buffer, headRows: number, rowBytes: number): Buffer {
  const interleaved = Buffer.alloc(matrix.length);
  for (let row = 0; row * rowBytes < matrix.length; row++) {
    const inHead = row % headRows;
    const source = row - inHead + (inHead % 2) * (headRows / 2) + Math.floor(inHead / 2);
    matrix.copy(interleaved, row * rowBytes, source * rowBytes, (source + 1) * rowBytes);
  }
  return interleaved;
}
