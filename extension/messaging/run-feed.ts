import type { ModelProgress } from '../../src/llm/model';
import type { RunEvent } from '../../src/run/events';
import type { RunSummary } from '../../src/run/summary';

/** The worker to extension pages. */
export type FeedMessage =
  /** Sent once the events are stored. After a gap in `seq`, read the rest from storage. */
  | { type: 'events'; summary: RunSummary; events: RunEvent[] }
  /** Of the model call in flight; never stored. */
  | { type: 'progress'; runId: string; progress: ModelProgress }
  | { type: 'deleted'; runIds: string[] };

// A BroadcastChannel reaches only the extension's own origin, and needs no reconnecting when the worker restarts.
const channel = new BroadcastChannel('runs');

export function publish(message: FeedMessage): void {
  channel.postMessage(message);
}

export function subscribe(listener: (message: FeedMessage) => void, signal?: AbortSignal): void {
  channel.addEventListener('message', ({ data }: MessageEvent<FeedMessage>) => listener(data), { signal });
}

const STREAM_INTERVAL_MS = 60;

/** A stream reports every chunk, and each report holds all the text so far, so most can be skipped. */
export function progressPublisher(runId: string): (progress: ModelProgress) => void {
  let latest: ModelProgress | undefined;
  let isResting = false;
  const sendLatest = (): void => {
    isResting = latest !== undefined;
    if (!latest) return;
    publish({ type: 'progress', runId, progress: latest });
    latest = undefined;
    setTimeout(sendLatest, STREAM_INTERVAL_MS);
  };
  return (progress) => {
    latest = progress;
    if (!isResting) sendLatest();
  };
}
