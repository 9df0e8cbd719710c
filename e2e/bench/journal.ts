import { appendFile, mkdir, readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { parseJson } from '../../src/llm/json';
import type { z } from '../../src/zod';

/** One result a line. A line that an interruption cut short is passed over, so its work is done again. */
export async function loadResults<Result>(file: string, schema: z.ZodType<Result>): Promise<Result[]> {
  const lines = (await readFile(file, 'utf8').catch(() => '')).split('\n');
  return lines.flatMap((line) => schema.safeParse(parseJson(line)).data ?? []);
}

export async function appendResult(file: string, result: object): Promise<void> {
  await mkdir(dirname(file), { recursive: true });
  await appendFile(file, `\n${JSON.stringify(result)}`);
}
