import type { ChoiceReading } from '../../page/frame-acting';
import { isDisabled, isEditable } from '../roles';
import { closest, matches } from '../tree';
import { type Display, displayOf, faceOf, marksOf, removerOn, surroundingsOf, textSignsOf } from './display';
import { listOf, type Option, shownOptions } from './options';
import { keyOf } from './scan';
import { isChosen, judgeChoice, judgeClearing, type OptionSigns } from './verdict';

/** One action's view of a scripted dropdown: its list, and what it showed before anything was chosen. */
export class ScriptedDropdown {
  readonly face: Element;
  /** This action has clicked it open. */
  opened = false;
  list: Element | undefined;
  multiple = false;
  /** The keys of the options that this action has set out to choose. With none, it clears the dropdown. */
  readonly wanted = new Set<string>();
  /** Every option that has been seen, as it was drawn last, with the signs that it had at first. */
  readonly #known = new Map<string, { option: Option; before: OptionSigns }>();
  readonly #tries = new Map<string, number>();
  readonly #around: Element;
  #before: Display;

  /** `brought` is what clicks on the dropdown have brought up. */
  constructor(
    readonly owner: Element,
    surface: Element,
    readonly brought: Element[],
  ) {
    this.face = faceOf(owner, surface);
    this.#around = surroundingsOf(this.face);
    this.#before = this.#display(this.read());
  }

  /** The options in view. */
  read(): Option[] {
    const options = shownOptions(this.owner, this.list ? [this.list, ...this.brought] : this.brought, this.opened);
    this.list = listOf(this.owner, options) ?? this.list;
    this.multiple ||= closest(options[0]?.element ?? null, '[aria-multiselectable=true]') !== undefined;
    return options;
  }

  knows(option: Option): boolean {
    return this.#known.has(keyOf(option));
  }

  learn(options: Option[]): void {
    for (const option of options) {
      const before = this.#known.get(keyOf(option))?.before ?? this.#signsOf(option, this.#before);
      this.#known.set(keyOf(option), { option, before });
    }
  }

  /** Those of the options in view that a click could only unchoose. */
  chosenAmong(options: Option[]): Option[] {
    const display = this.#display(options);
    const counts = Map.groupBy(options, ({ label }) => label);
    // What a text field holds may only have been typed, and a label that two options share names neither.
    const isTelling = ({ label }: Option): boolean =>
      counts.get(label)?.length === 1 && !(this.owner instanceof HTMLInputElement && this.owner.value);
    const signs = options.map((option) =>
      isTelling(option) ? this.#signsOf(option, display) : { ...marksOf(option, this.owner), near: 0 },
    );
    // A dropdown that shows one option has not chosen another that is only mentioned near it.
    const showsOne = !this.multiple && signs.some(({ onFace }) => onFace);
    return options.filter(
      (_option, at) => signs[at] && isChosen(showsOne ? { ...signs[at], near: 0 } : signs[at], this.multiple),
    );
  }

  /** Takes a chip with this text for the wanted option, if the dropdown had one from the start. */
  wantChip(label: string): boolean {
    // The list has no element for it.
    const chip = { element: document.createElement('div'), label };
    const isTyped = this.owner instanceof HTMLInputElement && this.owner.value !== '';
    if (isTyped || !(this.multiple || removerOn(this.face)) || !textSignsOf(chip, this.#before).onFace) return false;
    this.learn([chip]);
    this.wanted.add(keyOf(chip));
    return true;
  }

  /** The cross of a chip, or else a chosen option. Neither is tried again while the dropdown shows the same. */
  nextToClear(): Element | undefined {
    const options = this.read();
    const chosen = this.chosenAmong(options).filter(({ element }) => !isDisabled(element));
    const state = JSON.stringify([this.#display(options).face, chosen.map(keyOf)]);
    const tries = this.#tries.get(state) ?? 0;
    this.#tries.set(state, tries + 1);
    return [removerOn(this.face), chosen[0]?.element].filter(Boolean)[tries];
  }

  /** `appeared` is what the choice has brought up anywhere on the page. */
  readBack(appeared: Element[]): ChoiceReading {
    const drawn = this.read();
    this.learn(drawn);
    const now = this.#display(drawn, appeared);
    const options = [...this.#known].map(([key, { option, before }]) => ({
      name: option.title ?? option.label,
      wanted: this.wanted.has(key),
      before,
      now: this.#signsOf(option, now),
    }));
    const { owner, multiple } = this;
    const showsValue =
      isEditable(owner) || matches(owner, '[aria-haspopup=listbox]') || closest(owner, '[role=combobox]') !== undefined;
    const judge = this.wanted.size > 0 ? judgeChoice : judgeClearing;
    const reading = judge({ options, faceBefore: this.#before.face, face: now.face, multiple, showsValue });
    // Choosing an option again is judged against the page without it.
    if (reading.undone?.length) {
      this.#before = now;
      for (const entry of this.#known.values()) entry.before = this.#signsOf(entry.option, now);
    }
    return reading;
  }

  #signsOf(option: Option, display: Display): OptionSigns {
    return { ...marksOf(option, this.owner), ...textSignsOf(option, display) };
  }

  #display(drawn: Option[], appeared: Element[] = []): Display {
    const rows = [...drawn, ...[...this.#known.values()].map(({ option }) => option)].map(({ element }) => element);
    return displayOf(this.owner, this.face, new Set(this.list ? [this.list, ...rows] : rows), this.#around, appeared);
  }
}
