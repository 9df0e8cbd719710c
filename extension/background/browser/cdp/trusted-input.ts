import type { Protocol } from 'devtools-protocol';
import type { ClickOptions, Point } from '../../../../src/page/browser';
import { forPlatform, type KeyStroke, type Modifier, modifierStrokes } from '../../../../src/page/keys';
import { ok, type Result } from '../../../../src/result';
import { abortable, within } from '../../../../src/time';
import type { FrameAddress } from '../../../messaging/frame-calls';
import { dragPath, type Input, InputLost, IS_MAC, type Position } from '../act/input';
import type { RunTab } from '../run-tab';
import { macCommands } from './mac-commands';

type MouseEvent = Omit<Protocol.Input.DispatchMouseEventRequest, 'x' | 'y'>;

const MODIFIER_BITS = { Alt: 1, Control: 2, Meta: 4, Shift: 8 };
const BUTTON_BITS = { left: 1, right: 2, middle: 4 };
/** More than the distance at which a press becomes a drag. */
const NUDGE_PX = 6;
const RELEASE_MS = 500;
const HELD: MouseEvent = { type: 'mouseMoved', button: 'left', buttons: 1 };

const bitsOf = (modifiers: Modifier[]): number => modifiers.reduce((bits, name) => bits | MODIFIER_BITS[name], 0);

/**
 * Real input through the debugger. The events of a gesture are sent together: Chrome keeps their order, the page is not
 * waited for between them, and an abort cannot come between a press and its release.
 */
export class TrustedInput implements Input {
  readonly mode = 'trusted';

  constructor(
    private readonly tab: RunTab,
    private readonly signal: AbortSignal,
  ) {}

  async click({ inTab }: Position, options: ClickOptions, hold?: () => Promise<void>): Promise<undefined> {
    const { button, count, modifiers: keys = [] } = options;
    const mouse = (event: MouseEvent): Promise<unknown> => this.mouse(inTab, { ...event, modifiers: bitsOf(keys) });
    const release = (clickCount: number): Promise<unknown> =>
      mouse({ type: 'mouseReleased', button, buttons: 0, clickCount });
    const sent = [...this.modifierKeys(true, keys), mouse({ type: 'mouseMoved' })];
    for (let clickCount = 1; clickCount <= count; clickCount++) {
      sent.push(mouse({ type: 'mousePressed', button, buttons: BUTTON_BITS[button], clickCount }));
      if (clickCount < count) sent.push(release(clickCount));
    }
    if (hold) {
      try {
        await this.delivered(sent);
        await hold();
      } catch (error) {
        // Waited for, since the debugger is about to be detached.
        await within(RELEASE_MS, Promise.allSettled([release(count), ...this.modifierKeys(false, keys)]));
        throw error;
      }
    }
    await this.delivered([...sent, release(count), ...this.modifierKeys(false, keys)]);
  }

  hover({ inTab }: Position): Promise<Result<void>> {
    return this.delivered([this.mouse(inTab, { type: 'mouseMoved' })]).then(ok);
  }

  wheel({ inTab }: Position, deltaY: number): Promise<Result<void>> {
    return this.delivered([this.mouse(inTab, { type: 'mouseWheel', deltaX: 0, deltaY })]).then(ok);
  }

  async drag(
    { inTab: from }: Position,
    destination: () => Promise<Result<Point>>,
    offset: Point = { x: NUDGE_PX, y: NUDGE_PX },
  ): Promise<Result<void>> {
    const { cdp } = this.tab;
    // Unless it is intercepted, an HTML5 drag goes to the system and follows the user's real mouse.
    let data: Protocol.Input.DragData | undefined;
    const stopListening = cdp.on('Input.dragIntercepted', (event) => {
      data = event.data;
    });
    const dragEvent = (type: Protocol.Input.DispatchDragEventRequest['type'], point: Point): Promise<unknown>[] =>
      data ? [cdp.send('Input.dispatchDragEvent', { type, ...point, data })] : [];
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
        cdp.send('Input.setInterceptDrags', { enabled: true }),
        this.mouse(from, { type: 'mouseMoved' }),
        this.mouse(from, { ...HELD, type: 'mousePressed', clickCount: 1 }),
      ]);
      // The drag must begin while its source is still under the pointer.
      const share = Math.min(1, NUDGE_PX / Math.max(Math.abs(offset.x), Math.abs(offset.y)));
      for (const part of [share / 2, share]) await moveTo({ x: from.x + offset.x * part, y: from.y + offset.y * part });
      const to = await destination();
      if (!to.ok) return to;
      for await (const point of dragPath(at, to.value)) await moveTo(point);
      ending = 'drop';
      return ok(undefined);
    } finally {
      stopListening();
      await Promise.allSettled([
        this.delivered([
          ...dragEvent(ending, at),
          this.mouse(ending === 'drop' ? at : from, { type: 'mouseReleased', button: 'left', clickCount: 1 }),
          cdp.send('Input.setInterceptDrags', { enabled: false }),
        ]),
      ]);
    }
  }

  press(_frame: FrameAddress, strokes: KeyStroke[]): Promise<void> {
    return this.typed(strokes.flatMap((stroke) => this.stroke(stroke)));
  }

  insert(_frame: FrameAddress, text: string): Promise<void> {
    return this.typed([this.tab.cdp.send('Input.insertText', { text })]);
  }

  private mouse(point: Point, event: MouseEvent): Promise<unknown> {
    return this.tab.cdp.send('Input.dispatchMouseEvent', { ...event, ...point });
  }

  private stroke(asked: KeyStroke): Promise<unknown>[] {
    const stroke = forPlatform(asked, IS_MAC);
    const commands = IS_MAC ? macCommands(stroke) : [];
    // A capital letter needs only the flag, but some shortcut libraries follow the modifier keys themselves.
    const held = stroke.text ? [] : stroke.modifiers;
    return [
      ...this.modifierKeys(true, held),
      this.key(true, stroke, { commands }),
      this.key(false, stroke),
      ...this.modifierKeys(false, held),
    ];
  }

  private key(down: boolean, { key, code, keyCode, text, modifiers }: KeyStroke, extra = {}): Promise<unknown> {
    return this.tab.cdp.send('Input.dispatchKeyEvent', {
      type: down ? (text ? 'keyDown' : 'rawKeyDown') : 'keyUp',
      key,
      code,
      windowsVirtualKeyCode: keyCode,
      modifiers: bitsOf(modifiers),
      ...(down && { text, unmodifiedText: text, ...extra }),
    });
  }

  private modifierKeys(down: boolean, names: Modifier[]): Promise<unknown>[] {
    return modifierStrokes(down, names).map((stroke) => this.key(down, stroke));
  }

  /** Notes when the keys were sent, since only that tells them from the user's own typing. */
  private async typed(sent: Promise<unknown>[]): Promise<void> {
    const { tab } = this;
    tab.keyedAt = Number.POSITIVE_INFINITY;
    await this.delivered(sent).finally(() => {
      tab.keyedAt = Date.now();
    });
  }

  /** Waits for the events. One that times out or ends the document was still sent; only a detach may have lost it. */
  private async delivered(sent: Promise<unknown>[]): Promise<void> {
    const replies = await this.tab.whileResponsive(abortable(Promise.allSettled(sent), this.signal));
    const lost = replies.some(
      (reply) => reply.status === 'rejected' && /attached|detached/i.test(String(reply.reason)),
    );
    if (lost || !this.tab.cdp.attached) throw new InputLost();
  }
}
