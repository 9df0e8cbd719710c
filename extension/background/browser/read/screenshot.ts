import type { Point, Screenshot } from '../../../../src/page/browser';
import { drawMarks, type Mark } from '../../../../src/page/marks';
import { type Box, MASK } from '../../../../src/page/snapshot';
import { failure, messageOf, ok, type Result } from '../../../../src/result';
import type { DebuggerSession } from '../cdp/session';
import type { RunTab } from '../run-tab';
import { type Gathered, onScreen, type PageLine } from './gather';

const LONGEST_SIDE = 1280;
const CAPTURE_TIMEOUT_MS = 8000;

interface Scene {
  /** In CSS pixels, scroll bars included. */
  viewport: { width: number; height: number };
  marks: Mark[];
  /** Painted over. */
  hidden: Box[];
}

/** What to draw on a picture of the page. Frames that were not read and sensitive values stay out of it. */
export function sceneOf({ frames, lines, unread }: Gathered, numbered: PageLine[]): Scene {
  const marksOf = (some: PageLine[]): Mark[] =>
    some.flatMap((line) => {
      if (line.kind !== 'control' || !line.box) return [];
      const [left, top, right, bottom] = line.box;
      return { index: line.index, box: onScreen(line.frame.origin, { left, top, right, bottom }) };
    });
  const masked = marksOf(lines.filter((line) => line.kind === 'control' && line.states.value === MASK));
  return {
    viewport: frames[0].snapshot.viewport,
    marks: marksOf(numbered),
    hidden: [...unread, ...masked.map(({ box }) => box)],
  };
}

/** The run's own tab, whichever one the user is looking at. */
async function capture(session: DebuggerSession, signal: AbortSignal): Promise<ImageBitmap> {
  const options = { signal, timeoutMs: CAPTURE_TIMEOUT_MS };
  // A background tab draws nothing to capture unless something is watching it.
  await session.send('Page.startScreencast', { format: 'jpeg', quality: 1, maxWidth: 16, maxHeight: 16 }, options);
  try {
    const { data } = await session.send(
      'Page.captureScreenshot',
      { format: 'jpeg', quality: 90, optimizeForSpeed: true },
      options,
    );
    return await createImageBitmap(new Blob([Uint8Array.from(atob(data), (character) => character.charCodeAt(0))]));
  } finally {
    void session.trySend('Page.stopScreencast');
  }
}

function dataUrlOf(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/** Scaled from the viewport's size in CSS pixels, so that zoom and pixel ratio change nothing. */
async function compose(picture: ImageBitmap, { viewport, marks, hidden }: Scene): Promise<Screenshot> {
  const scale = Math.min(1, LONGEST_SIDE / Math.max(viewport.width, viewport.height));
  const [width, height] = [Math.round(viewport.width * scale), Math.round(viewport.height * scale)];
  const canvas = new OffscreenCanvas(width, height);
  const pen = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
  pen.imageSmoothingQuality = 'high';
  pen.drawImage(picture, 0, 0, width, height);
  picture.close();
  const scaled = ({ left, top, right, bottom }: Box): Box => ({
    left: left * scale,
    top: top * scale,
    right: right * scale,
    bottom: bottom * scale,
  });
  pen.fillStyle = '#9aa0a6';
  for (const { left, top, right, bottom } of hidden.map(scaled)) pen.fillRect(left, top, right - left, bottom - top);
  drawMarks(
    pen,
    marks.map(({ index, box }) => ({ index, box: scaled(box) })),
  );
  return { url: await dataUrlOf(await canvas.convertToBlob({ type: 'image/jpeg', quality: 0.75 })), width, height };
}

/** Takes pictures, and remembers the last one's scale for points that refer to it. */
export class Camera {
  #last: { tabId: number; width: number; height: number; scale: number } | undefined;

  async take({ id, session, loads }: RunTab, scene: Scene, signal: AbortSignal): Promise<Result<Screenshot>> {
    if (!session.attached)
      return failure('unavailable', 'No screenshot can be taken while the debugger is displaced; use the element map');
    try {
      const { documents } = loads;
      const picture = await compose(await capture(session, signal), scene);
      if (documents !== loads.documents)
        return failure('page_changed', 'The page changed while the screenshot was taken; ask again');
      const { width, height } = picture;
      this.#last = { tabId: id, width, height, scale: scene.viewport.width / width };
      return ok(picture);
    } catch (error) {
      signal.throwIfAborted();
      return failure('error', `The screenshot failed: ${messageOf(error)}`);
    }
  }

  toViewportPoint({ x, y }: Point, tabId: number): Result<Point> {
    if (this.#last?.tabId !== tabId) return failure('not_found', 'There is no screenshot of this tab; take one first');
    const { width, height, scale } = this.#last;
    const inside = x >= 0 && y >= 0 && x < width && y < height;
    return inside
      ? ok({ x: x * scale, y: y * scale })
      : failure('invalid', `(${x}, ${y}) is outside the screenshot, which is ${width}×${height}`);
  }
}
