import { GlobalWorkerOptions, getDocument, type PDFDocumentProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import workerUrl from 'pdfjs-dist/legacy/build/pdf.worker.min.mjs?url';
import { failure, ok } from '../../src/result';
import type { OffscreenJobs } from '../messaging/offscreen';

type PdfReply = OffscreenJobs['pdf']['reply'];

const DOWNLOAD_TIMEOUT_MS = 60_000;
const NO_TEXT = 'The PDF holds no text, only pictures of it';

GlobalWorkerOptions.workerSrc = workerUrl;

async function pageText(pdf: PDFDocumentProxy, number: number): Promise<string> {
  const { items } = await (await pdf.getPage(number)).getTextContent();
  return items
    .map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : ''))
    .join('')
    .trim();
}

/** Chrome's viewer gives no text, so the file is fetched again, with the user's cookies. */
async function fetchPdfText(address: string): Promise<PdfReply> {
  if (!/^(https?|data):/.test(address))
    return failure('unavailable', 'This PDF has no web address to fetch it from; use a screenshot, or ask_user');
  const response = await fetch(address, {
    credentials: 'include',
    cache: 'force-cache',
    signal: AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS),
  });
  if (!response.ok) return failure('error', `The PDF could not be fetched again (HTTP ${response.status})`);
  const text = await textOf(await response.arrayBuffer());
  if (!text) return failure('not_found', `${NO_TEXT}; use a screenshot`);
  return ok({ url: address.startsWith('data:') ? undefined : response.url, text });
}

export async function readPdfText(source: string | File): Promise<PdfReply> {
  if (typeof source === 'string') return fetchPdfText(source);
  const text = await textOf(await source.arrayBuffer());
  return text ? ok({ text }) : failure('not_found', NO_TEXT);
}

async function textOf(data: ArrayBuffer): Promise<string | undefined> {
  // Chinese, Japanese and Korean files often name a standard character map instead of holding one.
  const options = {
    cMapUrl: new URL('/cmaps/', location.href).href,
    cMapPacked: true,
    isEvalSupported: false,
    useWasm: false,
  };
  const pdf = await getDocument({ data, ...options }).promise;
  const pages: string[] = [];
  for (let number = 1; number <= pdf.numPages; number++) pages.push(await pageText(pdf, number));
  if (pages.every((text) => text === '')) return undefined;
  return pages.map((text, at) => `(Page ${at + 1} of ${pages.length})\n${text}`).join('\n\n');
}
