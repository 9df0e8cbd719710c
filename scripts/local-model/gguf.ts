import { open } from 'node:fs/promises';

// A writer for version 3 of llama.cpp's model format: metadata, a table of tensors, then their bytes.

const ALIGNMENT = 32;
const VALUE_TYPES = { uint32: 4, int32: 5, float32: 6, bool: 7, string: 8, array: 9 };
const TENSOR_TYPES = { F32: 0, F16: 1, BF16: 30 };

export type Metadata = Record<
  string,
  string | boolean | string[] | Int32Array | { uint32: number } | { float32: number }
>;

export interface Tensor {
  name: string;
  type: keyof typeof TENSOR_TYPES;
  /** Outermost dimension first. */
  shape: number[];
  read(): Promise<Buffer>;
}

/** Holds one tensor in memory at a time. */
export async function writeGguf(path: string, metadata: Metadata, tensors: Tensor[]): Promise<void> {
  const parts = [Buffer.from('GGUF'), uint32(3), uint64(tensors.length), uint64(Object.keys(metadata).length)];
  for (const [key, value] of Object.entries(metadata)) parts.push(text(key), typed(value));
  let offset = 0;
  for (const { name, type, shape } of tensors) {
    parts.push(text(name), uint32(shape.length), ...shape.toReversed().map(uint64));
    parts.push(uint32(TENSOR_TYPES[type]), uint64(offset));
    offset += aligned(shape.reduce((bytes, length) => bytes * length, type === 'F32' ? 4 : 2));
  }
  const file = await open(path, 'w');
  const append = (bytes: Buffer): Promise<void> => file.writeFile(Buffer.concat([bytes], aligned(bytes.length)));
  try {
    await append(Buffer.concat(parts));
    for (const tensor of tensors) await append(await tensor.read());
  } finally {
    await file.close();
  }
}

function aligned(length: number): number {
  return Math.ceil(length / ALIGNMENT) * ALIGNMENT;
}

function typed(value: Metadata[string]): Buffer {
  const tagged = (type: keyof typeof VALUE_TYPES, parts: Buffer[]): Buffer =>
    Buffer.concat([uint32(VALUE_TYPES[type]), ...parts]);
  if (typeof value === 'string') return tagged('string', [text(value)]);
  if (typeof value === 'boolean') return tagged('bool', [Buffer.of(Number(value))]);
  if ('uint32' in value) return tagged('uint32', [uint32(value.uint32)]);
  if ('float32' in value) return tagged('float32', [Buffer.from(Float32Array.of(value.float32).buffer)]);
  const count = uint64(value.length);
  if (Array.isArray(value)) return tagged('array', [uint32(VALUE_TYPES.string), count, ...value.map(text)]);
  return tagged('array', [uint32(VALUE_TYPES.int32), count, Buffer.from(value.buffer)]);
}

function uint32(value: number): Buffer {
  return Buffer.from(Uint32Array.of(value).buffer);
}

function uint64(value: number): Buffer {
  return Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
}

function text(value: string): Buffer {
  return Buffer.concat([uint64(Buffer.byteLength(value)), Buffer.from(value)]);
}
