import { jsonrepair } from 'jsonrepair';
import { parseJson } from './json';

const JSON_OR_THINK_TAG = /<\/?think>|\{\s*["'}]|\[\s*\{/g;
const STRING_OR_BRACKET = /"(?:[^"\\]|\\.)*("|\\?$)|[{}[\]]/gs;
/** Each costs a pass over the text, and a real reply ends its thinking once. */
const MOST_BROKEN_THOUGHTS = 5;

/**
 * The JSON values in a model's text, leaving out those in its thinking. `undefined` if one is broken or unfinished:
 * the pieces inside it would parse, but they are not what the model meant.
 */
export function jsonValuesIn(text: string): unknown[] | undefined {
  const whole = parseJson(text);
  if (whole !== undefined) return [whole];

  let values: unknown[] = [];
  let closingTag = text.indexOf('</think>');
  let brokenThoughts = 0;
  const startsWithProse = /^[^`<{[]/.test(text.trimStart());
  const starts = new RegExp(JSON_OR_THINK_TAG);
  for (let found = starts.exec(text); found; found = starts.exec(text)) {
    if (closingTag >= 0 && closingTag < found.index) closingTag = text.indexOf('</think>', found.index);
    if (found[0] === '</think>') {
      values = [];
    } else if (found[0] === '<think>') {
      if (closingTag < 0) return values;
      starts.lastIndex = closingTag + '</think>'.length;
    } else {
      const source = bracketed(text, found.index);
      const value = source && parseLoosely(source);
      // Broken JSON is allowed in the thinking. If the chat template opened that, only its closing tag shows.
      const inThinking = closingTag >= 0 && startsWithProse;
      if (!value && (!inThinking || ++brokenThoughts > MOST_BROKEN_THOUGHTS)) return undefined;
      if (value) values.push(value);
      starts.lastIndex = value ? found.index + source.length : closingTag;
    }
  }
  return values;
}

/** The text from an opening bracket to its closing one, or '' if there is none. */
function bracketed(text: string, start: number): string {
  let depth = 0;
  for (const { 0: token, index } of text.slice(start).matchAll(STRING_OR_BRACKET)) {
    if (token === '{' || token === '[') depth++;
    else if ((token === '}' || token === ']') && --depth === 0) return text.slice(start, start + index + 1);
  }
  return '';
}

/** Accepts a repair of quotes, commas and line breaks, but none that adds or drops anything else. */
function parseLoosely(source: string): unknown {
  const plain = parseJson(source);
  if (plain !== undefined) return plain;
  try {
    const repaired = jsonrepair(source);
    return substanceOf(repaired) === substanceOf(source) ? JSON.parse(repaired) : undefined;
  } catch {
    return undefined;
  }
}

function substanceOf(json: string): string {
  return json
    .replace(/\\[nrt]|[\\"',\s]/g, '')
    .replaceAll('None', 'null')
    .toLowerCase();
}
