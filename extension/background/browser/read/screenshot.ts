import { toBase64 } from '../../../../src/base64';
import type { Point, Screenshot } from '../../../../src/page/browser';
import { drawMarks, type Mark } from '../../../../src/page/marks';
import { type Box, MASK } from '../../../../src/page/snapshot';
import { failure, messageOf, ok, type Result } from '../../../../src/result';
import { captureViewport } from '../cdp/page';
import type { RunTab } from '../run-tab';
import { type Gathered, onScreen, type PageLine } from './gather';

const LONGEST_SIDE = 1280;

interface Scene {
  /** In CSS pixels, scroll bars included. */
  viewport: { width: number; height: number };
  marks: Mark[];
  /** Painted over. */
  hidden: Box[];
}

/** What to draw on a screenshot. Frames that were not read and sensitive values stay out of it. */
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

export function hidesAllOf(painted: Scene, later: Scene): boolean {
  const covers = (paint: Box, box: Box): boolean =>
    Math.max(paint.left - box.left, paint.top - box.top, box.right - paint.right, box.bottom - paint.bottom) <= 2;
  return later.hidden.every((box) => painted.hidden.some((paint) => covers(paint, box)));
}

/** Scaled from the viewport's size in CSS pixels, so that zoom and pixel ratio change nothing. */
async function compose(image: ImageBitmap, { viewport, marks, hidden }: Scene): Promise<Screenshot> {
  const scale = Math.min(1, LONGEST_SIDE / Math.max(viewport.width, viewport.height));
  const [width, height] = [Math.round(viewport.width * scale), Math.round(viewport.height * scale)];
  const canvas = new OffscreenCanvas(width, height);
  const pen = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
  pen.imageSmoothingQuality = 'high';
  pen.drawImage(image, 0, 0, width, height);
  image.close();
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
  const jpeg = await canvas.convertToBlob({ type: 'image/jpeg', quality: 0.75 });
  return { url: `data:image/jpeg;base64,${toBase64(new Uint8Array(await jpeg.arrayBuffer()))}`, width, height };
}

/** Takes screenshots, and remembers the last one's scale for points that refer to it. */
export class Camera {
  #last: { tabId: number; width: number; height: number; scale: number } | undefined;

  async take({ id, cdp, screencast, loads }: RunTab, scene: Scene, signal: AbortSignal): Promise<Result<Screenshot>> {
    if (!cdp.attached)
      return failure('unavailable', 'No screenshot can be taken while the debugger is displaced; use the element map');
    try {
      const { documents } = loads;
      const screenshot = await compose(await captureViewport(cdp, screencast, signal), scene);
      if (documents !== loads.documents)
        return failure('page_changed', 'The page changed while the screenshot was taken; ask again');
      const { width, height } = screenshot;
      this.#last = { tabId: id, width, height, scale: scene.viewport.width / width };
      return ok(screenshot);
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
