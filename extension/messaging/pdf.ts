import type { Result } from '../../src/result';

/** The worker asks the offscreen document for one PDF's text over a port of this name. */
export const PDF_PORT = 'pdf';

export interface PdfRequest {
  url: string;
}

/** `url` is where the file was fetched from, after redirects. */
export type PdfReply = Result<{ text: string; url?: string }>;
