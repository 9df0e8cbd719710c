import type { Box, FrameLine, FrameSnapshot, Line, PageRecords, SnapshotRequest } from '../../../../src/page/snapshot';
import { ok, type Result } from '../../../../src/result';
import { quote } from '../../../../src/text';
import { displayHost, isWebUrl } from '../../../../src/url';
import type { FrameCalls } from '../../../messaging/frame-calls';
import { DEEPEST_FRAME, type FramePath, type FrameTree } from '../frames';
import { isBlockedSite } from '../site-rules';

export interface FrameAccess {
  calls: FrameCalls;
  frames: FrameTree;
  mayVisit(url: string): boolean;
}

/** A frame that was read, and where its viewport lies in the top one. */
interface ReadFrame {
  path: FramePath;
  snapshot: FrameSnapshot;
  origin: FrameLine['origin'];
}

export type PageLine = Line & { frame: ReadFrame };

/** A tab's frames, with their lines in reading order. */
export interface Gathered {
  frames: [top: ReadFrame, ...inner: ReadFrame[]];
  lines: PageLine[];
  /** Where frames that could not be read lie on the screen. They may be blocked ones. */
  unread: Box[];
  /** One of those did not answer in time. */
  timedOut?: boolean;
}

const FRAME_TIMEOUT_MS = { step: 1000, glance: 1000, page: 5000 };
const TOP_TIMEOUT_MS = { step: 10_000, glance: 10_000, page: 30_000 };

export function onScreen({ x, y, scale }: FrameLine['origin'], { left, top, right, bottom }: Box): Box {
  return { left: x + left * scale, top: y + top * scale, right: x + right * scale, bottom: y + bottom * scale };
}

export function recordsIn({ frames }: Gathered): PageRecords {
  const all = frames.flatMap(({ snapshot }) => snapshot.records ?? []);
  return { rows: all.flatMap(({ rows }) => rows), messages: all.flatMap(({ messages }) => messages) };
}

function originWithin(parent: FrameLine['origin'], { x, y, scale }: FrameLine['origin']): FrameLine['origin'] {
  return { x: parent.x + x * parent.scale, y: parent.y + y * parent.scale, scale: parent.scale * scale };
}

function headingOf({ title, src }: FrameLine): string {
  const name = title || (isWebUrl(src) ? displayHost(src) : '');
  return name ? `Frame ${quote(name, 60)}` : 'Frame';
}

/** Reads a frame and, all at once, the frames inside it. */
export async function gather(
  access: FrameAccess,
  top: FramePath,
  request: SnapshotRequest,
  signal: AbortSignal,
): Promise<Result<Gathered>> {
  const { calls, frames } = access;
  const first = await calls.call(top, 'snapshot', [request], { signal, timeoutMs: TOP_TIMEOUT_MS[request.scope] });
  if (!first.ok) return first;
  const page: Gathered = {
    frames: [{ path: top, snapshot: first.value, origin: { x: 0, y: 0, scale: 1 } }],
    lines: [],
    unread: [],
  };

  const readChild = async (line: FrameLine & PageLine, path: FramePath | undefined): Promise<PageLine[]> => {
    const origin = originWithin(line.frame.origin, line.origin);
    const unread = (why: string): PageLine[] => {
      page.unread.push(onScreen(origin, line.window.view));
      return [{ ...line, text: `${headingOf(line)} ${why}.` }];
    };
    const blocked = "is not read: the user's site rules forbid it";
    if (!path) return unread(isBlockedSite(line.src, access) ? blocked : 'is still loading or cannot be read');
    const options = { signal, timeoutMs: FRAME_TIMEOUT_MS[request.scope] };
    const reply = await calls.call(path, 'snapshot', [{ ...request, window: line.window }], options);
    if (!reply.ok) {
      page.timedOut ||= reply.error.code === 'timeout';
      if (reply.error.code === 'unscriptable') frames.unlink(line.key);
      return unread(reply.error.code === 'blocked' ? blocked : 'is still loading or cannot be read');
    }
    const { content } = reply.value;
    if (content === 'empty' && isWebUrl(line.src)) return unread('is still loading');
    if (content === 'pdf') return [{ ...line, text: `${headingOf(line)} shows a PDF, which extract_content reads.` }];
    const frame = { path, snapshot: reply.value, origin };
    page.frames.push(frame);
    const inner = await linesOf(frame);
    if (inner.length === 0 && content !== 'loading') return [];
    for (const each of inner) {
      Object.assign(each, {
        depth: each.depth + line.depth + 1,
        floating: line.floating,
        near: each.near || line.near,
      });
      if (each.kind === 'control' && each.tag === 'iframe' && each.frame === frame) each.text = line.title;
    }
    return [{ ...line, text: `${headingOf(line)}${content === 'loading' ? ', still loading' : ''}:` }, ...inner];
  };

  const linesOf = async (frame: ReadFrame): Promise<PageLine[]> => {
    const lines = frame.snapshot.lines.map((line) => Object.assign(line, { frame }));
    const children = lines.filter((line): line is FrameLine & PageLine => line.kind === 'frame');
    if (children.length === 0) return lines;
    const paths = frame.path.owners.length < DEEPEST_FRAME ? await frames.childrenOf(frame.path, children, signal) : [];
    const parts = lines.map((line) =>
      line.kind === 'frame' ? readChild(line, paths[children.indexOf(line)]) : [line],
    );
    return (await Promise.all(parts)).flat();
  };

  page.lines = await linesOf(page.frames[0]);
  return ok(page);
}
