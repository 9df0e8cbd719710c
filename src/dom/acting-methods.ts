import { CLIPBOARD_EVENTS } from '../page/clipboard-hook';
import type { FrameActing, FrameNotice } from '../page/frame-acting';
import { failure, ok } from '../result';
import { checkFrameActionable } from './actionability/checks';
import { hrefAt } from './actionability/hit-target';
import { dropNextClick, HitTargetInterceptor } from './actionability/interceptor';
import { Chooser } from './dropdowns/chooser';
import { createEditingMethods } from './editing/methods';
import { partlyDrawnEditors } from './editing/whole-texts';
import { childFrameOf, frameElementOf, isFrame, pointInFrame } from './frame-links';
import type { FrameState } from './frame-state';
import { ActionSession } from './input/action-session';
import { BlobDownloads } from './input/blob-downloads';
import { giveFile } from './input/files';
import { InputLog } from './input/input-log';
import { scrollRegion, scrollToText } from './input/scrolling';
import { placeInSecret } from './input/secret-typing';
import { insertText, pressKey } from './input/synthetic-keys';
import * as pointer from './input/synthetic-pointer';
import { nextFrame } from './rendering';
import { isEditable } from './roles';
import { elementAt, focusedElement } from './tree';

export interface ActingMethods extends FrameActing {
  /** For the recorder, whose actions are a person's. */
  beginAction(element: Element | null): void;
}

export function createActingMethods(state: FrameState, notify: (notice: FrameNotice) => void): ActingMethods {
  const { registry, observer, snapshotter } = state;
  const inputLog = new InputLog(notify);
  const session = new ActionSession(registry, inputLog, observer);
  const { watcher } = session;
  const chooser = new Chooser(session);
  const blobs = new BlobDownloads();

  return {
    checkTarget: (target, purpose) => session.checkTarget(target, purpose),
    async checkFrame(frameKey, point, purpose) {
      const frame = frameElementOf(frameKey);
      if (!frame) return failure('gone', 'The frame that held the target is gone; look at the current state');
      const checked = await checkFrameActionable(frame, point, purpose);
      watcher.begin();
      // A press that arrives in this document has missed the frame, wherever that is by now.
      if (purpose === 'click') session.setInterceptor(HitTargetInterceptor.forPointer(() => false));
      return checked;
    },
    probe(point) {
      const hit = elementAt(point.x, point.y);
      session.actOn(hit);
      session.expectPressAt(hit);
      if (!isFrame(hit)) return { href: hrefAt(point) };
      return { child: childFrameOf(hit), point: pointInFrame(hit, point) };
    },
    async expectKeys(afterTab, asJudged) {
      const focused = focusedElement();
      // Until the focus has arrived in another process, no element has it here.
      if (afterTab && focused === document.body && !isEditable(document.body) && session.hasFrames()) {
        await nextFrame();
        return { inTransit: true };
      }
      session.actOn(focused === document.body ? null : focused);
      const { judgedFocus } = state;
      // A field may pass the focus to the next, as the boxes of a code do.
      const isAsJudged = (): boolean => {
        const now = focusedElement() ?? document.documentElement;
        return now === judgedFocus || (judgedFocus !== undefined && isEditable(judgedFocus) && isEditable(now));
      };
      if (asJudged && !isAsJudged()) return { moved: true };
      session.setInterceptor(asJudged ? HitTargetInterceptor.forOneKey(isAsJudged) : undefined, true);
      return { child: isFrame(focused) ? childFrameOf(focused) : undefined, inSecret: placeInSecret(focused) };
    },
    ...createEditingMethods(session, observer),
    async keepsFocus(paced, trusted) {
      if (paced) await nextFrame();
      if (!session.typing || !session.keysMayGoOn(trusted)) return false;
      session.typing.advance();
      return true;
    },
    async scrollRegion(request) {
      const found = request.index === undefined ? undefined : session.find(request.index);
      if (found && !found.ok) return found;
      watcher.begin();
      return ok(await scrollRegion(request, found?.value.element));
    },
    scrollToText(text) {
      watcher.begin();
      return scrollToText(() => snapshotter.readPage(), partlyDrawnEditors(observer), text);
    },
    seekOption: (index, text, stage, match) => chooser.seek(index, text, stage, match),
    planClosing: (clicked) => chooser.planClosing(clicked),
    readChoice: () => chooser.readBack(),
    giveFile(index, file, mayClick) {
      const found = session.find(index);
      if (!found.ok) return found;
      session.actOn(found.value.element);
      return giveFile(found.value.element, found.value.name, file, mayClick);
    },
    takeBlob: (url) => blobs.take(url),
    watch: (loaded) => watcher.begin(undefined, loaded),
    reportChanges: () => session.report(),
    beginAction: (element) => session.actOn(element),
    endAction: () => session.end(),
    sawInputSince: (time) => inputLog.sawInputSince(time),
    standBy() {
      inputLog.start();
      blobs.start();
      // A message may come and go while the model thinks.
      if (window === top) watcher.start();
    },
    stopActing() {
      session.end();
      inputLog.stop();
      blobs.stop();
      watcher.stop();
      dispatchEvent(new Event(CLIPBOARD_EVENTS.unhook));
    },
    syntheticClick: (point, options, phase) => pointer.click(point, options, phase, (hit) => session.allowsPress(hit)),
    syntheticHover: (point) => void pointer.hover(point),
    syntheticWheel: pointer.wheel,
    syntheticDrag: pointer.dragStep,
    syntheticKeys(strokes) {
      for (const stroke of strokes) pressKey(stroke, () => session.keysMayGoOn());
    },
    syntheticText(text) {
      if (session.keysMayGoOn()) insertText(text);
    },
    pressLanded: () => session.keysMayGoOn(),
    dropNextClick,
    goBack: () => history.back(),
    reload() {
      try {
        // Replacing the history entry drops the form data that it may hold.
        history.replaceState(history.state, '');
      } catch {
        return false;
      }
      location.reload();
      return true;
    },
  };
}
