import { blocked, failure, ok, type Result } from '../result';
import { truncate } from '../text';

export type Modifier = 'Alt' | 'Control' | 'Meta' | 'Shift';

/** One key, pressed and released while its modifiers are held. */
export interface KeyStroke {
  key: string;
  code: string;
  keyCode: number;
  modifiers: Modifier[];
  /** What the key types. */
  text?: string;
}

export const BACKSPACE: KeyStroke = { key: 'Backspace', code: 'Backspace', keyCode: 8, modifiers: [] };
export const SHIFT: KeyStroke = { key: 'Shift', code: 'ShiftLeft', keyCode: 16, modifiers: [] };
export const SELECT_ALL: KeyStroke = { key: 'a', code: 'KeyA', keyCode: 65, modifiers: ['Control'] };

const MAX_STROKES = 200;
const EDITING_KEYS = new Set(['KeyA', 'KeyB', 'KeyC', 'KeyI', 'KeyU', 'KeyX', 'KeyY', 'KeyZ']);
/** On macOS, Command with one of these switches or closes apps, or moves the caret further than Control does elsewhere. */
const KEEPS_CONTROL_ON_MAC =
  /^(Tab|Space|Backquote|Key[QWHM]|Arrow.+|Home|End|Page.+|Backspace|Delete|Insert|Escape|F\d+|(Shift|Alt|Control)Left)$/;

const MODIFIERS = new Map<string, Modifier>([
  ...['control', 'ctrl', 'controlormeta', 'mod'].map((name) => [name, 'Control'] as const),
  ...['meta', 'cmd', 'command', 'win', 'super'].map((name) => [name, 'Meta'] as const),
  ...['alt', 'option'].map((name) => [name, 'Alt'] as const),
  ['shift', 'Shift'],
]);

/** Each key's name, its legacy code, and what else people call it. */
const NAMED_KEYS: [string, number, ...string[]][] = [
  ['Backspace', 8],
  ['Tab', 9],
  ['Enter', 13, 'return', 'numpadenter'],
  ['Shift', 16],
  ['Control', 17, 'ctrl'],
  ['Alt', 18],
  ['Escape', 27, 'esc'],
  ['PageUp', 33, 'pgup'],
  ['PageDown', 34, 'pgdn'],
  ['End', 35],
  ['Home', 36],
  ['ArrowLeft', 37, 'left'],
  ['ArrowUp', 38, 'up'],
  ['ArrowRight', 39, 'right'],
  ['ArrowDown', 40, 'down'],
  ['Insert', 45, 'ins'],
  ['Delete', 46, 'del'],
  ['Meta', 91, 'cmd'],
  ...Array.from({ length: 12 }, (_, n): [string, number] => [`F${n + 1}`, 112 + n]),
];
const CHARACTER_NAMES = new Map(Object.entries({ space: ' ', spacebar: ' ', plus: '+', minus: '-', comma: ',' }));

/** The US layout: a key's code, its legacy code, and what it types without and with Shift. */
const CHARACTER_KEYS: [string, number, string][] = [
  ['Space', 32, '  '],
  ['Semicolon', 186, ';:'],
  ['Equal', 187, '=+'],
  ['Comma', 188, ',<'],
  ['Minus', 189, '-_'],
  ['Period', 190, '.>'],
  ['Slash', 191, '/?'],
  ['Backquote', 192, '`~'],
  ['BracketLeft', 219, '[{'],
  ['Backslash', 220, '\\|'],
  ['BracketRight', 221, ']}'],
  ['Quote', 222, `'"`],
  ...[...')!@#$%^&*('].map((shifted, n): [string, number, string] => [`Digit${n}`, 48 + n, `${n}${shifted}`]),
  ...[...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'].map((letter, n): [string, number, string] => [
    `Key${letter}`,
    65 + n,
    letter.toLowerCase() + letter,
  ]),
];

/** The stroke that types one character. A character that no US key has still gets key events. */
export function strokeForCharacter(character: string): KeyStroke {
  const [code = '', keyCode = 0, typed = character] =
    CHARACTER_KEYS.find(([, , both]) => both.includes(character)) ?? [];
  return { key: character, code, keyCode, text: character, modifiers: typed.startsWith(character) ? [] : ['Shift'] };
}

export function namedStroke(name: string, modifiers: Modifier[] = []): KeyStroke | undefined {
  const wanted = name.toLowerCase().replace(/[-_]/g, '');
  const found = NAMED_KEYS.find(([key, , ...aliases]) => key.toLowerCase() === wanted || aliases.includes(wanted));
  if (!found) return undefined;
  const [key, keyCode] = found;
  const code = MODIFIERS.has(key.toLowerCase()) ? `${key}Left` : key;
  return { key, code, keyCode, modifiers, ...(key === 'Enter' && !isShortcut(modifiers) && { text: '\r' }) };
}

/** Gives a shortcut the system's own modifier. The model is not told the system, and writes Control+Enter for any. */
export function forPlatform(stroke: KeyStroke, mac: boolean): KeyStroke {
  const [foreign, native]: [Modifier, Modifier] = mac ? ['Control', 'Meta'] : ['Meta', 'Control'];
  const isPortable = mac ? !KEEPS_CONTROL_ON_MAC.test(stroke.code) : EDITING_KEYS.has(stroke.code);
  const swap = isPortable && !stroke.modifiers.includes(native);
  const modifiers = stroke.modifiers.map((modifier) => (swap && modifier === foreign ? native : modifier)).sort();
  return { ...stroke, modifiers };
}

