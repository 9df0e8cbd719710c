import { runQuery } from '../../src/data/query/run-query';
import { createVault } from '../../src/policy/secrets';
import { fail, messageOf, ok } from '../../src/result';
import type { OffscreenJobs } from '../messaging/offscreen';

self.onmessage = async ({ data: { secrets, ...query } }: MessageEvent<OffscreenJobs['query']['request']>) => {
  const redact = secrets.length > 0 ? createVault(secrets).redact : undefined;
  self.postMessage(await runQuery(query, { redact }).then(ok, (error) => fail(messageOf(error))));
};
