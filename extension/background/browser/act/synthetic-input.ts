import type { ClickOptions, Point } from '../../../../src/page/browser';
import { forPlatform, type KeyStroke } from '../../../../src/page/keys';
import type { Result } from '../../../../src/result';
import type { FrameAddress, FrameCalls } from '../../../messaging/frame-calls';
import { dragPath, type Input, IS_MAC, type Position } from './input';

/** Events made by the content script. A click or key whose call fails has usually made the page navigate. */
export class SyntheticInput implements Input {
  readonly mode = 'synthetic';

  constructor(
    /** The action's own call, which ends on an abort or a dialog. */
    private readonly call: FrameCalls['call'],
    /** For releasing the button, which has to happen even then. */
    private readonly calls: FrameCalls,
  ) {}

  async click(
    { frame, inFrame }: Position,
    options: ClickOptions,
    hold?: () => Promise<void>,
  ): Promise<string | undefined> {
    const once = { inject: false };
    if (hold) {
      try {
        await this.call(frame, 'syntheticClick', [inFrame, options, 'press'], once);
        await hold();
      } catch (error) {
        void this.calls.call(frame, 'syntheticClick', [inFrame, options, 'cancel'], once);
        throw error;
      }
    }
    const clicked = await this.call(frame, 'syntheticClick', [inFrame, options, hold ? 'release' : 'whole'], once);
    return clicked.ok ? (clicked.value ?? undefined) : undefined;
  }

  hover({ frame, inFrame }: Position): Promise<Result<void>> {
    return this.call(frame, 'syntheticHover', [inFrame]);
  }

  wheel({ frame, inFrame }: Position, pixels: number): Promise<Result<void>> {
    return this.call(frame, 'syntheticWheel', [inFrame, pixels]);
  }

  async drag({ frame, inFrame, inTab }: Position, destination: () => Promise<Result<Point>>): Promise<Result<void>> {
    let at = inFrame;
    const pressed = await this.call(frame, 'syntheticDrag', ['press', at]);
    if (!pressed.ok) return pressed;
    try {
      const to = await destination();
      if (!to.ok) return to;
      for await (at of dragPath(inFrame, {
        x: inFrame.x + to.value.x - inTab.x,
        y: inFrame.y + to.value.y - inTab.y,
      })) {
        const moved = await this.call(frame, 'syntheticDrag', ['move', at]);
        if (!moved.ok) return moved;
      }
      return pressed;
    } finally {
      void this.calls.call(frame, 'syntheticDrag', ['release', at], { inject: false });
    }
  }

  async press(frame: FrameAddress, strokes: KeyStroke[]): Promise<void> {
    await this.call(frame, 'syntheticKeys', [strokes.map((stroke) => forPlatform(stroke, IS_MAC))], { inject: false });
  }

  async insert(frame: FrameAddress, text: string): Promise<void> {
    await this.call(frame, 'syntheticText', [text], { inject: false });
  }
}
