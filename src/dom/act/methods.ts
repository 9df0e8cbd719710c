import type { FrameActing, FrameNotice } from '../../page/frame-acting';
import { failure, ok } from '../../result';
import { childFrameOf, frameElementOf, isFrame, pointInFrame } from '../frame-links';
import type { Registry } from '../registry';
import { elementAt, focusedElement } from '../tree';
import { isEditable } from '../visibility';
import { aimThroughFrame } from './aiming';
import { giveFile } from './files';
import { Guard } from './guard';
import { Hand } from './hand';
import { hrefAt } from './hit-target';
import { InputLog } from './input-log';
import { prepareTyping, seekOption } from './preparing';
import { nextFrame } from './rendering';
import { scrollRegion, scrollToText } from './scrolling';
import { insertText, pressKey } from './synthetic-keys';
import * as pointer from './synthetic-pointer';
import { hasFrames } from './typing';

export function createActingMethods(registry: Registry, notify: (notice: FrameNotice) => void): FrameActing {
  const inputLog = new InputLog(notify);
  const hand = new Hand(registry, inputLog);
  const { watcher } = hand;

  return {
    aim: (target, purpose) => hand.aim(target, purpose),
    async aimThrough(frameKey, point, purpose) {
      const frame = frameElementOf(frameKey);
      if (!frame) return failure('gone', 'The frame that held the target is gone; look at the current state');
      const aimed = await aimThroughFrame(frame, point, purpose);
      watcher.begin();
      // A press that arrives in this document has missed the frame, wherever that is by now.
      if (purpose === 'click') hand.setGuard(Guard.forPointer(() => false));
      return aimed;
    },
    probe(point) {
      const hit = elementAt(point.x, point.y);
      hand.actOn(hit);
      if (!isFrame(hit)) return { href: hrefAt(point) };
      return { child: childFrameOf(hit), point: pointInFrame(hit, point) };
    },
    async expectKeys(afterTab) {
      const focused = focusedElement();
      // Until the focus has arrived in another process, no element has it here.
      if (afterTab && focused === document.body && !isEditable(document.body) && hasFrames()) {
        await nextFrame();
        return { inTransit: true };
      }
      hand.actOn(focused === document.body ? null : focused);
      hand.setGuard(undefined, true);
      return { child: isFrame(focused) ? childFrameOf(focused) : undefined };
    },
    prepareTyping: (index, text, clicked) => prepareTyping(hand, index, text, clicked),
    async keepsFocus(paced, trusted) {
      if (paced) await nextFrame();
      if (!hand.typing || !hand.keysMayGoOn(trusted)) return false;
      hand.typing.advance();
      return true;
    },
    offerText: (text) => hand.typing?.offer(text) ?? false,
    scrollRegion(request) {
      const found = request.index === undefined ? undefined : hand.find(request.index);
      if (found && !found.ok) return found;
      watcher.begin();
      return ok(scrollRegion(request, found?.value.element));
    },
    scrollToText(text) {
      watcher.begin();
      return scrollToText(text);
    },
    seekOption: (index, text, opened) => seekOption(hand, index, text, opened),
    giveFile(index, file, mayClick) {
      const found = hand.find(index);
      if (!found.ok) return found;
      hand.actOn(found.value.element);
      return giveFile(found.value.element, found.value.name, file, mayClick);
    },
    watch: (loaded) => watcher.begin(undefined, loaded),
    reportChanges: () => hand.report(),
    endAction: () => hand.letGo(),
    sawInputSince: (time) => inputLog.sawInputSince(time),
    standBy() {
      inputLog.start();
      // While the model thinks, there is time to learn what the page does by itself.
      if (window === top) watcher.observe(document);
    },
    stopActing() {
      hand.letGo();
      inputLog.stop();
      watcher.stop();
    },
    syntheticClick: pointer.click,
    syntheticHover: (point) => void pointer.hover(point),
    syntheticWheel: pointer.wheel,
    syntheticDrag: pointer.dragStep,
    syntheticKeys(strokes) {
      for (const stroke of strokes) pressKey(stroke, () => hand.keysMayGoOn());
    },
    syntheticText(text) {
      if (hand.keysMayGoOn()) insertText(text);
    },
    goBack: () => history.back(),
  };
}
