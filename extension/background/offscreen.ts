import type { RunParseJob } from '../../src/data/parsing';
import { fail, failure } from '../../src/result';
import type { FileEngines } from '../../src/run/run';
import { abortable, TIMED_OUT, within } from '../../src/time';
import { type JobName, OFFSCREEN_CHANNEL, type OffscreenJobs, type OffscreenReply } from '../messaging/offscreen';

const PAGE = 'extension/offscreen/index.html';
const JOBS: Record<JobName, { seconds: number; justification: string }> = {
  pdf: { seconds: 180, justification: 'Read the text of a PDF' },
  // SQLite ends a statement sooner. This covers reading the files, and one step that never returns.
  query: { seconds: 45, justification: 'Run a query over files' },
  tables: { seconds: 45, justification: 'Read a table file' },
  text: { seconds: 45, justification: 'Decode a text file' },
};

async function runAlone<Name extends JobName>(
  job: Name,
  request: OffscreenJobs[Name]['request'],
  signal: AbortSignal,
): Promise<OffscreenReply<Name>> {
  const { seconds, justification } = JOBS[job];
  // A channel of its own, so that a late reply to a job that was stopped is not taken for this one's.
  const search = `?${crypto.randomUUID()}`;
  const channel = new BroadcastChannel(OFFSCREEN_CHANNEL + search);
  const replied = new Promise<OffscreenReply<Name>>((resolve) => {
    channel.onmessage = ({ data }) => resolve(data);
  });
  // One may be left from a worker that died.
  await chrome.offscreen.closeDocument().catch(() => {});
  try {
    await chrome.offscreen.createDocument({ url: PAGE + search, reasons: ['WORKERS'], justification });
    channel.postMessage({ job, request });
    const reply = await within(seconds * 1000, replied, signal);
    return reply === TIMED_OUT ? fail(`it was ended after ${seconds} seconds`) : reply;
  } finally {
    channel.close();
    await chrome.offscreen.closeDocument().catch(() => {});
  }
}

/** There can be only one offscreen document, so jobs take turns. Closing it ends the job and frees its memory. */
function runOffscreen<Name extends JobName>(
  job: Name,
  request: OffscreenJobs[Name]['request'],
  signal: AbortSignal,
): Promise<OffscreenReply<Name>> {
  return abortable(
    navigator.locks.request('offscreen', { signal }, () => runAlone(job, request, signal)),
    signal,
  );
}

export async function pdfText(source: string | File, signal: AbortSignal): Promise<OffscreenJobs['pdf']['reply']> {
  const reply = await runOffscreen('pdf', source, signal);
  return reply.ok ? reply.value : failure('error', `The PDF could not be read: ${reply.error}`);
}

/** Its time limit ends it. A run that is stopped meanwhile does not wait for it. */
export const parseOffscreen: RunParseJob = (job, request) => runOffscreen(job, request, new AbortController().signal);

export const fileEngines: FileEngines = {
  pdfText,
  async query(query, secrets, signal) {
    const reply = await runOffscreen('query', { ...query, secrets }, signal);
    return reply.ok ? reply.value : fail({ message: `The query failed: ${reply.error}.`, fileNames: [] });
  },
};
