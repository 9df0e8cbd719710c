import type { Protocol } from 'devtools-protocol';
import type { Point } from '../../../../src/page/browser';
import type { ClickOptions } from '../../../../src/page/frame-acting';
import { type KeyStroke, type Modifier, namedStroke } from '../../../../src/page/keys';
import { forPlatform } from '../../../../src/page/platform-keys';
import { abortable } from '../../../../src/time';
import type { FrameAddress } from '../../../messaging/frame-calls';
import type { Action } from '../act/action';
import { glide, type Input, InputLost, type Spot } from '../act/input';
import { IS_MAC, SyntheticInput } from '../act/synthetic-input';
import type { DebuggerSession } from './session';

type MouseEvent = Omit<Protocol.Input.DispatchMouseEventRequest, 'x' | 'y'>;

const MODIFIER_BITS = { Alt: 1, Control: 2, Meta: 4, Shift: 8 };
const BUTTON_BITS = { left: 1, right: 2, middle: 4 };
const HELD: MouseEvent = { type: 'mouseMoved', button: 'left', buttons: 1 };

const bitsOf = (modifiers: Modifier[]): number => modifiers.reduce((bits, name) => bits | MODIFIER_BITS[name], 0);

/**
 * Real input through the debugger. The events of a gesture are sent together: Chrome keeps their order, the page is not
 * waited for between them, and an abort cannot come between a press and its release.
 */
export class TrustedInput implements Input {
  readonly mode = 'trusted';
  private readonly session: DebuggerSession;

  constructor(private readonly action: Action) {
    this.session = action.tab.session;
  }

  async click(spot: Spot, options: ClickOptions): Promise<string | undefined> {
    const { button, count } = options;
    // On Linux a real middle click pastes whatever the user last selected.
    if (button === 'middle') return new SyntheticInput(this.action).click(spot, options);
    const sent = [this.mouse(spot.inTab, { type: 'mouseMoved' })];
    for (let clickCount = 1; clickCount <= count; clickCount++) {
      sent.push(this.mouse(spot.inTab, { type: 'mousePressed', button, buttons: BUTTON_BITS[button], clickCount }));
      sent.push(this.mouse(spot.inTab, { type: 'mouseReleased', button, buttons: 0, clickCount }));
    }
    await this.delivered(sent);
    return undefined;
  }

  hover({ inTab }: Spot): Promise<void> {
    return this.delivered([this.mouse(inTab, { type: 'mouseMoved' })]);
  }

  wheel({ inTab }: Spot, deltaY: number): Promise<void> {
    return this.delivered([this.mouse(inTab, { type: 'mouseWheel', deltaX: 0, deltaY })]);
  }

  async drag({ inTab: from }: Spot, destination: () => Promise<Spot>): Promise<void> {
    const { session } = this;
    // Left alone, an HTML5 drag would become the system's, and follow the user's real mouse.
    let data: Protocol.Input.DragData | undefined;
    const stopListening = session.on('Input.dragIntercepted', (event) => {
      data = event.data;
    });
    const dragEvent = (type: Protocol.Input.DispatchDragEventRequest['type'], point: Point): Promise<unknown>[] =>
      data ? [session.send('Input.dispatchDragEvent', { type, ...point, data })] : [];
    let [at, entered] = [from, false];
    const moveTo = async (point: Point): Promise<void> => {
      at = point;
      if (!data) return this.delivered([this.mouse(point, HELD)]);
      if (!entered) await this.delivered(dragEvent('dragEnter', point));
      entered = true;
      await this.delivered(dragEvent('dragOver', point));
    };
    let ending: 'drop' | 'dragCancel' = 'dragCancel';
    try {
      await this.delivered([
        session.send('Input.setInterceptDrags', { enabled: true }),
        this.mouse(from, { type: 'mouseMoved' }),
        this.mouse(from, { ...HELD, type: 'mousePressed', clickCount: 1 }),
      ]);
      // The drag must begin while its source is still under the pointer.
      for (const nudge of [3, 6]) await moveTo({ x: from.x + nudge, y: from.y + nudge });
      await glide(at, (await destination()).inTab, moveTo);
      ending = 'drop';
    } finally {
      stopListening();
      await Promise.allSettled([
        this.delivered([
          ...dragEvent(ending, at),
          this.mouse(ending === 'drop' ? at : from, { type: 'mouseReleased', button: 'left', clickCount: 1 }),
          session.send('Input.setInterceptDrags', { enabled: false }),
        ]),
      ]);
    }
  }

  press(_frame: FrameAddress, strokes: KeyStroke[]): Promise<void> {
    return this.typed(strokes.flatMap((stroke) => this.stroke(stroke)));
  }

  insert(_frame: FrameAddress, text: string): Promise<void> {
    return this.typed([this.session.send('Input.insertText', { text })]);
  }

  private mouse(point: Point, event: MouseEvent): Promise<unknown> {
    return this.session.send('Input.dispatchMouseEvent', { ...event, ...point });
  }

  private stroke(asked: KeyStroke): Promise<unknown>[] {
    const { commands, ...stroke } = forPlatform(asked, IS_MAC);
    const key = (down: boolean, { key, code, keyCode, text, modifiers }: KeyStroke, extra = {}): Promise<unknown> =>
      this.session.send('Input.dispatchKeyEvent', {
        type: down ? (text ? 'keyDown' : 'rawKeyDown') : 'keyUp',
        key,
        code,
        windowsVirtualKeyCode: keyCode,
        modifiers: bitsOf(modifiers),
        ...(down && { text, unmodifiedText: text, ...extra }),
      });
    // A capital letter needs only the flag, but some shortcut libraries follow the modifier keys themselves.
    const held = stroke.text ? [] : stroke.modifiers.flatMap((name) => namedStroke(name) ?? []);
    return [
      ...held.map((modifier, at) => key(true, { ...modifier, modifiers: stroke.modifiers.slice(0, at + 1) })),
      key(true, stroke, { commands }),
      key(false, stroke),
      ...held.map((modifier, at) => key(false, { ...modifier, modifiers: stroke.modifiers.slice(at + 1) })),
    ];
  }

  /** To a page these keys look like the user's. Only the time tells them apart. */
  private async typed(sent: Promise<unknown>[]): Promise<void> {
    const { tab } = this.action;
    tab.keyedAt = Number.POSITIVE_INFINITY;
    await this.delivered(sent).finally(() => {
      tab.keyedAt = Date.now();
    });
  }

  /** An event that the page is slow to handle, or that ends its document, has still been sent, and is never sent again. */
  private async delivered(sent: Promise<unknown>[]): Promise<void> {
    const outcomes = await this.action.unlessBlocked(abortable(Promise.allSettled(sent), this.action.signal));
    const lost = outcomes.some(
      (outcome) => outcome.status === 'rejected' && /attached|detached/i.test(String(outcome.reason)),
    );
    if (lost || !this.session.attached) throw new InputLost();
  }
}
