import { blocked, ok, type Result } from '../../../../src/result';
import { pdfText } from '../../offscreen';

export const PDF_MOVED = blocked('site', "The PDF has moved to a site that the user's site rules forbid");

export async function readPdf(
  url: string,
  mayVisit: (url: string) => boolean,
  signal: AbortSignal,
): Promise<Result<string>> {
  const reply = await pdfText(url, signal);
  if (!reply.ok) return reply;
  return reply.value.url === undefined || mayVisit(reply.value.url) ? ok(reply.value.text) : PDF_MOVED;
}
