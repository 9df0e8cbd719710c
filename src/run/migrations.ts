// Version 1 runs may hold, as text alone, what is now typed. This is the only code that parses such text. It runs when a
// record is read, and leaves what is stored unchanged.
import { type PageContent, splitIntoTexts } from '../page/content';
import type { Shown } from '../policy/exfiltration';
import type { FailureCode } from '../result';
import type { RunEvent } from './events';
import type { RunReading } from './run';
import { shownAddress, shownFrom } from './sources';

/** The messages that a replay tells apart. The first match counts. */
const CODES_BY_MESSAGE: [RegExp, FailureCode][] = [
  [/ did not load \(/, 'load_failed'],
  [/is covered by|being covered/, 'covered'],
  [/no longer on the page| is gone/, 'gone'],
  [/now stands for/, 'replaced'],
  [/ is disabled/, 'disabled'],
  [/ is hidden/, 'hidden'],
  [/cannot be reached/, 'unreachable'],
  [/ no option/, 'no_option'],
];
const LOAD_REMARK = /the page did not load \((.*?)\)/;

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`;
const CONTROL_LINE = new RegExp(String.raw`^ *\*?\[\d+\]<([\w-]+)((?:[^>"]|${QUOTED})*)>(.*)</\1>$`);
const STATE = new RegExp(String.raw` ([\w-]+)(?:=(${QUOTED}|\S+))?`, 'g');
const ELEMENT_MARKUP = /\*?\[\d+\]<[\w-]+|<\/[\w-]+>/g;
const NOTE_LINE = /^ *~ /;
/** The notes that quote the page: a dialog's title, and the headings off screen. */
const QUOTING_NOTE = /^ *~ (Dialog |Above: |Below: )/;

export function migrateEvent(event: RunEvent): RunEvent {
  if (event.type !== 'action_finished') return event;
  const { outcome, code, message, effects } = event;
  if (outcome === 'failed' && !code) {
    return { ...event, code: CODES_BY_MESSAGE.find(([pattern]) => pattern.test(message))?.[1] ?? 'error' };
  }
  const loadError = effects?.loadError ?? LOAD_REMARK.exec(effects?.remark ?? '')?.[1];
  return effects && loadError ? { ...event, effects: { ...effects, loadError } } : event;
}

/** A page or a result as the model read it. */
export interface TextReading {
  url: string;
  text: string;
  /** The parts of `text` that stood in frames. */
  frames?: TextReading[];
  content?: PageContent;
}

export function migrateReading(seq: number, stored: TextReading | { content: PageContent }): RunReading {
  return { seq, content: stored.content ?? parsePageMap('text' in stored ? stored.text : '') };
}

export function shownInReading({ url, text, frames = [] }: TextReading): Shown[] {
  // An extraction's answer is quoted.
  const own = { ...shownFrom(url, text.replace(ELEMENT_MARKUP, ' ')), composed: /^> /m.test(text) };
  return [...frames.flatMap(shownInReading), shownAddress(url), own];
}

function parsePageMap(map: string): PageContent {
  const texts: string[] = [];
  const controls: PageContent['controls'] = [];
  for (const line of map.split('\n')) {
    const [, tag, states = '', name = ''] = CONTROL_LINE.exec(line) ?? [];
    if (tag) controls.push({ tag, name, ...parseStates(states) });
    // A backslash kept a line of the page from passing for one of ours.
    if (!NOTE_LINE.test(line)) texts.push(tag ? name : line.replace(/^ *\\?/, ''));
    else if (QUOTING_NOTE.test(line)) texts.push(...(line.match(new RegExp(QUOTED, 'g')) ?? []).map(unquote));
  }
  return { texts: splitIntoTexts(texts), controls };
}

function unquote(text: string): string {
  const escapes: Record<string, string> = { n: '\n', t: '\t' };
  return text.replace(/^"|"$/g, '').replace(/\\(.)/g, (_, escaped: string) => escapes[escaped] ?? escaped);
}

function parseStates(states: string): { value?: string; invalid?: string } {
  return Object.fromEntries(
    [...states.matchAll(STATE)]
      .filter(([, name]) => name === 'value' || name === 'invalid')
      .map(([, name, text = '']) => [name, unquote(text)]),
  );
}
