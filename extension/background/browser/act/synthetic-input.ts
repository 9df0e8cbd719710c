import type { ClickOptions } from '../../../../src/page/frame-acting';
import type { KeyStroke } from '../../../../src/page/keys';
import { forPlatform } from '../../../../src/page/platform-keys';
import type { FrameAddress } from '../../../messaging/frame-calls';
import type { Action } from './action';
import { glide, type Input, type Spot } from './input';

export const IS_MAC = navigator.userAgent.includes('Macintosh');

/** Events made by the content script. A call that fails has usually made the page navigate, so none is repeated. */
export class SyntheticInput implements Input {
  readonly mode = 'synthetic';

  constructor(private readonly action: Action) {}

  async click({ frame, inFrame }: Spot, options: ClickOptions): Promise<string | undefined> {
    const clicked = await this.action.tryCall(frame, 'syntheticClick', [inFrame, options], false);
    return clicked.ok ? (clicked.value ?? undefined) : undefined;
  }

  async hover({ frame, inFrame }: Spot): Promise<void> {
    await this.action.call(frame, 'syntheticHover', inFrame);
  }

  async wheel({ frame, inFrame }: Spot, pixels: number): Promise<void> {
    await this.action.call(frame, 'syntheticWheel', inFrame, pixels);
  }

  async drag({ frame, inFrame, inTab }: Spot, destination: () => Promise<Spot>): Promise<void> {
    let at = inFrame;
    await this.action.call(frame, 'syntheticDrag', 'press', at);
    try {
      const to = (await destination()).inTab;
      await glide(inFrame, { x: inFrame.x + to.x - inTab.x, y: inFrame.y + to.y - inTab.y }, (point) => {
        at = point;
        return this.action.call(frame, 'syntheticDrag', 'move', at);
      });
    } finally {
      void this.action.deps.calls.call(frame, 'syntheticDrag', ['release', at], { inject: false });
    }
  }

  async press(frame: FrameAddress, strokes: KeyStroke[]): Promise<void> {
    await this.action.tryCall(frame, 'syntheticKeys', [strokes.map((stroke) => forPlatform(stroke, IS_MAC))], false);
  }

  async insert(frame: FrameAddress, text: string): Promise<void> {
    await this.action.tryCall(frame, 'syntheticText', [text], false);
  }
}
