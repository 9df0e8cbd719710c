import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';
import { collapseSpaces } from '../../src/text';

/** Spells out the characters with which a page or a model could move the cursor, recolour or reorder the terminal. */
export function harmless(text: string): string {
  return text
    .replaceAll('\r\n', '\n')
    .replace(
      /(?![\n\t])[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu,
      (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );
}

/** Kept to one line, so that the text cannot pose as another line of the log. */
export function logLine(source: 'agent' | 'controller', text: string): string {
  return `[${source}] ${harmless(collapseSpaces(text))}`;
}

/** Indented for the same reason. */
export function block(heading: string, text: string): string {
  return `${heading}\n${harmless(text).replace(/^/gm, '  ')}`;
}

export function hasTerminal(): boolean {
  return Boolean(process.stdin.isTTY && process.stderr.isTTY);
}

export async function ask(question: string, options: { hidden?: boolean; signal?: AbortSignal } = {}): Promise<string> {
  const output = options.hidden ? new Writable({ write: (_chunk, _encoding, done) => done() }) : process.stderr;
  const reader = createInterface({ input: process.stdin, output, terminal: true });
  // While it reads, the terminal reports Ctrl+C and Ctrl+D as keys, and either closes the reader.
  const interrupt = (): boolean => process.emit('SIGINT');
  reader.on('close', interrupt);
  if (options.hidden) process.stderr.write(question);
  try {
    return (await reader.question(question, { signal: options.signal })).trim();
  } finally {
    reader.off('close', interrupt).close();
    if (options.hidden) process.stderr.write('\n');
  }
}

export async function confirm(question: string, signal?: AbortSignal): Promise<boolean> {
  return /^y(es)?$/i.test(await ask(`${question} [y/N] `, { signal }));
}
