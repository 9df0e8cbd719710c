import type { OptionMatch } from '../../page/browser';
import type { ChoiceReading, Closing, Dropdown, SeekStage } from '../../page/frame-acting';
import { type Failure, failure, ok, type Result } from '../../result';
import { hasWords } from '../../text';
import { hitTest } from '../actionability/hit-target';
import type { ActionSession } from '../input/action-session';
import { nextFrame } from '../rendering';
import { DIALOGS, isDisabled, isEditable } from '../roles';
import { readableTextOf } from '../text-of';
import { closest, contains, descendantsOf, focusedElement, isConnected, matches } from '../tree';
import { isRendered, isVisible } from '../visibility';
import { removerOn } from './display';
import { exactMatches, matchOption, matchOptions, namesOf } from './matching';
import { chooseNative, nativeOptions, nativeSelectOf } from './native';
import {
  dropdownBehind,
  isExpanded,
  isOnFace,
  looksLikeDropdown,
  namedLists,
  type Option,
  POPUP_OWNERS,
} from './options';
import { keyOf, scan } from './scan';
import { ScriptedDropdown } from './scripted';

/** A dropdown may say that it is open well before it has drawn its list. */
const LATE_LIST_MS = 1000;
/** It may show a choice, or close its list, a little after the click. */
const LATE_CHOICE_MS = 500;
const LATE_CLOSING_MS = 200;

async function waitFor(isMet: () => boolean, capMs: number): Promise<void> {
  const deadline = performance.now() + (document.hidden ? 0 : capMs);
  while (!isMet() && performance.now() < deadline) await nextFrame();
}

function listed(options: Option[], chosen: Option[] = [], statesHold = true): Dropdown {
  const stateOf = (option: Option): string => {
    if (isDisabled(option.element)) return ' (disabled)';
    return chosen.includes(option) || matches(option.element, ':checked,[aria-selected=true]') ? ' (selected)' : '';
  };
  const states = statesHold ? options.map(stateOf) : [];
  return { state: 'listed', labels: namesOf(options).map((name, at) => name + (states[at] ?? '')) };
}

/** A frame's part in listing or choosing options. The worker does the clicking and typing between its calls. */
export class Chooser {
  #dropdown: ScriptedDropdown | undefined;
  #readNative: (() => ChoiceReading) | undefined;
  /** What the clicks on options and the closing of the list have brought up. */
  #appeared: Element[] = [];
  #searched = false;
  #match: OptionMatch | undefined;
  /** Each dropdown's list as it was last seen, since some have no other tie to it. */
  readonly #lists = new WeakMap<Element, Element>();

  constructor(private readonly session: ActionSession) {}

  async seek(
    index: number,
    text: string | undefined,
    stage: SeekStage,
    match?: OptionMatch,
  ): Promise<Result<Dropdown>> {
    this.#match = match;
    if (stage === 'first') return this.#begin(index, text);
    const dropdown = this.#dropdown;
    if (!dropdown) return failure('gone', `[${index}] is gone; look at the current state`);
    if (stage === 'next') this.#appeared.push(...this.session.watcher.appeared());
    else {
      this.#searched ||= stage === 'searched';
      dropdown.opened = true;
      await waitFor(() => {
        dropdown.brought.push(...this.session.watcher.appeared().filter((one) => !dropdown.brought.includes(one)));
        return dropdown.read().length > 0;
      }, LATE_LIST_MS);
    }
    return this.#look(dropdown, index, text, stage);
  }

  /** How to close a list that has stayed open. Many save a choice only then, and an open one covers the next control. */
  async planClosing(clicked: boolean): Promise<Closing> {
    const dropdown = this.#dropdown;
    if (!dropdown) return 'shut';
    const { owner, face } = dropdown;
    this.#appeared.push(...this.session.watcher.appeared());
    const isShut = (): boolean => !isConnected(owner) || dropdown.read().length === 0;
    if (isShut()) return 'shut';
    const options = dropdown.read();
    // A list that is always open stays so.
    if (!dropdown.opened && !isExpanded(owner)) return 'shut';
    if (!dropdown.multiple || clicked) await waitFor(isShut, LATE_CLOSING_MS);
    if (isShut()) return 'shut';
    const leadsOn = (option: Option): boolean =>
      dropdown.wanted.has(keyOf(option))
        ? matches(option.element, POPUP_OWNERS)
        : !dropdown.knows(option) && !this.#searched;
    if (options.some(leadsOn) || hasButton(dropdown, options)) return 'open';
    if (!clicked && !isEditable(owner) && !removerOn(face) && hitTest(owner, [owner]).point) {
      this.session.option = owner;
      return 'click';
    }
    // Escape may also close the dialog around the dropdown, or empty its field.
    if (closest(owner, DIALOGS) || (owner instanceof HTMLInputElement && owner.value && !owner.readOnly)) return 'open';
    const hasFocus = (): boolean => [face, dropdown.list].some((box) => box && contains(box, focusedElement()));
    if (!hasFocus() && owner instanceof HTMLElement) owner.focus({ preventScroll: true });
    return hasFocus() ? 'escape' : 'open';
  }

