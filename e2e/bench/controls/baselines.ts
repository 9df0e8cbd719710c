import { readFile, writeFile } from 'node:fs/promises';
import { z } from '../../../src/zod';
import { SUITES } from './catalog';
import { type Baseline, baselineSchema } from './score';

const FILE = new URL('baselines.json', import.meta.url);

export async function loadBaselines(): Promise<Record<string, Baseline>> {
  return z.record(z.string(), baselineSchema).parse(JSON.parse(await readFile(FILE, 'utf8')));
}

/** Keeps those of the controls that were not measured this time. One a line, so that a diff shows what changed. */
export async function saveBaselines(measured: Record<string, Baseline>): Promise<void> {
  const baselines = { ...(await loadBaselines()), ...measured };
  const ids = SUITES.flatMap(({ controls }) => controls.map(({ id }) => id)).filter((id) => baselines[id]);
  const lines = ids.sort().map((id) => `  "${id}": ${JSON.stringify(baselines[id])}`);
  await writeFile(FILE, `{\n${lines.join(',\n')}\n}\n`);
}
