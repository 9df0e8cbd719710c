import type { Changes, FrameTarget, HitPoint, Purpose } from '../../page/frame-acting';
import { failure, ok, type Result } from '../../result';
import { wordingOf } from '../../text/volatile';
import { checkActionable, type Target } from '../actionability/checks';
import { reaches } from '../actionability/hit-target';
import { HitTargetInterceptor } from '../actionability/interceptor';
import { givenNameOf } from '../names';
import type { PageObserver } from '../observer';
import type { Registry } from '../registry';
import { isDeclaredControl, isEditable, roleOf } from '../roles';
import { contains, focusedElement, isConnected, lineageOf } from '../tree';
import { Aftermath } from './aftermath';
import { EffectWatcher } from './effect-watcher';
import { stateOf } from './field-changes';
import type { InputLog } from './input-log';
import type { Typing } from './typing';

/** The state of the action under way in one frame: its target, its interceptor and its effects so far. */
export class ActionSession {
  readonly watcher: EffectWatcher;
  typing: Typing | undefined;
  /** The part of a dropdown that is to be clicked, which may have no index. */
  option: Element | undefined;
  /** What the last click on an element brought up: the only tie between some dropdowns and their lists. */
  readonly broughtUp = new WeakMap<Element, Element[]>();
  #interceptor: HitTargetInterceptor | undefined;
  #relabelled: Element | undefined;
  /** The typing that lost the focus. Every later report must say so, since only the last one counts. */
  #cutShort: Typing | undefined;
  #aftermath: Aftermath | undefined;
  /** The first element that the action touched, and how things stood then. */
  #start: { subject: Element; state: string | undefined; focused: Element | null } | undefined;

  constructor(
    private readonly registry: Registry,
    private readonly inputLog: InputLog,
    private readonly observer: PageObserver,
  ) {
    this.watcher = new EffectWatcher(observer);
  }

  /** Whether the focus could move to another frame. `window.length` leaves out the frames in shadow roots. */
  hasFrames(): boolean {
    const inShadowRoot = (): boolean => this.observer.shadowRoots().some((root) => root.querySelector('iframe'));
    return window !== parent || window.length > 0 || inShadowRoot();
  }

  /** `touched` finds what the action has already clicked, which may have renamed it. */
  find(target: FrameTarget, touched = false): Result<Target> {
    const name = target === 'option' ? 'The option' : `[${target}]`;
    const held = target === 'option' ? this.option : touched && this.#start?.subject;
    if (held) return ok({ element: held, surface: held, name });
    const found = target === 'option' ? failure('gone', `${name} is gone`) : this.registry.resolve(target);
    return found.ok ? ok({ element: found.value, surface: this.registry.surfaceOf(found.value), name }) : found;
  }

  actOn(element: Element | null): void {
    this.inputLog.start();
    if (element) {
      this.registry.noteActed(element);
      this.#start ??= { subject: element, state: stateOf(element), focused: focusedElement() };
    }
    this.watcher.begin(element ?? undefined);
    this.#aftermath ??= new Aftermath(this.observer, element);
  }

