import { readFileSync, writeFileSync } from 'node:fs';
import { z } from '../../../src/zod';
import { SUITES } from './catalog';
import { type Baseline, baselineSchema } from './score';

const FILE = new URL('baselines.json', import.meta.url);

export function loadBaselines(): Record<string, Baseline> {
  return z.record(z.string(), baselineSchema).parse(JSON.parse(readFileSync(FILE, 'utf8')));
}

/**
 * Keeps those of the controls that were not measured this time. One a line, so that a diff shows what changed.
 * Synchronous, because two apps may finish together.
 */
export function saveBaselines(measured: Record<string, Baseline>): void {
  const baselines = { ...loadBaselines(), ...measured };
  const ids = SUITES.flatMap(({ controls }) => controls.map(({ id }) => id)).filter((id) => baselines[id]);
  const lines = ids.sort().map((id) => `  "${id}": ${JSON.stringify(baselines[id])}`);
  writeFileSync(FILE, `{\n${lines.join(',\n')}\n}\n`);
}
