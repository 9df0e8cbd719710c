import type { PageDocument } from '../../../../src/page/snapshot';
import { failure, ok, type Result } from '../../../../src/result';
import markdownScript from '../../../content/markdown?iife';
import { injectInto } from '../../../messaging/frame-calls';
import type { FrameResult } from '../../../messaging/frame-protocol';
import type { FramePath } from '../frames';
import type { FrameAccess } from './gather';
import { readPdf } from './pdf';

const TOP_TIMEOUT_MS = 60_000;
const FRAME_TIMEOUT_MS = 10_000;
const UNREAD_FRAME = '(A frame here was not read: it is blocked by the site rules, still loading or unscriptable.)';

async function markdownOf(
  { calls }: FrameAccess,
  frame: FramePath,
  signal: AbortSignal,
): Promise<FrameResult<'markdown'>> {
  const options = { signal, timeoutMs: frame.frameId === 0 ? TOP_TIMEOUT_MS : FRAME_TIMEOUT_MS };
  const reply = await calls.call(frame, 'markdown', [], options);
  if (!reply.ok || reply.value) return reply;
  await injectInto(frame, markdownScript).catch(() => {});
  return calls.call(frame, 'markdown', [], options);
}

/** A frame's Markdown with that of its frames in place, or a PDF's text. */
export async function readDocument(
  access: FrameAccess,
  frame: FramePath,
  signal: AbortSignal,
): Promise<Result<PageDocument>> {
  const reply = await markdownOf(access, frame, signal);
  if (!reply.ok) return reply;
  if (!reply.value) return failure('page_changed', 'The page changed while it was being read');
  const { url } = reply.value;
  if ('pdfUrl' in reply.value) {
    const pdf = await readPdf(reply.value.pdfUrl, access.mayVisit, signal);
    return pdf.ok ? ok({ url, text: pdf.value, parts: [{ url, text: pdf.value }] }) : pdf;
  }
  const { frames } = reply.value;
  const paths = await access.frames.childrenOf(frame, frames, signal);
  const texts = await Promise.all(paths.map((path) => path && readDocument(access, path, signal)));
  let { markdown } = reply.value;
  for (const [at, { key }] of frames.entries()) {
    const text = texts[at];
    markdown = markdown.replace(key, () => (text?.ok ? text.value.text : UNREAD_FRAME));
  }
  const own = frames.reduce((text, { key }) => text.replace(key, ''), reply.value.markdown);
  const inner = texts.flatMap((text) => (text?.ok ? text.value.parts : []));
  return ok({ url, text: markdown, parts: [{ url, text: own }, ...inner] });
}
