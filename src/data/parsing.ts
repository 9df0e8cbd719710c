// The way to the libraries that parse a user's files. They are large and slow, so they load on first use.
import { notice } from '../notice';
import { fail, ok, type Result } from '../result';
import type { ParseJobs, TableReading } from './parse-file';

export type { ParseJobs, TableReading };
export type ParseRequest = {
  [Job in keyof ParseJobs]: { job: Job; request: ParseJobs[Job]['request'] };
}[keyof ParseJobs];
/** It fails if the job threw, or took too long. */
export type RunParseJob = <Job extends keyof ParseJobs>(
  job: Job,
  request: ParseJobs[Job]['request'],
) => Promise<Result<ParseJobs[Job]['reply'], string>>;

let runJob: RunParseJob = async (job, request) => ok(await (await import('./parse-file')).localParsers[job](request));

/** The service worker cannot load code later, and the panel must not freeze, so both have another thread parse. */
export function parseWith(run: RunParseJob): void {
  runJob = run;
}

/** In the encoding that the user chose for the file, if any. */
export async function readText(file: File): Promise<string> {
  const text = await runJob('text', file);
  if (!text.ok) throw new Error(`${file.name} could not be read: ${text.error}`);
  return text.value;
}

export async function readTableFile(file: File, variables: string[] = []): Promise<TableReading> {
  const reading = await runJob('tables', { file, variables });
  return reading.ok ? reading.value : { tables: fail(notice('table_unreadable', { detail: reading.error })) };
}
