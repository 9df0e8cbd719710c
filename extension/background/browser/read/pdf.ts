import browser from 'webextension-polyfill';
import { failure, messageOf, ok, type Result } from '../../../../src/result';
import { abortable } from '../../../../src/time';
import { PDF_PORT, type PdfReply, type PdfRequest } from '../../../messaging/pdf';

const PAGE = 'extension/offscreen/index.html';

/** There can be only one offscreen document, so readings take turns. */
let turn: Promise<unknown> = Promise.resolve();

function ask(request: PdfRequest, signal: AbortSignal): Promise<PdfReply> {
  const port = browser.runtime.connect({ name: PDF_PORT });
  const reply = new Promise<PdfReply>((resolve, reject) => {
    port.onMessage.addListener((message) => resolve(message as PdfReply));
    port.onDisconnect.addListener(() => reject(new Error('the reader stopped')));
  });
  port.postMessage(request);
  return abortable(reply, signal);
}

async function readOffscreen(url: string, signal: AbortSignal): Promise<PdfReply> {
  // One may be left from a worker that died.
  await chrome.offscreen.closeDocument().catch(() => {});
  await chrome.offscreen.createDocument({ url: PAGE, reasons: ['WORKERS'], justification: 'Read the text of a PDF' });
  try {
    return await ask({ url }, signal);
  } finally {
    await chrome.offscreen.closeDocument().catch(() => {});
  }
}

export async function readPdf(
  url: string,
  mayVisit: (url: string) => boolean,
  signal: AbortSignal,
): Promise<Result<string>> {
  const reading = turn
    .then(() => readOffscreen(url, signal))
    .catch((error) => failure('error', `The PDF could not be read: ${messageOf(error)}`));
  turn = reading;
  const reply = await abortable(reading, signal);
  if (!reply.ok) return reply;
  return reply.value.url === undefined || mayVisit(reply.value.url)
    ? ok(reply.value.text)
    : failure('blocked', "The PDF has moved to a site that the user's site rules forbid");
}
