import type {
  Aim,
  Changes,
  Dropdown,
  FrameActing,
  FrameNotice,
  FrameTarget,
  Purpose,
  TypingPlan,
} from '../../page/frame-acting';
import { fail, ok, type Result } from '../../result';
import { checkedOf, shownValueOf } from '../field-values';
import { childFrameOf, frameElementOf, isFrame } from '../frame-links';
import { isOwnNode } from '../highlights';
import type { Registry } from '../registry';
import { isField } from '../roles';
import { knownShadowRoots } from '../shadow-roots';
import { contains, elementAt, focusedElement, isConnected } from '../tree';
import { isEditable, isVisible } from '../visibility';
import { aimAt, aimThroughFrame, type Target } from './aiming';
import {
  chooseNative,
  findScripted,
  listNative,
  listScripted,
  looksLikeDropdown,
  nativeSelectOf,
  shownOptions,
} from './dropdowns';
import { giveFile } from './files';
import { Guard } from './guard';
import { hrefAt, placementOf, reaches } from './hit-target';
import { InputLog } from './input-log';
import { nextFrame } from './rendering';
import { scrollRegion, scrollToText } from './scrolling';
import { insertText, pressKey } from './synthetic-keys';
import * as pointer from './synthetic-pointer';
import { fieldOf, hasFrames, Typing } from './typing';
import { Watcher } from './watcher';

function stateOf(element: Element | null | undefined): string | undefined {
  const control = element instanceof HTMLLabelElement ? element.control : element;
  if (!control || !isConnected(control)) return undefined;
  const checked = checkedOf(control);
  return checked === undefined ? shownValueOf(control) : checked ? 'checked' : 'unchecked';
}

