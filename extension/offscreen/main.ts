import { fail, messageOf, ok } from '../../src/result';
import {
  OFFSCREEN_CHANNEL,
  type OffscreenJobs,
  type OffscreenReply,
  type OffscreenRequest,
} from '../messaging/offscreen';
import { askOnce, parseInThread } from '../parsing/threads';

async function work({ job, request }: OffscreenRequest): Promise<OffscreenReply> {
  // In a thread of its own, which ends with this document whatever SQLite is doing.
  if (job === 'query')
    return askOnce<OffscreenJobs['query']['reply']>(
      new Worker(new URL('./query-worker.ts', import.meta.url), { type: 'module' }),
      request,
    );
  if (job !== 'pdf') return parseInThread(job, request);
  const { readPdfText } = await import('./pdf-text');
  return ok(await readPdfText(request));
}

const channel = new BroadcastChannel(OFFSCREEN_CHANNEL + location.search);
channel.onmessage = async ({ data }: MessageEvent<OffscreenRequest>) => {
  channel.postMessage(await work(data).catch((error) => fail(messageOf(error))));
};
