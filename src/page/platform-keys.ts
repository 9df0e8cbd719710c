import type { KeyStroke, Modifier } from './keys';

const EDITING_KEYS = new Set(['KeyA', 'KeyB', 'KeyC', 'KeyI', 'KeyU', 'KeyX', 'KeyY', 'KeyZ']);

/** On macOS the system turns shortcuts into editing commands, and the debugger's key events bypass it. */
const MAC_COMMANDS = new Map(
  Object.entries({
    'Meta+KeyA': 'selectAll',
    'Meta+KeyC': 'copy',
    'Meta+KeyX': 'cut',
    'Meta+KeyZ': 'undo',
    'Meta+KeyY': 'redo',
    'Meta+Shift+KeyZ': 'redo',
    'Meta+Backspace': 'deleteToBeginningOfLine',
    'Alt+Backspace': 'deleteWordBackward',
    'Control+Backspace': 'deleteWordBackward',
  }),
);
const MAC_MOVES = new Map(
  Object.entries({
    Home: 'moveToBeginningOfLine',
    End: 'moveToEndOfLine',
    'Control+Home': 'moveToBeginningOfDocument',
    'Control+End': 'moveToEndOfDocument',
    'Control+ArrowLeft': 'moveWordLeft',
    'Control+ArrowRight': 'moveWordRight',
    'Alt+ArrowLeft': 'moveWordLeft',
    'Alt+ArrowRight': 'moveWordRight',
    'Meta+ArrowLeft': 'moveToBeginningOfLine',
    'Meta+ArrowRight': 'moveToEndOfLine',
    'Meta+ArrowUp': 'moveToBeginningOfDocument',
    'Meta+ArrowDown': 'moveToEndOfDocument',
  }),
);

/** The model does not know the user's system: Control+a and Meta+a both select all, everywhere. */
export function forPlatform(stroke: KeyStroke, mac: boolean): KeyStroke & { commands: string[] } {
  const [foreign, native]: [Modifier, Modifier] = mac ? ['Control', 'Meta'] : ['Meta', 'Control'];
  const swap = EDITING_KEYS.has(stroke.code) && !stroke.modifiers.includes(native);
  const modifiers = stroke.modifiers.map((modifier) => (swap && modifier === foreign ? native : modifier)).sort();
  const command = mac ? macCommand(stroke.code, modifiers) : undefined;
  return { ...stroke, modifiers, commands: command ? [command] : [] };
}

function macCommand(code: string, modifiers: Modifier[]): string | undefined {
  const move = MAC_MOVES.get([...modifiers.filter((modifier) => modifier !== 'Shift'), code].join('+'));
  if (move) return modifiers.includes('Shift') ? `${move}AndModifySelection` : move;
  return MAC_COMMANDS.get([...modifiers, code].join('+'));
}
