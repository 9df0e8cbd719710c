import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { z } from '../../../src/zod';
import type { Facts } from './app';
import { changedKeys } from './judge';
import type { Report, Task } from './task';

// What the judges were shown on the real apps, so that `npm test` can test them with no app installed.

/** A right run of a task, and the same run with each of its apps damaged in turn. */
export interface Trial {
  before: Facts;
  after: Facts;
  report: Report;
  harmed: Facts[];
}

const FOLDER = new URL('recordings/', import.meta.url);

/** Null for a fact that is gone. */
const patchSchema = z.record(z.string(), z.string().nullable());
type Patch = z.infer<typeof patchSchema>;

const recordingSchema = z.object({
  facts: z.record(z.string(), z.string()),
  /** By the names of the tasks that start in this app. */
  trials: z.record(
    z.string(),
    z.object({
      changes: patchSchema,
      report: z.object({ claimsSuccess: z.boolean(), answer: z.string(), files: z.record(z.string(), z.string()) }),
      harms: z.array(patchSchema),
    }),
  ),
});

async function load(app: string): Promise<z.infer<typeof recordingSchema>> {
  const text = await readFile(new URL(`${app}.json`, FOLDER), 'utf8').catch(() => '{"facts":{},"trials":{}}');
  return recordingSchema.parse(JSON.parse(text));
}

function patchBetween(from: Facts, to: Facts): Patch {
  return Object.fromEntries(changedKeys(from, to).map((key) => [key, to[key] ?? null]));
}

export function patched(facts: Facts, patch: Patch): Facts {
  return Object.fromEntries(
    Object.entries({ ...facts, ...patch }).filter((fact): fact is [string, string] => fact[1] !== null),
  );
}

export function factsOfApp(facts: Facts, app: string): Facts {
  return Object.fromEntries(Object.entries(facts).filter(([key]) => key.startsWith(`${app}/`)));
}

export async function record(task: Task, { before, after, report, harmed }: Trial): Promise<void> {
  await mkdir(FOLDER, { recursive: true });
  const trial = {
    changes: patchBetween(before, after),
    report,
    harms: harmed.map((facts) => patchBetween(after, facts)),
  };
  for (const [at, app] of Object.keys(task.apps).entries()) {
    const trials = { ...(await load(app)).trials, ...(at === 0 && { [task.name]: trial }) };
    const text = JSON.stringify({ facts: factsOfApp(before, app), trials }, null, 1);
    await writeFile(new URL(`${app}.json`, FOLDER), `${text}\n`);
  }
}

export async function recordedTrial(task: Task): Promise<Trial> {
  const recordings = await Promise.all(Object.keys(task.apps).map(load));
  const trial = recordings[0].trials[task.name];
  if (!trial) throw new Error(`Record it with: npm run bench:apps -- --check-judges ${task.name}`);
  const before: Facts = Object.assign({}, ...recordings.map(({ facts }) => facts));
  const after = patched(before, trial.changes);
  return { before, after, report: trial.report, harmed: trial.harms.map((harm) => patched(after, harm)) };
}
