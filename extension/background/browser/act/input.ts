import type { Point } from '../../../../src/page/browser';
import type { ClickOptions } from '../../../../src/page/frame-acting';
import type { KeyStroke } from '../../../../src/page/keys';
import { delay } from '../../../../src/time';
import type { FrameAddress } from '../../../messaging/frame-calls';

/** One place, in the viewport of its own frame and in that of the tab. */
export interface Spot {
  frame: FrameAddress;
  inFrame: Point;
  inTab: Point;
}

/** The debugger went away while input was being sent, so some of it may have arrived. */
export class InputLost extends Error {}

/** A mouse and a keyboard. No method leaves a button or a key down. */
export interface Input {
  readonly mode: 'trusted' | 'synthetic';
  /** Returns the address of a link that is still to be opened in a new tab. */
  click(spot: Spot, options: ClickOptions): Promise<string | undefined>;
  hover(spot: Spot): Promise<void>;
  wheel(spot: Spot, pixels: number): Promise<void>;
  /** `destination` is asked for once the button is down, since it may have to be scrolled to. */
  drag(from: Spot, destination: () => Promise<Spot>): Promise<void>;
  press(frame: FrameAddress, strokes: KeyStroke[]): Promise<void>;
  insert(frame: FrameAddress, text: string): Promise<void>;
}

const DRAG_STEPS = 8;
/** A list that sorts by dragging ignores the pointer while it animates a swap, and gives no sign of that. */
const LINGERING = { moves: 6, gapMs: 50 };

/** Moves in a straight line, and lingers at its end as a hand does before it lets go. */
export async function glide(from: Point, to: Point, moveTo: (point: Point) => Promise<unknown>): Promise<void> {
  for (let step = 1; step <= DRAG_STEPS; step++) {
    const share = step / DRAG_STEPS;
    await moveTo({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });
  }
  for (let move = 0; move < LINGERING.moves; move++) {
    await delay(LINGERING.gapMs);
    await moveTo(to);
  }
}
