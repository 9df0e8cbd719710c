import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { convertToGguf } from './convert';

const config = {
  model_type: 'llama',
  rope_theta: 10_000,
  rms_norm_eps: 1e-5,
  hidden_size: 4,
  intermediate_size: 4,
  max_position_embeddings: 16,
  num_attention_heads: 1,
  num_key_value_heads: 1,
  num_hidden_layers: 1,
  vocab_size: 2,
  bos_token_id: 0,
  eos_token_id: 0,
};
const tokenizer = {
  pre_tokenizer: { pretokenizers: [{ type: 'Digits' }, { type: 'ByteLevel' }] },
  added_tokens: [{ id: 0, content: '<end>', special: true }],
  model: { type: 'BPE', vocab: { ab: 1 }, merges: [['a', 'b']] },
};

it('renames tensors, interleaves the rows of a query head and widens the norms', async () => {
  const folder = await mkdtemp(join(tmpdir(), 'tabhand-convert-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const rows = (order) => Buffer.concat(order.map((row) => Buffer.alloc(8, row)));
  const norm = Buffer.from(Uint16Array.of(0x3f80, 0x4000, 0xbf80, 0x3f00).buffer);
  const table = JSON.stringify({
    'model.layers.0.self_attn.q_proj.weight': { dtype: 'BF16', shape: [4, 4], data_offsets: [0, 32] },
    'model.norm.weight': { dtype: 'BF16', shape: [4], data_offsets: [32, 40] },
  });
  const length = Buffer.from(BigUint64Array.of(BigInt(table.length)).buffer);
  await writeFile(join(folder, 'model.safetensors'), [length, table, rows([0, 1, 2, 3]), norm]);
  await writeFile(join(folder, 'config.json'), JSON.stringify(config));
  await writeFile(join(folder, 'tokenizer.json'), JSON.stringify(tokenizer));
  await writeFile(join(folder, 'tokenizer_config.json'), JSON.stringify({ chat_template: '{{ messages }}' }));

  await convertToGguf(folder, join(folder, 'model.gguf'));

  const gguf = await readFile(join(folder, 'model.gguf'));
  expect(gguf.toString('latin1')).toMatch(/^GGUF.*<end>.*a b.*blk\.0\.attn_q\.weight.*output_norm\.weight/s);
  expect(gguf.length % 32).toBe(0);
  expect(gguf.subarray(-64, -32)).toEqual(rows([0, 2, 1, 3]));
  expect([0, 4, 8, 12].map((at) => gguf.subarray(-32).readFloatLE(at))).toEqual([1, 2, -1, 0.5]);
});