/** On macOS, Meta does what Control does elsewhere. On a link, either is meant to open a tab. */
export function clickModifiersFor(modifiers: Modifier[], mac: boolean, onLink: boolean): Modifier[] {
  const [foreign, native]: [Modifier, Modifier] = mac ? ['Control', 'Meta'] : ['Meta', 'Control'];
  const swap = (mac || onLink) && !modifiers.includes(native);
  return [...new Set(modifiers.map((modifier) => (swap && modifier === foreign ? native : modifier)))];
}

/** The modifier keys as they go down or come up, each with those that are held from then on. */
export function modifierStrokes(down: boolean, names: Modifier[]): KeyStroke[] {
  return names.flatMap((name, at) => namedStroke(name, down ? names.slice(0, at + 1) : names.slice(at + 1)) ?? []);
}

/** `ctrlKey` and its like, as an event has them. */
export function modifierFlags(modifiers: Modifier[]): Record<string, boolean> {
  return Object.fromEntries(modifiers.map((name) => [`${name === 'Control' ? 'ctrl' : name.toLowerCase()}Key`, true]));
}

export function modifierNamed(name: string): Modifier | undefined {
  return MODIFIERS.get(name.toLowerCase());
}

/** Reads `Enter`, `Control+a` or a sequence with spaces between, such as `Tab Tab Enter`. */
export function parseKeys(keys: string): Result<KeyStroke[]> {
  const spelled = { ' ': 'Space', '\n': 'Enter', '\t': 'Tab' }[keys] ?? keys;
  const chords = String(spelled)
    .replace(/\b(control|ctrl|meta|cmd|command|alt|option|shift)\s*[+-]\s*(?=\S)/gi, '$1+')
    .split(/\s+/)
    .filter(Boolean);
  if (chords.length === 0) return failure('invalid', 'No key was given. Name one, such as Enter or Control+a.');
  if (chords.length > MAX_STROKES) return failure('invalid', `Send at most ${MAX_STROKES} keys at a time.`);
  const strokes: KeyStroke[] = [];
  for (const chord of chords) {
    const stroke = parseChord(chord);
    if (!stroke) {
      return failure(
        'invalid',
        `"${truncate(chord, 40)}" is not a key. Use single characters or names such as Enter, Tab, Escape, ArrowDown ` +
          'and Control+a, with spaces between them. To type text, use type_text.',
      );
    }
    if (pastes(stroke))
      return blocked('clipboard', "Pasting is not allowed, because the clipboard is the user's. Use type_text.");
    strokes.push(stroke);
  }
  return ok(strokes);
}

/** The keys that spell a text, as `parseKeys` reads them. */
export function keysThatType(text: string): string {
  return [...text].map((character) => (/\s/.test(character) ? 'Space' : character)).join(' ');
}

function parseChord(chord: string): KeyStroke | undefined {
  const parts = chord.split(/\+(?!$)/);
  const name = parts.pop() ?? '';
  const held = parts.map((part) => MODIFIERS.get(part.toLowerCase()));
  const modifiers = [...new Set(held)].filter((modifier) => modifier !== undefined);
  if (held.includes(undefined)) return undefined;
  const character =
    CHARACTER_NAMES.get(name.toLowerCase()) ?? /^(?:Key|Digit)(\w)$/.exec(name)?.[1]?.toLowerCase() ?? name;
  if ([...character].length !== 1) return namedStroke(name, modifiers);
  // People write Control+A for the key without Shift.
  const plain = strokeForCharacter(
    isShortcut(modifiers) && /[A-Z]/.test(character) ? character.toLowerCase() : character,
  );
  const shifted = modifiers.includes('Shift') && CHARACTER_KEYS.find(([code]) => code === plain.code)?.[2][1];
  const key = shifted || plain.key;
  return {
    ...plain,
    key,
    text: isShortcut(modifiers) ? undefined : key,
    modifiers: [...new Set([...modifiers, ...plain.modifiers])],
  };
}

function isShortcut(modifiers: Modifier[]): boolean {
  return modifiers.some((modifier) => modifier !== 'Shift');
}

function isCopy({ code, modifiers }: KeyStroke): boolean {
  return code === 'Delete' ? modifiers.includes('Shift') : /^(KeyC|KeyX|Insert)$/.test(code) && isShortcut(modifiers);
}

export function copies(keys: string): boolean {
  const strokes = parseKeys(keys);
  return strokes.ok && strokes.value.some(isCopy);
}

/** In a field that holds a secret: `all` of it is selected, Enter would split nothing (`end`), or it would. */
export type SecretPlace = 'all' | 'end' | 'inside';

/** Whether a key leaves a secret as it is, or replaces all of it. Selecting a part is the first step to copying it. */
export function keepsSecretWhole(stroke: KeyStroke, place: SecretPlace): boolean {
  const { key, code, modifiers } = stroke;
  if (isCopy(stroke)) return false;
  if (/^(Arrow.+|Home|End|Page.+)$/.test(key)) return !modifiers.includes('Shift');
  if (key === 'Enter') return place !== 'inside' || isShortcut(modifiers);
  if (/^(Tab|Escape|Shift|Control|Alt|Meta|F\d+)$/.test(key)) return true;
  return place === 'all' || (/^Key[AS]$/.test(code) && isShortcut(modifiers));
}

function pastes({ code, modifiers }: KeyStroke): boolean {
  if (code === 'Insert') return modifiers.includes('Shift');
  return code === 'KeyV' && (modifiers.includes('Control') || modifiers.includes('Meta'));
}
