import type { ParseJobs, RunParseJob } from '../../src/data/parsing';
import { fail, type Result } from '../../src/result';

/** Ends the worker once it has answered, which frees its memory. */
export function askOnce<Reply>(worker: Worker, request: unknown): Promise<Result<Reply, string>> {
  worker.postMessage(request);
  return new Promise<Result<Reply, string>>((resolve) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => resolve(fail(message || 'its thread did not start'));
  }).finally(() => worker.terminate());
}

export const parseInThread: RunParseJob = (job, request) =>
  askOnce<ParseJobs[typeof job]['reply']>(
    new Worker(new URL('./parse-worker.ts', import.meta.url), { type: 'module' }),
    { job, request },
  );
