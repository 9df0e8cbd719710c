import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { z } from '../../src/zod';
import type { Tensor } from './gguf';

const tableSchema = z.record(
  z.string(),
  z.object({
    dtype: z.enum(['F32', 'F16', 'BF16']),
    shape: z.array(z.number()),
    data_offsets: z.tuple([z.number(), z.number()]),
  }),
);

/** A safetensors file is the length of a JSON table, the table, then the tensors' bytes. */
export async function readSafetensors(path: string): Promise<Tensor[]> {
  const slice = (start: number, end: number): Promise<Buffer> =>
    buffer(createReadStream(path, { start, end: end - 1, highWaterMark: 1 << 24 }));
  const dataStart = 8 + Number((await slice(0, 8)).readBigUInt64LE());
  const { __metadata__, ...table } = JSON.parse(String(await slice(8, dataStart)));
  return Object.entries(tableSchema.parse(table)).map(
    ([
      name,
      {
        dtype,
        shape,
        data_offsets: [start, end],
      },
    ]) => ({
      name,
      type: dtype,
      shape,
      read: () => slice(dataStart + start, dataStart + end),
    }),
  );
}