export function createActingMethods(registry: Registry, notify: (notice: FrameNotice) => void): FrameActing {
  const watcher = new Watcher(knownShadowRoots, isOwnNode);
  const inputLog = new InputLog(notify);
  let guard: Guard | undefined;
  /** What the action under way has found so far. */
  let action: { subject?: Element; stateBefore?: string; typing?: Typing; option?: Element } = {};

  function setGuard(next: Guard | undefined, expectingKeys = false): void {
    guard?.lift();
    guard = next;
    inputLog.expectingKeys = expectingKeys;
  }

  function actOn(element: Element | null): void {
    inputLog.start();
    if (element) registry.noteActed(element);
    if (element && !action.subject) action = { subject: element, stateBefore: stateOf(element) };
    watcher.begin(element ?? undefined);
  }

  function find(target: FrameTarget): Result<Target> {
    if (target === 'option') {
      const { option } = action;
      return option ? ok({ element: option, surface: option, name: 'The option' }) : fail('The option is gone');
    }
    const found = registry.resolve(target);
    return found.ok ? ok({ element: found.value, surface: registry.aimOf(found.value), name: `[${target}]` }) : found;
  }

  async function aim(target: FrameTarget, purpose: Purpose): Promise<Result<Aim>> {
    const found = find(target);
    if (!found.ok) return found;
    const aimed = await aimAt(found.value, purpose);
    // Scrolling can make a list reuse the element for another row.
    const still = find(target);
    if (!still.ok) return still;
    if (!aimed.ok || purpose === 'drop') return aimed;
    const { element, surface } = found.value;
    actOn(element);
    const presses = purpose === 'click' || purpose === 'drag';
    setGuard(presses ? Guard.forPointer((hit) => reaches(element, hit) || contains(surface, hit)) : undefined);
    return aimed;
  }

  async function prepareTyping(index: number, text: string, clicked: boolean): Promise<Result<TypingPlan>> {
    const found = find(index);
    if (!found.ok) return found;
    const { element, name } = found.value;
    if (nativeSelectOf(element)) return fail(`${name} is a dropdown; use select_dropdown_option`);
    const focused = focusedElement();
    const field = clicked ? (focused && isEditable(focused) ? (focused as HTMLElement) : undefined) : fieldOf(element);
    if (!field) {
      if (!clicked && isField(element) && checkedOf(element) === undefined) return ok({ how: 'click_first' });
      return fail(`${name} takes no text; type into a text field, or click it and use send_keys`);
    }
    // A field that is only a pixel wide sits behind the box that stands for it.
    const shown = isVisible(field) && !clicked ? field : (field.parentElement ?? field);
    const reached = await aimAt({ element: shown, surface: shown, name }, 'reach');
    if (!reached.ok && !clicked) return reached;
    action = {};
    actOn(field);
    field.focus({ preventScroll: true });
    const typing = new Typing(field, text);
    action.typing = typing;
    const plan = typing.prepare(name);
    if (plan.ok)
      setGuard(
        Guard.forKeys(() => typing.hasFocus()),
        true,
      );
    return plan;
  }

  async function seekOption(index: number, text: string | undefined, opened: boolean): Promise<Result<Dropdown>> {
    // Opening a dropdown can rename or replace it.
    const found = opened && action.subject ? ok({ element: action.subject, name: `[${index}]` }) : find(index);
    if (!found.ok) return found;
    const { element, name } = found.value;
    const native = nativeSelectOf(element);
    const suggestions = element instanceof HTMLInputElement ? element.list : null;
    if (text === undefined && (native ?? suggestions))
      return ok(listNative((native ?? suggestions) as HTMLSelectElement));
    if (suggestions) return fail(`${name} is a text field with suggestions; use input_text`);
    if (native && text !== undefined) {
      const reached = await aim(index, 'reach');
      return reached.ok ? chooseNative(native, text) : reached;
    }
    const read = (): ReturnType<typeof shownOptions> => shownOptions(element, opened ? watcher.appeared() : []);
    if (!opened && read().length === 0) {
      return looksLikeDropdown(element)
        ? ok({ state: 'closed' })
        : fail(`${name} is not a dropdown; click it if it opens a list`);
    }
    if (text === undefined) return ok(await listScripted(read));
    const option = await findScripted(read, text);
    const focused = focusedElement();
    if (!option.ok) {
      const searchable = focused instanceof HTMLInputElement && isEditable(focused) && !focused.readOnly;
      return ok({
        state: 'missing',
        reason: option.error,
        searchable: searchable && (opened || contains(element, focused)),
      });
    }
    actOn(element);
    action.option = option.value.element;
    return ok(option.value.chosen ? { state: 'chosen' } : { state: 'found', label: option.value.label });
  }

  async function reportChanges(): Promise<Changes | undefined> {
    const missed = guard?.tripped === true && !action.typing;
    const focusThief = guard?.tripped ? action.typing?.thief : undefined;
    setGuard(undefined);
    const observed = await watcher.report();
    const state = stateOf(action.subject);
    const read = action.typing?.readBack() ?? {
      value: state === action.stateBefore ? undefined : state,
      garbled: false,
    };
    return observed && { ...observed, ...read, missed, focusThief };
  }

  function endAction(): void {
    setGuard(undefined);
    watcher.end();
    action = {};
  }

  const keysMayGoOn = (): boolean => {
    if (guard && action.typing?.hasFocus() === false) guard.tripped = true;
    return guard?.tripped !== true;
  };

  return {
    async aim(target, purpose) {
      action.typing = undefined;
      return aim(target, purpose);
    },
    async aimThrough(frameKey, point, purpose) {
      const frame = frameElementOf(frameKey);
      if (!frame) return fail('The frame that held the target is gone; look at the current state');
      const aimed = await aimThroughFrame(frame, point, purpose);
      watcher.begin();
      // A press that arrives in this document has missed the frame.
      if (purpose === 'click') setGuard(Guard.forPointer(isFrame));
      return aimed;
    },
    probe(point) {
      const hit = elementAt(point.x, point.y);
      actOn(hit);
      if (!isFrame(hit)) return { href: hrefAt(point) };
      const { x, y, scale } = placementOf(hit);
      return { child: childFrameOf(hit), point: { x: (point.x - x) / scale, y: (point.y - y) / scale } };
    },
    async expectKeys(afterTab) {
      const focused = focusedElement();
      // Until the focus has arrived in another process, no element has it here.
      if (afterTab && focused === document.body && !isEditable(document.body) && hasFrames()) {
        await nextFrame();
        return { inTransit: true };
      }
      actOn(focused === document.body ? null : focused);
      setGuard(undefined, true);
      return { child: isFrame(focused) ? childFrameOf(focused) : undefined };
    },
    prepareTyping,
    async keepsFocus(paced) {
      if (paced) await nextFrame();
      if (action.typing && !document.hidden && !document.hasFocus() && guard) {
        action.typing.thief ??= 'another frame';
        guard.tripped = true;
      }
      if (!action.typing || !keysMayGoOn()) return false;
      action.typing.advance();
      guard?.renew();
      return true;
    },
    scrollRegion(request) {
      const found = request.index === undefined ? undefined : find(request.index);
      if (found && !found.ok) return found;
      watcher.begin();
      return ok(scrollRegion(request, found?.value.element));
    },
    scrollToText(text) {
      watcher.begin();
      return scrollToText(text);
    },
    seekOption,
    giveFile(index, file, mayClick) {
      const found = find(index);
      if (!found.ok) return found;
      actOn(found.value.element);
      return giveFile(found.value.element, found.value.name, file, mayClick);
    },
    watch: (loaded) => watcher.begin(undefined, loaded),
    reportChanges,
    endAction,
    sawInputSince: (time) => inputLog.sawInputSince(time),
    standBy() {
      inputLog.start();
      // While the model thinks, there is time to learn what the page does by itself.
      if (window === top) watcher.observe(document);
    },
    stopActing() {
      endAction();
      inputLog.stop();
      watcher.stop();
    },
    syntheticClick: pointer.click,
    syntheticHover: (point) => void pointer.hover(point),
    syntheticWheel: pointer.wheel,
    syntheticDrag: pointer.dragStep,
    syntheticKeys(strokes) {
      for (const stroke of strokes) pressKey(stroke, keysMayGoOn);
    },
    syntheticText(text) {
      if (keysMayGoOn()) insertText(text);
    },
    goBack: () => history.back(),
  };
}
