import type { ParseJobs } from '../../src/data/parsing';
import type { Query, QueryReply } from '../../src/data/query/query';
import type { Secret } from '../../src/policy/secrets';
import type { Result } from '../../src/result';

/** Unlike a port, a broadcast channel carries files, and no content script can reach it. */
export const OFFSCREEN_CHANNEL = 'offscreen';

/** What the worker has the offscreen document do. Each document does one job. */
export interface OffscreenJobs extends ParseJobs {
  /** `url` is where the file was fetched from, after redirects. */
  pdf: { request: string | File; reply: Result<{ text: string; url?: string }> };
  query: { request: Query & { secrets: Secret[] }; reply: QueryReply };
}

export type JobName = keyof OffscreenJobs;
export type OffscreenRequest = { [Name in JobName]: { job: Name; request: OffscreenJobs[Name]['request'] } }[JobName];
/** It fails if the job threw. */
export type OffscreenReply<Name extends JobName = JobName> = Result<OffscreenJobs[Name]['reply'], string>;
