import { COMMANDS, MESSAGE_BOX, SEARCH } from '../../lexicon/risk';
import type { ElementInfo } from '../../page/element-info';
import { isInSearch } from '../../page/element-kind';
import { type KeyStroke, parseKeys } from '../../page/keys';
import { foldIdentifier, foldLabel } from '../../text/fold-label';
import { activationRisk } from './activation';
import { changeRisk, selectionRisk, typingRisk } from './change';
import type { RiskKind } from './kinds';
import { lookUp } from './labels';
import { surroundingsRisk } from './naming';
import { submissionRisk } from './press';

interface Chord {
  key: string;
  /** Control or Command. */
  command: boolean;
  alt: boolean;
  shift: boolean;
}

const MOVES = /^(?:tab|escape|f6|arrow.+|home|end|page.+)$/;

function chordOf({ key, modifiers }: KeyStroke): Chord {
  return {
    key: key === ' ' ? 'space' : key.toLowerCase(),
    command: modifiers.includes('Control') || modifiers.includes('Meta'),
    alt: modifiers.includes('Alt'),
    shift: modifiers.includes('Shift'),
  };
}

function enterInFieldRisk(field: ElementInfo, { command, alt, shift }: Chord): RiskKind | undefined {
  const { name, id, placeholder } = field.attributes;
  const hints = [field.name, name, id, placeholder].map((hint) => foldIdentifier(hint ?? ''));
  // Enter submits a `<form>` whatever its box is called. Without one, the button nearby is not a search box's.
  const isSearch = isInSearch(field) || hints.some((hint) => SEARCH.test(hint));
  if (isSearch && field.tag === 'input') return field.form?.action ? submissionRisk(field) : undefined;
  const isMessage = hints.some((hint) => MESSAGE_BOX.test(hint));
  if (field.tag === 'input') return submissionRisk(field) ?? (isMessage ? 'send' : undefined);
  if (command || alt) return submissionRisk(field) ?? (isMessage || !field.form ? 'send' : 'write');
  if (shift || isSearch) return undefined;
  // In a box of several lines, Enter breaks the line unless the page is a chat.
  return isMessage || lookUp(COMMANDS, foldLabel(field.form?.submitName ?? '')) === 'send' ? 'send' : undefined;
}

/** A one-line box that sends a request of its own does so on Enter at the latest. */
function enteredRisk(field: ElementInfo): RiskKind | undefined {
  return field.tag === 'input' && !isInSearch(field) ? changeRisk(field) : undefined;
}

function isField({ tag, role, attributes }: ElementInfo): boolean {
  return tag === 'select' || (tag === 'input' && role !== 'button' && attributes.type !== 'file');
}

function chordRisk(chord: Chord, target: ElementInfo | undefined): RiskKind | undefined {
  const { key, command, alt } = chord;
  // An access key presses a control elsewhere on the page.
  if (alt && key.length === 1) return 'unseen';
  if (command && key === 's') return target && submissionRisk(target);
  if (target?.editable)
    return key === 'enter' ? (enterInFieldRisk(target, chord) ?? enteredRisk(target)) : typingRisk(target);
  if (key === 'delete' || key === 'backspace' || key === '#' || (command && key === 'd')) return 'delete';
  if (key === 'enter' && command) return (target && activationRisk(target)) ?? 'write';
  if (!target) return undefined;
  if (key === 'enter' && isField(target)) return submissionRisk(target);
  if (key === 'enter' && target.role.endsWith('dialog')) return surroundingsRisk(target);
  if (key === 'enter' || key === 'space') return activationRisk(target);
  // Arrows and letters change the choice of a closed list, to an option that is not known here.
  if (/^(?:tab|esc)/.test(key)) return undefined;
  if (target.tag === 'select') return selectionRisk(target, '');
  return target.role === 'radio' || target.role === 'slider' ? changeRisk(target) : undefined;
}

/** What a key, or several in a row, would do when the first goes to `target`. */
export function keysRisk(keys: string, target: ElementInfo | undefined): RiskKind | undefined {
  const strokes = parseKeys(keys);
  // Keys that cannot be read are refused, not pressed.
  if (!strokes.ok) return undefined;
  let hasMoved = target === undefined;
  for (const chord of strokes.value.map(chordOf)) {
    const presses = chord.key === 'enter' || chord.key === 'space';
    const risk = hasMoved && presses ? 'unseen' : chordRisk(chord, hasMoved ? undefined : target);
    if (risk) return risk;
    const staysInField = target?.editable && !/^(?:tab|esc|f6)/.test(chord.key);
    hasMoved ||= !staysInField && (presses || MOVES.test(chord.key));
  }
  return undefined;
}
