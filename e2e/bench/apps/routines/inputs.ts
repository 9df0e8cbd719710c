import { DATE_FORMATS, formatDate, parseDate } from '../../../../src/routines/dates';
import { foldSeparators } from '../../../../src/text/fold';
import { literal } from '../../reading';
import type { Values } from './routine';

export interface Input {
  name: string;
  example: string;
}

export interface Filled {
  /** By the inputs' names. */
  variables: Values;
  /** The values that differ from the recorded ones, and that no input takes. */
  unplaced: string[];
}

/** `value` in the spelling of `example`, if that is the recorded day spelled in another way. */
function respelled(example: string, recorded: string, value: string): string | undefined {
  const ours = DATE_FORMATS.find((format) => parseDate(recorded, format));
  const [recordedDay, day] = [recorded, value].map((text) => ours && parseDate(text, ours));
  const theirs = recordedDay && DATE_FORMATS.find((format) => formatDate(recordedDay, format) === example);
  return day && theirs && formatDate(day, theirs);
}

/** The model names the inputs, so each is recognised by its example: a recorded value, or a text that holds some. */
export function fillInputs(inputs: Input[], recorded: Values, values: Values): Filled {
  const keys = Object.keys(recorded).toSorted((one, other) => recorded[other].length - recorded[one].length);
  const placed = new Set<string>();
  const place = (key: string): string => {
    placed.add(key);
    return values[key];
  };
  const keyOf = (text: string) => keys.find((key) => foldSeparators(recorded[key]) === foldSeparators(text));
  const anyValue = new RegExp(
    `(?<![a-z\\d])(?:${keys.map((key) => literal(recorded[key])).join('|')})(?![a-z\\d])`,
    'gi',
  );
  const valueFor = (example: string): string => {
    const same = keyOf(example);
    if (same) return place(same);
    const day = keys.find((key) => respelled(example, recorded[key], values[key]));
    if (day) return respelled(example, recorded[day], place(day)) as string;
    return example.replace(anyValue, (part) => place(keyOf(part) as string));
  };
  return {
    variables: Object.fromEntries(inputs.map(({ name, example }) => [name, valueFor(example)])),
    unplaced: keys.filter((key) => !placed.has(key) && values[key] !== recorded[key]),
  };
}
