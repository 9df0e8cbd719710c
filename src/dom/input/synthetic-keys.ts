import { type KeyStroke, modifierFlags } from '../../page/keys';
import { isDisabled, isEditable } from '../roles';
import { closest, descendantsOf, focusedElement, matches } from '../tree';
import { isRendered } from '../visibility';
import { BUBBLING } from './event-init';
import { FOCUSABLE } from './synthetic-pointer';

const PRESSED_BY_KEY = 'button,summary,[type=button],[type=submit],[type=reset]';
const CARET_MOVES = new Map([
  ['ArrowLeft', ['backward', 'character']],
  ['ArrowRight', ['forward', 'character']],
  ['Home', ['backward', 'lineboundary']],
  ['End', ['forward', 'lineboundary']],
]);

/** `execCommand` edits as typing does, with masks, `maxlength` and undo, but does not announce it. */
function edit(inputType: string, command: string, data?: string): void {
  const target = focusedElement();
  if (!target || !isEditable(target)) return;
  if (target.dispatchEvent(new InputEvent('beforeinput', { ...BUBBLING, inputType, data }))) {
    document.execCommand(command, false, data);
  }
}

export function insertText(text: string): void {
  edit('insertText', 'insertText', text);
}

function moveFocus(from: Element, step: number): void {
  const stops = [...descendantsOf(document.body, isRendered)].filter(
    (element) =>
      element === from || (matches(element, FOCUSABLE) && !isDisabled(element) && !matches(element, '[tabindex^="-"]')),
  );
  (stops[stops.indexOf(from) + step] as HTMLElement | undefined)?.focus();
}

function pressEnter(target: HTMLElement): void {
  if (target instanceof HTMLInputElement && !matches(target, PRESSED_BY_KEY)) {
    const { form } = target;
    target.dispatchEvent(new Event('change', { bubbles: true }));
    if (!form) return;
    const submit = Element.prototype.querySelector.call(form, 'button:not([type]),[type=submit]');
    if (submit instanceof HTMLElement) submit.click();
    else HTMLFormElement.prototype.requestSubmit.call(form);
  } else if (isEditable(target)) edit('insertParagraph', 'insertText', '\n');
  else (closest(target, `a[href],${PRESSED_BY_KEY}`) as HTMLElement | undefined)?.click();
}

/** What the browser does for a real key, and not for a synthetic one. */
function actOn(target: HTMLElement, { key, code, text, modifiers }: KeyStroke): void {
  const shift = modifiers.includes('Shift');
  const move = CARET_MOVES.get(key);
  if (key === 'Enter' && text) pressEnter(target);
  else if (key === 'Tab') moveFocus(target, shift ? -1 : 1);
  else if (key === 'Escape') (closest(target, 'dialog:modal') as HTMLDialogElement | undefined)?.close();
  else if (key === 'Backspace') edit('deleteContentBackward', 'delete');
  else if (key === 'Delete') edit('deleteContentForward', 'forwardDelete');
  else if (key === ' ' && matches(target, `${PRESSED_BY_KEY},[type=checkbox],[type=radio]`)) target.click();
  else if (text) insertText(text);
  else if (code === 'KeyA') document.execCommand('selectAll');
  else if (move) getSelection()?.modify(shift ? 'extend' : 'move', move[0], move[1]);
}

export function keyEventOf(type: string, { key, code, keyCode, text, modifiers }: KeyStroke): KeyboardEvent {
  const held = modifierFlags(modifiers);
  const charCode = text?.charCodeAt(0);
  const legacy = type === 'keypress' ? { keyCode: charCode, charCode } : { keyCode };
  return new KeyboardEvent(type, { ...BUBBLING, ...held, key, code, ...legacy });
}

/** `mayGoOn` is asked before each event, since a handler can move the focus. */
export function pressKey(stroke: KeyStroke, mayGoOn: () => boolean): void {
  const focused = (): HTMLElement => (focusedElement() ?? document.body) as HTMLElement;
  const send = (type: string): boolean => mayGoOn() && focused().dispatchEvent(keyEventOf(type, stroke));
  const allowed = send('keydown') && (!stroke.text || send('keypress'));
  if (allowed && mayGoOn()) actOn(focused(), stroke);
  send('keyup');
}
