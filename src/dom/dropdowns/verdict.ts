// Decides from what a page shows whether a scripted dropdown has taken a choice.
import type { ChoiceReading } from '../../page/frame-acting';
import { hasWholeWords } from './matching';

/** What the page shows of one option at one moment. */
export interface OptionSigns {
  /** Undefined for an option that has no tick, or is no longer drawn. */
  ticked?: boolean;
  /** `aria-selected`, unless the option is only under the cursor. */
  selected?: boolean;
  /** It has a class such as `selected`, which is too weak a sign by itself. */
  styled?: boolean;
  /** The dropdown itself names it. */
  onFace?: boolean;
  /** How often the text around the dropdown, or what has just appeared, names it. */
  near: number;
}

interface ObservedOption {
  name: string;
  wanted: boolean;
  before: OptionSigns;
  now: OptionSigns;
}

export interface ObservedDropdown {
  options: ObservedOption[];
  faceBefore: string | undefined;
  face: string | undefined;
  multiple: boolean;
  /** A combobox shows its value. A menu's button keeps its title whatever is chosen. */
  showsValue: boolean;
}

/** Chosen beyond doubt, so that a click could only undo it. */
export function isChosen({ ticked, selected, styled, onFace, near }: OptionSigns, multiple: boolean): boolean {
  if (ticked !== undefined) return ticked;
  if (multiple && (selected || onFace)) return true;
  return Boolean(onFace ? styled || selected : near > 0 && styled && selected === undefined);
}

/** "Sorted by Price" shows "Price", but "Medium Tall" does not show "Medium". */
function isInFace(option: ObservedOption, { options, face = '', faceBefore = '' }: ObservedDropdown): boolean {
  const isLonger = ({ name }: ObservedOption): boolean => name.length > option.name.length && hasWholeWords(face, name);
  return hasWholeWords(face, option.name) && !hasWholeWords(faceBefore, option.name) && !options.some(isLonger);
}

function listed(options: ObservedOption[]): string {
  return options.map(({ name }) => name).join(', ');
}

export function judgeChoice(dropdown: ObservedDropdown): ChoiceReading {
  const { options, face, faceBefore, multiple, showsValue } = dropdown;
  const wanted = options.filter((option) => option.wanted);
  const others = options.filter((option) => !option.wanted);
  const marked = others.filter(({ now }) => now.ticked ?? now.selected);
  const hasNamesake = (option: ObservedOption, among: ObservedOption[]): boolean =>
    among.some(({ name }) => name === option.name);
  const showsOther = others.some((other) => other.now.onFace && !hasNamesake(other, wanted));
  const isUnmoved = showsValue && Boolean(face) && face === faceBefore;

  const isOnFace = (option: ObservedOption): boolean =>
    option.now.onFace
      ? !hasNamesake(option, marked) || Boolean(option.now.ticked ?? option.now.selected)
      : !showsOther && isInFace(option, dropdown);
  // A title may read like an option, as that of a button "Export" with the item "Export" does.
  if (wanted.every(isOnFace) && (showsValue || face !== faceBefore)) return { verdict: 'taken', shown: face };

  const isHeld = (option: ObservedOption): boolean => {
    const { before, now } = option;
    if (now.ticked || (isOnFace(option) && isChosen(now, multiple))) return true;
    if (showsOther && !multiple) return false;
    // What is drawn in place of a dropdown may name an option in order to say that it was removed.
    const isNamed =
      face === undefined ? now.near > 0 && (before.near === 0 || isChosen(before, multiple)) : now.near > before.near;
    return isNamed || isChosen(now, multiple) || (Boolean(now.selected) && !isUnmoved);
  };
  if (wanted.every(isHeld)) {
    const held = options.filter(
      ({ wanted, before, now }) =>
        wanted || isChosen(now, multiple) || (face === undefined && now.near > 0 && isChosen(before, multiple)),
    );
    return { verdict: 'taken', shown: listed(held) };
  }

  const wasHeld = ({ before, now }: ObservedOption): boolean =>
    now.near < before.near || Boolean((before.onFace && !now.onFace) || (before.selected && now.selected === false));
  const undone = wanted
    .filter((option) => face !== undefined && !isHeld(option) && wasHeld(option))
    .map(({ name }) => name);
  // An item such as "None" is never shown, and only takes other choices away.
  if (!showsOther && others.some(({ before, now }) => now.near < before.near)) return { verdict: 'unknown', undone };
  // What was named nearby before and still is may have been chosen all along.
  if (!showsOther && wanted.every(({ now }) => now.near > 0 && !now.onFace && now.ticked === undefined))
    return { verdict: 'unknown', undone };
  if (showsOther || isUnmoved) return { verdict: 'refused', shown: face, undone };
  // It may show the choice in other words: "DE" for "Germany".
  if (face && face !== faceBefore) return { verdict: 'unknown', shown: face, undone };
  const isUnmarked = ({ now }: ObservedOption): boolean =>
    now.ticked === false || (now.selected === false && (multiple || marked.length > 0));
  return wanted.some(isUnmarked)
    ? { verdict: 'refused', shown: listed(marked), undone }
    : { verdict: 'unknown', undone };
}

export function judgeClearing({ options, face, multiple }: ObservedDropdown): ChoiceReading {
  const left = options.filter(({ now }) => now.onFace || isChosen(now, multiple));
  if (left.length > 0) return { verdict: 'refused', shown: listed(left) };
  const isCleared = ({ before, now }: ObservedOption): boolean =>
    now.ticked === false || now.selected === false || now.near < before.near || Boolean(before.onFace);
  // Text that names no option may be a placeholder, or a choice that the list does not offer.
  const isEmpty = face === '' || options.some(isCleared);
  return isEmpty ? { verdict: 'taken', shown: '' } : { verdict: 'unknown', shown: face };
}
