import type { KeyStroke } from '../../../../src/page/keys';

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

/** The editing commands that a key event must carry on macOS. */
export function macCommands({ code, modifiers }: KeyStroke): string[] {
  const move = MAC_MOVES.get([...modifiers.filter((modifier) => modifier !== 'Shift'), code].join('+'));
  if (move) return [modifiers.includes('Shift') ? `${move}AndModifySelection` : move];
  const command = MAC_COMMANDS.get([...modifiers, code].join('+'));
  return command ? [command] : [];
}
