import { fail, messageOf, ok } from '../../src/result';
import {
  OFFSCREEN_CHANNEL,
  type OffscreenJobs,
  type OffscreenReply,
  type OffscreenRequest,
} from '../messaging/offscreen';

/** In a thread of its own, which ends with this document whatever SQLite is doing. */
function query(request: OffscreenJobs['query']['request']): Promise<OffscreenReply> {
  const worker = new Worker(new URL('./query-worker.ts', import.meta.url), { type: 'module' });
  worker.postMessage(request);
  return new Promise<OffscreenReply>((resolve) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => resolve(fail(message || 'SQLite did not start'));
  }).finally(() => worker.terminate());
}

async function work({ job, request }: OffscreenRequest): Promise<OffscreenReply> {
  if (job === 'query') return query(request);
  const { readPdfText } = await import('./pdf-text');
  return ok(await readPdfText(request));
}

const channel = new BroadcastChannel(OFFSCREEN_CHANNEL + location.search);
channel.onmessage = async ({ data }: MessageEvent<OffscreenRequest>) => {
  channel.postMessage(await work(data).catch((error) => fail(messageOf(error))));
};
