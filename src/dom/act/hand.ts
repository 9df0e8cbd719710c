import type { Aim, Changes, FrameTarget, Purpose } from '../../page/frame-acting';
import { failure, ok, type Result } from '../../result';
import { checkedOf, shownValueOf } from '../field-values';
import type { Registry } from '../registry';
import { contains, focusedElement, isConnected } from '../tree';
import { isEditable } from '../visibility';
import { aimAt, type Target } from './aiming';
import { Guard } from './guard';
import { reaches } from './hit-target';
import type { InputLog } from './input-log';
import type { Typing } from './typing';
import { Watcher } from './watcher';

function stateOf(element: Element | undefined): string | undefined {
  const control = element instanceof HTMLLabelElement ? element.control : element;
  if (!control || !isConnected(control)) return undefined;
  const checked = checkedOf(control);
  return checked === undefined ? shownValueOf(control) : checked ? 'checked' : 'unchecked';
}

/** The run's hand in one frame: what the action under way holds, guards and watches. */
export class Hand {
  readonly watcher = new Watcher();
  typing: Typing | undefined;
  /** The part of a dropdown that is to be clicked, which may have no index. */
  option: Element | undefined;
  /** What the last click on an element brought up: the only tie between some dropdowns and their lists. */
  readonly broughtUp = new WeakMap<Element, Element[]>();
  #guard: Guard | undefined;
  /** The first element that the action touched, and how things stood then. */
  #start: { subject: Element; state: string | undefined; focused: Element | null } | undefined;

  constructor(
    private readonly registry: Registry,
    private readonly inputLog: InputLog,
  ) {}

  /** `touched` finds what the action has already clicked, which may have renamed it. */
  find(target: FrameTarget, touched = false): Result<Target> {
    const name = target === 'option' ? 'The option' : `[${target}]`;
    const held = target === 'option' ? this.option : touched && this.#start?.subject;
    if (held) return ok({ element: held, surface: held, name });
    const found = target === 'option' ? failure('gone', `${name} is gone`) : this.registry.resolve(target);
    return found.ok ? ok({ element: found.value, surface: this.registry.aimOf(found.value), name }) : found;
  }

  actOn(element: Element | null): void {
    this.inputLog.start();
    if (element) {
      this.registry.noteActed(element);
      this.#start ??= { subject: element, state: stateOf(element), focused: focusedElement() };
    }
    this.watcher.begin(element ?? undefined);
  }

  /** The text field that has the focus, if it is part of `owner` or got the focus through this action. */
  fieldFocusedBy(owner: Element): HTMLElement | undefined {
    const focused = focusedElement();
    const related = contains(owner, focused) || (this.#start !== undefined && this.#start.focused !== focused);
    return focused instanceof HTMLElement && isEditable(focused) && related ? focused : undefined;
  }

  async aim(target: FrameTarget, purpose: Purpose): Promise<Result<Aim>> {
    this.typing = undefined;
    const found = this.find(target);
    if (!found.ok) return found;
    const aimed = await aimAt(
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
    if (!aimed.ok || purpose === 'drop') return aimed;
    const { element, surface } = found.value;
    this.actOn(element);
    const presses = purpose === 'click' || purpose === 'drag';
    this.setGuard(presses ? Guard.forPointer((hit) => reaches(element, hit) || contains(surface, hit)) : undefined);
    return aimed;
  }

  setGuard(next: Guard | undefined, expectingKeys = false): void {
    this.#guard?.lift();
    this.#guard = next;
    this.inputLog.expectingKeys = expectingKeys;
  }

  /** Whether the next key would reach the field that is being typed into, if one is. */
  keysMayGoOn(trusted = false): boolean {
    const guard = this.#guard;
    if (!guard) return true;
    // Trusted keys go to the frame that has the keyboard, whichever element has the focus in this one.
    guard.tripped ||= trusted && !document.hasFocus();
    guard.tripped ||= this.typing?.hasFocus() === false;
    guard.renew();
    return !guard.tripped;
  }

  async report(): Promise<Changes | undefined> {
    const { typing } = this;
    const tripped = this.#guard?.tripped === true;
    this.setGuard(undefined);
    const observed = await this.watcher.report();
    const { lastAppeared } = this.watcher;
    if (this.#start && lastAppeared.length > 0) this.broughtUp.set(this.#start.subject, lastAppeared);
    const state = stateOf(this.#start?.subject);
    const read = typing?.readBack() ?? { value: state === this.#start?.state ? undefined : state, garbled: false };
    const focusThief = tripped && typing ? (typing.thief ?? 'another frame') : undefined;
    return observed && { ...observed, ...read, missed: tripped && !typing, focusThief };
  }

  letGo(): void {
    this.setGuard(undefined);
    this.watcher.end();
    this.typing = this.option = this.#start = undefined;
  }
}
