import { isEditable, roleOf } from '../roles';
import { focusedElement, matches } from '../tree';
import { type Listen, modifiersOf } from './events';
import type { Reporter } from './reporter';
import { isMultiline, type TypingRecorder } from './typing';

const NO_KEY = /^(Shift|Control|Alt|AltGraph|Meta|CapsLock|NumLock|ScrollLock|Fn|ContextMenu|Audio.+|Media.+)$/;
/** The browser's own, whose results are recorded apart or not at all, and those of the clipboard. */
const NOT_FOR_THE_PAGE =
  /^((Control|Meta)\+(Shift\+)?([cvltwnr0-9=+[\]-]|Tab|PageUp|PageDown|Insert)|Alt\+(d|Tab|Home|ArrowLeft|ArrowRight)|(.+\+)?F(5|6|11|12))$/;
const EDITS = /^((Control|Meta)\+(Shift\+)?[vxyzbiu]|Shift\+Insert|(.+\+)?(Backspace|Delete))$/;
const MOVES_CARET = /^((.+\+)?(ArrowLeft|ArrowRight|Home|End)|(Control|Meta)\+a)$/;
const MOVES_BY_LINE = /^(.+\+)?(ArrowUp|ArrowDown|PageUp|PageDown)$/;

/** As `send_keys` reads it. */
function chordOf(event: KeyboardEvent): string {
  const { key, code } = event;
  const modifiers = modifiersOf(event);
  if (isCharacter(event)) return key === ' ' ? 'Space' : key;
  // Other layouts put other characters on the letters' keys.
  const letter = /^[^ -~]$/u.test(key) ? /^Key(.)$/.exec(code)?.[1] : undefined;
  const name = letter ?? (key === ' ' ? 'Space' : key);
  return [...modifiers, name.length === 1 ? name.toLowerCase() : name].join('+');
}

function isCharacter(event: KeyboardEvent): boolean {
  // On macOS, Alt types characters as AltGr does elsewhere.
  const isAltShortcut = event.altKey && !navigator.platform.startsWith('Mac');
  const isShortcut = (event.ctrlKey || event.metaKey || isAltShortcut) && !event.getModifierState('AltGraph');
  return [...event.key].length === 1 && !isShortcut;
}

function isComposing({ isComposing, key, keyCode }: KeyboardEvent): boolean {
  return isComposing || keyCode === 229 || /^(Dead|Process|Unidentified)$/.test(key);
}

/** A key that works a button is recorded as a click, which does not depend on where the focus is. */
function activates(keys: string, focused: Element): boolean {
  const role = roleOf(focused);
  if (keys === 'Enter') return role === 'link' || role === 'button';
  return keys === 'Space' && /^(button|checkbox|radio|switch)$/.test(role);
}

export function recordKeyboard(reporter: Reporter, typing: TypingRecorder, listen: Listen): void {
  /** Whether the key is a part of writing in the field, and no step of its own. */
  function writes(event: KeyboardEvent, keys: string, field: Element): boolean {
    const isListOpen = matches(field, '[aria-expanded=true],[aria-activedescendant]:not([aria-activedescendant=""])');
    if (isCharacter(event) || isComposing(event) || EDITS.test(keys)) typing.expect(field, !isCharacter(event));
    else if (isMultiline(field) && /^(Shift\+)?Enter$/.test(keys)) typing.pressEnter(field, keys);
    else if (MOVES_CARET.test(keys) || (MOVES_BY_LINE.test(keys) && isMultiline(field) && !isListOpen))
      typing.leavePlace(field);
    else return false;
    return true;
  }

  listen('keydown', (event) => {
    if (NO_KEY.test(event.key)) return;
    const focused = focusedElement() ?? document.documentElement;
    const keys = chordOf(event);
    if (isEditable(focused) && writes(event, keys, focused)) return;
    if (isComposing(event) || NOT_FOR_THE_PAGE.test(keys)) return;
    if (!activates(keys, focused)) return reporter.report(focused, { kind: 'keys', keys }, { exact: true });
    if (event.repeat) return;
    const open = reporter.begin(focused);
    reporter.tell(open, { kind: 'click', button: 'left', count: 1, modifiers: [] });
    // Space works a control only as it comes up.
    if (keys === 'Enter') reporter.release(open);
  });
  listen('keyup', ({ key }) => {
    const open = reporter.current;
    if (key === ' ' && open?.observation.control && activates('Space', open.observation.control))
      reporter.release(open);
  });
  for (const type of ['beforeinput', 'paste', 'cut', 'compositionstart'] as const)
    listen(type, (event) => {
      const field = focusedElement();
      if (!field || !isEditable(field)) return;
      const how = event instanceof InputEvent ? event.inputType : type;
      // Enter in a one-line field announces a line break that never comes.
      if (how === 'insertLineBreak' || how === 'insertParagraph') return;
      typing.expect(field, /^(delete|history|cut)/.test(how));
      typing.noteSelection(field);
    });
}
