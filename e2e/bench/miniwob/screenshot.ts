import { JpegImage } from 'pdfjs-dist/legacy/image_decoders/pdf.image_decoders.mjs';
import type { Point } from '../../../src/page/browser';
import type { ModelRequest } from '../../harness/request';

/** A task is drawn in this corner of the page, below its instruction. */
const TASK_AREA = { right: 165, top: 50, bottom: 215 };
/** JPEG blurs colours by about this much. */
const TOLERANCE = 50;

/** The pixels of a task in the request's screenshot that have this colour, in reading order. */
export function pixelsOf(page: ModelRequest, colour: number[]): Point[] {
  const image = new JpegImage();
  image.parse(new Uint8Array(Buffer.from(page.images[0].split(',')[1], 'base64')));
  const { width, height } = image;
  const data = image.getData({ width, height, forceRGB: true });
  const pixels: Point[] = [];
  for (let y = TASK_AREA.top; y < TASK_AREA.bottom; y++) {
    for (let x = 0; x < TASK_AREA.right; x++) {
      if (colour.every((level, at) => Math.abs(data[(y * width + x) * 3 + at] - level) < TOLERANCE))
        pixels.push({ x, y });
    }
  }
  return pixels;
}
