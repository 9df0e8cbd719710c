import type { ClickOptions, Point } from '../../../../src/page/browser';
import type { KeyStroke } from '../../../../src/page/keys';
import type { Result } from '../../../../src/result';
import { delay } from '../../../../src/time';
import type { FrameAddress } from '../../../messaging/frame-calls';

export const IS_MAC = navigator.userAgent.includes('Macintosh');

/** One point, in the viewport of its own frame and in that of the tab. */
export interface Position {
  frame: FrameAddress;
  inFrame: Point;
  inTab: Point;
}

/** Thrown when the debugger detaches while input is being sent, so that some of it may have arrived. */
export class InputLost extends Error {}

/** A mouse and a keyboard. No method leaves a button or a key down. */
export interface Input {
  readonly mode: 'trusted' | 'synthetic';
  /** Returns the URL of a link that the caller still has to open in a new tab. The button stays down until `hold` ends. */
  click(position: Position, options: ClickOptions, hold?: () => Promise<void>): Promise<string | undefined>;
  hover(position: Position): Promise<Result<void>>;
  wheel(position: Position, pixels: number): Promise<Result<void>>;
  /**
   * `destination` gives a point of the tab. It is called once the button is down, since it may have to scroll.
   * `offset` leads there, if that is known beforehand.
   */
  drag(from: Position, destination: () => Promise<Result<Point>>, offset?: Point): Promise<Result<void>>;
  press(frame: FrameAddress, strokes: KeyStroke[]): Promise<void>;
  insert(frame: FrameAddress, text: string): Promise<void>;
}

const DRAG_STEPS = 8;
/** A sortable list ignores the pointer while it animates a swap, and gives no sign of that. */
const DWELL = { moves: 6, gapMs: 50 };

/** The points of a drag: a straight line, then its end a few times more, with pauses. */
export async function* dragPath(from: Point, to: Point): AsyncGenerator<Point> {
  for (let step = 1; step <= DRAG_STEPS; step++) {
    const share = step / DRAG_STEPS;
    yield { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
  }
  for (let move = 0; move < DWELL.moves; move++) {
    await delay(DWELL.gapMs);
    yield to;
  }
}