  async readBack(): Promise<ChoiceReading> {
    const dropdown = this.#dropdown;
    if (!dropdown) return this.#readNative?.() ?? { verdict: 'unknown' };
    let reading: ChoiceReading = { verdict: 'unknown' };
    await waitFor(() => {
      reading = dropdown.readBack([...new Set([...this.#appeared, ...this.session.watcher.appeared()])]);
      return reading.verdict === 'taken' || Boolean(reading.undone?.length);
    }, LATE_CHOICE_MS);
    // What a choice brings up, such as a chip, is no list.
    this.session.broughtUp.delete(dropdown.owner);
    return reading;
  }

  async #begin(index: number, text: string | undefined): Promise<Result<Dropdown>> {
    const { session } = this;
    [this.#dropdown, this.#readNative, this.#appeared, this.#searched] = [undefined, undefined, [], false];
    const found = session.find(index);
    if (!found.ok) return found;
    const { name, surface } = found.value;
    const owner = dropdownBehind(found.value.element);
    const native = nativeSelectOf(owner);
    const list = native ?? (owner instanceof HTMLInputElement ? owner.list : null);
    if (list) {
      if (text === undefined) return ok(listed(nativeOptions(list)));
      if (!native) return failure('wrong_target', `${name} is a text field with suggestions; use input_text`);
      const reached = await session.checkTarget(index, 'reach');
      const chosen = reached.ok ? chooseNative(native, text, this.#match) : reached;
      if (chosen.ok) this.#readNative = chosen.value;
      return chosen.ok ? ok({ state: 'set' }) : chosen;
    }
    const mayBeOpen = looksLikeDropdown(owner) && isExpanded(owner) !== false;
    const leftOpen = (mayBeOpen && session.broughtUp.get(owner)) || [];
    const known = this.#lists.get(owner);
    this.#dropdown = new ScriptedDropdown(owner, surface, known ? [known, ...leftOpen] : [...leftOpen]);
    const looked = await this.#look(this.#dropdown, index, text, 'first');
    const isNamed = looked.ok && looked.value.state === 'closed' && session.option === found.value.element;
    return isNamed ? ok({ state: 'closed', opener: index }) : looked;
  }

  async #look(
    dropdown: ScriptedDropdown,
    index: number,
    text: string | undefined,
    stage: SeekStage,
  ): Promise<Result<Dropdown>> {
    const { owner, face } = dropdown;
    const isShut = dropdown.read().length === 0;
    if (isShut && (stage === 'first' || stage === 'next')) {
      if (!looksLikeDropdown(owner))
        return failure('wrong_target', `[${index}] is not a dropdown; click it if it opens a list`);
      // The middle of a box with chips may be the cross of one.
      const isField = (at: Element): boolean => isEditable(at) && isVisible(at) && isOnFace(face, at);
      this.session.option = (removerOn(face) && descendantsOf(face, isRendered).find(isField)) || owner;
      return ok({ state: 'closed', opener: 'option' });
    }
    const { options, scrolled, reveal } = await scan(() => dropdown.read(), text);
    if (dropdown.list) this.#lists.set(owner, dropdown.list);
    if (text === undefined) return ok(listed(options, scrolled ? [] : dropdown.chosenAmong(options), !scrolled));
    dropdown.learn(options);
    if (text === '') return ok(this.#clickOn(dropdown.nextToClear()));

    // Some lists stop offering what is chosen, and "Red" must not then be taken for "Dark red".
    if (exactMatches(options, text).length === 0 && dropdown.wantChip(text)) return ok(this.#clickOn(undefined));
    const match = matchOption(options, text, this.#match);
    if (!match.ok) {
      const several =
        stage !== 'searched' && match.error.code === 'no_option' && severalIn(dropdown, options, text, this.#match);
      return ok(several ? { state: 'several', texts: several } : this.#missing(owner, match.error));
    }
    const option = await reveal(match.value);
    if (!option) return failure('gone', 'The list changed while it was searched; try again');
    dropdown.wanted.add(keyOf(option));
    const isChosen = dropdown.chosenAmong(dropdown.read()).some(({ element }) => element === option.element);
    return ok(this.#clickOn(isChosen ? undefined : option.element));
  }

  #clickOn(element: Element | undefined): Dropdown {
    this.session.actOn(this.#dropdown?.owner ?? null);
    this.session.option = element;
    return { state: element ? 'found' : 'set' };
  }

  #missing(owner: Element, reason: Failure): Dropdown {
    const field = this.session.fieldFocusedBy(owner);
    // A search cannot tell apart two options that read the same.
    const searchable = field instanceof HTMLInputElement && !field.readOnly && reason.code !== 'ambiguous';
    return { state: 'missing', reason, searchable };
  }
}

/** The names of the options in "A, B", unless the list plainly takes one choice or holds commands. */
function severalIn(
  dropdown: ScriptedDropdown,
  options: Option[],
  text: string,
  match?: OptionMatch,
): string[] | undefined {
  const takesOne =
    !dropdown.multiple && options.some(({ element }) => matches(element, '[role=menuitem],[role=menuitemradio]'));
  const matched = matchOptions(options, text, match);
  if (takesOne || !matched.ok) return undefined;
  const names = namesOf(options);
  return matched.value.flatMap((option) => names[options.indexOf(option)] ?? []);
}

/** The list has a button of its own, such as Apply, without which closing it would drop the choice. */
function hasButton({ owner, list, brought }: ScriptedDropdown, options: Option[]): boolean {
  const boxes = [...namedLists(owner), ...brought, ...(list ? [list] : [])].filter(isConnected);
  const areButtons = options.every(({ element }) => closest(element, 'button'));
  const isOwnButton = (element: Element): boolean =>
    matches(element, 'button,[type=submit]') &&
    !areButtons &&
    !closest(element, '[role=option],[role^=menuitem]') &&
    hasWords(element instanceof HTMLInputElement ? element.value : readableTextOf(element));
  return boxes.some((box) => isVisible(box) && descendantsOf(box, isRendered).some(isOwnButton));
}