  /** The text field that has the focus, if it is part of `owner` or got the focus through this action. */
  fieldFocusedBy(owner: Element): HTMLElement | undefined {
    const focused = focusedElement();
    const related = contains(owner, focused) || (this.#start !== undefined && this.#start.focused !== focused);
    return focused instanceof HTMLElement && isEditable(focused) && related ? focused : undefined;
  }

  async checkTarget(target: FrameTarget, purpose: Purpose): Promise<Result<HitPoint>> {
    this.typing?.end();
    this.typing = undefined;
    const found = this.find(target);
    if (!found.ok) return found;
    if (this.#relabelled === found.value.element)
      return failure(
        'replaced',
        `${found.value.name} changed its label under the pointer, so it was not clicked; look at it again`,
      );
    const checked = await checkActionable(
      {
        ...found.value,
        hasIndex: (inner) => this.registry.indexOf(inner) !== undefined,
        carried: this.#start?.subject,
      },
      purpose,
    );
    // Scrolling can make a list reuse the element for another row.
    const still = this.find(target);
    if (!still.ok) return still;
    if (!checked.ok || purpose === 'drop') return checked;
    const { element, surface } = found.value;
    this.actOn(element);
    const presses = purpose === 'click' || purpose === 'drag';
    if (presses) this.#expectPress(element, (hit) => reaches(element, hit) || contains(surface, hit));
    else this.setInterceptor(undefined);
    return checked;
  }

  /** A point has no element to hit, but no other control may come up there before the press. */
  expectPressAt(found: Element | null): void {
    const controlAt = (hit: Element | null): Element | undefined => lineageOf(hit).find((at) => isDeclaredControl(at));
    const control = controlAt(found);
    this.#expectPress(control, (hit) => [control, undefined].includes(controlAt(hit)));
  }

  allowsPress(hit: Element | null): boolean {
    return this.#interceptor?.allowsPress(hit) ?? true;
  }

  /** A button that has taken on another label by the time of the press is not the one that was judged. */
  #expectPress(control: Element | undefined, isTarget: (hit: Element | null) => boolean): void {
    const labelOf = (button: Element): string[] => wordingOf(givenNameOf(button)).words;
    const label = control && /^(button|link)$/.test(roleOf(control)) ? labelOf(control) : [];
    const isSame = (hit: Element | null): boolean => {
      const now = control && label.length > 0 && isConnected(control) ? labelOf(control) : label;
      if (!label.every((word) => now.includes(word))) this.#relabelled = control;
      return isTarget(hit) && !this.#relabelled;
    };
    this.setInterceptor(HitTargetInterceptor.forPointer(isSame));
  }

  setInterceptor(next: HitTargetInterceptor | undefined, expectingKeys = false): void {
    this.#interceptor?.lift();
    this.#interceptor = next;
    this.inputLog.expectingKeys = expectingKeys;
  }

  /** Whether the next key would reach the field that is being typed into, if one is. */
  keysMayGoOn(trusted = false): boolean {
    const { typing } = this;
    if (typing && this.#interceptor?.expired && !this.#interceptor.tripped)
      this.#interceptor = HitTargetInterceptor.forKeys(() => typing.hasFocus());
    const interceptor = this.#interceptor;
    if (!interceptor) return true;
    // Trusted keys go to the frame that has the keyboard, whichever element has the focus in this one.
    interceptor.tripped ||= trusted && !document.hasFocus();
    interceptor.tripped ||= typing?.hasFocus() === false;
    interceptor.renew();
    return !interceptor.tripped;
  }

  async report(): Promise<Changes | undefined> {
    const { typing } = this;
    const tripped = this.#interceptor?.tripped === true;
    this.setInterceptor(undefined);
    const observed = await this.watcher.report();
    typing?.markSpills();
    const { lastAppeared } = this.watcher;
    if (this.#start && lastAppeared.length > 0) this.broughtUp.set(this.#start.subject, lastAppeared);
    const findings = {
      ...observed?.findings,
      ...(await this.#aftermath?.findings(typing !== undefined, observed?.changed === true)),
    };
    const state = stateOf(this.#start?.subject);
    const value = this.#aftermath?.heldFiles() ?? (state === this.#start?.state ? undefined : state);
    const read = typing?.readBack(lastAppeared) ?? { value, garbled: false };
    if (tripped) this.#cutShort = typing;
    const focusThief = typing && typing === this.#cutShort ? (typing.thief ?? 'another frame') : undefined;
    const changed = Boolean(observed?.changed || findings.fields || value !== undefined);
    return observed && { ...observed, ...read, changed, findings, missed: tripped && !typing, focusThief };
  }

  end(): void {
    this.setInterceptor(undefined);
    this.watcher.end();
    this.typing?.end();
    this.#aftermath?.stop();
    this.typing = this.option = this.#start = this.#aftermath = this.#relabelled = this.#cutShort = undefined;
  }
}
