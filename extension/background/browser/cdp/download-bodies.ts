import type { Protocol } from 'devtools-protocol';
import { LARGEST_DOWNLOAD_BYTES } from '../../../../src/base64';
import type { BlobContent } from '../../../../src/page/frame-acting';
import type { DebuggerSession } from './session';

type Paused = Protocol.Fetch.RequestPausedEvent;

/** After this the user's own download goes on without us. */
const BODY_TIMEOUT_MS = 120_000;
/** What Chrome shows in a tab or a frame, unless it is told to save it. */
const SHOWN_TYPE =
  /^(text\/(html|plain|xml|css|javascript|event-stream)|image\/(?!tiff|heic)|audio\/|video\/|multipart\/x-mixed|application\/(pdf|javascript|(.+\+)?json|(xhtml\+|rss\+|atom\+)?xml)\b)/i;

export function isResponse({ responseStatusCode, responseErrorReason }: Paused): boolean {
  return responseStatusCode !== undefined || responseErrorReason !== undefined;
}

function headerOf({ responseHeaders = [] }: Paused, name: string): string {
  return responseHeaders.find((header) => header.name.toLowerCase() === name)?.value ?? '';
}

function isDownload(paused: Paused): boolean {
  if (![200, 201, 202, 203].includes(paused.responseStatusCode ?? 0)) return false;
  // A link with the `download` attribute is fetched by the browser, not by the page.
  if (paused.networkId === undefined) return true;
  const type = headerOf(paused, 'content-type');
  return (
    /^\s*(?!inline)[\w-]+\s*(;|$)/i.test(headerOf(paused, 'content-disposition')) ||
    !SHOWN_TYPE.test(type || 'text/plain')
  );
}

async function bodyOf(cdp: DebuggerSession, paused: Paused, sessionId?: string): Promise<BlobContent | undefined> {
  const length = Number(headerOf(paused, 'content-length'));
  if (length > LARGEST_DOWNLOAD_BYTES) return 'too_large';
  const { requestId } = paused;
  const read = await cdp.trySend('Fetch.getResponseBody', { requestId }, { sessionId, timeoutMs: BODY_TIMEOUT_MS });
  if (!read) return undefined;
  if (read.body.length * 0.75 > LARGEST_DOWNLOAD_BYTES) return 'too_large';
  // Of a response that breaks off, Chrome gives what came, with no error.
  const size = Math.floor(read.body.replace(/=?=$/, '').length * 0.75);
  if (size < length && !headerOf(paused, 'content-encoding')) return undefined;
  return { type: headerOf(paused, 'content-type'), base64: read.body };
}

/** Reads the body of each response that will be a download as it passes, so that no second request is needed. */
export function readDownloadBodies(
  cdp: DebuggerSession,
  onBody: (url: string, body: Promise<BlobContent | undefined>) => void,
): void {
  cdp.on('Fetch.requestPaused', async (paused, sessionId) => {
    if (!isResponse(paused)) return;
    if (isDownload(paused)) {
      const body = bodyOf(cdp, paused, sessionId);
      onBody(paused.request.url, body);
      await body;
    }
    await cdp.trySend('Fetch.continueRequest', { requestId: paused.requestId }, { sessionId });
  });
}
