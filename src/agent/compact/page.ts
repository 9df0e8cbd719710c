import { estimateTokens } from '../../llm/tokens';
import { defuse, renderLine, renderNote } from '../../page/render';
import type { ControlLine, Line } from '../../page/snapshot';
import { collapseSpaces, truncate } from '../../text';

export type ControlKind = 'link' | 'button' | 'checkbox' | 'field' | 'dropdown' | 'region';

export interface Control {
  kind: ControlKind;
  /** Its name, made unique among its page's controls. The model chooses by this, and never sees an index. */
  label: string;
  line: ControlLine;
}

export interface CompactPage {
  text: string;
  /** The page's own words, without ours and without empty fields: what an answer can rest on. */
  content: string;
  /** Those of them that are not in a control. */
  prose: string;
  controls: Control[];
}

type Redact = (text: string) => string;

/** The ways to end a form without a button. No control is labelled like them. */
export const NO_BUTTON = { enter: 'Enter', none: 'none' };

const PAGE_CUT = renderNote('The rest is left out.');
const LABEL_LIMIT = 80;
const VALUE_LIMIT = 300;
const SHOWN_FLAGS = ['disabled', 'readonly', 'selected', 'pressed', 'current', 'expanded', 'collapsed', 'covered'];

function kindOf({ tag, states: { type, role, contenteditable, scrollable } }: ControlLine): ControlKind {
  if (/^(checkbox|radio|switch|menuitemcheckbox|menuitemradio)$/.test(String(role ?? type))) return 'checkbox';
  if (tag === 'input') return /^(button|submit|reset|image|file)$/.test(String(type)) ? 'button' : 'field';
  if (tag === 'textarea' || contenteditable) return 'field';
  if (tag === 'select' || role === 'combobox') return 'dropdown';
  if (scrollable) return 'region';
  return tag === 'a' || role === 'link' ? 'link' : 'button';
}

/** The page as a small model reads it: plain words for the kinds of control, and no indexes or markup. */
export function compactPage(lines: Line[], redact: Redact, roomTokens: number): CompactPage {
  // Secrets go before a text is cut, since half of one would no longer be found.
  const shown = (text: string, limit: number): string => truncate(redact(collapseSpaces(defuse(text))), limit);
  const labels = new Set<string>(Object.values(NO_BUTTON));
  const controlOf = (line: ControlLine): Control => {
    const kind = kindOf(line);
    // Escapes would only be miscopied.
    const name = shown(line.text, LABEL_LIMIT).replaceAll(/["\\]/g, "'").toWellFormed() || kind;
    let label = name;
    // A label becomes a key of the reply, which a name such as `constructor` cannot be.
    for (let count = 2; labels.has(label) || label in {}; count++) label = `${name} ${count}`;
    labels.add(label);
    return { kind, label, line };
  };

  const rendered: string[] = [];
  const content: string[] = [];
  const prose: string[] = [];
  const controls: Control[] = [];
  let room = roomTokens - estimateTokens(PAGE_CUT);
  for (const line of lines) {
    // A small model that is on the Contact page clicks Contact, so such a link is only text.
    const control = line.kind === 'control' && !line.leadsHere && controlOf(line);
    const plain: Line = line.kind === 'control' ? { kind: 'text', text: line.text, depth: line.depth } : line;
    const text = control ? renderControl(control, shown) : redact(renderLine(plain));
    room -= estimateTokens(text) + 1;
    rendered.push(room < 0 ? PAGE_CUT : text);
    if (room < 0) break;
    if (control) controls.push(control);
    if (line.kind === 'text') prose.push(text);
    content.push(control ? redact(contentOf(control)) : text);
  }
  return { text: rendered.join('\n'), content: content.join('\n'), prose: prose.join('\n'), controls };
}

function contentOf({ kind, line: { text, states } }: Control): string {
  const held = states.value ?? states.text;
  if (kind !== 'field' && kind !== 'dropdown') return text;
  return typeof held === 'string' ? `${text} ${held}` : '';
}

/** For a page that has no map, and only a note on why. */
export function plainPage(text: string): CompactPage {
  return { text, content: text, prose: text, controls: [] };
}

function renderControl({ kind, label, line }: Control, shown: (text: string, limit: number) => string): string {
  const states = statesOf(kind, line, (text) => JSON.stringify(shown(text, VALUE_LIMIT)));
  return `${line.depth > 0 ? ' ' : ''}${kind} "${label}"${states.length > 0 ? ` (${states.join(', ')})` : ''}`;
}

function statesOf(kind: ControlKind, { states }: ControlLine, quoted: (text: string) => string): string[] {
  const { value, text, checked, options, invalid } = states;
  const held = value ?? text;
  const holdsValue = kind === 'field' || kind === 'dropdown';
  return [
    typeof held === 'string' ? `holds ${quoted(held)}` : holdsValue && 'empty',
    kind === 'checkbox' && (checked ? 'checked' : 'not checked'),
    typeof options === 'string' && options.includes('|') && `options ${quoted(options.replaceAll('|', ', '))}`,
    invalid && (invalid === true ? 'invalid' : `invalid: ${quoted(invalid)}`),
    ...SHOWN_FLAGS.filter((flag) => states[flag]),
  ].filter((state) => typeof state === 'string');
}
